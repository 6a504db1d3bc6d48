"""What a judge is, and what it says of a move."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from ..rules.move import Move
from ..rules.state import State

HINT = 1.0  # the effort for a position, the same in a review, or the two could disagree
SETTLED = 0.05  # a chance this near 0 or 1 says too little about a move, so the lead decides
CONTENDING = 0.01  # among the moves that keep the best chance to within this


class Verdict(NamedTuple):
    """One legal move, as seen by the seat to move, if the expert plays every seat afterwards."""

    move: Move
    win_chance: float  # a draw counts as a share of a win; NaN if the judge cannot stand behind one
    margin: float  # the expected final lead over the best rival
    noise: float  # the standard error of the gap in win chance to the best move; 0 where nothing is sampled
    why: str  # one sentence, from computed quantities
    mix: float = math.nan  # how often to play it, where the right play is a mix
    settled: bool = False  # the same for all the moves; the coach fills it in
    equal: bool = False  # whether it is as good as the best; the coach fills this in too


class Ending(NamedTuple):
    """Where a continuation stops, with the final lead of the seat that moved: as it is, or as the expert expects it."""

    state: State
    lead: float


class Judge(Protocol):
    """The interface of a game's judge: a module whose `judge` function rates every legal move."""

    def judge(self, view: Any, seed: int, effort: float = HINT) -> list[Verdict]:
        """Return a verdict on every legal move, with the best first, as `best_first` has it.

        `view` is the view of the seat to move, which may have only one move. The count of rollouts is in proportion
        to `effort`, and equal arguments give equal verdicts. The coach sorts the other moves, and finds those that
        equal the best, from `win_chance` and `noise`. It may call from any thread.
        """

    def playing_on(self, view: Any) -> Callable[[Move, str], Ending]:
        """Return a function that makes a move and has the expert play on, with the luck that a text seeds."""


def is_settled(chance: float) -> bool:
    return not SETTLED < chance < 1 - SETTLED


def is_ranked_by_lead(verdict: Verdict) -> bool:
    """Return whether a verdict is ranked by lead, because its chance to win is near 0 or 1, or unknown."""
    return bool(verdict.settled or math.isnan(verdict.win_chance))


def by_lead(chances: Sequence[float], margins: Sequence[float]) -> list[int]:
    """Return the indices of the moves near the best chance, largest lead first, or [] if the game is not settled."""
    most = max(chances)
    contenders = [move for move, chance in enumerate(chances) if is_settled(most) and not chance < most - CONTENDING]
    return sorted(contenders, key=lambda move: -round(margins[move], 6))


def best_first(order: Sequence[int], chances: Sequence[float], margins: Sequence[float]) -> list[int]:
    """Return the move indices in `order`, with those that `by_lead` picks moved to the front."""
    leaders = by_lead([chances[move] for move in order], [margins[move] for move in order])
    return list(dict.fromkeys([*(order[place] for place in leaders), *order]))
