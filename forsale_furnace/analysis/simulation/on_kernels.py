"""A simulation on a batch kernel. Nothing but the results is kept: details come from playing the games again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ...kernels.batch import NO_CARD, Details, Kernel, Results
from ...kernels.forsale.play import duel, solo
from ...kernels.furnace.play import batch as furnace
from ...kernels.rng import seed_key
from ...rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ...rules.move import Move
from ...rules.state import State
from ..workers import Workers

# Each game's batch kernel.

# With None, a game is simulated on the readable rules.
KERNELS: ByGame[Kernel | None] = ByGame("kernel", {SOLO: solo, DUEL: duel, BASE: None, FURNACE: furnace})


T = TypeVar("T")
Columns = dict[str, Any]

SMALLEST_BATCH, LARGEST_BATCH = 256, 16384


class KernelRun:
    def __init__(
        self, start: State, kernel: Kernel, bots: Sequence[str], seed: int | str, games: int, workers: Workers
    ) -> None:
        self._start, self._kernel, self._games, self._workers = start, kernel, games, workers
        self._match = start.options, tuple(bots), seed_key(seed)

    def play(self) -> Results:
        parts = self._in_batches(lambda first, count: self._kernel.results(*self._match, first, count))
        return Results(*map(np.concatenate, zip(*parts, strict=True)))

    def moves(self, game: int) -> list[Move]:
        return self._kernel.moves(*self._match, game)

    def table(self, name: str) -> pd.DataFrame:
        rows = {"rounds": _rounds, "cards": _cards, "flows": _flows}[name]

        def batch(first: int, count: int) -> Columns:
            columns = rows(self._kernel.details(*self._match, first, count))
            # Narrow until they are joined, so that a large table is never held twice.
            columns = {column: values.astype(np.int32, copy=False) for column, values in columns.items()}
            return columns | {"game": columns["game"] + first}

        parts = self._in_batches(batch)
        sample = self._kernel.details(*self._match, 0, 1)
        labels = {"seat": self._start.seats, "card": sample.card_names, "step": sample.steps, "goods": sample.goods}
        labels["phase"] = [phase for phase, _ in sample.periods]
        table: Columns = {}
        for column in list(parts[0]):
            values = np.concatenate([part.pop(column) for part in parts], dtype=np.int64)
            table[column] = pd.Series(labels[column]).array.take(values) if column in labels else values
        return pd.DataFrame(table, copy=False)

    def _in_batches(self, work: Callable[[int, int], T]) -> list[T]:
        batch = min(max(self._games // (8 * self._workers.cores), SMALLEST_BATCH), LARGEST_BATCH)
        return self._workers.run(lambda numbers, _: work(numbers.start, len(numbers)), self._games, batch)


# The columns of the tables in `tables.py`, with indices where those have names.


def _rounds(details: Details) -> Columns:
    by_period = details.rounds.swapaxes(1, 2)
    game, period, seat = np.indices(by_period.shape[:3], np.int32).reshape(3, -1)
    numbers = np.array([number for _, number in details.periods])
    income, score = by_period[..., 0].ravel(), by_period[..., 1].ravel()
    return {"game": game, "seat": seat, "phase": period, "round": numbers[period], "income": income, "score": score}


def _cards(details: Details) -> Columns:
    game, seat, place = np.nonzero(details.cards[..., 0] != NO_CARD)
    order = np.lexsort((seat, details.cards[game, seat, place, 1], game))
    game, seat, place = game[order], seat[order], place[order]
    card, number, paid, income = details.cards[game, seat, place].T
    return {"game": game, "seat": seat, "card": card, "round": number, "paid": paid, "income": income}


def _flows(details: Details) -> Columns:
    paid, gained = details.flows[..., 0], details.flows[..., 1]
    at = np.nonzero(paid | gained)
    return dict(zip(("game", "seat", "step", "goods"), at, strict=True)) | {"paid": paid[at], "gained": gained[at]}
