"""Dealing the cards that a rollout needs."""

from ...jit import njit
from ...rng import below
from .arrays import Ints


@njit(_nrt=False)
def deal(cards: Ints, rounds: int, each: int, key: int) -> None:
    """Shuffle `rounds` deals of `each` cards to the front of `cards`, each deal lowest first."""
    for place in range(rounds * each):
        other = place + below(key, place, len(cards) - place)
        cards[place], cards[other] = cards[other], cards[place]
        while place % each and cards[place - 1] > cards[place]:
            cards[place - 1], cards[place] = cards[place], cards[place - 1]
            place -= 1
