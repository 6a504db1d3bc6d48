"""A sample of Furnace games, and tables of how much money each seat made, when, and from what."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...analysis import intervals
from ...analysis.simulation import simulation
from ...analysis.workers import Workers, usable_cores
from ...bots.entrants import Chooser, Entrant, entrant
from ...kernels.furnace import layout
from ...kernels.furnace.play.batch import by_seat, moves, played
from ...kernels.furnace.play.game import Script
from ...kernels.rng import seed_key
from ...rules.errors import IllegalMove
from ...rules.event import GOODS
from ...rules.furnace.pieces import AUTOMA, PLAYER, ROUNDS, FurnaceOptions
from ...rules.furnace.solo import FurnaceSolo
from ...rules.games import FURNACE
from ...rules.move import Move
from ...rules.state import State
from ..results import read_results

T = TypeVar("T")
Array = NDArray[Any]

SEATS = (PLAYER, AUTOMA)
_BATCH = 1250
_TOTALS = ("gathered", "sold", "left")  # of a seat's resources


class Sample(NamedTuple):
    """The games of `ff.simulate` with these arguments. Two samples with one seed share their deals and dice."""

    options: FurnaceOptions
    bot: str | Entrant  # one of the kernels' by name, or a user's own
    games: int
    seed: int

    def under(self, **options: Any) -> Sample:
        """Return the same games under other options."""
        return self._replace(options=replace(self.options, **options))

    def in_batches(self, kernel: Callable[..., T], keep: Callable[[T], tuple[Array, ...]]) -> list[Array]:
        """Run `kernel` on the games, and return the arrays that `keep` picks, joined. A user's bot gets one core."""
        options, key = self.options, seed_key(self.seed)
        if isinstance(self.bot, str):
            parts = Workers(usable_cores(), progress=False).run(
                lambda numbers, _: keep(kernel(options, self.bot, key, numbers.start, len(numbers))), self.games, _BATCH
            )
        else:
            parts = [keep(kernel(options, script, key, game, 1)) for game, script in enumerate(_scripts(self))]
        return [np.concatenate(column) for column in zip(*parts, strict=True)]

    def end(self, game: int) -> State:
        """Return the last state of one game, replayed on the readable rules."""
        bot = self.bot if isinstance(self.bot, str) else _scripts(self)[game]
        return reduce(
            State.play, moves(self.options, [bot], seed_key(self.seed), game), FurnaceSolo.set_up(self.options)
        )


@lru_cache(maxsize=16)
def _scripts(sample: Sample) -> list[Script]:
    """Play a user's bot on the readable rules, and return its decisions in each game for a kernel to follow."""
    scripts: list[list[int]] = []
    bot = entrant(sample.bot)

    def noting(seed: str) -> Chooser:
        choose = bot.seated(seed)
        scripts.append([])

        def choose_and_note(view: State) -> Move | str:
            move = choose(view)
            with suppress(IllegalMove, TypeError):  # the simulation says what is wrong with it
                scripts[-1].append(view.legal_moves().index(view.play(move).history[-1].move))
            return move

        return choose_and_note

    simulation(
        FURNACE, replace(bot, seated=noting), sample.games, sample.seed, progress=False, **sample.options.named()
    )
    return list(map(tuple, scripts))


class IncomeByRound(NamedTuple):
    """Each array is by [game, seat, ...]."""

    running: Array  # money after each round
    capitalists: Array  # indices into CAPITALISTS
    won: Array  # by [game]: whether the player did

    @property
    def money(self) -> Array:
        return self.running[..., -1]


def income_of(sample: Sample) -> IncomeByRound:
    def keep(batch: tuple[Array, Array, Any]) -> tuple[Array, ...]:
        return by_seat(batch[0], "scores"), by_seat(batch[0], "capitalist"), batch[1] == 0

    return IncomeByRound(*sample.in_batches(played, keep))


class ExpertGames(NamedTuple):
    """The expert's games in the results file."""

    running: Array  # as in `IncomeByRound`
    automa: dict[str, intervals.Estimate]  # its resources "gathered", "sold" and "left"


def stored_expert(options: FurnaceOptions) -> ExpertGames | None:
    """Return the expert's recorded games under just these options, or None."""
    if replace(options, capitalists="both") != FurnaceOptions():
        return None
    rows = [row for row in read_results(FURNACE, "games") if row["capitalists"] == options.capitalists]
    if not rows:
        return None
    incomes = [[[row[f"{seat}_{turn + 1}"] for turn in range(ROUNDS)] for seat in SEATS] for row in rows]
    pieces = {name: intervals.mean([row[f"automa_{name}"] for row in rows]) for name in _TOTALS}
    return ExpertGames(np.cumsum(incomes, axis=2), pieces)


def estimate_row(estimate: intervals.Estimate, **labels: Any) -> dict[str, Any]:
    return labels | estimate._asdict()


def income_bands(running: Array, share: float, cumulative: bool, start: Sequence[int] = (0, 0)) -> pd.DataFrame:
    """Return the mean money by seat and round, with the band that holds the middle `share` of games."""
    money = running if cumulative else np.diff(running - np.array(start)[:, None], axis=2, prepend=0)
    bands = np.quantile(money, [(1 - share) / 2, (1 + share) / 2], axis=0)
    return pd.DataFrame(
        estimate_row(intervals.mean(money[:, index, turn]), seat=seat, round=turn + 1)
        | {"band_low": bands[0, index, turn], "band_high": bands[1, index, turn]}
        for index, seat in enumerate(SEATS)
        for turn in range(money.shape[2])
    )


class MeanFlows(NamedTuple):
    ledger: pd.DataFrame  # the columns of `tables.flows`, as means
    totals: dict[tuple[str, str], intervals.Estimate]  # by seat, and "gathered", "sold" or "left"


def mean_flows(sample: Sample) -> MeanFlows:
    def keep(batch: tuple[Array, Array, Any]) -> tuple[Array, ...]:
        ledger, stock = by_seat(batch[0], "ledger"), by_seat(batch[0], "stock")
        pieces = np.einsum("gtsrw->gtsw", ledger[..., : layout.MONEY, :])
        gathered = pieces[..., layout.GAINED].sum(axis=2)
        sold, left = pieces[:, :, layout.SALE, layout.PAID], stock[..., : layout.MONEY].sum(axis=2)
        return ledger.sum(axis=0)[None], np.stack([gathered, sold, left], axis=2)

    sums, totals = sample.in_batches(played, keep)
    means = sums.sum(axis=0) / sample.games
    rows = [
        (SEATS[seat], layout.STEPS[step], GOODS[goods], *means[seat, step, goods])
        for seat, step, goods in np.argwhere(means.any(axis=3))
    ]
    estimates = {
        (seat, name): intervals.mean(totals[:, index, column])
        for index, seat in enumerate(SEATS)
        for column, name in enumerate(_TOTALS)
    }
    return MeanFlows(pd.DataFrame(rows, columns=["seat", "step", "goods", "paid", "gained"]), estimates)
