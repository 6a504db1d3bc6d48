"""Bidding in the duel. Each auction is solved by minimax over every ladder of bids.

An auction's *ending* is who takes the higher property (0 for the seat to move) and the coins that each has left. The
properties are valued by dealing out the rest of the hands and reading the lookup of hand values, the coins by a plan.
"""

import math

import numpy as np

from ...batch import Floats, Ints
from ...jit import ZERO, njit
from ...rng import below, branch
from .hand_values import SPREAD, mean_lead, win_chance
from .hands import deal, pattern

ROUNDS, PURSES, HIGHEST_CARD = 9, 41, 30  # a purse holds 0 to 40 coins
# The columns of `weigh_bids`. The last four describe the ending that best bidding leads to, and what is at stake.
WIN, MARGIN, NOISE, OUTBID, I_PAY, THEY_PAY, STAKE = range(7)

_AUCTION_VARIANCE = 8.0  # what each auction still to come adds to the variance of the final lead; fitted on self-play


@njit(forceinline=True)
def _forfeit(bid: int, refund_up: bool) -> int:
    return bid // 2 if refund_up else (bid + 1) // 2


@njit(forceinline=True)
def _ending(winner: int, my_coins: int, their_coins: int) -> int:
    return (winner * PURSES + my_coins) * PURSES + their_coins


@njit(_nrt=False)
def solve_auction(
    values: Floats, coins: int, their_coins: int, my_bid: int, their_bid: int, refund_up: bool, work: Ints
) -> None:
    """Put in `work[0, bid]` the ending that each of my bids leads to, with a pass as bid 0. I want high `values`."""
    mine, theirs = work[1], work[2]  # the ending after each seat's best raise over a bid; -1 if it has none
    for standing in range(max(coins, their_coins), their_bid - 1, -1):
        mine[standing] = theirs[standing] = -1
        forfeit = _forfeit(standing, refund_up)
        for bid in range(standing + 1, coins + 1 if standing <= their_coins else 0):
            ending = _ending(0, coins - bid, their_coins - forfeit)
            if theirs[bid] >= 0 and values[theirs[bid]] < values[ending]:
                ending = theirs[bid]
            if mine[standing] < 0 or values[ending] > values[mine[standing]]:
                mine[standing] = ending
            work[0, bid] = ending  # the last round of the outer loop leaves the answer
        for bid in range(standing + 1, their_coins + 1 if standing <= coins else 0):
            ending = _ending(1, coins - forfeit, their_coins - bid)
            if mine[bid] >= 0 and values[mine[bid]] > values[ending]:
                ending = mine[bid]
            if theirs[standing] < 0 or values[ending] < values[theirs[standing]]:
                theirs[standing] = ending
    work[0, 0] = _ending(1, coins - _forfeit(my_bid, refund_up), their_coins - their_bid)


@njit
def weigh_properties(
    lookup: Floats, mine: int, theirs: int, low: int, high: int, unseen: Ints, rounds: int, rollouts: int, key: int
) -> Floats:
    """Return `[auction's winner, (mean, variance)]` of my lead from sales. `[0, 2]` is the error of the means' gap."""
    found, cards, squares = np.zeros((2, 3)), unseen.copy(), 0.0
    rollouts = rollouts if rounds else 1
    for rollout in range(rollouts):
        deal(cards, rounds, 2, branch(key, rollout))
        takes, one, other, stake = below(key, -1 - rollout, 1 << rounds), 0, 0, 0.0
        for later in range(rounds):
            one |= 1 << cards[2 * later + (takes >> later & 1)]
            other |= 1 << cards[2 * later + 1 - (takes >> later & 1)]
        for _ in range(2):  # dealt both ways round, so that the luck of the split cancels
            for winner in range(2):
                card, theirs_card = (low, high) if winner else (high, low)
                number = pattern(mine | one | 1 << card, theirs | other | 1 << theirs_card)
                found[winner, 0] += mean_lead(lookup, number) / (2 * rollouts)
                found[winner, 1] += lookup[number, SPREAD] ** 2 / (2 * rollouts)
                stake += (0.5 - winner) * mean_lead(lookup, number)
            one, other = other, one
        squares += stake**2 / rollouts
    found[0, 2] = math.sqrt(max(0.0, squares - (found[0, 0] - found[1, 0]) ** 2) / max(1, rollouts - 1)) * (rounds > 0)
    return found


