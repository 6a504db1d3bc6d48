"""A review of a game: each decision against the best, and the result split into luck and play."""

import math
from typing import NamedTuple

import pandas as pd

from ..analysis.progress import Progress, checked_progress, reporting
from ..kernels.rng import seed_key
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..storage.records import Game
from .judging import EQUAL_WITHIN, SURE_BEYOND, cautioned, coachable, loss, ranked
from .verdict import REVIEW

MISTAKE = 0.02  # the least loss of win chance that is called a mistake


class _Decision(NamedTuple):
    seat: str
    move: str
    best: str
    loss: float
    ply: int
    phase: str
    round: int
    win_chance: float
    mistake: bool
    why: str
    luck: float = math.nan


_REVIEW_COLUMNS = dict(
    zip(_Decision._fields, (str, str, str, float, int, str, int, float, bool, str, float), strict=True)
)


def review(state: Game, seed: int | str = 0, progress: bool | Progress | None = None) -> pd.DataFrame:
    """A row for each move that a seat made in a game or a record, judged by what that seat could know then.

    `win_chance` is the seat's before the move, and `loss` what the move gave away against `best`: 0 if the two cannot
    be told apart. `luck` is the change from there to the seat's next move or the end, which rivals' moves share in.
    `ply` is the move's place in `state.history`. `progress` is True for a bar, or a function of the moves judged and
    their total.
    """
    positions = coachable(state).view().positions()
    plies = [ply for ply, position in enumerate(positions[:-1]) if position.to_move != CHANCE]
    decisions = []
    with reporting(checked_progress(progress), len(plies), "Reviewing", " moves") as report:
        for done, ply in enumerate(plies):
            report(done)
            decisions.append(_judged(positions[ply], positions[ply + 1].history[-1].move, seed_key(f"{seed}/{ply}")))
        report(len(plies))
    decisions[:1] = [first._replace(why=cautioned(first.why, positions[0])) for first in decisions[:1]]

    following = _results(positions[-1])
    for index, decision in reversed(list(enumerate(decisions))):
        decisions[index] = decision._replace(luck=following[decision.seat] - decision.win_chance + decision.loss)
        following[decision.seat] = decision.win_chance
    return pd.DataFrame(decisions, columns=list(_REVIEW_COLUMNS)).astype(_REVIEW_COLUMNS)


def luck_and_play(reviewed: pd.DataFrame) -> pd.DataFrame:
    """A row for each seat of a review: `start - given_away + gifts + luck = end`, all in chance to win.

    In a duel `gifts` is what the rival gave away. With more seats that cannot be shared out, and stays in `luck`.
    """
    rows, is_duel = [], set(reviewed["seat"]) == {"p1", "p2"}
    for seat, own in reviewed.groupby("seat"):
        start, given_away, changes = own["win_chance"].iloc[0], own["loss"].sum(), own["luck"].sum()
        last = own["ply"].iloc[-1] if math.isnan(own["luck"].iloc[-1]) else math.inf
        rivals = reviewed[(reviewed["seat"] != seat) & reviewed["ply"].between(own["ply"].iloc[0], last)]
        gifts = rivals["loss"].sum() if is_duel else 0.0
        end = min(1.0, max(0.0, start - given_away + changes))
        rows.append((seat, start, given_away, gifts, changes - gifts, end, int(own["mistake"].sum())))
    return pd.DataFrame(rows, columns=["seat", "start", "given_away", "gifts", "luck", "end", "mistakes"])


def _judged(before: State, move: Move, seed: int) -> _Decision:
    verdicts = ranked(before, seed, REVIEW)
    best, made = verdicts[0], next(verdict for verdict in verdicts if verdict.move == move)
    return _Decision(
        seat=before.turn,
        move=str(move),
        best=str(best.move),
        loss=loss(best, made, EQUAL_WITHIN),
        ply=len(before.history),
        phase=before.phase,
        round=before.round,
        win_chance=best.win_chance,
        mistake=loss(best, made, SURE_BEYOND) >= MISTAKE,
        why=made.why,
    )


def _results(end: State) -> dict[str, float]:
    """Each seat's share of the win; NaN while the game goes on."""
    return {seat: (seat in end.winners) / len(end.winners) if end.winners else math.nan for seat in end.seats}
