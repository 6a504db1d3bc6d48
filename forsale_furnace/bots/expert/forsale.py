"""`expert` in For Sale solo and the duel. It puts a view into the search's terms, for the coach's judges too."""

import random
from collections.abc import Sequence

import numpy as np

from ...kernels.forsale.search import base as base_search
from ...kernels.forsale.search import duel as duel_search
from ...kernels.forsale.search import selling
from ...kernels.forsale.search import solo as solo_search
from ...kernels.forsale.search.arrays import Floats, Ints
from ...kernels.forsale.search.hands import mask
from ...kernels.forsale.search.lookups import duel_lookups, solo_lookups
from ...rules.forsale.auction import PASS, Auction, Base
from ...rules.forsale.duel import Duel
from ...rules.forsale.solo import CHOICES, Solo
from ...rules.forsale.state import ForSale, Holding
from ...rules.move import Move

SOLO_ROLLOUTS = 150  # for each choice; more gain nothing that can be measured
DUEL_ROLLOUTS = 200  # for each winner of the auction


def solo(view: Solo, rng: random.Random) -> Move:
    moves, key = view.legal_moves(), rng.getrandbits(63)
    if len(moves) == 1:
        return moves[0]
    if view.phase == "selling":
        return moves[selling.draw_from_mix(weigh_solo_sale(view), rng.random())]
    return Move(CHOICES[weigh_purchase(view, SOLO_ROLLOUTS, key)[1]])


def duel(view: Duel, rng: random.Random) -> Move:
    moves, key = view.legal_moves(), rng.getrandbits(63)
    if len(moves) == 1:
        return moves[0]
    if view.phase == "selling":
        return moves[selling.draw_from_mix(weigh_duel_sale(view), rng.random())]
    bid = weigh_bids(view, DUEL_ROLLOUTS, key)[1]
    return Move("bid", (bid,)) if bid else PASS


def weigh_purchase(view: Solo, rollouts: int, key: int) -> tuple[Floats, int]:
    (mine, dummys), lookups = sides(view), solo_lookups()
    floor, step = view.options.bid_floor, view.options.bid_step
    known = lookups["hands"], lookups["worth"], lookups["plans"][floor, step - 1]
    shown, unseen = as_array(view.properties), as_array(view.unseen_properties)
    return solo_search.weigh_purchase(
        *known, mask(mine.hand), mask(dummys.hand), mine.coins, view.bid, (floor, step), shown, unseen, rollouts, key
    )


def weigh_bids(view: Duel, rollouts: int, key: int) -> tuple[Floats, int]:
    (mine, theirs), lookups, (low, high) = sides(view), duel_lookups(), view.properties
    unseen, later, up = as_array(view.unseen_properties), view.rounds - view.round, refund_up(view)
    properties = duel_search.weigh_properties(
        lookups["hands"], mask(mine.hand), mask(theirs.hand), low, high, unseen, later, rollouts, key
    )
    plan = duel_plans(view)
    return duel_search.weigh_bids(properties, plan, later, mine.coins, theirs.coins, mine.bid, theirs.bid, up)


def duel_plans(view: Duel) -> Floats:
    plans: Floats = duel_lookups()["plans"][int(refund_up(view))]
    return plans


def weigh_solo_sale(view: Solo) -> Floats:
    return _weigh_sale(view, solo_lookups()["hands"], against_dummy=True)


def weigh_duel_sale(view: Duel) -> Floats:
    return _weigh_sale(view, duel_lookups()["hands"], against_dummy=False)


def _weigh_sale(view: ForSale, hands: Floats, against_dummy: bool) -> Floats:
    mine, theirs = sides(view)
    lead = mine.coins + sum(mine.cheques) - theirs.coins - sum(theirs.cheques)
    tie = 0.0 if against_dummy else 0.5 + 0.5 * float(np.sign(mine.coins - theirs.coins))
    gap, span, pool = view.cheques[-1] - view.cheques[-2], view.cheques[-1] - view.cheques[0], view.unseen_cheques
    return selling.weigh_sale(
        against_dummy, hands, mask(mine.hand), mask(theirs.hand), len(mine.hand), lead, tie, gap, span, as_array(pool)
    )


def sides(view: ForSale) -> tuple[Holding, Holding]:
    """In a game of two, what the seat to move holds and what its rival holds."""
    seat = view.seats.index(view.turn)
    return view.holdings[seat], view.holdings[1 - seat]


def refund_up(view: Auction) -> bool:
    return view.options.refund == "up"


def as_array(cards: Sequence[int]) -> Ints:
    return np.array(cards, np.int64)


# `expert` in the base game of For Sale.

BASE_ROLLOUTS = 400  # for each move
BASE_RAISES = 4  # the expert looks no further above the highest bid


def base(view: Base, rng: random.Random) -> Move:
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
