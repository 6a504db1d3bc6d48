"""How far a deck lies from the built-in one, on which the model was fitted."""

from collections import defaultdict
from functools import lru_cache

from ...rules.furnace.cards import Deck
from ...rules.furnace.deck import standard_deck
from ...rules.furnace.pieces import ROUNDS
from ...rules.furnace.state import Furnace

FAR = 1 / 3
_FAR_DECK = "This deck lies far from the one that the coach's model was fitted on, so its figures may be far off."


def caution(view: Furnace) -> str:
    """The last round needs no model."""
    return _FAR_DECK if view.round < ROUNDS and distance(view.deck) > FAR else ""


@lru_cache(maxsize=8)
def distance(deck: Deck) -> float:
    """The largest change in any one part of the mean card, as a share of what the built-in deck has there."""
    mine, usual = _profile(deck), _profile(standard_deck())
    return max(
        sum(abs(mine[part][kind] - amounts[kind]) for kind in {*amounts, *mine[part]}) / sum(amounts.values())
        for part, amounts in usual.items()
    )


def _profile(deck: Deck) -> dict[str, dict[str, float]]:
    """By part and kind of goods, in one production of a firm with the mean start-up and five mean companies."""
    profile: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for card in deck.cards:
        weight = 1 / len(deck.startups) if card.is_startup else 5 / len(deck.companies)
        parts = [("gathered", card.start)]
        if card.compensation:
            parts.append(("compensation", card.compensation.gives))
        for effect in card.effects(True):
            parts.append(("earned" if effect.is_sale else "gathered", effect.gives * effect.limit))
            parts.append(("paid", effect.takes * effect.limit))
        for part, goods in parts:
            for kind, amount in goods.items():
                profile[part][kind] += weight * amount
    return profile
