"""Advice where a game has no judge: what `seasoned` would play, and the line that it follows. It has no figures."""

import random

from ..bots import seasoned
from ..bots.seasoned.card import Advised, Line
from ..kernels.steady_numbers import BASE_WIDE_GAP, BID_SHARE
from ..rules.games import BASE
from ..rules.state import State

# The base game has no strategy card, and there `seasoned` plays as `steady`.
_BASE_LINES = {
    "buying": Line(
        "difference",
        "Bid for the difference",
        f"Your limit is the difference between the highest and the lowest property left ÷ {BID_SHARE}, rounded down. "
        "Open at 1 or outbid by 1 while your limit and your coins allow; otherwise pass.",
    ),
    "selling": Line(
        "gap",
        "Sell for the gap",
        "Multiply the gap between the best and the worst cheque by the cards in your hand, and divide by "
        f"{BASE_WIDE_GAP}, rounding down. Skip that many of your lowest cards and play the next, or your highest if "
        "none is left.",
    ),
}


def next_move(view: State) -> Advised:
    if view.game == BASE:
        return Advised(seasoned.choose(view, random.Random(0)), _BASE_LINES[view.phase])
    return seasoned.CARDS[view.game].advise(view)


def whole_production(view: State) -> list[Advised]:
    """The player's moves from here to the end of this Furnace production."""
    moves = []
    while view.phase == "production" and view.to_move == "player":
        moves.append(next_move(view))
        view = view.play(moves[-1].move)
    return moves
