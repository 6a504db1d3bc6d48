"""Furnace games that nobody would play: the seats' rules swapped, and auctions played out on their own."""

import numpy as np
from numpy.typing import NDArray

from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ....rules.furnace.state import Furnace
from ...batch import Ints, Results
from ...jit import njit
from ...rng import FIRST_BOT, below, stream
from ..discs import COLUMN, beaten, count_bits, disc_bit, nth_bit, slot_of, value_of, winning
from ..firm import automa_produces, book, copy_firm, take
from ..layout import (
    AUTOMA,
    DUMMY,
    FIRM,
    GAINED,
    GAME,
    KINDS,
    LAPS,
    MIXED,
    MONEY,
    NONE,
    PLAYER,
    ROW,
    START,
    Struct,
    packed_game,
    packed_rules,
)
from .batch import played
from .game import (
    Script,
    auction,
    begin,
    bots_bid,
    end_round,
    everyone,
    lay_row,
    place_bid,
    run_of,
    set_up,
    until_players_turn,
    winner,
)


def producer_for(bot: object) -> str:
    """Who runs the twin's firm. In the hands of `random`, any firm is poor, and a script has no moves for it."""
    return bot if isinstance(bot, str) and bot != "random" else "steady"


def swapped(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> tuple[Struct, Struct]:
    """The games of `batch.py`, and for each a twin in which the seats have each other's start-up and discs.

    So the twin's player runs the automa's firm by the player's rules, and the other way round.
    """
    games, twins = np.zeros(count, GAME), np.zeros(count, GAME)
    _play_swapped(packed_rules(options), games, twins, run_of(bot), run_of(producer_for(bot)), seed, first)
    return games, twins


@njit(_nrt=False)
def _play_swapped(
    rules: Struct, games: Struct, twins: Struct, run: Struct, twin_run: Struct, seed: int, first: int
) -> None:
    for index in range(len(games)):
        game, twin = games[index], twins[index]
        begin(run, seed, first + index)
        begin(twin_run, seed, first + index)
        set_up(rules, game, run.luck)
        take(twin.player, game.automa.cards[0])
        take(twin.automa, game.player.cards[0])
        for kind in range(KINDS):
            book(twin.player, START, kind, 0, rules.cards[twin.player.cards[0]].start[kind])
            book(twin.automa, START, MIXED, 0, rules.cards[twin.automa.cards[0]].start[kind])
        twin.player.capitalist, twin.automa.capitalist = game.automa.capitalist, game.player.capitalist
        twin.automa.marker = NONE
        for turn in range(ROUNDS):
            game.round = twin.round = turn
            lay_row(rules, game, run.luck)
            auction(rules, game, run)
            for slot in range(ROW):
                twin.dealt[turn, slot] = game.dealt[turn, slot]
            twin.discs[DUMMY], twin.discs[PLAYER] = game.discs[DUMMY], game.discs[AUTOMA]
            twin.discs[AUTOMA] = game.discs[PLAYER]
            for place in range(count_bits(twin.discs[PLAYER])):
                twin.bids[place] = nth_bit(twin.discs[PLAYER], place)
            end_round(rules, game, run)
            end_round(rules, twin, twin_run)


@njit(_nrt=False)
def _players_wins(game: Struct) -> int:
    return winning(game.discs[PLAYER], game.discs[DUMMY] | game.discs[AUTOMA], game.player.capitalist)


def first_auctions(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> Ints:
    """The player's discs in each game's first auction, by [game, turn, (value or 0, led when placed, won)]."""
    fates = np.zeros((count, LAPS, 3), np.int8)
    _note_fates(packed_rules(options), np.zeros(count, GAME), run_of(bot), seed, first, fates)
    return fates


@njit(_nrt=False)
def _note_fates(rules: Struct, games: Struct, run: Struct, seed: int, first: int, fates: Ints) -> None:
    for index in range(len(games)):
        game, placed = games[index], 0
        begin(run, seed, first + index)
        set_up(rules, game, run.luck)
        lay_row(rules, game, run.luck)
        for _ in range(LAPS):
            legal = until_players_turn(rules, game, run)
            if not legal:
                break
            disc = bots_bid(rules, game, run, legal)
            fates[index, placed, 0] = value_of(disc)
            fates[index, placed, 1] = not disc & (everyone(game) | beaten(everyone(game)))
            place_bid(game, run, disc)
            placed += 1
        for turn in range(placed):
            fates[index, turn, 2] = game.bids[turn] & _players_wins(game) != 0


def times_won(state: Furnace, disc: int, slot: int, seed: int, games: int) -> int:
    """How often the player gets a bid's card, with any disc, when the auction is played out by `steady`."""
    start, bid = packed_game(state), disc_bit(disc, slot)
    return _play_out(packed_rules(state.options), start["discs"].copy(), start, run_of("steady"), bid, seed, games)


@njit(_nrt=False)
def _play_out(rules: Struct, discs: Ints, game: Struct, run: Struct, bid: int, seed: int, count: int) -> int:
    wins = 0
    for number in range(count):
        begin(run, seed, number)
        for seat in range(len(discs)):
            game.discs[seat] = discs[seat]
        game.discs[PLAYER] |= bid
        auction(rules, game, run)
        wins += COLUMN << slot_of(bid) & _players_wins(game) != 0
    return wins


# What a company is worth to the automa, from pairs of games that differ only in whether it gets that company.
#
# The automa's bids are dice, and the player's are kept as they were. So the twin of a game has the same auctions and
# the same player's score, and only the automa's productions need playing again.

_PLACES = FIRST_BOT + 1  # the lane that says where in a round's row the extra company lay


def gifts(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> NDArray[np.float64]:
    """Give the automa each company in each round, at a random place among the cards that it won in that round.

    The games are those of `batch.py`, and each in which neither seat took the company has a twin. Gives, by [company,
    round]: the number of twins, the sum of what the automa gained in them, and the sum of its squares.
    """
    sums = np.zeros((len(options.deck.companies), ROUNDS, 3))
    finished, _, _ = played(options, bot, seed, first, count)
    _add_twins(packed_rules(options), finished, np.zeros(2, FIRM), seed, first, sums)
    return sums


@njit(_nrt=False)
def _replay_round(rules: Struct, original: Struct, twin: Struct, turn: int, gift: int, luck: int) -> None:
    first = twin.count
    for place in range(original.count):
        if original.won_in[place] == turn + 1:
            take(twin, original.cards[place])
    if gift != NONE:
        spot = first + below(luck, turn, twin.count - first + 1)
        take(twin, gift)
        for place in range(twin.count - 1, spot, -1):
            twin.cards[place], twin.cards[place - 1] = twin.cards[place - 1], gift
    twin.stock[MIXED] += original.compensated[turn]
    automa_produces(rules, twin)


@njit(_nrt=False)
def _owns(firm: Struct, card: int) -> bool:
    for place in range(firm.count):  # noqa: SIM110  (numba has no generators)
        if firm.cards[place] == card:
            return True
    return False


@njit(_nrt=False)
def _add_twins(rules: Struct, games: Struct, spare: Struct, seed: int, first: int, sums: NDArray[np.float64]) -> None:
    so_far, twin = spare[0], spare[1]
    for index in range(len(games)):
        player, automa = games[index].player, games[index].automa
        luck = stream(seed, first + index, _PLACES)
        so_far.count, so_far.upgraded, so_far.marker, so_far.cards[0] = 1, 0, NONE, automa.cards[0]
        for goods in MIXED, MONEY:
            so_far.stock[goods] = automa.ledger[START, goods, GAINED]
        for turn in range(ROUNDS):
            for company in range(rules.companies):
                card = rules.startups + company
                if _owns(player, card) or _owns(automa, card):
                    continue
                copy_firm(so_far, twin)
                for later in range(turn, ROUNDS):
                    _replay_round(rules, automa, twin, later, card if later == turn else NONE, luck)
                gain = twin.stock[MONEY] - automa.stock[MONEY]
                for column, amount in enumerate((1, gain, gain * gain)):
                    sums[company, turn, column] += amount
            _replay_round(rules, automa, so_far, turn, NONE, luck)


# Furnace solo for a player who looks each bid up in a list, and produces as `steady` does.

Appeals = NDArray[np.float64]  # [disc - 1, card, whether the disc would lead]

_CHUNK = 2048  # games whose books are kept at once


@njit(_nrt=False)
def _bid(game: Struct, legal: int, appeals: Appeals) -> int:
    best, most = 0, -np.inf
    while legal:
        disc = legal & -legal
        legal ^= disc
        leads = not disc & (everyone(game) | beaten(everyone(game)))
        appeal = appeals[value_of(disc) - 1, game.dealt[game.round, slot_of(disc)], int(leads)]
        if appeal > most:
            best, most = disc, appeal
    return best


@njit(_nrt=False)
def _play_all(rules: Struct, games: Struct, run: Struct, appeals: Appeals, seed: int, first: int, won: Ints) -> None:
    for index in range(len(games)):
        game = games[index]
        begin(run, seed, first + index)
        set_up(rules, game, run.luck)
        for turn in range(ROUNDS):
            game.round = turn
            lay_row(rules, game, run.luck)
            for _ in range(LAPS):
                legal = until_players_turn(rules, game, run)
                if not legal:
                    break
                place_bid(game, run, _bid(game, legal, appeals))
            end_round(rules, game, run)
        won[index] = winner(game.player, game.automa)


def results(options: FurnaceOptions, appeals: Appeals, seed: int, count: int) -> Results:
    """With the deals and dice of `batch.py`."""
    scores, winners, run = np.empty((count, 2), np.int32), np.empty(count, np.int8), run_of("steady")
    for first in range(0, count, _CHUNK):
        games = np.zeros(min(_CHUNK, count - first), GAME)
        part = slice(first, first + len(games))
        _play_all(packed_rules(options), games, run, appeals, seed, first, winners[part])
        scores[part] = np.column_stack([games[seat]["stock"][:, MONEY] for seat in ("player", "automa")])
    return Results(scores, winners)
