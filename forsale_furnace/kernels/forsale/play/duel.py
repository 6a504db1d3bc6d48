"""Whole games of For Sale for two, played by two of `batch.BOTS`. See `batch.Kernel`."""

from collections.abc import Sequence

import numpy as np

from ....rules.forsale.auction import PASS
from ....rules.forsale.duel import Duel, DuelOptions
from ....rules.forsale.state import PROPERTIES
from ....rules.move import Move
from ... import seasoned_numbers as card
from ...batch import BOTS, DRAWN, NO_CARD, RANDOM, SEASONED, STEADY, Details, Ints, Results, Table
from ...jit import inlined, njit
from ...rng import CHANCE, FIRST_BOT, below, stream
from ...steady_numbers import BID_SHARE, DUEL_WIDE_GAP
from .log import DECK, Log, dealt, details_from, ledger_from, log_fields, nth, reveal, shuffle, sorted_deal

ROUNDS = 9
_MOST_BIDS = 60  # in one auction, which is more than a purse has coins
LOG = np.dtype([*log_fields(ROUNDS), ("bids", "i1", (ROUNDS, _MOST_BIDS))])  # an auction's bids end with 0, the pass
Pair = tuple[int, int]  # by seat

chance = reveal


@inlined
def _bid(bot: int, bot_luck: int, counter: int, highest: int, coins: int, low: int, high: int) -> int:
    """Return the next bid, or 0 to pass."""
    if bot == STEADY:
        return highest + 1 if highest < min((high - low) // BID_SHARE, coins) else 0
    if bot == SEASONED:
        limit = min((high - low) // card.BID_SHARE + max(0, high - card.PREMIUM_ABOVE) // card.PREMIUM_STEP, coins)
        return min(limit, highest + 2 - highest % 2) if highest < limit else 0
    rise = below(bot_luck, counter, 1 + max(0, coins - highest))
    return highest + rise if rise else 0


@inlined
def _sale(bot: int, bot_luck: int, turn: int, hand: int, gap: int) -> int:
    cards = ROUNDS - turn
    if bot == RANDOM:
        return nth(hand, below(bot_luck, turn, cards))
    return nth(hand, min(cards - 1, gap * cards // DUEL_WIDE_GAP if bot == STEADY else gap * cards // card.WIDE))


@inlined
def _game(refund_up: bool, purse: int, bots: Pair, luck: int, bot_luck: Pair, log: Log) -> tuple[int, int, int]:
    """Play one game into `log`, and return both scores and the winner."""
    shuffle(log.properties, log.cheques, luck)
    seat, coins, hands = 0, (purse, purse), (0, 0)
    for turn in range(ROUNDS):
        one, other = int(log.properties[2 * turn]), int(log.properties[2 * turn + 1])
        low, high = min(one, other), max(one, other)
        own = highest = 0
        for step in range(purse + 1):
            bid = _bid(bots[seat], bot_luck[seat], DECK * (turn + 1) + step, highest, coins[seat], low, high)
            log.bids[turn, step] = bid
            seat = 1 - seat
            if not bid:
                break
            own, highest = highest, bid
        # `seat` has won, and opens the next auction.
        log.taken[seat, turn], log.taken[1 - seat, turn] = high, low
        log.paid[seat, turn], log.paid[1 - seat, turn] = highest, own - (own + refund_up) // 2
        coins = coins[0] - int(log.paid[0, turn]), coins[1] - int(log.paid[1, turn])
        hands = hands[0] | 1 << int(log.taken[0, turn]), hands[1] | 1 << int(log.taken[1, turn])

    first, second = coins
    for turn in range(ROUNDS):
        _, worse, better = sorted_deal(log.cheques, turn)
        one = _sale(bots[0], bot_luck[0], turn, hands[0], better - worse)
        other = _sale(bots[1], bot_luck[1], turn, hands[1], better - worse)
        hands = hands[0] ^ 1 << one, hands[1] ^ 1 << other
        gain = (one > other) * (better - worse)
        first += worse + gain
        second += better - gain
        log.sold[0, turn], log.sold[1, turn] = one, other
        log.earned[0, turn], log.earned[1, turn] = worse + gain, better - gain
    lead = first - second if first != second else coins[0] - coins[1]
    return first, second, DRAWN if lead == 0 else int(lead < 0)


@njit(_nrt=False)
def _games(options: tuple[bool, int], bots: Pair, seed: int, first: int, scores: Ints, winner: Ints, logs: Log) -> None:
    refund_up, purse = options
    for index in range(len(scores)):
        game, log = first + index, logs[min(index, len(logs) - 1)]
        bot_luck = stream(seed, game, FIRST_BOT), stream(seed, game, FIRST_BOT + 1)
        luck = stream(seed, game, CHANCE)
        scores[index, 0], scores[index, 1], winner[index] = _game(refund_up, purse, bots, luck, bot_luck, log)


def play(
    options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int, logged: int
) -> tuple[Results, Log]:
    """Return the results, and `logged` logs: one for each game, or just 1 that all games write over."""
    played = Results(np.empty((count, 2), np.int16), np.empty(count, np.int8))
    logs = np.zeros(logged, LOG)
    start = options.refund == "up", options.coins
    _games(start, (BOTS.index(bots[0]), BOTS.index(bots[1])), seed, first, *played, logs)
    return played, logs


def results(options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Results:
    return play(options, bots, seed, first, count, logged=1)[0]


def details(options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Details:
    return details_from(play(options, bots, seed, first, count, logged=count)[1], (options.coins,) * 2)


def ledger(options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Table:
    _, logs = play(options, bots, seed, first, count, logged=count)
    # The seat that passed, and so took the lower card, pays first. The higher card sells first.
    leader = np.concatenate([np.diff(logs["taken"], axis=1) < 0, np.diff(logs["sold"], axis=1) > 0], axis=2)
    return ledger_from(logs, Duel.seats, (options.coins,) * 2, leader)


def bids(options: DuelOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Table:
    _, logs = play(options, bots, seed, first, count, logged=count)
    raises, lead = logs["bids"].reshape(-1, _MOST_BIDS), np.diff(logs["taken"], axis=1).ravel()
    turns = raises.argmin(axis=1) + 2  # the bids, the pass and the win
    auction = np.repeat(np.arange(len(turns), dtype=np.int32), turns)
    left = turns.cumsum()[auction] - 1 - np.arange(len(auction))  # turns after this one
    is_bid, seat = left > 1, (lead > 0)[auction] ^ left & 1
    game, turn = np.divmod(auction, ROUNDS)
    # The pass and the win repeat the seat's own last bid. If it made none, the index wraps round to a 0.
    bid = raises[auction, turns[auction] - left - np.where(is_bid, 1, 3)]
    card, paid = logs["taken"][game, seat, turn], logs["paid"][game, seat, turn]
    return Table(
        {"game": game, "round": turn + 1, "seat": seat, "bid": bid, "action": np.minimum(left, 2)}
        | {"card": np.where(is_bid, NO_CARD, card - 1), "paid": paid * ~is_bid, "gap": abs(lead)[auction]},
        {"seat": Duel.seats, "action": ("win", "pass", "bid"), "card": PROPERTIES},
    )


def moves(options: DuelOptions, bots: Sequence[str], seed: int, game: int) -> list[Move]:
    log = play(options, bots, seed, game, 1, logged=1)[1][0]
    lines = []
    for turn in range(ROUNDS):
        bids = log["bids"][turn].tolist()
        raises = (Move("bid", (bid,)) for bid in bids[: bids.index(0)])
        lines += [dealt("deal", log["properties"], turn, 2), *raises, PASS]
    for turn in range(ROUNDS):
        plays = (Move("play", (int(log["sold"][seat, turn]),)) for seat in range(2))
        lines += [dealt("cheques", log["cheques"], turn, 3), *plays]
    return lines
