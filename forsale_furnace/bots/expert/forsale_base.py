"""`expert` in the base game of For Sale."""

import random
from collections.abc import Sequence

import numpy as np

from ...kernels.forsale.search import base as base_search
from ...kernels.forsale.search import selling
from ...kernels.forsale.search.arrays import Floats
from ...rules.forsale.base import Base
from ...rules.move import Move
from .forsale import as_array, refund_up

BASE_ROLLOUTS = 400  # for each move
BASE_RAISES = 4  # the expert looks no further above the highest bid


def choose(view: Base, rng: random.Random) -> Move:
    moves, key = view.legal_moves(), rng.getrandbits(63)
    return moves[0] if len(moves) == 1 else search_base(view, key)[0]


def search_base(view: Base, key: int) -> tuple[Move, float]:
    """The expert's move and its chance to win."""
    moves = view.legal_moves()[: 1 + BASE_RAISES if view.phase == "buying" else None]
    found = roll_out_base(view, moves, BASE_ROLLOUTS, key)
    best = best_in_base(found)
    return moves[best], float(found[base_search.WIN, best].mean())


def roll_out_base(view: Base, moves: Sequence[Move], rollouts: int, key: int) -> Floats:
    seating = np.zeros((len(view.seats), base_search.COLUMNS), np.int64)
    for row, held in zip(seating, view.holdings, strict=True):
        filled = held.coins, held.bid, held.passed, sum(held.cheques), len(held.hand), 0, *held.hand
        row[: len(filled)] = filled
    later = view.rounds - view.round
    if view.phase == "buying":
        numbers, shown, rounds = [sum(move.numbers) for move in moves], view.properties, (later, view.rounds)
    else:
        hand = view.holding(view.turn).hand
        numbers, shown, rounds = [hand.index(move.numbers[0]) for move in moves], view.cheques, (0, later)
    cards = as_array(numbers), as_array(shown), as_array(view.unseen_properties), as_array(view.unseen_cheques)
    return base_search.roll_out(seating, view.seats.index(view.turn), *cards, *rounds, refund_up(view), rollouts, key)


def best_in_base(found: Floats) -> int:
    return int((found[base_search.WIN] + selling.LEAD_COUNTS * found[base_search.MARGIN]).mean(axis=1).argmax())
