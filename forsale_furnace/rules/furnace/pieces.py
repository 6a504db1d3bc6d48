"""Furnace's pieces, and the variant's options."""

from dataclasses import dataclass
from typing import NamedTuple

from ..event import NOTHING, Goods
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
_HEAD_START = (
    "You begin with that much money, or the automa does if it is negative. It counts in the score like any money."
)


@dataclass(frozen=True)
class FurnaceOptions(Options):
    deck: Deck = option(standard_deck, Option("Deck", "furnace.setup", (STANDARD,)))  # noqa: RUF009
    capitalists: str = option("both", Option("Capitalists", "automa.capitalist", ("both", "player", "none")))
    automa_clash: str = option("redraw", Option("Automa's clash", "automa.clash", ("redraw", "slide")))
    shortfall: str = option("stop", Option("Shortfall", "automa.shortfall", ("stop", "skip")))
    marker: str = option("on", Option("Marker", "automa.marker", ("on", "after")))
    # `table`: the player keeps their own resources beside a real box, and gives their money at the end.
    production: str = option("kit", Option("Your production", "furnace.produce", ("kit", "table")))
    head_start: int = option(0, Option("Head start", "furnace.setup", range(-60, 61), _HEAD_START))

    @property
    def starting_money(self) -> dict[str, int]:
        return {PLAYER: max(0, self.head_start), AUTOMA: max(0, -self.head_start)}


def pooled(goods: Goods) -> Goods:
    """To the automa all resources are the same, tokens too."""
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


class Offer(NamedTuple):
    """A conversion on which the player must decide."""

    rule: str
    card: str
    effect: Effect  # as compensation, its limit is the disc's worth
    slot: int | None = None
    disc: int | None = None
