"""How a deck differs from the built-in one, on which the model of a round's end was fitted."""

from collections.abc import Iterable
from functools import lru_cache

from ....rules.event import Goods
from ....rules.furnace.cards import Card, Deck, Effect
from ....rules.furnace.deck import standard_deck
from ....rules.furnace.notes import other_reading

# In money a round. The largest decks that these allow are measured by `benchmarks/trust.py`.
LARGEST_MEND, ALL_MENDS = 4, 12
_PRICES = {"coal": 1.0, "iron": 1.5, "oil": 3.0, "token": 4.0, "money": 1.0}
_KINDS_OF_FEATURE = 4


def _worth(goods: Goods) -> float:
    return sum(_PRICES[kind] * amount for kind, amount in goods.items())


def _of_effects(effects: Iterable[Effect]) -> list[float]:
    """Return the player's profit, and what the automa extracts, earns and pays, scaled to count about as much."""
    profit = extracted = earned = sold = 0.0
    for effect in effects:
        profit += effect.limit * max(0.0, _worth(effect.gives) - _worth(effect.takes))
        extracted += effect.gives.resources * effect.is_extraction
        earned += effect.limit * effect.gives.money
        sold += effect.limit * effect.takes.resources * effect.is_sale
    return [profit, extracted, earned / 3, sold / 2]


def features(card: Card) -> list[float]:
    """Return the features of a start-up's effects, a compensation, a basic side and an upgraded side, in turn."""
    parts = ((), [card.compensation], card.basic, card.upgraded) if card.compensation else (card.basic, (), (), ())
    return [feature for effects in parts for feature in _of_effects(effects)]


def drift(deck: Deck) -> list[float]:
    """Return the sum of each feature over the deck's cards, less that over the built-in deck's."""
    mine, usual = (map(sum, zip(*map(features, each.cards), strict=True)) for each in (deck, standard_deck()))
    return [one - other for one, other in zip(mine, usual, strict=True)]


def edit_size(card: Card, original: Card) -> float:
    """Return the sum over a card's parts of the largest change of a feature. Any change counts at least 1."""
    if (card := card._replace(id=original.id, note=original.note)) == original:
        return 0.0
    if card == other_reading(original):  # all of these together are measured too
        return 1.0
    gaps = [abs(one - other) for one, other in zip(features(card), features(original), strict=True)]
    parts = (max(gaps[first : first + _KINDS_OF_FEATURE]) for first in range(0, len(gaps), _KINDS_OF_FEATURE))
    return max(1.0, sum(parts) + abs(_worth(card.start) - _worth(original.start)))


@lru_cache(maxsize=8)
def is_near(deck: Deck) -> bool:
    """Return whether a deck is the built-in one with at most a few small edits. Notes and card order are ignored."""
    built_in = standard_deck()
    if (len(deck.startups), len(deck.companies)) != (len(built_in.startups), len(built_in.companies)):
        return False
    # A card is set against ours of its id. Under other ids the unchanged cards are found first, then the nearest.
    left = {card.id: card for card in built_in.cards}
    sizes = [edit_size(card, left.pop(card.id)) for card in deck.cards if card.id in left]
    renamed = [card for card in deck.cards if card.id not in {*built_in.startups, *built_in.companies}]
    for card in sorted(renamed, key=lambda card: min(edit_size(card, each) for each in left.values())):
        sizes.append(edit_size(card, left.pop(min(left, key=lambda name: edit_size(card, left[name])))))
    return max(sizes) <= LARGEST_MEND and sum(sizes) <= ALL_MENDS
