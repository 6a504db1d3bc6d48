"""For Sale for two."""

from dataclasses import dataclass
from typing import Self

from ..language import tr
from ..options import Option, option
from ..state import Awaited, emit
from .auction import Auction, AuctionOptions
from .state import NEW_CHEQUES, NEW_PROPERTIES


@dataclass(frozen=True)
class DuelOptions(AuctionOptions):
    coins: int = option(22, Option(tr("Coins"), "duel.setup", range(41), tr("The coins that each player begins with.")))


@dataclass(frozen=True, kw_only=True, repr=False)
class Duel(Auction):
    game = "forsale-duel"
    title = tr("For Sale for two")
    options_type = DuelOptions
    seats = deciders = ("p1", "p2")
    rounds = 9
    waits_for = Auction.waits_for | {
        "deal": Awaited("duel.auction", ("deal",), NEW_PROPERTIES),
        "cheques": Awaited("duel.sell", ("cheques",), NEW_CHEQUES),
    }

    options: DuelOptions

    @classmethod
    def set_up(cls, options: DuelOptions) -> Self:
        return cls._seated(options, 2, options.coins, "duel.setup")

    @property
    def _cards_per_deal(self) -> int:
        return 2 if self.phase == "buying" else 3

    def _turn_up_cheques(self, cheques: tuple[int, ...]) -> Self:
        state = super()._turn_up_cheques(cheques).but(cheques=cheques[1:])
        return emit(state, "duel.sell", "discard-cheque", amount=cheques[0])
