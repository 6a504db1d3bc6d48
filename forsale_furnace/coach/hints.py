"""A hint for one position."""

from typing import cast

from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.language import tr
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..storage.records import Game
from .judging import coachable, is_equal, ranked, with_caution
from .verdict import Verdict


def hint(state: Game, seed: int | str = 0) -> list[Verdict]:
    """Return a verdict on each legal move, best first."""
    state = coachable(state)
    if state.to_move in (CHANCE, None):
        raise GameError(tr("A hint needs a seat to move, not this position ({status}).", status=state._status()))
    verdicts = ranked(state, seed)
    best, *others = (verdict._replace(equal=is_equal(verdicts[0], verdict)) for verdict in verdicts)
    return [best._replace(why=with_caution(best.why, state)), *others]


def best_production(state: State, seed: int | str = 0) -> list[Move]:
    """Return the best moves that the expert finds from here to the end of this Furnace production."""
    state = coachable(state)
    if state.phase != "production" or state.to_move != "player":
        refusal = tr("This is not the player's production in Furnace ({game}: {status}).")
        raise GameError(refusal.format(game=state.game, status=state._status()))
    from .furnace import judge  # it needs numba

    return judge.best_production(cast(Furnace, state), seed)
