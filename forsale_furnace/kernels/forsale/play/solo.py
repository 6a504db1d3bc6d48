"""Whole games of For Sale solo, played by one of `batch.BOTS`. See `batch.Kernel`."""

from collections.abc import Sequence

import numpy as np

from ....rules.forsale.solo import CHOICES, Solo, SoloOptions
from ....rules.move import Move
from ... import seasoned_numbers as card
from ...batch import BOTS, RANDOM, STEADY, Details, Ints, Results, Table
from ...jit import inlined, njit
from ...rng import CHANCE, FIRST_BOT, below, stream
from ...steady_numbers import POINTS_PER_COIN, WORTH_AVOIDING, WORTH_WINNING
from .log import FIRST_FLIP, Log, dealt, details_from, ledger_from, log_fields, nth, reveal, shuffle, sorted_deal

ROUNDS = 10
LOW, MIDDLE, HIGH = range(3)
FREE = -1  # in `orders`: the bot chooses
NO_ORDERS = (FREE,) * ROUNDS
# By round: the player's purchase, the dummy's bid before it, and the lower of the two cards flipped.
LOG = np.dtype([*log_fields(ROUNDS), *((name, "i1", ROUNDS) for name in ("choice", "bid", "unsold"))])


@inlined
def _steady_purchase(low: int, middle: int, high: int, bid: int, coins: int) -> int:
    over_low = middle - low - POINTS_PER_COIN * bid
    high_over_low = 2 * high - middle - low - POINTS_PER_COIN * (bid + 1)
    if (bid < coins) & (high_over_low > max(0, over_low)):
        return HIGH
    return MIDDLE if (bid <= coins) & (over_low > 0) else LOW


@inlined
def _steady_sale(worst: int, second: int, best: int, cards: int) -> int:
    if best - second >= WORTH_WINNING:
        return cards - 1
    return cards // 2 if second - worst >= WORTH_AVOIDING else 0


@inlined
def _seasoned_purchase(middle: int, high: int, bid: int, coins: int, is_last: bool) -> int:
    choice = MIDDLE if high - middle <= card.NEAR else HIGH
    if high < (card.GOOD if is_last else card.TOP + card.PER_COIN * bid) or bid + choice - MIDDLE > coins:
        return LOW if bid else MIDDLE
    return choice


