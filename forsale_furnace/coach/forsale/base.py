"""The judge of the base game of For Sale."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...bots.expert import forsale as expert
from ...kernels.forsale.search.base import GOT, MARGIN, PAID, WIN
from ...kernels.rng import seed_key
from ...rules.forsale.auction import Base
from ...rules.narration import move_in_words
from ...rules.wording import counted
from ..verdict import HINT, Verdict, best_first
from .sales import compared_with, rehearse, trade_off

ROLLOUTS = 2000


def judge(view: Base, seed: int, effort: float = HINT) -> list[Verdict]:
    moves = view.legal_moves()
    found = expert.roll_out_base(view, moves, max(2, int(ROLLOUTS * effort)), seed_key(seed))
    means, best = found.mean(axis=2), expert.best_in_base(found)
    order = sorted(range(len(moves)), key=lambda at: (at != best, -means[WIN, at]))
    order = best_first(order, means[WIN].tolist(), means[MARGIN].tolist())
    noise = _paired_noise(found[WIN], order[0])

    def why(at: int) -> str:
        got, paid = means[GOT, at], means[PAID, at]
        if view.phase == "selling":
            facts = f"It takes a cheque of {got:.1f} on average"
        elif moves[at].verb == "pass":
            facts = (
                f"Passing takes property {got:.0f} for {counted(round(paid), 'coin', 'coins') if paid else 'nothing'}"
            )
        else:
            top = (found[GOT, at] == view.properties[-1]).mean()
            facts = f"It wins property {view.properties[-1]} in {top:.0%} of trials and costs {paid:.1f} on average"
        if len(moves) == 1:
            return f"{facts}, and is your only move."
        other = compared_with(at, order)
        change = means[:, at] - means[:, other]
        now = change[GOT] if view.phase == "selling" else -change[PAID]
        terms = trade_off(
            now, f"in {'this cheque' if view.phase == 'selling' else 'coins now'}", change[MARGIN] - now, "elsewhere"
        )
        return f"{facts}; against {move_in_words(view, moves[other])}, {terms}."

    return [
        Verdict(moves[at], float(means[WIN, at]), float(means[MARGIN, at]), float(noise[at]), why(at)) for at in order
    ]


def _paired_noise(wins: NDArray[Any], best: int) -> NDArray[np.float64]:
    """`Verdict.noise` for each move, from `wins[move, rollout]` where each column shares its random numbers."""
    gaps = np.asarray(wins, np.float64) - wins[best]
    noise: NDArray[np.float64] = gaps.std(axis=1) / math.sqrt(max(1, wins.shape[1] - 1))
    return noise


def warm() -> None:
    rehearse(Base.game, judge)
