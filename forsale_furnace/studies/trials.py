"""Tests of advice: each player meets the same deals as the same player without the tip."""

from typing import Any

import numpy as np
import pandas as pd

from ..analysis import intervals
from ..analysis.progress import Progress
from ..analysis.simulation import simulate
from ..rules.games import DUEL, FURNACE, SOLO
from ..rules.state import DRAW
from ..storage.new_game import new_game
from .forsale import duel, solo
from .furnace import advice as furnace
from .tips import Followed, TipSet

STUDIES = {
    SOLO: solo.ADVICE,
    DUEL: duel.ADVICE,
    "duel-mixing": duel.MIXING,
    FURNACE: furnace.ADVICE,
}


def outcomes(advice: TipSet, tips: Followed, rival: str, games: int, seed: int, **options: Any) -> pd.DataFrame:
    """A row for each game: `won` and `lead`. In the duel the seats alternate, and a draw counts half."""
    start, frames = new_game(advice.game, **options), []
    if advice.on_kernel:
        scores, winners = advice.on_kernel(start.options, tips, games, seed)
        return pd.DataFrame({"won": (winners == 0).astype(float), "lead": scores @ (1, -1)})
    for place, seat in enumerate(start.deciders):
        bots = [advice.player(tips) if other == seat else advice.rivals[rival] for other in start.deciders]
        count = len(range(place, games, len(start.deciders)))
        played = simulate(advice.game, bots, count, f"{seed}/{seat}", progress=False, **options)
        lead = played[f"score_{seat}"] - played[f"score_{start.seats[1 - place]}"]
        frames.append(pd.DataFrame({"won": (played["winner"] == seat) + (played["winner"] == DRAW) / 2, "lead": lead}))
    return pd.concat(frames, ignore_index=True)


def trial(advice: TipSet, games: int, seed: int, progress: Progress | None = None, **options: Any) -> pd.DataFrame:
    """A row for each step and rival: the win rate with the tip, and what it adds to the lead and to that rate."""
    rows: list[dict[str, Any]] = []
    steps = list(advice.steps())
    for rival in advice.rivals:
        played: dict[Followed, pd.DataFrame] = {}
        for step in steps:
            if progress:
                progress(len(rows), len(steps) * len(advice.rivals))
            after = played[step.followed] = outcomes(advice, step.followed, rival, games, seed, **options)
            change = after - played[step.before]
            rows.append(
                {"tip": step.tip.key, "kind": step.kind, "rival": rival, "games": games, "seed": seed}
                | intervals.columns("win_rate", intervals.win_rate(np.sum(after["won"]), games))
                | intervals.columns("lead_gain", intervals.mean(change["lead"]))
                | intervals.columns("win_gain", intervals.change_in_rate(change["won"]))
            )
    return pd.DataFrame(rows)
