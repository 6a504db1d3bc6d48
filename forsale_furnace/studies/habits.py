"""What the experts do: their purchases and sales in For Sale, and their discs and upgrades in Furnace."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.intervals import Z
from ..analysis.progress import Progress
from ..rules.forsale.auction import PASS
from ..rules.furnace.pieces import DISCS, PLAYER, ROUNDS
from ..rules.furnace.state import Furnace
from ..rules.games import DUEL, SOLO, ByGame
from ..rules.move import Move
from .seeded_games import decisions

FULL_HAND = 5  # with fewer cards there is little to choose from
# What a property goes for, once a move has settled it.
_PRICES: ByGame[Callable[[Any, Move], int | None]] = ByGame(
    "study of habits",
    {SOLO: lambda view, move: view.bid, DUEL: lambda view, move: view.highest_bid if move == PASS else None},
)


def in_for_sale(
    game: str, games: int, seed: int, progress: Progress | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Play the expert's games, and return a table of its purchases and one of its sales from a full hand.

    `price` is the dummy's bid in the solo game and the winning bid in the duel. `place` runs from 0 for the lowest card
    in the hand to 1 for the highest.
    """
    purchases, sales = [], []
    for number in range(games):
        if progress:
            progress(number, games)
        for view, move in decisions(game, f"{seed}/{number}"):
            hand = view.holding(view.turn).hand
            if view.phase == "selling":
                if len(hand) >= FULL_HAND:
                    place = hand.index(move.numbers[0]) / (len(hand) - 1)
                    sales.append((number, view.cheques[-1] - view.cheques[-2], place))
            elif (price := _PRICES[game](view, move)) is not None:
                purchases.append((number, view.properties[0], view.properties[-1], price, move.verb))
    return (
        pd.DataFrame(purchases, columns=["game", "low", "high", "price", "move"]),
        pd.DataFrame(sales, columns=["game", "gap", "place"]),
    )


def _furnace_moves(end: Furnace) -> Iterator[tuple[str, str, int, float]]:
    """Yield what the player did in a game, as rows of a phase, a series, a place on the x axis and a value."""
    for round_ in range(1, ROUNDS + 1):
        events = [event for event in end.log if (event.seat, event.round) == (PLAYER, round_)]
        bids = [event.disc for event in events if event.kind == "place"]
        for series, disc in ("first", bids[0]), ("last", bids[-1]):
            yield from (("bidding", series, value, disc == value) for value in DISCS)
        sides = [end.deck[str(event.cards[0])].upgraded for event in events if event.kind == "upgrade"]
        sales = sum(any(effect.is_sale for effect in side) for side in sides)
        yield "upgrades", "resources", round_, len(sides) - sales
        yield "upgrades", "sales", round_, sales


def in_furnace(ends: Sequence[Furnace]) -> pd.DataFrame:
    """Return how often each disc is an auction's first and last in finished games, and each round's upgrades."""
    rows = [(number, *move) for number, end in enumerate(ends) for move in _furnace_moves(end)]
    moves = pd.DataFrame(rows, columns=["game", "phase", "series", "x", "value"]).astype({"value": float})
    return means(moves, "value", "phase", "series", "x")


def means(moves: pd.DataFrame, value: str, *by: str) -> pd.DataFrame:
    """Return the mean `value` in each group, with a 95% interval that allows for moves of one game being alike."""
    by_game = moves.groupby([*by, "game"])[value].agg(["sum", "size"])
    groups = by_game.groupby(list(by))
    totals, games = groups.sum(), groups.size()
    misses = by_game["sum"] - by_game["size"] * groups["sum"].transform("sum") / groups["size"].transform("sum")
    spread = (misses**2).groupby(list(by)).sum() * games / (games - 1).where(games > 1)
    mean, reach = totals["sum"] / totals["size"], Z * np.sqrt(spread) / totals["size"]
    table = {"value": mean, "low": mean - reach, "high": mean + reach, "moves": totals["size"], "games": games}
    return pd.DataFrame(table).reset_index()
