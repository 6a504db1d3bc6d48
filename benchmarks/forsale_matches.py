"""Whole games of the solo and duel experts inside numba, on the solvers that `ff.bot("expert")` calls.

Each game leaves a log, from which come its record and the benchmark's figures. A test replays logs on the rules.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

import forsale_furnace as ff
from forsale_furnace.analysis.workers import usable_cores
from forsale_furnace.bots.expert.forsale import DUEL_ROLLOUTS, SOLO_ROLLOUTS
from forsale_furnace.kernels.forsale.search import duel, selling, solo
from forsale_furnace.kernels.forsale.search.hands import deal
from forsale_furnace.kernels.forsale.search.lookups import duel_lookups, solo_lookups
from forsale_furnace.kernels.jit import njit
from forsale_furnace.kernels.rng import CHANCE, FIRST_BOT, below, branch, stream, uniform
from forsale_furnace.rules.forsale.solo import CHOICES
from forsale_furnace.rules.forsale.state import CHEQUES

# A line of a log: the verb, the seat, up to three numbers, and the expert's own chance to win (else NaN).
# After its own number, a purchase notes the dummy's bid and the coins, a bid the higher property and the bid to beat,
# and a play the card's place in the hand and the hand's size.
VERB, SEAT, FIRST, SECOND, THIRD, PREDICTED = range(6)
END, DEAL, BUY, BID, CHEQUE_DEAL, PLAY, FLIP = range(7)
_CHEQUES = np.array(CHEQUES, np.int64)


class Rule(NamedTuple):
    """A duel player: it bids up to `share` of the gap, and plays its highest card if cheques are `wide` apart."""

    share: float = 1 / 3
    jumps: bool = False  # straight to its limit, not by 1
    wide: int = 9  # 0: a random card
    expert_bids: bool = False
    expert_sells: bool = False


EXPERT = Rule(expert_bids=True, expert_sells=True)


class Games(NamedTuple):
    scores: np.ndarray  # [game, seat]
    wins: np.ndarray  # [game, seat]; a draw is half
    logs: np.ndarray  # [game, line, column]


def play_solo(games: int, seed: int, coins=16, opening_bid=3, bid_floor=0, rollouts=SOLO_ROLLOUTS) -> Games:
    lookups, found = solo_lookups(), _room(games, 51)
    known = lookups["hands"], lookups["worth"], lookups["plans"][bid_floor, 0]

    def play(game: int) -> None:
        _solo(*known, coins, opening_bid, bid_floor, rollouts, seed, game, *(part[game] for part in found))

    on_all_cores(play, games)
    return found


def play_duel(games: int, seed: int, rival: Rule, refund="down", player=EXPERT, rollouts=DUEL_ROLLOUTS) -> Games:
    """`player` is p1 in the even games and p2 in the odd ones."""
    lookups, found, up = duel_lookups(), _room(games, 9 * (24 + 3)), refund == "up"

    def play(game: int) -> None:
        rules = (rival, player) if game % 2 else (player, rival)
        _duel(lookups["hands"], lookups["plans"][int(up)], rules, up, rollouts, seed, game, *(p[game] for p in found))

    on_all_cores(play, games)
    return found


def on_all_cores(work: Callable[[int], object], count: int) -> list:
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(work, range(count)))


def replay(log: np.ndarray, game: str, **options) -> ff.State:
    state = ff.new_game(game, **options)
    for verb, _, *numbers in log[log[:, VERB] != END, :PREDICTED].astype(int).tolist():
        if verb == BUY:
            state = state.play(CHOICES[numbers[0]])
        elif verb == BID:
            state = state.play(f"bid {numbers[0]}" if numbers[0] else "pass")
        elif verb == PLAY:
            state = state.play(f"play {numbers[0]}")
        else:
            state = state.play(ff.Move(state.awaits, tuple(numbers[: state.chance_pool()[1]])))
    return state


def _room(games: int, lines: int) -> Games:
    return Games(np.zeros((games, 2), np.int64), np.zeros((games, 2)), np.zeros((games, lines, 6), np.float32))


@njit(inline="always")
def _note(log, line, verb, seat, first, second, third, predicted):
    log[line, VERB], log[line, SEAT], log[line, PREDICTED] = verb, seat, predicted
    log[line, FIRST], log[line, SECOND], log[line, THIRD] = first, second, third
    return line + 1


@njit
def _card(hand, place):
    for card in range(31):
        place -= hand >> card & 1
        if place < 0:
            return card
    return 0


@njit
def _in_order(cards):
    """Sorted, so that the order of the cards to come cannot reach a solver."""
    cards = cards.copy()
    for place in range(len(cards)):
        while place and cards[place - 1] > cards[place]:
            cards[place - 1], cards[place] = cards[place], cards[place - 1]
            place -= 1
    return cards


@njit
def _solo(lookup, worth, plan, coins, bid, floor, rollouts, seed, game, scores, wins, log):
    chance, own = stream(seed, game, CHANCE), stream(seed, game, FIRST_BOT)
    cards, cheques, mine, deck, line = np.arange(1, 31), _CHEQUES.copy(), np.int64(0), np.int64(0), 0
    deal(cards, 10, 3, branch(chance, 0))
    deal(cheques, 10, 3, branch(chance, 1))
    for at in range(0, 30, 3):
        line = _note(log, line, DEAL, 0, cards[at], cards[at + 1], cards[at + 2], np.nan)
        shown, unseen = cards[at : at + 3], _in_order(cards[at + 3 :])
        weighed, choice = solo.weigh_purchase(
            lookup, worth, plan, mine, deck, coins, bid, (floor, 1), shown, unseen, rollouts, branch(own, at)
        )
        line = _note(log, line, BUY, 0, choice, bid, coins, weighed[choice, solo.WIN])
        mine, deck = mine | 1 << shown[choice], deck | 1 << shown[1 if choice == 2 else 2]
        coins, bid = coins - (bid + choice - 1 if choice else 0), max(floor, bid + choice - 1)
    scores[0] = coins
    for at in range(0, 30, 3):
        size, worst, second, best = 10 - at // 3, cheques[at], cheques[at + 1], cheques[at + 2]
        line = _note(log, line, CHEQUE_DEAL, 0, worst, second, best, np.nan)
        lead, pool = scores[0] - scores[1], _in_order(cheques[at + 3 :])
        weighed = selling.weigh_sale(
            np.bool_(1), lookup, mine, deck, size, lead, 0.0, best - second, best - worst, pool
        )
        place = selling.draw_from_mix(weighed, 0.0)
        card = _card(mine, place)
        line = _note(log, line, PLAY, 0, card, place, size, weighed[place, selling.WIN])
        one = _card(deck, below(chance, 10 + at, size))
        other = _card(deck ^ 1 << one, below(chance, 11 + at, size - 1)) if size > 1 else one
        lower, higher = min(one, other), max(one, other)
        line = _note(log, line, FLIP, 0, lower, higher, 0, np.nan)
        mine ^= 1 << card
        deck ^= 1 << lower if card > higher else 1 << higher if card > lower else 1 << lower ^ 1 << higher ^ 1 << card
        scores[0] += best if card > higher else second if card > lower or size == 1 else worst
        scores[1] += second if card > higher else best
    wins[0], wins[1] = scores[0] > scores[1], scores[0] <= scores[1]


@njit
def _duel(lookup, plan, rules, refund_up, rollouts, seed, game, scores, wins, log):
    chance, own = stream(seed, game, CHANCE), stream(seed, game, FIRST_BOT)
    cards, cheques, seat, line = np.arange(1, 31), _CHEQUES.copy(), 0, 0
    hands, bids, played, coins = np.zeros(2, np.int64), np.zeros(2, np.int64), np.zeros(2, np.int64), np.full(2, 22)
    deal(cards, 9, 2, branch(chance, 0))
    deal(cheques, 9, 3, branch(chance, 1))
    for at in range(0, 18, 2):
        low, high, left, unseen = cards[at], cards[at + 1], 8 - at // 2, _in_order(cards[at + 2 :])
        line = _note(log, line, DEAL, 0, low, high, 0, np.nan)
        while True:
            rule, other, predicted = rules[seat], 1 - seat, np.nan
            if rule.expert_bids:
                properties = duel.weigh_properties(
                    lookup, hands[seat], hands[other], low, high, unseen, left, rollouts, branch(own, line)
                )
                weighed, bid = duel.weigh_bids(
                    properties, plan, left, coins[seat], coins[other], bids[seat], bids[other], refund_up
                )
                predicted = weighed[bid, duel.WIN]
            else:
                limit = min(int((high - low) * rule.share + 1e-9), coins[seat])
                bid = 0 if limit <= bids[other] else limit if rule.jumps else bids[other] + 1
            line = _note(log, line, BID, seat, bid, high, bids[other], predicted)
            if not bid:
                break
            bids[seat], seat = bid, other
        coins[seat] -= (bids[seat] + 1 - refund_up) // 2
        hands[seat] |= 1 << low
        seat = 1 - seat
        coins[seat] -= bids[seat]
        hands[seat] |= 1 << high
        bids[0] = bids[1] = 0
    scores[0], scores[1] = coins[0], coins[1]
    for at in range(0, 27, 3):
        size, gap, pool = 9 - at // 3, cheques[at + 2] - cheques[at + 1], _in_order(cheques[at + 3 :])
        line = _note(log, line, CHEQUE_DEAL, 0, cheques[at], cheques[at + 1], cheques[at + 2], np.nan)
        for seat in range(2):
            rule, other, roll, predicted = rules[seat], 1 - seat, uniform(own, line), np.nan
            if rule.expert_sells:
                lead, tie = scores[seat] - scores[other], 0.5 + 0.5 * np.sign(coins[seat] - coins[other])
                weighed = selling.weigh_sale(
                    np.bool_(0), lookup, hands[seat], hands[other], size, lead, tie, gap, gap, pool
                )
                place = selling.draw_from_mix(weighed, roll)
                predicted = weighed[place, selling.WIN]
            else:
                place = min(size - 1, gap * size // rule.wide) if rule.wide else int(roll * size)
            played[seat] = _card(hands[seat], place)
            line = _note(log, line, PLAY, seat, played[seat], place, size, predicted)
        for seat in range(2):
            scores[seat] += cheques[at + 1] + gap * (played[seat] > played[1 - seat])
            hands[seat] ^= 1 << played[seat]
    wins[0] = 0.5 + 0.5 * np.sign(100 * (scores[0] - scores[1]) + coins[0] - coins[1])
    wins[1] = 1 - wins[0]
