"""Tests of advice: each player meets the same deals as the same player without the tip."""

from typing import Any

import pandas as pd

from ..analysis import intervals
from ..analysis.progress import Progress
from ..analysis.simulation import simulate
from ..bots.entrants import Player
from ..rules.games import DUEL, FURNACE, SOLO
from ..rules.state import DRAW, State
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


def _in_each_seat(start: State, bot: Player, rival: Any, games: int, seed: int) -> pd.DataFrame:
    """Play `games` games of `bot` against `rival`, split among the seats that `bot` can take, each with its own deals.

    Return a row by seat and game: `won`, which for a draw is a half, and the `lead` over the best of the others.
    """
    frames = {}
    for place, seat in enumerate(start.deciders[:games]):
        bots = [bot if other == seat else rival for other in start.deciders]
        count = len(range(place, games, len(bots)))
        table = simulate(start, bots, count, f"{seed}/{seat}", progress=False)
        best_other = table[[f"score_{other}" for other in start.seats if other != seat]].max(axis=1)
        won = (table["winner"] == seat) + (table["winner"] == DRAW) / 2
        frames[seat] = pd.DataFrame({"won": won, "lead": table[f"score_{seat}"] - best_other})
    return pd.concat(frames)


def _outcomes(advice: TipSet, tips: Followed, rival: str, games: int, seed: int, start: State) -> pd.DataFrame:
    if advice.on_kernel:
        scores, winners = advice.on_kernel(start.options, tips, games, seed)
        return pd.DataFrame({"won": (winners == 0).astype(float), "lead": scores @ (1, -1)})
    return _in_each_seat(start, advice.player(tips), advice.rivals[rival], games, seed)


def trial(advice: TipSet, games: int, seed: int, progress: Progress | None = None, **options: Any) -> pd.DataFrame:
    """Return a row for each tip and rival: the win rate with the tip, and what it adds to that and to the lead."""
    rows: list[dict[str, Any]] = []
    start, steps = new_game(advice.game, **options), list(advice.steps())
    for rival in advice.rivals:
        played: dict[Followed, pd.DataFrame] = {}
        for step in steps:
            if progress:
                progress(len(rows), len(steps) * len(advice.rivals))
            after = played[step.followed] = _outcomes(advice, step.followed, rival, games, seed, start)
            change = after - played[step.before]
            rows.append(
                {"tip": step.tip.key, "kind": step.kind, "rival": rival, "games": games, "seed": seed}
                | intervals.columns("win_rate", intervals.win_rate(after["won"].sum(), games))
                | intervals.columns("lead_gain", intervals.mean(change["lead"]))
                | intervals.columns("win_gain", intervals.change_in_rate(change["won"]))
            )
    return pd.DataFrame(rows)
