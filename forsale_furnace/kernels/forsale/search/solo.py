"""Buying in the solo game: rollouts of a fitted rule, ending on the lookup of hand values.

The rule gives each property a worth in either hand, and plans coins and bid by dynamic programming. A choice is 0, 1
or 2 for low, middle or high.
"""

import math

import numpy as np

from ...batch import Floats, Ints
from ...jit import ZERO, njit
from ...rng import below, branch
from .hand_values import SPREAD, mean_lead, win_chance
from .hands import deal, pattern
from .selling import LEAD_COUNTS

ROUNDS, MOST_COINS, HIGHEST_BID, HIGHEST_CARD = 10, 40, 20, 30
# The columns of `weigh_purchase`; the last two are the mean coins left after buying, and the mean lead from selling.
WIN, MARGIN, NOISE, COINS_LEFT, FROM_SALES = range(5)

BidRule = tuple[int, int]  # the floor of the dummy's bid, and its step
AS_PUBLISHED = 0, 1


@njit(forceinline=True)
def _buy(choice: int, coins: int, bid: int, bid_rule: BidRule) -> tuple[int, int]:
    """Return the coins and the bid after a purchase. Coins below 0 mean that the card is too dear."""
    floor, step = bid_rule
    return coins - (bid + choice - 1 if choice else 0), min(HIGHEST_BID, max(floor, bid + step * (choice - 1)))


@njit(forceinline=True)
def _taken(choice: int, cards: Ints, at: int) -> tuple[int, int]:
    """Return the player's card and the dummy's, of the three from `at`."""
    return cards[at + choice], cards[at + (1 if choice == 2 else 2)]


@njit(forceinline=True)
def _by_rule(
    worth: Floats, later: Floats, cards: Ints, at: int, coins: int, bid: int, bid_rule: BidRule
) -> tuple[int, float]:
    """Return the rule's choice among the three cards from `at`, and its value. `later` is a row of the plan."""
    best, most = 0, -np.inf
    for choice in range(3):
        left, next_bid = _buy(choice, coins, bid, bid_rule)
        if left >= 0:
            card, dummys = _taken(choice, cards, at)
            value = worth[0, card] + worth[1, dummys] + later[left, next_bid]
            if value > most:
                best, most = choice, value
    return best, most


@njit
def plan_coins(worth: Floats, bid_rule: BidRule, deals: Ints) -> Floats:
    """Return the worth of the cards still to buy plus the coins left then, by [rounds left, coins, bid]."""
    plan = np.zeros((ROUNDS, MOST_COINS + 1, HIGHEST_BID + 1))
    for rounds in range(ROUNDS):
        later = plan[max(0, rounds - 1)]
        for coins in range(MOST_COINS + 1):
            for bid in range(HIGHEST_BID + 1):
                total = 0.0
                for at in range(0, len(deals) if rounds else 0, 3):
                    total += _by_rule(worth, later, deals, at, coins, bid, bid_rule)[1]
                plan[rounds, coins, bid] = 3 * total / len(deals) if rounds else coins
    return plan


@njit(_nrt=False)
def _follow_rule(
    worth: Floats, plan: Floats, cards: Ints, rounds: int, until: int, coins: int, bid: int, bid_rule: BidRule
) -> tuple[int, int, int, int]:
    """Buy from `rounds` left down to `until` left. Return the cards taken by each, the coins and the bid."""
    mine = theirs = 0
    for done in range(rounds - until):
        choice = _by_rule(worth, plan[rounds - done - 1], cards, 3 * done, coins, bid, bid_rule)[0]
        card, dummys = _taken(choice, cards, 3 * done)
        mine, theirs = mine | 1 << card, theirs | 1 << dummys
        coins, bid = _buy(choice, coins, bid, bid_rule)
    return mine, theirs, coins, bid


