"""Furnace solo for a player who looks each bid up in a list, and produces as `steady` does."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ...batch import Ints, Results
from ...jit import njit
from ...rng import CHANCE, stream
from ..discs import COLUMN, count_bits, placements, slot_of, value_of
from ..firm import automa_produces
from ..layout import AUTOMA, GAME, LAPS, MONEY, PLAYER, Record, blank, packed_rules
from .game import RUN, everyone, lay_row, produce, resolve, rival_bid, set_up, winner

Appeals = NDArray[np.float64]  # [round - 1, disc - 1, card, highest disc there, whether the automa has that disc]

_CHUNK = 2048  # games whose books are kept at once


@njit(_nrt=False)
def _bid(game: Record, legal: int, appeals: Appeals) -> int:
    best, most = 0, -np.inf
    while legal:
        disc = legal & -legal
        legal ^= disc
        top = everyone(game) & COLUMN << slot_of(disc)
        while top & top - 1:
            top &= top - 1
        card, height = game.dealt[game.round, slot_of(disc)], value_of(top) if top else 0
        appeal = appeals[game.round, value_of(disc) - 1, card, height, int(game.discs[AUTOMA] & top != 0)]
        if appeal > most:
            best, most = disc, appeal
    return best


@njit(_nrt=False)
def _play_all(rules: Record, games: Record, run: Record, appeals: Appeals, seed: int, first: int, won: Ints) -> None:
    for index in range(len(games)):
        game, run.length = games[index], 0
        luck = stream(seed, first + index, CHANCE)
        set_up(rules, game, luck)
        for turn in range(ROUNDS):
            game.round = turn
            lay_row(rules, game, luck)
            for _ in range(LAPS):
                for seat in range(PLAYER):
                    game.discs[seat] |= rival_bid(rules, game, seat, luck)[1]
                disc = _bid(game, placements(game.discs[PLAYER], everyone(game), game.player.capitalist), appeals)
                if disc:
                    game.bids[count_bits(game.discs[PLAYER])] = disc
                    game.discs[PLAYER] |= disc
            resolve(rules, game, run)
            produce(rules, game, run)
            automa_produces(rules, game.automa)
        won[index] = winner(game.player, game.automa)


def results(options: FurnaceOptions, appeals: Appeals, seed: int, count: int) -> Results:
    """With the deals and dice of `furnace_batch`."""
    scores, winners, run = np.empty((count, 2), np.int32), np.empty(count, np.int8), blank(RUN)
    run["steady"] = True
    for first in range(0, count, _CHUNK):
        games = np.zeros(min(_CHUNK, count - first), GAME)
        part = slice(first, first + len(games))
        _play_all(packed_rules(options), games, run, appeals, seed, first, winners[part])
        scores[part] = np.column_stack([games[seat]["stock"][:, MONEY] for seat in ("player", "automa")])
    return Results(scores, winners)