@njit
def sample_stakes(lookup: Floats, rounds: int, samples: int, rollouts: int) -> Floats:
    """Return what the higher property is worth over the lower, in random auctions with `rounds` more to come."""
    stakes, cards, done = np.zeros(samples), np.arange(1, HIGHEST_CARD + 1), ROUNDS - 1 - rounds
    for sample in range(samples):
        key, mine, theirs = branch(rounds, sample), 0, 0
        deal(cards, done + 1, 2, key)
        for before in range(done):
            mine |= 1 << cards[2 * before + below(key, 100 + before, 2)]
            theirs |= 1 << cards[2 * before + 1 - below(key, 100 + before, 2)]
        low, high, unseen = cards[2 * done], cards[2 * done + 1], cards[2 * done + 2 :]
        found = weigh_properties(lookup, mine, theirs, low, high, unseen, rounds, rollouts, key)
        stakes[sample] = found[0, 0] - found[1, 0]
    return stakes


@njit(forceinline=True)
def _coins_worth(later: Floats, winner: int, coins: int, their_coins: int) -> float:
    return float(-later[their_coins, coins] if winner else later[coins, their_coins])  # the winner opens next


@njit
def plan_coins(stakes: Floats, refund_up: bool) -> Floats:
    """Return the opener's lead from coins and later auctions, by [rounds left, its coins, the other's coins]."""
    plan = np.zeros((ROUNDS + 1, PURSES, PURSES))
    values, work = np.zeros(2 * PURSES * PURSES), np.zeros((3, PURSES), np.int64)
    for coins in range(PURSES):
        for their_coins in range(PURSES):
            plan[0, coins, their_coins] = coins - their_coins
    for rounds in range(ROUNDS):
        for stake in stakes[rounds]:
            for ending in range(len(values)):
                winner, coins, their_coins = ending // PURSES**2, ending // PURSES % PURSES, ending % PURSES
                values[ending] = (0.5 - winner) * stake + _coins_worth(plan[rounds], winner, coins, their_coins)
            for coins in range(PURSES):
                for their_coins in range(PURSES):
                    solve_auction(values, coins, their_coins, ZERO, ZERO, refund_up, work)
                    most = -np.inf
                    for bid in range(coins + 1):
                        most = max(most, values[work[0, bid]])
                    plan[rounds + 1, coins, their_coins] += most / stakes.shape[1]
    return plan


@njit
def weigh_bids(
    properties: Floats,
    plan: Floats,
    rounds: int,
    coins: int,
    their_coins: int,
    my_bid: int,
    their_bid: int,
    refund_up: bool,
) -> tuple[Floats, int]:
    """Return a row for each bid, with a pass as 0, and the best bid. `properties` is from `weigh_properties`."""
    margins, z_scores, spreads = np.zeros(2 * PURSES * PURSES), np.zeros(2 * PURSES * PURSES), np.zeros(2)
    for winner in range(2):
        spreads[winner] = max(1.0, math.sqrt(properties[winner, 1] + rounds * _AUCTION_VARIANCE))
        for left in range(coins + 1):
            for their_left in range(their_coins + 1):
                ending = _ending(winner, left, their_left)
                margins[ending] = properties[winner, 0] + _coins_worth(plan[rounds], winner, left, their_left)
                tie_break = 0.0 if rounds else 0.5 * np.sign(left - their_left)
                z_scores[ending] = (margins[ending] + tie_break) / spreads[winner]
    work, weighed, best = np.zeros((3, PURSES), np.int64), np.zeros((coins + 1, 7)), 0
    solve_auction(z_scores, coins, their_coins, my_bid, their_bid, refund_up, work)
    for bid in range(their_bid + 1, coins + 1):
        if z_scores[work[0, bid]] > z_scores[work[0, best]]:
            best = bid
    for bid in range(coins + 1):
        if bid == 0 or bid > their_bid:
            ending = work[0, bid]
            winner = ending // PURSES**2
            weighed[bid, WIN], weighed[bid, MARGIN] = win_chance(False, z_scores[ending], 1.0), margins[ending]
            if winner != work[0, best] // PURSES**2:  # only the worth of the properties is sampled
                blurred = win_chance(False, z_scores[ending] + properties[0, 2] / spreads[winner], 1.0)
                weighed[bid, NOISE] = blurred - weighed[bid, WIN]
            weighed[bid, OUTBID], weighed[bid, STAKE] = winner, properties[0, 0] - properties[1, 0]
            weighed[bid, I_PAY] = coins - ending // PURSES % PURSES
            weighed[bid, THEY_PAY] = their_coins - ending % PURSES
    return weighed, best
