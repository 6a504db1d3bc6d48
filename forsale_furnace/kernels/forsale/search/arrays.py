"""Types for what the solvers pass about, and dealing the cards that a rollout needs."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ...jit import njit
from ...rng import below

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]

ZERO = cast(int, np.int64(0))  # given a literal 0, numba would compile a second copy of a function for that one value


# Dealing the cards that a rollout needs.


@njit(_nrt=False)
def deal(cards: Ints, rounds: int, each: int, key: int) -> None:
    """Shuffle `rounds` deals of `each` cards to the front of `cards`, each deal lowest first."""
    for place in range(rounds * each):
        other = place + below(key, place, len(cards) - place)
        cards[place], cards[other] = cards[other], cards[place]
        while place % each and cards[place - 1] > cards[place]:
            cards[place - 1], cards[place] = cards[place], cards[place - 1]
            place -= 1
