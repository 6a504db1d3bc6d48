"""What hints and reviews share: each game's judge, and when two of its verdicts can be told apart."""

import math

from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.state import State
from ..storage.records import Game, record_of
from .forsale import base, duel, solo
from .furnace import judge as furnace
from .verdict import Judge, Verdict

JUDGES: ByGame[Judge] = ByGame("judge", {SOLO: solo, DUEL: duel, BASE: base, FURNACE: furnace})

EQUAL_WITHIN = 2.0  # standard errors
SURE_BEYOND = 3.0  # stricter, since a review makes many comparisons and some would stray by chance
RESOLUTION = 0.002  # the judges' own models are no finer than this


def warm() -> None:
    """Compile every kernel and build every lookup that the experts and the coach use."""
    for judge in JUDGES.values():
        judge.warm()


def coachable(game: Game) -> State:
    state = record_of(game).state
    if state.produces_at_table:
        raise GameError("The coach cannot judge a game whose production was played on the table and not entered.")
    return state


def caution(state: State) -> str:
    """A sentence, if there is a reason to trust the verdicts here less than usual. Only Furnace has a fitted model."""
    return furnace.caution(state) if isinstance(state, Furnace) else ""


def cautioned(why: str, state: State) -> str:
    return f"{why} {caution(state)}".strip()


def ranked(state: State, seed: int, effort: float) -> list[Verdict]:
    """Best first. A judge also weighs the lead, so another move may be a hair ahead of its choice; none is shown so."""
    best, *others = JUDGES[state.game].judge(state.view(state.to_move), seed, effort)
    ceiling = min(1.0, max(0.0, best.win_chance))
    best, *others = (v._replace(win_chance=min(ceiling, max(0.0, v.win_chance))) for v in (best, *others))
    return [best, *sorted(others, key=lambda v: (-v.win_chance, 0.0 if math.isnan(v.mix) else -v.mix, -v.margin))]


def loss(best: Verdict, other: Verdict, standard_errors: float) -> float:
    gap = best.win_chance - other.win_chance
    return gap if gap > standard_errors * other.noise + RESOLUTION else 0.0