@njit
def sample_hands(lookup: Floats, worth: Floats, plan: Floats, games: int) -> Floats:
    """Return rows of (the player's hand, the dummy's, their value) from the rule's own games, to fit `worth` to."""
    rows, cards = np.zeros((games, 3)), np.arange(1, HIGHEST_CARD + 1)
    for game in range(games):
        deal(cards, ROUNDS, 3, game)
        coins, bid = 8 + below(game, 100, 17), 1 + below(game, 101, 5)
        mine, theirs, _, _ = _follow_rule(worth, plan, cards, ROUNDS, ZERO, coins, bid, AS_PUBLISHED)
        rows[game, 0], rows[game, 1], rows[game, 2] = mine, theirs, mean_lead(lookup, pattern(mine, theirs))
    return rows


@njit(_nrt=False)
def _best_finish(
    lookup: Floats, cards: Ints, at: int, rounds: int, mine: int, theirs: int, coins: int, bid: int, bid_rule: BidRule
) -> tuple[int, int]:
    """Return the coins and the pattern after the best purchases of the last `rounds`, which are at most two.

    This is no peeping: once the ninth deal is face up, the tenth is the three cards that are left.
    """
    best_coins, best_pattern, most = 0, 0, -np.inf
    for line in range(3**rounds):
        hand, deck, left, price, choices = mine, theirs, coins, bid, line
        for done in range(rounds):
            card, dummys = _taken(choices % 3, cards, at + 3 * done)
            hand, deck = hand | 1 << card, deck | 1 << dummys
            left, price = _buy(choices % 3, left, price, bid_rule)
            choices //= 3
        if left >= 0:
            number = pattern(hand, deck)
            z_score = (left - 0.5 + mean_lead(lookup, number)) / lookup[number, SPREAD]
            if z_score > most:
                best_coins, best_pattern, most = left, number, z_score
    return best_coins, best_pattern


@njit
def weigh_purchase(
    lookup: Floats,
    worth: Floats,
    plan: Floats,
    mine: int,
    theirs: int,
    coins: int,
    bid: int,
    bid_rule: BidRule,
    shown: Ints,
    unseen: Ints,
    rollouts: int,
    key: int,
) -> tuple[Floats, int]:
    """Return a row for each choice that the player can pay for, and the best choice. All share their deals."""
    rounds = len(unseen) // 3
    rollouts, searched = (rollouts, min(rounds, 2)) if rounds > 1 else (1, rounds)
    finish_at = 3 * (rounds - searched)
    choices = 3 if coins > bid else 2 if coins == bid else 1
    weighed, wins, cards = np.zeros((choices, 5)), np.zeros((choices, rollouts)), unseen.copy()
    for rollout in range(rollouts):
        deal(cards, rounds, 3, branch(key, rollout))
        for choice in range(choices):
            card, dummys = _taken(choice, shown, 0)
            left, price = _buy(choice, coins, bid, bid_rule)
            hand, deck, left, price = _follow_rule(worth, plan, cards, rounds, searched, left, price, bid_rule)
            hand, deck = hand | mine | 1 << card, deck | theirs | 1 << dummys
            left, number = _best_finish(lookup, cards, finish_at, searched, hand, deck, left, price, bid_rule)
            from_sales = mean_lead(lookup, number)
            wins[choice, rollout] = win_chance(True, left - 0.5 + from_sales, lookup[number, SPREAD])
            weighed[choice, WIN] += wins[choice, rollout] / rollouts
            weighed[choice, COINS_LEFT] += left / rollouts
            weighed[choice, FROM_SALES] += from_sales / rollouts
    best = 0
    for choice in range(choices):
        weighed[choice, MARGIN] = weighed[choice, COINS_LEFT] + weighed[choice, FROM_SALES]
        better = weighed[choice, WIN] - weighed[best, WIN]
        if better + LEAD_COUNTS * (weighed[choice, MARGIN] - weighed[best, MARGIN]) > 0:
            best = choice
    for choice in range(choices):
        mean_gap, squares = weighed[choice, WIN] - weighed[best, WIN], 0.0
        for rollout in range(rollouts):
            squares += (wins[choice, rollout] - wins[best, rollout] - mean_gap) ** 2
        weighed[choice, NOISE] = math.sqrt(squares / (rollouts * max(1, rollouts - 1)))
    return weighed, best
