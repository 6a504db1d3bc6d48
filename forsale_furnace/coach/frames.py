"""Hints and reviews as the public DataFrames. The rest of the coach works on plain rows, and needs no pandas."""

from typing import get_type_hints

import pandas as pd

from ..analysis.progress import Progress
from ..storage.records import Game
from .hints import hint
from .reviews import Decision, judged_moves


def evaluate(state: Game, seed: int | str = 0) -> pd.DataFrame:
    """Rate each legal move in a game or a record, and return a DataFrame with a row for each, best first.

    `win_chance`, from 0 to 1, and `margin`, the final lead, are what the seat to move can expect if the expert plays
    every seat afterwards. `noise` is the standard error of the gap to the best move, and `equal` marks the moves that
    cannot be told from it. Where the right play is a mix, `mix` says how often to play each move. `why` gives the
    reason, and in the first row any caution about the deck.

    The game is `settled` if the best chance is within 5 points of 0 or 1. The order and `equal` then go by the lead.
    They also do if `win_chance` is NaN, as it is under a deck or a house rule that the coach does not know well.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 2 3 30")
    >>> ff.evaluate(state)["move"].tolist()
    ['high', 'low', 'middle']
    """
    table = pd.DataFrame(hint(state, seed)).astype({"move": str})
    return table[["move", "win_chance", "margin", "noise", "equal", "mix", "why", "settled"]]


def review(state: Game, seed: int | str = 0, progress: bool | Progress = False) -> pd.DataFrame:
    """Judge each move that a seat made in a game or a record, and return a DataFrame with a row for each.

    The verdicts are those of `evaluate`. `win_chance` is the seat's before the move. `loss` is the chance that the move
    gave away against `best`, or 0 if the two cannot be told apart. `margin_loss` is the lead that it gave away, which
    decides what is a `mistake` once the game is `settled`. `luck` is the change in chance from there to the seat's next
    move or the end, rivals' moves included. `line` is the line of the strategy card that would have done better, and
    `ply` the move's place in `state.history`. In Furnace, `faces` says what each card that the row names does.

    `progress` is True for a bar, or a function that takes the number of moves judged and their total.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 2 3 30").play("middle")
    >>> ff.review(state, progress=False)[["move", "best", "mistake"]]
         move  best  mistake
    0  middle  high     True
    """
    columns = get_type_hints(Decision)
    return pd.DataFrame(judged_moves(state, seed, progress), columns=list(columns)).astype(columns)
