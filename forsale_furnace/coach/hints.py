"""A hint for one position."""

from typing import NamedTuple, cast

from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..storage.records import Game
from .judging import coachable, is_equal, ranked, with_caution


class Rated(NamedTuple):
    """A row of `ff.evaluate`."""

    move: str
    win_chance: float
    margin: float
    noise: float
    equal: bool
    mix: float
    why: str
    settled: bool


def hint(state: Game, seed: int | str = 0) -> list[Rated]:
    """Return a row for each legal move, best first."""
    state = coachable(state)
    if state.to_move in (CHANCE, None):
        raise GameError(f"A hint needs a seat to move, not this position ({state._status()}).")
    verdicts = ranked(state, seed)
    best, *others = (
        Rated(str(v.move), v.win_chance, v.margin, v.noise, is_equal(verdicts[0], v), v.mix, v.why, v.settled)
        for v in verdicts
    )
    return [best._replace(why=with_caution(best.why, state)), *others]


def best_production(state: State, seed: int | str = 0) -> list[Move]:
    """Return the best moves that the expert finds from here to the end of this Furnace production."""
    state = coachable(state)
    if state.phase != "production" or state.to_move != "player":
        raise GameError(f"This is not the player's production in Furnace ({state.game}: {state._status()}).")
    from .furnace import judge  # it needs numba

    return judge.best_production(cast(Furnace, state), seed)
