"""One game as tidy tables. Each takes a state, a view or a record's text, finished or not.

They read events alone, and no event holds a secret.
"""

import pandas as pd

from ..storage.records import Game as Game
from . import rows
from .rows import onlooker as onlooker

__all__ = ["bids", "cards", "events", "flows", "rounds"]


def _frame(table: rows.Rows) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(rows.column(table, name), dtype=kind) for name, kind in table.columns.items()})


def events(game: Game) -> pd.DataFrame:
    """A row per event, with its rule and its sentence. `ply` is the move's index, and -1 for the set-up."""
    return _frame(rows.events(game))


def rounds(game: Game) -> pd.DataFrame:
    """A row per seat and round, from the round's first purchase, sale or production: income and running score."""
    return _frame(rows.rounds(game))


def cards(game: Game) -> pd.DataFrame:
    """A row per card that a scoring seat took, in the order taken: what it cost and what it has earned that seat."""
    return _frame(rows.cards(game))


def flows(game: Game) -> pd.DataFrame:
    """The ledger: what each seat paid and gained at each step. What it holds is gained less paid."""
    return _frame(rows.flows(game))


def bids(game: Game) -> pd.DataFrame:
    """A row per purchase in For Sale solo, per turn of an auction in the other For Sale games, per disc in Furnace."""
    return _frame(rows.bids(game))
