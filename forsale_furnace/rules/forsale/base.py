"""The base game of For Sale, for three to six."""

from dataclasses import dataclass
from typing import Self

from ..options import Option, option
from .auction import SEATS, Auction, AuctionOptions


@dataclass(frozen=True)
class BaseOptions(AuctionOptions):
    players: int = option(3, Option("Players", "base.setup", range(3, 7)))


@dataclass(frozen=True, kw_only=True, repr=False)
class Base(Auction):
    game = "forsale-base"
    title = "For Sale"
    options_type = BaseOptions

    @classmethod
    def set_up(cls, options: BaseOptions) -> Self:
        return cls._seated(options, options.players, 18 if options.players <= 4 else 14, "base.setup")

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: len(self.holdings)]

    @property
    def deciders(self) -> tuple[str, ...]:
        return self.seats

    @property
    def rounds(self) -> int:
        return {3: 8, 4: 7, 5: 6, 6: 5}[len(self.holdings)]
