"""The base game: flat rollouts, in which every seat follows a rule of thumb with some noise.

In the sale in hand a rival may well think harder, so half of the time it plays a mix learnt by regret matching.
"""

import math

import numpy as np

from ...batch import Floats, Ints
from ...jit import ZERO, njit
from ...rng import branch, uniform
from .hands import deal

# A seating has a row for each seat, and these columns. A seat's properties follow them, lowest first.
COINS, BID, PASSED, CHEQUES, CARDS, CHOICE, HAND = range(7)
COLUMNS = HAND + 8
# The layers of `roll_out`: the share of the win, the final lead, and the coins paid and card or cheque got this round.
WIN, MARGIN, PAID, GOT = range(4)

_BID_SHARE = 0.3  # of the gap between the properties left
_WIDE_GAP = 16.0  # between cheques, at which the highest card is played
_MIX_SHARE = 0.5  # how often a rival plays its learnt mix
# Fitted on self-play. Rollouts only roughly foretell what real seats do, so a result is blurred for each round to come;
# and the best of several moves against a model of the rivals looks better than it is.
_AUCTION_BLUR, _SALE_BLUR = 9.0, 0.5
_BID_CAUTION, _SALE_CAUTION = 0.3, 0.65  # in log odds


@njit(forceinline=True)
def _take_property(seating: Ints, seat: int, card: int, price: int) -> None:
    place = HAND + seating[seat, CARDS]
    while place > HAND and seating[seat, place - 1] > card:
        seating[seat, place] = seating[seat, place - 1]
        place -= 1
    seating[seat, place] = card
    seating[seat, CARDS] += 1
    seating[seat, COINS] -= price
    seating[seat, BID], seating[seat, PASSED], seating[seat, CHOICE] = 0, 1, card


