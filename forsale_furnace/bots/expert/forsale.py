"""The For Sale expert. It hands a view to the searches in `kernels/forsale/search/`, for the coach's judge too."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...kernels.batch import Floats, Ints
from ...kernels.forsale.search import base, duel, selling, solo
from ...kernels.forsale.search.hands import mask
from ...kernels.forsale.search.lookups import duel_lookups, solo_lookups
from ...rules.forsale.auction import PASS, Auction, Base
from ...rules.forsale.duel import Duel
from ...rules.forsale.solo import CHOICES, Solo
from ...rules.forsale.state import ForSale, Holding
from ...rules.move import Move

SOLO_ROLLOUTS = 150  # for each choice; more gain nothing that can be measured
DUEL_ROLLOUTS = 200  # for each winner of the auction
BASE_ROLLOUTS = 400  # for each move
BASE_RAISES = 4  # the expert looks no further above the highest bid


class Rollouts(NamedTuple):
    """What the search of the base game found, by [move, rollout]."""

    wins: Floats
    margins: Floats
    paid: Floats  # in this round
    got: Floats  # the property or the cheque of this round

    def best_move(self) -> int:
        return int((self.wins + selling.LEAD_COUNTS * self.margins).mean(axis=1).argmax())


def choose(view: Solo | Duel | Base, rng: random.Random) -> Move:
    moves, key = view.legal_moves(), rng.getrandbits(63)
    if len(moves) == 1:
        return moves[0]
    if isinstance(view, Base):
        return search_base(view, key)[0]
    if view.phase == "selling":
        return moves[selling.draw_from_mix(weigh_sale(view), rng.random())]
    if isinstance(view, Solo):
        return Move(CHOICES[weigh_purchase(view, SOLO_ROLLOUTS, key)[1]])
    bid = weigh_bids(view, DUEL_ROLLOUTS, key)[1]
    return Move("bid", (bid,)) if bid else PASS


def weigh_purchase(view: Solo, rollouts: int, key: int) -> tuple[Floats, int]:
    """Return a row of figures for each purchase that the player can pay for, and the best purchase."""
    (mine, dummys), lookups = holdings(view), solo_lookups()
    floor, step = view.options.bid_floor, view.options.bid_step
    known = lookups["hands"], lookups["worth"], lookups["plans"][floor, step - 1]
    # A game from a position may not know all its discards. The search then supposes some.
    to_come = sorted(random.Random(key).sample(view.unseen_properties, 3 * (view.rounds - view.round)))
    shown, unseen = _array(view.properties), _array(to_come)
    return solo.weigh_purchase(
        *known, mask(mine.hand), mask(dummys.hand), mine.coins, view.bid, (floor, step), shown, unseen, rollouts, key
    )


def weigh_bids(view: Duel, rollouts: int, key: int) -> tuple[Floats, int]:
    """Return a row of figures for each bid, and the best bid. A pass is bid 0."""
    (mine, theirs), (low, high) = holdings(view), view.properties
    unseen, later = _array(view.unseen_properties), view.rounds - view.round
    properties = duel.weigh_properties(
        duel_lookups()["hands"], mask(mine.hand), mask(theirs.hand), low, high, unseen, later, rollouts, key
    )
    plan = coin_plan(view)
    return duel.weigh_bids(properties, plan, later, mine.coins, theirs.coins, mine.bid, theirs.bid, _refund_up(view))


def coin_plan(view: Duel) -> Floats:
    """Return the table of `duel.plan_coins` for this game's refund rule: what coins are worth in later auctions."""
    plan: Floats = duel_lookups()["plans"][int(_refund_up(view))]
    return plan


def weigh_sale(view: Solo | Duel) -> Floats:
    """Return a row of figures for each card in the hand, lowest first."""
    (mine, theirs), is_solo = holdings(view), isinstance(view, Solo)
    lookup = (solo_lookups() if is_solo else duel_lookups())["hands"]
    lead = mine.coins + sum(mine.cheques) - theirs.coins - sum(theirs.cheques)
    tie = 0.0 if is_solo else 0.5 + 0.5 * float(np.sign(mine.coins - theirs.coins))
    gap, span, pool = view.cheques[-1] - view.cheques[-2], view.cheques[-1] - view.cheques[0], view.unseen_cheques
    return selling.weigh_sale(
        is_solo, lookup, mask(mine.hand), mask(theirs.hand), len(mine.hand), lead, tie, gap, span, _array(pool)
    )


def search_base(view: Base, key: int) -> tuple[Move, float]:
    """Return the expert's move in the base game, and the chance to win after it."""
    moves = view.legal_moves()[: 1 + BASE_RAISES if view.phase == "buying" else None]
    found = roll_out_base(view, moves, BASE_ROLLOUTS, key)
    best = found.best_move()
    return moves[best], float(found.wins[best].mean())


def roll_out_base(view: Base, moves: Sequence[Move], rollouts: int, key: int) -> Rollouts:
    seating = np.zeros((len(view.seats), base.COLUMNS), np.int64)
    for row, held in zip(seating, view.holdings, strict=True):
        filled = held.coins, held.bid, held.passed, sum(held.cheques), len(held.hand), 0, *held.hand
        row[: len(filled)] = filled
    seat, later = view.seats.index(view.turn), view.rounds - view.round
    if view.phase == "buying":
        numbers, shown, rounds = [sum(move.numbers) for move in moves], view.properties, (later, view.rounds)
    else:
        hand = view.holding(view.turn).hand
        numbers, shown, rounds = [hand.index(move.numbers[0]) for move in moves], view.cheques, (0, later)
    cards = _array(numbers), _array(shown), _array(view.unseen_properties), _array(view.unseen_cheques)
    return Rollouts(*base.roll_out(seating, seat, *cards, *rounds, _refund_up(view), rollouts, key))


def holdings(view: ForSale) -> tuple[Holding, Holding]:
    """Return what the seat to move holds and what its rival holds, in a game of two."""
    seat = view.seats.index(view.turn)
    return view.holdings[seat], view.holdings[1 - seat]


def _refund_up(view: Auction) -> bool:
    return view.options.refund == "up"


def _array(cards: Sequence[int]) -> Ints:
    return np.array(cards, np.int64)
