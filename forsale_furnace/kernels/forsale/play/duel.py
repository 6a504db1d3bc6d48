"""Whole games of For Sale for two, played by two of `batch.BOTS`. See `batch.Kernel`."""

from collections.abc import Sequence

import numpy as np

from ....rules.forsale.auction import PASS
from ....rules.forsale.duel import DuelOptions
from ....rules.move import Move
from ... import seasoned_numbers as card
from ...batch import BOTS, DRAWN, RANDOM, SEASONED, STEADY, Details, Ints, Results
from ...jit import njit
from ...rng import CHANCE, FIRST_BOT, below, stream
from ...steady_numbers import BID_SHARE, DUEL_WIDE_GAP
from .log import (
    CHEQUE_DECK,
    DECK,
    EARNED,
    LOG_ROWS,
    PAID,
    PROPERTY_DECK,
    SEAT,
    SOLD,
    TAKEN,
    dealt,
    details_from,
    nth,
    reveal,
    shuffle,
    three,
)

ROUNDS = 9
BIDS = LOG_ROWS  # two rows for each auction, the opener's first: a seat's bids, then 0 for the pass

chance = reveal


@njit(forceinline=True)
def _bid(bot: int, bot_luck: int, counter: int, highest: int, coins: int, low: int, high: int) -> int:
    """The next bid, or 0 to pass."""
    if bot == STEADY:
        return highest + 1 if highest < min((high - low) // BID_SHARE, coins) else 0
    if bot == SEASONED:
        limit = min((high - low) // card.BID_SHARE + max(0, high - card.PREMIUM_ABOVE) // card.PREMIUM_STEP, coins)
        return min(limit, highest + 2 - highest % 2) if highest < limit else 0
    rise = below(bot_luck, counter, 1 + max(0, coins - highest))
    return highest + rise if rise else 0


@njit(forceinline=True)
def _sale(bot: int, bot_luck: int, turn: int, hand: int, gap: int) -> int:
    cards = ROUNDS - turn
    if bot == RANDOM:
        return nth(hand, below(bot_luck, turn, cards))
    return nth(hand, min(cards - 1, gap * cards // DUEL_WIDE_GAP if bot == STEADY else gap * cards // card.WIDE))


@njit(forceinline=True, _nrt=False)
def _game(
    terms: tuple[bool, int], bots: tuple[int, int], luck: int, rivals_luck: tuple[int, int], log: Ints
) -> tuple[int, int, int]:
    shuffle(log, luck)
    up, purse = terms
    seat, coins, hands = 0, (purse, purse), (0, 0)
    for turn in range(ROUNDS):
        one, other = int(log[PROPERTY_DECK, 2 * turn]), int(log[PROPERTY_DECK, 2 * turn + 1])
        low, high = min(one, other), max(one, other)
        own = highest = 0
        for step in range(purse + 1):
            bid = _bid(bots[seat], rivals_luck[seat], DECK * (turn + 1) + step, highest, coins[seat], low, high)
            log[BIDS + 2 * turn + (step & 1), step >> 1] = bid
            seat = 1 - seat
            if not bid:
                break
            own, highest = highest, bid
        # `seat` has won, and opens the next auction.
        log[TAKEN, SEAT * seat + turn], log[TAKEN, SEAT * (1 - seat) + turn] = high, low
        log[PAID, SEAT * seat + turn], log[PAID, SEAT * (1 - seat) + turn] = highest, own - (own + up) // 2
        coins = coins[0] - int(log[PAID, turn]), coins[1] - int(log[PAID, SEAT + turn])
        hands = hands[0] | 1 << int(log[TAKEN, turn]), hands[1] | 1 << int(log[TAKEN, SEAT + turn])

    first, second = coins
    for turn in range(ROUNDS):
        _, worse, better = three(log, CHEQUE_DECK, turn)
        one = _sale(bots[0], rivals_luck[0], turn, hands[0], better - worse)
        other = _sale(bots[1], rivals_luck[1], turn, hands[1], better - worse)
        hands = hands[0] ^ 1 << one, hands[1] ^ 1 << other
        gain = (one > other) * (better - worse)
        first += worse + gain
        second += better - gain
        log[SOLD, turn], log[SOLD, SEAT + turn] = one, other
        log[EARNED, turn], log[EARNED, SEAT + turn] = worse + gain, better - gain
    lead = first - second if first != second else coins[0] - coins[1]
    return first, second, DRAWN if lead == 0 else int(lead < 0)


@njit(_nrt=False)
def _games(
    terms: tuple[bool, int], bots: tuple[int, int], seed: int, first: int, scores: Ints, winner: Ints, logs: Ints
) -> None:
    for index in range(len(scores)):
        game, log = first + index, logs[min(index, len(logs) - 1)]
        rivals_luck = stream(seed, game, FIRST_BOT), stream(seed, game, FIRST_BOT + 1)
        scores[index, 0], scores[index, 1], winner[index] = _game(
            terms, bots, stream(seed, game, CHANCE), rivals_luck, log
        )


def play(
    options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int, logged: int
) -> tuple[Results, Ints]:
    """Results, and `logged` logs: 1, or one for each game."""
    played = Results(np.empty((count, 2), np.int16), np.empty(count, np.int8))
    logs = np.zeros((logged, LOG_ROWS + 2 * ROUNDS, DECK), np.int8)
    terms = options.refund == "up", options.coins
    _games(terms, (BOTS.index(bots[0]), BOTS.index(bots[1])), seed, first, *played, logs)
    return played, logs


def results(options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Results:
    return play(options, bots, seed, first, count, logged=1)[0]


def details(options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Details:
    return details_from(play(options, bots, seed, first, count, logged=count)[1], ROUNDS, (options.coins,) * 2)


def moves(options: DuelOptions, bots: Sequence[str], seed: int, game: int) -> list[Move]:
    log = play(options, bots, seed, game, 1, logged=1)[1][0]
    lines = []
    for turn in range(ROUNDS):
        bids = log[BIDS + 2 * turn :][:2].T.ravel().tolist()
        lines += [dealt(log, "deal", turn, 2), *(Move("bid", (bid,)) for bid in bids[: bids.index(0)]), PASS]
    for turn in range(ROUNDS):
        plays = (Move("play", (int(log[SOLD, SEAT * seat + turn]),)) for seat in range(2))
        lines += [dealt(log, "cheques", turn, 3), *plays]
    return lines
