"""Furnace's pieces, and the variant's options."""

from dataclasses import dataclass
from typing import NamedTuple

from ..event import NOTHING, Goods
from ..language import tr, tr_in
from ..options import Option, Options, option
from .cards import Deck, Effect
from .deck import STANDARD, standard_deck

PLAYER, AUTOMA, DUMMY = "player", "automa", "dummy"
BIDDING_ORDER = (DUMMY, AUTOMA, PLAYER)
CAPITALISTS = ("rerun", "bonus", "unbound", "extra-disc", "iron-upgrade")
SLOTS = (1, 2, 3, 4, 5, 6)
DISCS = (1, 2, 3, 4)
EXTRA_DISC = 2
ROUNDS = 4
_HEAD_START = tr(
    "You begin with that much money, or the automa does if it is negative. It counts in the score like any money."
)
_UPGRADE_PRICE = tr("What the automa pays for two upgrades. One upgrade costs 1 less.")
_COMPENSATION = tr("What a conversion gives the automa for each point of its disc: one unit, or all that is printed.")


@dataclass(frozen=True)
class FurnaceOptions(Options):
    deck: Deck = option(standard_deck, Option(tr_in("option", "Deck"), "furnace.setup", (STANDARD,)))  # noqa: RUF009
    capitalists: str = option("both", Option(tr("Capitalists"), "automa.capitalist", ("both", "player", "none")))
    automa_clash: str = option("redraw", Option(tr("Automa's clash"), "automa.clash", ("redraw", "slide")))
    shortfall: str = option("stop", Option(tr("Shortfall"), "automa.shortfall", ("stop", "skip")))
    marker: str = option("on", Option(tr("Marker"), "automa.marker", ("on", "after")))
    # `table`: the player keeps their own resources beside a real box, and gives their money at the end.
    production: str = option("kit", Option(tr("Your production"), "furnace.produce", ("kit", "table")))
    head_start: int = option(0, Option(tr("Head start"), "furnace.setup", range(-60, 61), _HEAD_START))
    upgrade_price: int = option(3, Option(tr("Automa's upgrades"), "automa.upgrade", range(2, 7), _UPGRADE_PRICE))
    automa_compensation: str = option(
        "one", Option(tr("Automa's compensation"), "automa.compensation", ("one", "printed"), _COMPENSATION)
    )

    @property
    def starting_money(self) -> dict[str, int]:
        return {PLAYER: max(0, self.head_start), AUTOMA: max(0, -self.head_start)}

    @property
    def single_upgrade_price(self) -> int:
        return self.upgrade_price - 1

    @property
    def upgrade_prices(self) -> dict[int, int]:
        """The resources that the automa pays, by the number of companies upgraded, in the order that it tries."""
        return {2: self.upgrade_price, 1: self.single_upgrade_price}

    def automa_gets(self, compensation: Effect) -> Goods:
        """Return what the automa gets from a compensation for each point of a losing disc. It never pays."""
        if compensation.is_extraction or self.automa_compensation == "printed":
            return compensation.gives
        [(kind, _)] = compensation.gives.items()
        return Goods(**{kind: 1})


def pooled(goods: Goods) -> Goods:
    """Return goods as the automa holds them: all its resources are the same, tokens too."""
    return Goods(mixed=goods.resources, money=goods.money)


class Disc(NamedTuple):
    seat: str
    value: int


class Lot(NamedTuple):
    """A company in the row, with its discs in the order placed."""

    card: str
    discs: tuple[Disc, ...] = ()


class Firm(NamedTuple):
    """What the player or the automa owns."""

    cards: tuple[str, ...] = ()  # the start-up, then companies in the order won
    upgraded: frozenset[str] = frozenset()
    stock: Goods = NOTHING  # money included
    capitalist: str | None = None

    @property
    def upgradable(self) -> tuple[str, ...]:
        return tuple([card for card in self.cards[1:] if card not in self.upgraded])


class OpenConversion(NamedTuple):
    """A conversion on which the player must decide."""

    rule: str
    card: str
    effect: Effect  # as compensation, its limit is the disc's worth
    slot: int | None = None
    disc: int | None = None