@inlined
def _seasoned_sale(worst: int, second: int, best: int, cards: int, hand: int, deck: int) -> int:
    if best - second >= card.WORTH_WINNING:
        return nth(hand, cards - 1)
    winners = hand & -2 << nth(deck, cards // 3) if second - worst >= card.WORTH_DODGING else 0
    return nth(winners or hand, 0)


@inlined
def _flipped(luck: int, turn: int) -> tuple[int, int]:
    """Return the places in the dummy's sorted deck of the two cards flipped. In the last round they are one."""
    cards = ROUNDS - turn
    one, other = below(luck, FIRST_FLIP + 2 * turn, cards), below(luck, FIRST_FLIP + 2 * turn + 1, cards - 1)
    other += (other >= one) & (cards > 1)
    return min(one, other), max(one, other)


@inlined
def _game(options: tuple[int, ...], bot: int, orders: Ints, luck: int, bot_luck: int, log: Log) -> tuple[int, int]:
    """Play one game into `log`, and return the player's score and the dummy's."""
    coins, bid, floor, step = options
    shuffle(log.properties, log.cheques, luck)
    hand = deck = 0
    for turn in range(ROUNDS):
        low, middle, high = sorted_deal(log.properties, turn)
        dearest = (bid <= coins) + (bid < coins)
        if orders[turn] != FREE:
            choice = min(int(orders[turn]), dearest)
        elif bot == STEADY:
            choice = _steady_purchase(low, middle, high, bid, coins)
        elif bot == RANDOM:
            choice = below(bot_luck, turn, 1 + dearest)
        else:
            choice = _seasoned_purchase(middle, high, bid, coins, turn == ROUNDS - 1)
        log.bid[turn] = bid
        mine = low + (choice > LOW) * (middle - low) + (choice == HIGH) * (high - middle)
        dummys = middle if choice == HIGH else high
        price = (choice > LOW) * (bid + choice - MIDDLE)
        coins -= price
        bid = max(floor, bid + step * (choice - MIDDLE))
        hand |= 1 << mine
        deck |= 1 << dummys
        log.choice[turn], log.paid[0, turn], log.taken[0, turn], log.taken[1, turn] = choice, price, mine, dummys

    player, dummy = coins, 0
    for turn in range(ROUNDS):
        worst, second, best = sorted_deal(log.cheques, turn)
        cards = ROUNDS - turn
        if bot == STEADY:
            mine = nth(hand, _steady_sale(worst, second, best, cards))
        elif bot == RANDOM:
            mine = nth(hand, below(bot_luck, ROUNDS + turn, cards))
        else:
            mine = _seasoned_sale(worst, second, best, cards, hand, deck)
        one, other = _flipped(luck, turn)
        lower, higher = nth(deck, one), nth(deck, other)
        # Sums stand in for branches, which chance would make unpredictable.
        wins, loses = mine > higher, (mine < lower) & (cards > 1)
        to_player = second + wins * (best - second) + loses * (worst - second)
        to_dummy = best + wins * (second - best)
        back = lower + wins * (higher - lower) + loses * (mine - lower)
        hand ^= 1 << mine
        deck = (deck & ~(1 << lower | 1 << higher)) | 1 << back
        player += to_player
        dummy += to_dummy
        log.sold[0, turn], log.sold[1, turn], log.unsold[turn] = mine, higher, lower
        log.earned[0, turn], log.earned[1, turn] = to_player, to_dummy
    return player, dummy


@njit(_nrt=False)
def _games(options: tuple[int, ...], bot: int, orders: Ints, seed: int, first: int, scores: Ints, logs: Log) -> None:
    for index in range(len(scores)):
        luck, bot_luck = stream(seed, first + index, CHANCE), stream(seed, first + index, FIRST_BOT)
        log = logs[min(index, len(logs) - 1)]
        scores[index, 0], scores[index, 1] = _game(options, bot, orders, luck, bot_luck, log)


def play(
    options: SoloOptions, bot: str, seed: int, first: int, count: int, logged: int, orders: Sequence[int] = NO_ORDERS
) -> tuple[Results, Log]:
    """Return the results, and `logged` logs: one for each game, or just 1 that all games write over.

    `orders` may name a purchase for each round, which the bot makes, or else the dearest that it can afford.
    """
    scores, logs = np.empty((count, 2), np.int16), np.zeros(logged, LOG)
    start = options.coins, options.opening_bid, options.bid_floor, options.bid_step
    _games(start, BOTS.index(bot), np.array(orders, np.int8).reshape(ROUNDS), seed, first, scores, logs)
    return Results(scores, (scores[:, 0] <= scores[:, 1]).astype(np.int8)), logs


def results(options: SoloOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Results:
    return play(options, bots[0], seed, first, count, logged=1)[0]


def details(options: SoloOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Details:
    _, logs = play(options, bots[0], seed, first, count, logged=count)
    return details_from(logs, (options.coins, 0))


def ledger(options: SoloOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Table:
    _, logs = play(options, bots[0], seed, first, count, logged=count)
    return ledger_from(logs, Solo.seats, (options.coins, 0))


def bids(options: SoloOptions, bots: Sequence[str], seed: int, first: int, count: int) -> Table:
    _, logs = play(options, bots[0], seed, first, count, logged=count)
    (game, turn), paid = np.indices((count, ROUNDS), np.int32), logs["paid"][:, 0]
    columns = {"game": game, "round": turn + 1, "seat": 0 * turn, "bid": logs["bid"], "action": logs["choice"]}
    columns |= {"card": logs["taken"][:, 0], "paid": paid, "coins": options.coins - paid.cumsum(axis=1)}
    return Table({name: values.ravel() for name, values in columns.items()}, {"seat": Solo.seats, "action": CHOICES})


def moves(options: SoloOptions, bots: Sequence[str], seed: int, game: int) -> list[Move]:
    log = play(options, bots[0], seed, game, 1, logged=1)[1][0]
    lines = []
    for turn in range(ROUNDS):
        lines += [dealt("deal", log["properties"], turn, 3), Move(CHOICES[log["choice"][turn]])]
    for turn in range(ROUNDS):
        flipped = tuple(sorted({int(log["unsold"][turn]), int(log["sold"][1, turn])}))
        play_card = Move("play", (int(log["sold"][0, turn]),))
        lines += [dealt("cheques", log["cheques"], turn, 3), play_card, Move("flip", flipped)]
    return lines


def chance(state: Solo, seed: int, game: int) -> Move:
    if state.awaits != "flip":
        return reveal(state, seed, game)
    deck, _ = state.chance_pool()
    return Move("flip", tuple(sorted({deck[at] for at in _flipped(stream(seed, game, CHANCE), state.round - 1)})))
