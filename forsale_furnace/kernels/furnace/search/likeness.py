"""How a deck differs from the built-in one, on which the model of a round's end was fitted."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ....rules.event import Goods
from ....rules.furnace.cards import Card, Deck, Effect
from ....rules.furnace.deck import standard_deck

# In money a round. The largest decks that these allow are measured by `benchmarks/trust.py`.
LARGEST_MEND, ALL_MENDS = 8, 16
_PRICES = {"coal": 1.0, "iron": 1.5, "oil": 3.0, "token": 4.0, "money": 1.0}
_KINDS_OF_FEATURE = 4


def _worth(goods: Goods) -> float:
    return sum(_PRICES[kind] * amount for kind, amount in goods.items())


def _of_effects(effects: Iterable[Effect]) -> list[float]:
    """The profit to the player; and what the automa extracts, earns and pays, scaled to count about as much."""
    profit = extracted = earned = sold = 0.0
    for effect in effects:
        profit += effect.limit * max(0.0, _worth(effect.gives) - _worth(effect.takes))
        extracted += effect.gives.resources * effect.is_extraction
        earned += effect.limit * effect.gives.money
        sold += effect.limit * effect.takes.resources * effect.is_sale
    return [profit, extracted, earned / 3, sold / 2]


def features(card: Card) -> list[float]:
    """Those of a start-up's effects, of a compensation, of a basic side and of an upgraded side, in turn."""
    parts = ((), [card.compensation], card.basic, card.upgraded) if card.compensation else (card.basic, (), (), ())
    return [feature for effects in parts for feature in _of_effects(effects)]


def drift(deck: Deck) -> list[float]:
    """The sum of each feature over the deck's cards, less that over the built-in deck's."""
    mine, usual = (map(sum, zip(*map(features, each.cards), strict=True)) for each in (deck, standard_deck()))
    return [one - other for one, other in zip(mine, usual, strict=True)]


def mend_size(card: Card, original: Card) -> float:
    """The largest change of a feature in each part, added up; 1 at least."""
    gaps = [abs(one - other) for one, other in zip(features(card), features(original), strict=True)]
    parts = (max(gaps[first : first + _KINDS_OF_FEATURE]) for first in range(0, len(gaps), _KINDS_OF_FEATURE))
    return max(1.0, sum(parts) + abs(_worth(card.start) - _worth(original.start)))


@lru_cache(maxsize=8)
def is_near(deck: Deck) -> bool:
    """Whether it is the built-in deck with a few small mends at most. Ids, notes and order play no part."""
    built_in = standard_deck()
    if (len(deck.startups), len(deck.companies)) != (len(built_in.startups), len(built_in.companies)):
        return False
    mine, usual = (Counter(card._replace(id="", note="") for card in each.cards) for each in (deck, built_in))
    originals, sizes = list((usual - mine).elements()), []
    for card in (mine - usual).elements():
        size, place = min((mend_size(card, original), place) for place, original in enumerate(originals))
        sizes.append(size)
        del originals[place]
    return max(sizes, default=0) <= LARGEST_MEND and sum(sizes) <= ALL_MENDS
