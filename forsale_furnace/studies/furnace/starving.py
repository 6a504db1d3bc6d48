"""Is it better to bid for your own firm, or against the automa's?"""

import random
from functools import partial
from typing import Any

import pandas as pd

from ...analysis import intervals
from ...analysis.progress import Progress
from ...analysis.simulation import simulate
from ...bots.expert import furnace as expert
from ...kernels.batch import Ints
from ...rules.furnace.pieces import FurnaceOptions
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.move import Move
from . import advice as furnace

OPTIONS = FurnaceOptions(capitalists="none")  # of the recorded games
TIPS = frozenset({"own"})  # it does not say which company to choose
WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0)


class ExpertProducer:
    """Bids by rule of thumb, and leaves each production to the expert."""

    def __init__(self, weight: float) -> None:
        self._appeal = partial(furnace.appeal, tips=TIPS, starving=weight)
        self._plan: list[Move] = []

    def choose(self, view: Furnace, rng: random.Random) -> Move:
        if view.awaits == "bid":
            return furnace.best_bid(view, self._appeal)
        if not self._plan:  # it lasts to the end of the round
            self._plan = [move for move, _ in expert.production(view, rng.getrandbits(62)).moves]
        return self._plan.pop(0)


def with_steady_production(games: int, seed: int, options: FurnaceOptions = OPTIONS) -> pd.DataFrame:
    return _table({weight: furnace.play(options, TIPS, games, seed, weight).scores for weight in WEIGHTS}, seed)


def with_expert_production(
    games: int, seed: int, progress: Progress | None = None, options: FurnaceOptions = OPTIONS
) -> pd.DataFrame:
    weights, scores = WEIGHTS[::2], {}
    for place, weight in enumerate(weights):
        if progress:
            progress(place, len(weights))
        played = simulate(FURNACE, ExpertProducer(weight).choose, games, seed, progress=False, **options.named())
        scores[weight] = played[["score_player", "score_automa"]].to_numpy()
    return _table(scores, seed)


def _table(scores: dict[float, Ints], seed: int) -> pd.DataFrame:
    """A row for each weight on the automa: both seats' money, and its change from the same games at weight 0."""
    rows = []
    for weight, money in scores.items():
        change = money - scores[0.0]
        row: dict[str, Any] = {"weight": weight, "games": len(money), "seed": seed}
        for index, seat in enumerate(("player", "automa")):
            row |= intervals.columns(seat, intervals.mean(money[:, index]))
            row |= intervals.columns(f"{seat}_change", intervals.mean(change[:, index]))
        rows.append(row | intervals.columns("lead_gain", intervals.mean(change @ (1, -1))))
    return pd.DataFrame(rows)
