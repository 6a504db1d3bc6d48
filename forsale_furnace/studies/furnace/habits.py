"""How a player of Furnace solo opens its auctions, and what it upgrades."""

from collections.abc import Iterator, Sequence

import pandas as pd

from ...rules.furnace.pieces import DISCS, PLAYER, ROUNDS
from ...rules.furnace.state import Furnace
from ..forsale.habits import means


def _moves(end: Furnace) -> Iterator[tuple[str, str, int, float]]:
    """A panel, a series, a place on the x axis and a value."""
    for round_ in range(1, ROUNDS + 1):
        events = [event for event in end.log if (event.seat, event.round) == (PLAYER, round_)]
        bids = [event.disc for event in events if event.kind == "place"]
        for series, disc in ("first", bids[0]), ("last", bids[-1]):
            yield from (("bidding", series, value, disc == value) for value in DISCS)
        sides = [end.deck[str(event.cards[0])].upgraded for event in events if event.kind == "upgrade"]
        sales = sum(any(effect.is_sale for effect in side) for side in sides)
        yield "upgrades", "resources", round_, len(sides) - sales
        yield "upgrades", "sales", round_, sales


def habits(ends: Sequence[Furnace]) -> pd.DataFrame:
    """From finished games: how often each disc is an auction's first and last, and the upgrades of each round."""
    rows = [(number, *move) for number, end in enumerate(ends) for move in _moves(end)]
    moves = pd.DataFrame(rows, columns=["game", "phase", "series", "x", "value"]).astype({"value": float})
    return means(moves, "value", "phase", "series", "x")
