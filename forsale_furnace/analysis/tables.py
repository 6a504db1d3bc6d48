"""One game as tidy tables. Each takes a state, a view or a record's text, finished or not.

They read events alone, and no event holds a secret.
"""

import pandas as pd

from ..storage.records import Game as Game
from . import rows
from .rows import onlooker as onlooker

__all__ = ["bids", "cards", "events", "flows", "ledger", "rounds"]


def frame(table: rows.Rows) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(rows.column(table, name), dtype=kind) for name, kind in table.columns.items()})


def events(game: Game) -> pd.DataFrame:
    """Return a game's events, with the rule and sentence of each. `ply` is the move's index, and -1 for the root.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.tables.events(state).text[3]
    'You took property 28 for 4 coins.'
    """
    return frame(rows.events(game))


def rounds(game: Game) -> pd.DataFrame:
    """Return each seat's income and running score in a game, for each round with a purchase, sale or production.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.tables.rounds(state).income.tolist()
    [-4, 0]
    """
    return frame(rows.rounds(game))


def cards(game: Game) -> pd.DataFrame:
    """Return the cards that the scoring seats took in a game, in order, with what each cost and has earned.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.tables.cards(state).card.tolist()
    [28, 17]
    """
    return frame(rows.cards(game))


def flows(game: Game) -> pd.DataFrame:
    """Return what each seat paid and gained at each step of a game, in all. What it holds is gained less paid.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.tables.flows(state).step.tolist()
    ['start', 'purchase']
    """
    return frame(rows.flows(game))


def ledger(game: Game) -> pd.DataFrame:
    """Return a row for each thing that a seat gains or pays in a game, in order. `stock` is what it then holds of that.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.tables.ledger(state)[["cause", "amount", "stock"]].to_numpy().tolist()
    [['start', 16, 16], ['purchase', -4, 12]]
    """
    return frame(rows.ledger(game))


def bids(game: Game) -> pd.DataFrame:
    """Return a game's bids: a row per purchase in For Sale solo, per disc in Furnace, or else per turn of an auction.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.tables.bids(state).action.tolist()
    ['high']
    """
    return frame(rows.bids(game))
