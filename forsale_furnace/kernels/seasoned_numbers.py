"""The numbers on the strategy cards, for `seasoned` and the kernels alike. This module loads no numba.

`scripts/fit_furnace_card.py` tunes Furnace's.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..rules.event import GOODS
from ..rules.furnace.card_text import read_effect
from ..rules.furnace.cards import Card, Effect

# For Sale solo
TOP, PER_COIN = 23, 2  # the high card is worth buying from TOP + PER_COIN * bid
GOOD = 20  # and in the last round from here
NEAR = 2
WORTH_WINNING, WORTH_DODGING = 5, 6  # gaps between cheques

# For Sale for two
WIDE = 7  # the gap between cheques that calls for the highest card
BID_SHARE, PREMIUM_ABOVE, PREMIUM_STEP = 4, 18, 3

# Furnace. A point is about 1 money.
A_PIECE = 2  # points for a resource that is needed, or for a trade
NumbersByCard = dict[str, tuple[int, ...]]
# To you, and to the automa.
BASIC: NumbersByCard = {
    "2 coal": (4, 2),
    "1 iron": (3, 2),
    "2 coal -> 1 oil x2": (0, 2),
    "1 coal -> 1 oil": (0, 2),
    "1 iron -> 4 coal": (-4, 1),
    "1 iron -> 1 oil x2": (0, 1),
    "1 iron -> 1 token": (-1, 0),
    "2 coal -> 2 money x2": (-3, -4),
    "1 iron -> 2 money x2": (0, 2),
    "1 oil -> 4 money": (2, 4),
    "1 token -> 5 money": (1, 3),
}
# The same, and then for an upgrade in each round.
UPGRADED: NumbersByCard = {
    "3 coal": (-4, 2, 4, 2, 0, -3),
    "2 coal + 1 iron": (1, 0, 7, 6, 2, -4),
    "2 iron": (-1, 2, 6, 5, 2, -1),
    "1 oil": (0, 0, 5, 3, 1, -1),
    "1 token": (4, -1, 7, 7, 1, 0),
    "1 coal -> 1 iron x4": (-9, -3, -4, -6, -6, -7),
    "3 coal -> 4 money x3": (1, -3, -2, -3, -5, -3),
    "1 coal + 1 iron -> 4 money x3": (4, 0, -3, -2, -2, -2),
    "1 coal + 1 oil -> 6 money x2": (4, 2, 0, -1, -2, -3),
    "1 iron + 1 oil -> 7 money x2": (7, 3, -3, -2, -2, -2),
    "1 iron -> 2 money x4": (-3, 3, -9, -7, -5, -3),
    "1 oil -> 4 money x2": (0, 3, -5, -4, -5, -4),
    "1 token -> 5 money x2": (0, 5, -6, -6, -4, -3),
}
# For each time, in the first two rounds and in the last two.
COMPENSATION: NumbersByCard = {
    "2 coal": (3, 5),
    "1 coal": (1, 3),
    "1 iron": (3, 5),
    "2 coal -> 1 oil": (2, 6),
    "1 iron -> 4 coal": (2, 4),
    "1 iron -> 1 oil": (1, 6),
    "1 iron -> 1 token": (3, 6),
    "1 oil -> 3 iron": (4, 5),
}
# For each disc, by how it would stand.
DISCS: NumbersByCard = {"wins": (12, 9, 6, 5), "leads": (1, 1, 1, 2), "loses": (4, 0, -4, -5)}


class Points(NamedTuple):
    """What the card's tables give a company."""

    to_you: int
    to_automa: int
    compensation: tuple[int, ...]  # by round
    upgrade: tuple[int, ...]


_listed = cache(read_effect)  # a large deck compares thousands of effects with the same few rows


def row_for(effect: Effect, table: NumbersByCard) -> tuple[int, ...]:
    """Return an effect's row of a table. An effect of another deck takes the row that is most like it."""

    def distance(text: str) -> tuple[int, int]:
        other = _listed(text)
        apart = (
            effect.takes * effect.limit - other.takes * other.limit,
            effect.gives * effect.limit - other.gives * other.limit,
        )
        kind = (effect.is_sale != other.is_sale) + (effect.is_extraction != other.is_extraction)
        return kind, sum(abs(getattr(goods, name)) for goods in apart for name in GOODS)

    return table.get(str(effect)) or table[min(table, key=distance)]


@cache
def points_of(card: Card) -> Points:
    def summed(effects: Iterable[Effect], table: NumbersByCard) -> list[int]:
        return [sum(column) for column in zip(*(row_for(effect, table) for effect in effects), strict=True)]

    assert card.compensation
    basic, upgraded = summed(card.basic, BASIC), summed(card.upgraded, UPGRADED)
    early, late = row_for(card.compensation, COMPENSATION)
    return Points(basic[0] + upgraded[0], basic[1] + upgraded[1], (early, early, late, late), tuple(upgraded[2:]))
