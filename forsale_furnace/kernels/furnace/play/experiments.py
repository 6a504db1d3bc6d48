"""Furnace games that nobody would play: the seats' rules swapped, and auctions played out on their own."""

import numpy as np

from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ....rules.furnace.state import Furnace
from ...batch import Ints
from ...jit import njit
from ..discs import COLUMN, beaten, count_bits, disc_bit, nth_bit, slot_of, value_of, winning
from ..firm import book, take
from ..layout import (
    AUTOMA,
    DUMMY,
    GAME,
    KINDS,
    LAPS,
    MIXED,
    NONE,
    PLAYER,
    ROW,
    START,
    Record,
    packed_game,
    packed_rules,
)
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
)


def producer_for(bot: object) -> str:
    """Who runs the twin's firm. In the hands of `random`, any firm is poor, and a script has no moves for it."""
    return bot if isinstance(bot, str) and bot != "random" else "steady"


def swapped(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> tuple[Record, Record]:
    """The games of `batch.py`, and for each a twin in which the seats have each other's start-up and discs.

    So the twin's player runs the automa's firm by the player's rules, and the other way round.
    """
    games, twins = np.zeros(count, GAME), np.zeros(count, GAME)
    _play_swapped(packed_rules(options), games, twins, run_of(bot), run_of(producer_for(bot)), seed, first)
    return games, twins


@njit(_nrt=False)
def _play_swapped(
    rules: Record, games: Record, twins: Record, run: Record, twin_run: Record, seed: int, first: int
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
def _players_wins(game: Record) -> int:
    return winning(game.discs[PLAYER], game.discs[DUMMY] | game.discs[AUTOMA], game.player.capitalist)


def first_auctions(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> Ints:
    """The player's discs in each game's first auction, by [game, turn, (value or 0, led when placed, won)]."""
    fates = np.zeros((count, LAPS, 3), np.int8)
    _note_fates(packed_rules(options), np.zeros(count, GAME), run_of(bot), seed, first, fates)
    return fates


@njit(_nrt=False)
def _note_fates(rules: Record, games: Record, run: Record, seed: int, first: int, fates: Ints) -> None:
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
def _play_out(rules: Record, discs: Ints, game: Record, run: Record, bid: int, seed: int, count: int) -> int:
    wins = 0
    for number in range(count):
        begin(run, seed, number)
        for seat in range(len(discs)):
            game.discs[seat] = discs[seat]
        game.discs[PLAYER] |= bid
        auction(rules, game, run)
        wins += COLUMN << slot_of(bid) & _players_wins(game) != 0
    return wins
