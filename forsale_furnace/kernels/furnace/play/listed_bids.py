"""Furnace solo for a player who looks each bid up in a list, and produces as `steady` does."""

import numpy as np
from numpy.typing import NDArray

from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ...batch import Ints, Results
from ...jit import njit
from ..discs import beaten, slot_of, value_of
from ..layout import GAME, LAPS, MONEY, Record, packed_rules
from .game import begin, end_round, everyone, lay_row, place_bid, run_of, set_up, until_players_turn, winner

Appeals = NDArray[np.float64]  # [disc - 1, card, whether the disc would lead]

_CHUNK = 2048  # games whose books are kept at once


@njit(_nrt=False)
def _bid(game: Record, legal: int, appeals: Appeals) -> int:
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
def _play_all(rules: Record, games: Record, run: Record, appeals: Appeals, seed: int, first: int, won: Ints) -> None:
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
