"""Two hands of properties: how they are dealt and numbered, and what a sale does to them.

A hand is a mask with bit `card` set for each card. Selling depends only on how two hands interleave, their *pattern*.
Patterns are numbered by the size of the hands, and then in the order of their masks.
"""

import math
from collections.abc import Iterable

import numpy as np

from ...batch import Ints
from ...jit import njit
from ...rng import below

MOST_CARDS = 10
CHOOSE = np.array([[math.comb(n, k) for k in range(MOST_CARDS + 2)] for n in range(2 * MOST_CARDS + 1)], np.int64)
FIRST = np.cumsum([0, *(math.comb(2 * n, n) for n in range(MOST_CARDS + 1))], dtype=np.int64)  # pattern of each size

# How a sale ends: with the best cheque, with the second, or (solo only) with the worst.
BEST, SECOND, WORST = 0, 1, 2


@njit(_nrt=False)
def deal(cards: Ints, rounds: int, each: int, key: int) -> None:
    """Shuffle `rounds` deals of `each` cards to the front of `cards`, each deal lowest first."""
    for place in range(rounds * each):
        other = place + below(key, place, len(cards) - place)
        cards[place], cards[other] = cards[other], cards[place]
        while place % each and cards[place - 1] > cards[place]:
            cards[place - 1], cards[place] = cards[place], cards[place - 1]
            place -= 1


def mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


@njit(forceinline=True)
def pattern(mine: int, theirs: int) -> int:
    """Return the number of the pattern of two hands of one size."""
    cards, place, size, number = mine | theirs, 0, 0, 0
    while cards:
        lowest = cards & -cards
        is_mine = int(mine & lowest != 0)
        size += is_mine
        number += is_mine * CHOOSE[place, size]
        cards ^= lowest
        place += 1
    return int(FIRST[size] + number)


@njit
def hands_of(number: int, size: int) -> tuple[int, int]:
    """Return the lowest two hands that have this pattern."""
    number, mine, left = number - FIRST[size], 0, size
    for place in range(2 * size - 1, -1, -1):
        if left and number >= CHOOSE[place, left]:
            number -= CHOOSE[place, left]
            mine |= 1 << place
            left -= 1
    return mine, ((1 << 2 * size) - 1) ^ mine


@njit(forceinline=True)
def lead_change(ending: int, gap: float, span: float) -> float:
    """Return what an ending adds to the lead. `gap` is the best cheque less the second, `span` less the worst."""
    return gap if ending == BEST else -gap if ending == SECOND else -span


@njit
def sale_grid() -> Ints:
    """Return an empty grid for `lay_out_sale`."""
    return np.zeros((MOST_CARDS, CHOOSE[MOST_CARDS, 2], 2), np.int64)


@njit(_nrt=False)
def lay_out_sale(solo: bool, mine: int, theirs: int, grid: Ints) -> int:
    """Fill `grid[my card, reply]` with the sale's ending and the next pattern, and say how many replies there are.

    A reply is the rival's card, lowest first, or a pair that the dummy may flip.
    """
    flips_two = solo and theirs & (theirs - 1) != 0
    cards, row, reply = mine, 0, 0
    while cards:
        card = cards & -cards
        cards ^= card
        others, reply = theirs, 0
        while others:
            lower = others & -others
            others ^= lower
            if not flips_two:
                grid[row, reply, 0] = BEST if card > lower else SECOND
                grid[row, reply, 1] = pattern(mine ^ card, theirs ^ lower)
                reply += 1
            partners = others if flips_two else 0
            while partners:
                higher = partners & -partners
                partners ^= higher
                if card > higher:
                    ending, deck = BEST, theirs ^ lower
                elif card > lower:
                    ending, deck = SECOND, theirs ^ higher
                else:
                    ending, deck = WORST, theirs ^ lower ^ higher ^ card
                grid[row, reply, 0], grid[row, reply, 1] = ending, pattern(mine ^ card, deck)
                reply += 1
        row += 1
    return reply
