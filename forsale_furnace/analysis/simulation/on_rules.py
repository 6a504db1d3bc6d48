"""A simulation on the readable rules: for `expert`, a user's bot, and the base game."""

from __future__ import annotations

import inspect
import random
import threading
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...bots import BOTS, Bot
from ...kernels.batch import DRAWN, Kernel, Results
from ...kernels.rng import seed_key
from ...rules.errors import BotError, IllegalMove, OptionError, accepting, quoted
from ...rules.move import Move
from ...rules.spelling import one_line
from ...rules.state import CHANCE, DRAW, State
from ...storage.records import write_record
from .. import tables
from ..workers import Workers

Chooser = Callable[[State], Move | str]
Player = str | Bot | Callable[..., Move | str]

LONGEST_NAME = 200


class Entrant(NamedTuple):
    name: str
    is_ours: bool
    seated: Callable[[str], Chooser]  # for one game, from a seed


def entrant(bot: Any) -> Entrant:
    """A bot in any of the forms that `simulate` takes."""
    if isinstance(bot, str) or type(bot) is Bot:
        # A Bot's own generator would make each game depend on those before it, so only its name counts.
        name = Bot(bot).name if isinstance(bot, str) else bot.name
        return Entrant(name, True, lambda seed: Bot(name, seed).choose)
    function = getattr(bot, "choose", bot)
    if not callable(function) or isinstance(bot, type):
        forms = (*BOTS, "a function from a view to a move", 'an object whose "choose" is one')
        raise OptionError(accepting(f"{quoted(bot)} is not a bot.", forms))
    names = getattr(bot, "name", None) or "", getattr(bot, "__name__", ""), type(bot).__name__, "bot"
    name = next(filter(None, (one_line(str(name))[:LONGEST_NAME] for name in names)))
    if _wants_generator(name, function):
        return Entrant(name, False, lambda seed: _with_generator(function, random.Random(seed)))
    return Entrant(name, False, lambda seed: function)


def _wants_generator(name: str, function: Callable[..., object]) -> bool:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return False
    wants = "rng" in signature.parameters
    try:
        signature.bind(None, **({"rng": None} if wants else {}))
    except TypeError:
        problem = f"Bot {quoted(name)} cannot take {quoted(signature)}."
        raise OptionError(accepting(problem, "(view), or (view, rng) for random numbers")) from None
    return wants


def _with_generator(function: Callable[..., Move | str], rng: random.Random) -> Chooser:
    return lambda view: function(view, rng=rng)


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
        self._start, self._kernel, self._seed, self._games = start, kernel, seed, games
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
        state, game, key = self._start, numbers.start, seed_key(self._seed)
        choosers = {seat: bot.seated(f"{self._seed}/{game}/{seat}") for seat, bot in self._bots.items()}
        while seat := state.to_move:
            if stop.is_set():
                raise CancelledError
            if seat != CHANCE:
                state = self._decide(state, seat, choosers[seat], game)
            elif self._kernel:
                state = state.play(self._kernel.chance(state, key, game))
            else:
                state = state.play(state.seeded_chance(f"{self._seed}/{game}"))
        packed = zlib.compress("\n".join(str(turn.move) for turn in state.history).encode())
        winner = DRAWN if state.winner == DRAW else state.seats.index(state.winners[0])
        return tuple(state.scores.values()), winner, packed

    def _decide(self, state: State, seat: str, choose: Chooser, game: int) -> State:
        view = state.view(seat)

        def failure(what: str) -> BotError:
            record = write_record(state)
            who = f"Bot {quoted(self._bots[seat].name)}, as {seat} in game {game} ({state.phase}, round {state.round})"
            return BotError(f"{who}, {what}\nThe record up to there:\n{record}", record, view)

        try:
            move: Move | str | None = choose(view)
        except Exception as error:
            raise failure(f"raised {type(error).__name__}: {error}") from error
        if move is None:
            raise failure('gave no move. Is a "return" missing?')
        try:
            return state.play(move)
        except (IllegalMove, TypeError) as error:  # the latter for a Move built from the wrong things
            raise failure(f"made an illegal move.\n{error}") from None

    def _tabulate(self, numbers: range, _: threading.Event) -> dict[str, pd.DataFrame]:
        made: dict[str, dict[int, pd.DataFrame]] = {"rounds": {}, "cards": {}, "flows": {}}
        for game in numbers:
            state = self._start
            for move in self.moves(game):
                state = state.play(move)
            for name, frames in made.items():
                frames[game] = getattr(tables, name)(state)
            cards = made["cards"][game]
            made["cards"][game] = cards.iloc[np.lexsort((cards["seat"].map(state.seats.index), cards["round"]))]
        return {name: pd.concat(frames, names=["game"]).reset_index("game") for name, frames in made.items()}
