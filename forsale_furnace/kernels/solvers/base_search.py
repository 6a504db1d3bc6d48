"""The base game: flat rollouts, in which every seat follows a blurred rule of thumb."""

from __future__ import annotations

import math

import numpy as np

from ..jit import njit
from ..rng import branch, uniform
from .arrays import Floats, Ints
from .dealing import deal

# A table has a row for each seat, and these columns. A seat's properties follow them, lowest first.
COINS, BID, PASSED, CHEQUES, CARDS, CHOICE, HAND = range(7)
COLUMNS = HAND + 8
# The layers of `roll_out`: the share of the win, the final lead, and the coins paid and card or cheque got this round.
WIN, MARGIN, PAID, GOT = range(4)

_BID_SHARE = 0.3  # of the gap between the properties left
_WIDE_GAP = 16.0  # between cheques, at which the highest card is played
_BLUR = 0.7  # of the lead for each round to come: rollouts only roughly foretell what real seats do


@njit(forceinline=True)
def _take(table: Ints, seat: int, card: int, price: int) -> None:
    place = HAND + table[seat, CARDS]
    while place > HAND and table[seat, place - 1] > card:
        table[seat, place] = table[seat, place - 1]
        place -= 1
    table[seat, place] = card
    table[seat, CARDS] += 1
    table[seat, COINS] -= price
    table[seat, BID], table[seat, PASSED], table[seat, CHOICE] = 0, 1, card


@njit(_nrt=False)
def _auction(table: Ints, cards: Ints, start: int, stop: int, seat: int, bid: int, refund_up: bool, key: int) -> int:
    """Auction `cards[start:stop]` and name the winner. `seat` first bids `bid`: 0 is a pass, and -1 as it likes."""
    highest = 0
    for other in range(len(table)):
        highest = max(highest, table[other, BID])
    while start < stop - 1:
        if bid < 0:
            limit = (cards[stop - 1] - cards[start]) * _BID_SHARE * (0.6 + 0.8 * uniform(key, seat))
            bid = highest + 1 if highest + 1 <= min(limit, table[seat, COINS]) else 0
        if bid:
            highest = table[seat, BID] = bid
        else:
            _take(table, seat, cards[start], (table[seat, BID] + 1 - refund_up) // 2)
            start += 1
        bid = -1
        for _ in range(len(table)):
            seat = seat + 1 if seat + 1 < len(table) else 0
            if not table[seat, PASSED]:
                break
    _take(table, seat, cards[start], table[seat, BID])
    for other in range(len(table)):
        table[other, PASSED] = 0
    return seat


@njit(_nrt=False)
def _sale(table: Ints, cheques: Ints, start: int, chooser: int, chosen: int, key: int) -> None:
    """Sell for the cheques from `start`. `chooser`, if it is a seat, plays the card at place `chosen` in its hand."""
    keenness = (cheques[start + len(table) - 1] - cheques[start]) / _WIDE_GAP
    for seat in range(len(table)):
        cards = table[seat, CARDS]
        by_rule = max(0, min(cards - 1, int(cards * (keenness + 0.6 * (uniform(key, seat) - 0.5)))))
        place = HAND + (chosen if seat == chooser else by_rule)
        table[seat, CHOICE], table[seat, CARDS] = table[seat, place], cards - 1
        for later in range(place, HAND + cards - 1):
            table[seat, later] = table[seat, later + 1]
    for seat in range(len(table)):
        beaten = 0
        for other in range(len(table)):
            beaten += table[other, CHOICE] < table[seat, CHOICE]
        table[seat, CHEQUES] += cheques[start + beaten]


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
    """`found[layer, move, rollout]`, with the same luck for each move. `auctions` and `sales` count later rounds.

    A move is a bid, with a pass as 0, or a card's place in the hand. `properties` and `cheques` are those not yet seen.
    """
    found, table, seats = np.zeros((4, len(moves), rollouts)), now.copy(), len(now)
    properties, cheques, none = properties.copy(), cheques.copy(), np.int64(-1)
    is_buying, blur = now[seat, CARDS] != sales + 1, _BLUR * math.sqrt(auctions + sales) + 1e-3
    for rollout in range(rollouts):
        luck = branch(key, rollout)
        deal(properties, auctions, seats, branch(luck, -1))
        deal(cheques, sales, seats, branch(luck, -2))
        for move in range(len(moves)):
            for other in range(seats):
                for column in range(COLUMNS):
                    table[other, column] = now[other, column]
            opener = seat
            if is_buying:
                opener = _auction(table, shown, none + 1, len(shown), seat, moves[move], refund_up, luck)
            else:
                _sale(table, shown, none + 1, seat, moves[move], luck)
            found[PAID, move, rollout] = now[seat, COINS] - table[seat, COINS]
            found[GOT, move, rollout] = table[seat, CHOICE] if is_buying else table[seat, CHEQUES] - now[seat, CHEQUES]
            for later in range(auctions):
                start = later * seats
                opener = _auction(table, properties, start, start + seats, opener, none, refund_up, branch(luck, later))
            for later in range(sales):
                _sale(table, cheques, later * seats, none, none, branch(luck, 100 + later))

            score, best_rival, odds_against = table[seat, COINS] + table[seat, CHEQUES], 0, 0.0
            for other in range(seats):
                if other != seat:
                    rivals = table[other, COINS] + table[other, CHEQUES]
                    behind = rivals - score + 0.25 * np.sign(table[other, COINS] - table[seat, COINS])
                    best_rival, odds_against = (
                        max(best_rival, rivals),
                        odds_against + math.exp(min(50.0, behind / blur)),
                    )
            found[WIN, move, rollout], found[MARGIN, move, rollout] = 1 / (1 + odds_against), score - best_rival
    return found
