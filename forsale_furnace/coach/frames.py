"""Hints and reviews as the public DataFrames. The rest of the coach works on plain rows, and needs no pandas."""

from collections.abc import Sequence
from typing import get_type_hints

import pandas as pd

from ..analysis.progress import Progress
from ..storage.records import Game
from .hints import Rated, hint
from .reviews import Decision, judged_moves


def evaluate(state: Game, seed: int | str = 0) -> pd.DataFrame:
    """A row for each legal move of the seat to move, best first, if the expert plays every seat afterwards.

    `win_chance` runs from 0 to 1 and `margin` is the expected final lead. `noise` is the standard error of the gap to
    the best move, and `equal` marks the moves that cannot be told from it. Where the right play is a mix, `mix` says
    how often to play each move. `why` gives the reason, and in the first row any caution about the deck.
    Where the best chance is within 5 points of 0 or 1 the game is `settled`, and the order and `equal` go by the lead.
    So they do where `win_chance` is NaN: under a deck or a house rule for which the coach cannot stand behind one.
    """
    return _frame(hint(state, seed), Rated)


def review(state: Game, seed: int | str = 0, progress: bool | Progress = False) -> pd.DataFrame:
    """A row for each move that a seat made in a game or a record, judged as `evaluate` judges the position before it.

    `win_chance` is the seat's before the move, and `loss` what the move gave away against `best`: 0 if the two cannot
    be told apart. `margin_loss` is the expected lead given away, by which a `mistake` goes where the game is `settled`.
    `luck` is the change from there to the seat's next move or the end, which rivals' moves share in. `line` is the line
    of the strategy card that would have done better. `ply` is the move's place in `state.history`. `progress` is True
    for a bar, or a function of the moves judged and their total.
    """
    return _frame(judged_moves(state, seed, progress), Decision)


def _frame(rows: Sequence[Rated | Decision], kind: type) -> pd.DataFrame:
    columns = get_type_hints(kind)
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)
