"""A simulation on the readable rules: for `expert`, a user's bot, the base game, and games from a position."""

from __future__ import annotations

import random
import threading
import zlib
from collections.abc import Sequence
from concurrent.futures import CancelledError

import numpy as np
import pandas as pd

from ...bots.entrants import Entrant
from ...kernels.batch import DRAWN, Kernel, Results
from ...kernels.rng import seed_key
from ...rules.state import CHANCE, DRAW, State
from .. import tables
from ..workers import Workers


class RulesRun:
    """Keeps each game's moves, since a user's bot need not play the same way twice."""

    def __init__(
        self,
        start: State,
        kernel: Kernel | None,
        bots: Sequence[Entrant],
        seed: int | str,
        games: int,
        workers: Workers,
    ) -> None:
        self._start, self._seed, self._games = start, seed, games
        self._kernel = None if start.history else kernel  # whose deals know nothing of the cards that have come up
        self._bots = dict(zip(start.deciders, bots, strict=True))
        # Only the experts spend their time outside the GIL, and a user's bot need not be safe among threads.
        shared = all(bot.is_ours for bot in bots) and any(bot.name == "expert" for bot in bots)
        self._workers = workers if shared else workers._replace(cores=1)
        self._packed: Sequence[bytes] = ()
        self._tables: dict[str, pd.DataFrame] = {}

    def play(self) -> Results:
        scores, winners, self._packed = zip(*self._workers.run(self._game, self._games, batch=1), strict=True)
        return Results(np.array(scores), np.array(winners))

    def moves(self, game: int) -> list[str]:
        return zlib.decompress(self._packed[game]).decode().split("\n")

    def table(self, name: str) -> pd.DataFrame:
        if not self._tables:
            # Replaying costs more than tabulating, so all three are made at once.
            parts = self._workers._replace(cores=1).run(self._tabulate, self._games, batch=20)
            self._tables = {kind: pd.concat([part[kind] for part in parts], ignore_index=True) for kind in parts[0]}
        return self._tables[name]

    def _game(self, numbers: range, stop: threading.Event) -> tuple[tuple[int, ...], int, bytes]:
        game, key = numbers.start, seed_key(self._seed)
        state = self._start.sample_secrets(random.Random(f"{self._seed}/{game}/secrets"))
        choosers = {seat: bot.seated(f"{self._seed}/{game}/{seat}") for seat, bot in self._bots.items()}
        while seat := state.to_move:
            if stop.is_set():
                raise CancelledError
            if seat != CHANCE:
                state = self._bots[seat].moved(state, choosers[seat], f" in game {game}")
            elif self._kernel:
                state = state.play(self._kernel.chance(state, key, game))
            else:
                state = state.play(state.seeded_chance(f"{self._seed}/{game}"))
        packed = zlib.compress("\n".join(str(turn.move) for turn in state.history).encode())
        winner = DRAWN if state.winner == DRAW else state.seats.index(state.winners[0])
        return tuple(state.scores.values()), winner, packed

    def _tabulate(self, numbers: range, _: threading.Event) -> dict[str, pd.DataFrame]:
        made: dict[str, dict[int, pd.DataFrame]] = {"rounds": {}, "cards": {}, "flows": {}}
        for game in numbers:
            state = self._start.set_up(self._start.options)
            for move in self.moves(game):
                state = state.play(move)
            for name, frames in made.items():
                frames[game] = getattr(tables, name)(state)
            cards = made["cards"][game]
            made["cards"][game] = cards.iloc[np.lexsort((cards["seat"].map(state.seats.index), cards["round"]))]
        return {name: pd.concat(frames, names=["game"]).reset_index("game") for name, frames in made.items()}
