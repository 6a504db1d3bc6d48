"""The coach: a hint for a position and a review of a game. Each game's judge supplies the figures and the reasons."""

from __future__ import annotations

import math
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, cast

import pandas as pd

from ..kernels.rng import seed_key
from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.games import GAMES
from ..rules.move import Move
from ..rules.state import CHANCE, DRAW, State
from ..storage.records import read_record
from .verdict import HINT, REVIEW, Judge, Verdict

EQUAL_WITHIN = 2.0  # standard errors
SURE_BEYOND = 3.0  # stricter, since a review makes many comparisons and some would stray by chance
RESOLUTION = 0.002  # the judges' own models are no finer than this
MISTAKE = 0.02  # the least loss of win chance that is called a mistake

_HINT_COLUMNS = {
    "move": str,
    "win_chance": float,
    "margin": float,
    "noise": float,
    "equal": bool,
    "mix": float,
    "why": str,
}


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


def evaluate(state: State | str, seed: int | str = 0) -> pd.DataFrame:
    """A row for each legal move of the seat to move, best first, if the expert plays every seat afterwards.

    `win_chance` runs from 0 to 1 and `margin` is the expected final lead. `noise` is the standard error of the gap to
    the best move, and `equal` marks the moves that cannot be told from it. Where the right play is a mix, `mix` says
    how often to play each move. `why` gives the reason.
    """
    state = _coachable(state)
    if state.to_move in (CHANCE, None):
        raise GameError(f"A hint needs a seat to move, not this position ({state._status()}).")
    verdicts = _verdicts(state, seed_key(seed), HINT)
    rows = [{**v._asdict(), "move": str(v.move), "equal": not _loss(verdicts[0], v, EQUAL_WITHIN)} for v in verdicts]
    return pd.DataFrame(rows, columns=list(_HINT_COLUMNS)).astype(_HINT_COLUMNS)


def review(
    state: State | str, seed: int | str = 0, progress: Callable[[int, int], object] | None = None
) -> pd.DataFrame:
    """A row for each move that a seat made in a game or a record, judged by what that seat could know then.

    `win_chance` is the seat's before the move, and `loss` what the move gave away against `best`: 0 if the two cannot
    be told apart. `luck` is the change from there to the seat's next move or the end, which rivals' moves share in.
    `ply` is the move's place in `state.history`. `progress` is called with the moves judged and their total.
    """
    positions = _coachable(state).view().positions()
    plies = [ply for ply, position in enumerate(positions[:-1]) if position.to_move != CHANCE]
    decisions = []
    for done, ply in enumerate(plies):
        if progress:
            progress(done, len(plies))
        decisions.append(_judged(positions[ply], positions[ply + 1].history[-1].move, seed_key(f"{seed}/{ply}")))
    if progress:
        progress(len(plies), len(plies))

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


def best_production(state: State, seed: int | str = 0) -> list[Move]:
    """The player's moves from here to the end of this Furnace production: the best that the expert finds."""
    state = _coachable(state)
    if not isinstance(state, Furnace) or state.phase != "production" or state.to_move != "player":
        raise GameError(f"This is not the player's production in Furnace ({state.game}: {state._status()}).")
    return list(cast(Any, _judge(state.game)).best_production(state.view(state.to_move), seed_key(seed)))


def warm() -> None:
    """Compile every kernel and build every table that the experts and the coach use."""
    for game in GAMES:
        _judge(game).warm()


def _coachable(state: State | str) -> State:
    if isinstance(state, str):
        state = read_record(state)
    if not isinstance(state, State):
        raise GameError(f"The coach needs a state or the text of a record, not {type(state).__name__}.")
    if isinstance(state, Furnace) and state.options.production == "table":
        raise GameError("The coach cannot judge a game whose production was played on the table and not entered.")
    return state


def _judge(game: str) -> Judge:
    family, _, variant = game.partition("-")
    return cast(Judge, import_module(f".{family}.{variant if family == 'forsale' else 'judge'}", __package__))


def _verdicts(state: State, seed: int, effort: float) -> list[Verdict]:
    """Best first. A judge also weighs the lead, so another move may be a hair ahead of its choice; none is shown so."""
    best, *others = _judge(state.game).judge(state.view(state.to_move), seed, effort)
    ceiling = min(1.0, max(0.0, best.win_chance))
    best, *others = (v._replace(win_chance=min(ceiling, max(0.0, v.win_chance))) for v in (best, *others))
    return [best, *sorted(others, key=lambda v: (-v.win_chance, 0.0 if math.isnan(v.mix) else -v.mix, -v.margin))]


def _loss(best: Verdict, other: Verdict, standard_errors: float) -> float:
    gap = best.win_chance - other.win_chance
    return gap if gap > standard_errors * other.noise + RESOLUTION else 0.0


def _judged(before: State, move: Move, seed: int) -> _Decision:
    verdicts = _verdicts(before, seed, REVIEW)
    best, made = verdicts[0], next(verdict for verdict in verdicts if verdict.move == move)
    return _Decision(
        seat=before.turn,
        move=str(move),
        best=str(best.move),
        loss=_loss(best, made, EQUAL_WITHIN),
        ply=len(before.history),
        phase=before.phase,
        round=before.round,
        win_chance=best.win_chance,
        mistake=_loss(best, made, SURE_BEYOND) >= MISTAKE,
        why=made.why,
    )


def _results(end: State) -> dict[str, float]:
    """Each seat's share of the win; NaN while the game goes on."""
    if end.winner is None:
        return dict.fromkeys(end.seats, math.nan)
    winners = [end.winner]
    if end.winner == DRAW:  # those who are level on the last tie-break
        ties = [event for event in end.events if event.kind.startswith("tie-")]
        last = {str(event.seat): event.amount or 0 for event in ties if event.kind == ties[-1].kind}
        winners = [seat for seat in last if last[seat] == max(last.values())]
    return {seat: (seat in winners) / len(winners) for seat in end.seats}