@njit(_nrt=False)
def _auction(seating: Ints, cards: Ints, start: int, stop: int, seat: int, bid: int, refund_up: bool, key: int) -> int:
    """Auction `cards[start:stop]`, and return the winner. `seat` opens with `bid`: 0 passes, -1 follows the rule."""
    highest = 0
    for other in range(len(seating)):
        highest = max(highest, seating[other, BID])
    while start < stop - 1:
        if bid < 0:
            limit = (cards[stop - 1] - cards[start]) * _BID_SHARE * (0.6 + 0.8 * uniform(key, seat))
            bid = highest + 1 if highest + 1 <= min(limit, seating[seat, COINS]) else 0
        if bid:
            highest = seating[seat, BID] = bid
        else:
            _take_property(seating, seat, cards[start], (seating[seat, BID] + 1 - refund_up) // 2)
            start += 1
        bid = -1
        for _ in range(len(seating)):
            seat = seat + 1 if seat + 1 < len(seating) else 0
            if not seating[seat, PASSED]:
                break
    _take_property(seating, seat, cards[start], seating[seat, BID])
    for other in range(len(seating)):
        seating[other, PASSED] = 0
    return seat


@njit(_nrt=False)
def _sale(seating: Ints, cheques: Ints, start: int) -> None:
    """Sell for the cheques from `start`. Each seat's CHOICE is a place in its hand, and becomes the card."""
    for seat in range(len(seating)):
        place = HAND + seating[seat, CHOICE]
        seating[seat, CHOICE] = seating[seat, place]
        seating[seat, CARDS] -= 1
        for later in range(place, HAND + seating[seat, CARDS]):
            seating[seat, later] = seating[seat, later + 1]
    for seat in range(len(seating)):
        beaten = 0
        for other in range(len(seating)):
            beaten += seating[other, CHOICE] < seating[seat, CHOICE]
        seating[seat, CHEQUES] += cheques[start + beaten]


@njit(forceinline=True)
def _place_by_rule(cards: int, gap: int, roll: float) -> int:
    return max(0, min(cards - 1, int(cards * (gap / _WIDE_GAP + 0.6 * (roll - 0.5)))))


@njit(_nrt=False)
def _sales_by_rule(seating: Ints, cheques: Ints, key: int) -> None:
    for start in range(0, seating[0, CARDS] * len(seating), len(seating)):
        gap = cheques[start + len(seating) - 1] - cheques[start]
        for seat in range(len(seating)):
            seating[seat, CHOICE] = _place_by_rule(seating[seat, CARDS], gap, uniform(key, 100 + start + seat))
        _sale(seating, cheques, start)


@njit(_nrt=False)
def _reset(seating: Ints, now: Ints, mixes: Floats, key: int) -> None:
    """Go back to the position `now`, and draw each seat's CHOICE from its weights in `mixes`."""
    for seat in range(len(seating)):
        for column in range(COLUMNS):
            seating[seat, column] = now[seat, column]
        total = 0.0
        for place in range(mixes.shape[1]):
            total += mixes[seat, place]
        roll = uniform(key, 50 + seat) * total
        for place in range(mixes.shape[1]):
            if roll >= 0.0:
                seating[seat, CHOICE], roll = place, roll - mixes[seat, place]


@njit(_nrt=False)
def _final_result(seating: Ints, seat: int, blur: float, caution: float) -> tuple[float, int]:
    """Return a seat's share of the win, and its lead over the best rival."""
    score, best_rival, odds_against = seating[seat, COINS] + seating[seat, CHEQUES], 0, 0.0
    for other in range(len(seating)):
        if other != seat:
            rivals = seating[other, COINS] + seating[other, CHEQUES]
            behind = rivals - score + 0.25 * np.sign(seating[other, COINS] - seating[seat, COINS])
            odds_against += math.exp(min(50.0, behind / max(blur, 1e-3) + caution))
            best_rival = max(best_rival, rivals)
    return 1 / (1 + odds_against), score - best_rival


@njit
def _learn_mixes(now: Ints, shown: Ints, cheques: Ints, blur: float, steps: int, key: int) -> Floats:
    """Return weights for each seat's cards in the sale in hand: the mean of what regret matching plays."""
    seats, cards, seating = len(now), now[0, CARDS], now.copy()
    regrets, mean, wins = np.full((seats, cards), 0.1), np.zeros((seats, cards)), np.zeros((seats, cards))
    for step in range(steps):
        luck = branch(key, step)
        deal(cheques, cards - 1, seats, branch(luck, -2))
        for seat in range(seats):
            for place in range(cards):
                _reset(seating, now, regrets, luck)
                seating[seat, CHOICE] = place
                _sale(seating, shown, ZERO)
                _sales_by_rule(seating, cheques, luck)
                wins[seat, place] = _final_result(seating, seat, blur, 0.0)[0]
        for seat in range(seats):
            total = expected = 0.0
            for place in range(cards):
                total, expected = total + regrets[seat, place], expected + regrets[seat, place] * wins[seat, place]
            for place in range(cards):
                mean[seat, place] += (step + 1) * regrets[seat, place] / total
                regrets[seat, place] = max(1e-9, regrets[seat, place] + wins[seat, place] - expected / total)
    return mean


@njit
def roll_out(
    now: Ints,
    seat: int,
    moves: Ints,
    shown: Ints,
    properties: Ints,
    cheques: Ints,
    auctions: int,
    sales: int,
    refund_up: bool,
    rollouts: int,
    key: int,
) -> Floats:
    """Return `found[layer, move, rollout]`, with the same luck for each move.

    A move is a bid, with a pass as 0, or a card's place in the hand. `properties` and `cheques` are those not yet seen.
    `auctions` and `sales` count the rounds after this one.
    """
    found, seating, seats = np.zeros((4, len(moves), rollouts)), now.copy(), len(now)
    properties, cheques = properties.copy(), cheques.copy()
    is_buying, blur = now[seat, CARDS] != sales + 1, math.sqrt(_AUCTION_BLUR * auctions + _SALE_BLUR * sales)
    caution = _BID_CAUTION if is_buying else _SALE_CAUTION if sales else 0.0
    mixes: Floats = np.zeros((seats, 0))
    if not is_buying:
        mixes = _learn_mixes(now, shown, cheques, blur, rollouts // 2 + 1, branch(key, -1))
    for rollout in range(rollouts):
        luck = branch(key, rollout)
        deal(properties, auctions, seats, branch(luck, -1))
        deal(cheques, sales, seats, branch(luck, -2))
        for move in range(len(moves)):
            _reset(seating, now, mixes, luck)
            opener = seat
            if is_buying:
                opener = _auction(seating, shown, ZERO, len(shown), seat, moves[move], refund_up, luck)
            else:
                for other in range(seats):
                    if uniform(luck, 60 + other) > _MIX_SHARE:
                        roll = uniform(luck, 70 + other)
                        seating[other, CHOICE] = _place_by_rule(sales + 1, shown[-1] - shown[0], roll)
                seating[seat, CHOICE] = moves[move]
                _sale(seating, shown, ZERO)
            found[PAID, move, rollout] = now[seat, COINS] - seating[seat, COINS]
            found[GOT, move, rollout] = (
                seating[seat, CHOICE] if is_buying else seating[seat, CHEQUES] - now[seat, CHEQUES]
            )
            for start in range(0, auctions * seats, seats):
                rivals_luck = branch(luck, start)
                opener = _auction(seating, properties, start, start + seats, opener, ZERO - 1, refund_up, rivals_luck)
            _sales_by_rule(seating, cheques, luck)
            found[WIN, move, rollout], found[MARGIN, move, rollout] = _final_result(seating, seat, blur, caution)
    return found
