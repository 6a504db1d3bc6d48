"""Furnace's cards: effects, start-ups, companies and the deck."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..arguments import one_of
from ..errors import UnknownCard
from ..event import NOTHING, Goods
from ..language import tr

CUSTOM = "custom"
_CARD = tr("card")


def _written(goods: Goods) -> str:
    return " + ".join(f"{amount} {kind}" for kind, amount in goods.items())


class Effect(NamedTuple):
    """An extraction gives something; a conversion trades `takes` for `gives`, up to `limit` times."""

    takes: Goods
    gives: Goods
    limit: int = 1

    @property
    def is_extraction(self) -> bool:
        return not self.takes

    @property
    def is_sale(self) -> bool:
        return self.gives.money > 0

    def most_with(self, stock: Goods) -> int:
        """Return how often a stock can pay for this conversion, up to its limit."""
        return min(self.limit, stock.pays_for(self.takes))

    def __str__(self) -> str:
        """Return the effect as a deck file writes it."""
        if self.is_extraction:
            return _written(self.gives)
        return f"{_written(self.takes)} -> {_written(self.gives)}" + (f" x{self.limit}" if self.limit > 1 else "")


class Card(NamedTuple):
    """A start-up has `start` resources; a company has a `compensation` and an `upgraded` side."""

    id: str
    basic: tuple[Effect, ...]
    start: Goods = NOTHING
    compensation: Effect | None = None
    upgraded: tuple[Effect, ...] = ()
    note: str = ""  # how sure the values are

    @property
    def is_startup(self) -> bool:
        return self.compensation is None

    def effects(self, upgraded: bool) -> tuple[Effect, ...]:
        """Return the card's effects from top to bottom, with or without its upgraded side."""
        return self.basic + self.upgraded if upgraded else self.basic


@dataclass(frozen=True)
class Deck:
    """Furnace's cards. The built-in deck is named `standard-1`, and a user's own `custom`."""

    name: str
    cards: tuple[Card, ...] = field(repr=False, hash=False)  # hashing them would slow every look-up of options

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    @cached_property
    def startups(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards if card.is_startup)

    @cached_property
    def companies(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards if not card.is_startup)

    def __getitem__(self, card_id: str) -> Card:
        return self._by_id[one_of(_CARD, card_id, self._by_id, UnknownCard)]

    def with_card(self, card: Card) -> "Deck":
        """Return a custom deck that has this card in place of the one with its id."""
        return Deck(CUSTOM, tuple(card if old.id == card.id else old for old in self.cards))

    def __str__(self) -> str:
        return self.name
