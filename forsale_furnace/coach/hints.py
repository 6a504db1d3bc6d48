"""A hint for one position."""

from typing import cast

import pandas as pd

from ..kernels.rng import seed_key
from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..storage.records import Game
from .furnace import judge as furnace
from .judging import cautioned, coachable, is_equal, ranked
from .verdict import HINT

_HINT_COLUMNS = {
    "move": str,
    "win_chance": float,
    "margin": float,
    "noise": float,
    "equal": bool,
    "mix": float,
    "why": str,
    "settled": bool,
}


def evaluate(state: Game, seed: int | str = 0) -> pd.DataFrame:
    """A row for each legal move of the seat to move, best first, if the expert plays every seat afterwards.

    `win_chance` runs from 0 to 1 and `margin` is the expected final lead. `noise` is the standard error of the gap to
    the best move, and `equal` marks the moves that cannot be told from it. Where the right play is a mix, `mix` says
    how often to play each move. `why` gives the reason, and in the first row any caution about the deck.
    Where the game is all but won or lost it is `settled`, and the order and `equal` go by the lead.
    """
    state = coachable(state)
    if state.to_move in (CHANCE, None):
        raise GameError(f"A hint needs a seat to move, not this position ({state._status()}).")
    verdicts = ranked(state, seed_key(seed), HINT)
    rows = [{**v._asdict(), "move": str(v.move), "equal": is_equal(verdicts[0], v)} for v in verdicts]
    rows[0]["why"] = cautioned(verdicts[0].why, state)
    return pd.DataFrame(rows, columns=list(_HINT_COLUMNS)).astype(_HINT_COLUMNS)


def best_production(state: State, seed: int | str = 0) -> list[Move]:
    """The player's moves from here to the end of this Furnace production: the best that the expert finds."""
    state = coachable(state)
    if state.phase != "production" or state.to_move != "player":
        raise GameError(f"This is not the player's production in Furnace ({state.game}: {state._status()}).")
    return furnace.best_production(cast(Furnace, state), seed_key(seed))
