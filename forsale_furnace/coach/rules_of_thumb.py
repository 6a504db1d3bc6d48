"""Advice where a game has no judge: what `seasoned` would play, and the line that it follows. It has no figures."""

import random

from ..bots import seasoned
from ..bots.seasoned.card import Advised, RuleOfThumb
from ..kernels.steady_numbers import BASE_WIDE_GAP, BID_SHARE
from ..rules.games import BASE
from ..rules.move import Move
from ..rules.state import State

# The base game has no strategy card, and there `seasoned` plays as `steady`.
_BASE_LINES = {
    "buying": RuleOfThumb(
        "difference",
        "Bid for the difference",
        f"Your limit is the difference between the highest and the lowest property left ÷ {BID_SHARE}, rounded down. "
        "Open at 1 or outbid by 1 while your limit and your coins allow; otherwise pass.",
    ),
    "selling": RuleOfThumb(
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
    """Return the moves of `seasoned` from here to the end of this Furnace production."""
    return _produced(view)[0]


def _produced(view: State) -> tuple[list[Advised], State]:
    moves = []
    while view.phase == "production" and view.to_move == "player":
        moves.append(next_move(view))
        view = view.play(moves[-1].move)
    return moves, view


def _finished(view: State) -> tuple[list[Move], int]:
    advised, end = _produced(view)
    return [move for move, _ in advised], end.scores["player"]


def last_production(view: State) -> list[Move]:
    """Return moves for the last production. At each step try every move, finish as `seasoned`, and keep the best."""
    (plan, most), done = _finished(view), 0
    while done < len(plan):
        for move in (move for move in view.legal_moves() if move != plan[done]):
            rest, money = _finished(view.play(move))
            if money > most:
                plan[done:], most = [move, *rest], money
        view, done = view.play(plan[done]), done + 1
    return plan
