"""A review of a game: each decision against the best, and the result split into luck and play."""

import math
from typing import NamedTuple, get_type_hints

import pandas as pd

from ..analysis.progress import Progress, checked_progress, reporting
from ..bots.seasoned import CARDS
from ..kernels.rng import seed_key
from ..rules.games import FURNACE
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..storage.records import Game
from .judging import MISTAKE, cautioned, coachable, is_equal, is_mistake, loss, margin_loss, ranked
from .verdict import REVIEW, Verdict

_FURNACE_PARTS = {"bid": "bidding", "upgrade": "upgrades", "use": "production", "convert": "production"}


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
    luck: float
    margin_loss: float
    settled: bool
    part: str
    line: str = ""
    line_move: str = ""
    line_gain: float = 0.0


COLUMNS = get_type_hints(_Decision)


def review(state: Game, seed: int | str = 0, progress: bool | Progress | None = None) -> pd.DataFrame:
    """A row for each move that a seat made in a game or a record, judged by what that seat could know then.

    `win_chance` is the seat's before the move, and `loss` what the move gave away against `best`: 0 if the two cannot
    be told apart. `margin_loss` is the expected lead given away, by which a `mistake` goes where the game is `settled`.
    `luck` is the change from there to the seat's next move or the end, which rivals' moves share in. `line` is the line
    of the strategy card that would have done better. `ply` is the move's place in `state.history`. `progress` is True
    for a bar, or a function of the moves judged and their total.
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
    return pd.DataFrame(decisions, columns=list(COLUMNS)).astype(COLUMNS)


def luck_and_play(reviewed: pd.DataFrame) -> pd.DataFrame:
    """A row for each seat of a review: `start - given_away + gifts + luck = end`, all in chance to win.

    In a duel both seats start before the first bid, and `gifts` is what the rival gave away. With more seats that
    cannot be shared out and stays in `luck`, and a seat starts at its own first move.
    """
    rows, is_duel = [], set(reviewed["seat"]) == {"p1", "p2"}
    for seat, own in reviewed.groupby("seat"):
        start, given_away, changes = own["win_chance"].iloc[0], own["loss"].sum(), own["luck"].sum()
        last = own["ply"].iloc[-1] if math.isnan(own["luck"].iloc[-1]) else math.inf
        gifts = reviewed[(reviewed["seat"] != seat) & (reviewed["ply"] < last)]["loss"].sum() if is_duel else 0.0
        if is_duel and reviewed["seat"].iloc[0] != seat:
            opening = 1 - reviewed["win_chance"].iloc[0]
            start, changes = opening, changes + start - opening
        end = min(1.0, max(0.0, start - given_away + changes))
        rows.append((seat, start, given_away, gifts, changes - gifts, end, int(own["mistake"].sum())))
    return pd.DataFrame(rows, columns=["seat", "start", "given_away", "gifts", "luck", "end", "mistakes"])


def _judged(before: State, move: Move, seed: int) -> _Decision:
    verdicts = ranked(before, seed, REVIEW)
    by_move = {verdict.move: verdict for verdict in verdicts}
    best, made = verdicts[0], by_move[move]
    decision = _Decision(
        seat=before.turn,
        move=str(move),
        best=str(best.move),
        loss=loss(best, made),
        ply=len(before.history),
        phase=before.phase,
        round=before.round,
        win_chance=best.win_chance,
        mistake=is_mistake(best, made),
        why=made.why,
        luck=math.nan,
        margin_loss=margin_loss(best, made),
        settled=best.settled,
        part=_FURNACE_PARTS[before.awaits] if before.game == FURNACE else before.phase,
    )
    if before.game in CARDS and not is_equal(best, made):
        advised, line = CARDS[before.game].advise(before.view(before.turn))
        if _makes_good(best, made, by_move[advised]):
            gain = margin_loss(by_move[advised], made)
            return decision._replace(line=line.key, line_move=str(advised), line_gain=gain)
    return decision


def _makes_good(best: Verdict, made: Verdict, other: Verdict) -> bool:
    """Whether another move gives away at most half as much."""
    if best.settled and max(loss(best, made), loss(best, other)) < MISTAKE:
        return 2 * margin_loss(best, other) < margin_loss(best, made)
    return 2 * loss(best, other) < loss(best, made)


def _results(end: State) -> dict[str, float]:
    """Each seat's share of the win; NaN while the game goes on."""
    return {seat: (seat in end.winners) / len(end.winners) if end.winners else math.nan for seat in end.seats}
