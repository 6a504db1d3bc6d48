"""A review in sentences, for the board, its chart and the command. A row has the fields of `Decision`."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..bots.seasoned import CARDS
from ..bots.seasoned.card import RuleOfThumb
from ..rules.move import read_move
from ..rules.narration import move_in_words
from ..rules.state import State
from ..rules.wording import capital, counted
from .reviews import Decision

PARTS = {
    "buying": "buying",
    "selling": "selling",
    "bidding": "bidding",
    "upgrades": "upgrades",
    "production": "the order and the trades of production",
}
_SHOWN = 0.015  # a loss of chance that rounds to 2 points


def _points(chance: float) -> str:
    return counted(round(100 * chance), "point", "points")


def _totals(amounts: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Add up the amounts of each key, and return the totals with the largest first."""
    totals: dict[str, float] = {}
    for key, amount in amounts:
        totals[key] = totals.get(key, 0.0) + amount
    return dict(sorted(totals.items(), key=lambda total: (-total[1], total[0])))


def _line(game: str, key: object) -> RuleOfThumb:
    return next(line for line in CARDS[game].lines if line.key == key)


def _most_useful_advice(game: str, rows: Sequence[Decision]) -> str:
    """Say which line of the strategy card would have saved most."""
    key, money = next(iter(_totals((made.line, made.line_gain) for made in rows if made.line).items()), ("", 0.0))
    if money < 1:
        return ""
    moves = counted(sum(made.line == key for made in rows), "move", "moves")
    return f"The strategy card's “{_line(game, key).title}” would have saved most: {money:.0f} money, over {moves}."


def lines_named(game: str, rows: Sequence[Decision]) -> list[RuleOfThumb]:
    return [line for line in CARDS[game].lines if any(made.line == line.key for made in rows)] if game in CARDS else []


def habit(game: str, reviews: Sequence[Sequence[Decision]]) -> str:
    """Say where a player lost most over several games, given that player's rows of each review."""
    rows, games = [made for review in reviews for made in review], len(reviews)
    part, money = next(iter(_totals((made.part, made.margin_loss) for made in rows).items()), ("", 0.0))
    if games < 2 or money < games:
        return ""
    return (
        f"Over your last {games} games, you lost most in {PARTS[part]}: {money / games:.0f} money a game. "
        f"{_most_useful_advice(game, [made for made in rows if made.part == part])}"
    ).strip()


def mistakes(rows: Iterable[Any]) -> list[Any]:
    """Return the mistakes, costliest first: those that cost chances, and then those that cost only money."""
    found = (made for made in rows if made.mistake)
    return sorted(found, key=lambda made: (-made.loss if made.loss >= _SHOWN else 0, -made.margin_loss))


def name(made: Any) -> str:
    return f"{made.move_in_words} (move {made.ply + 1}, {made.phase}, round {made.round})"


def cost(made: Any) -> str:
    if math.isnan(made.loss) or (made.loss < _SHOWN and made.margin_loss >= 1):
        return f"{made.margin_loss:.0f} money"
    money = f" and {made.margin_loss:.0f} money" if made.margin_loss >= 1 else ""
    return f"{_points(made.loss)} of the expert's chance to win{money}"


def heading(made: Any) -> str:
    return f"{capital(name(made))} cost {cost(made)}. Better was {made.best_in_words}."


def advice(before: State, made: Any) -> dict[str, str]:
    """Return the `title` of a row's line of the strategy card, and the move that it `advised` in that position."""
    return {"title": _line(before.game, made.line).title, "advised": move_in_words(before, read_move(made.line_move))}


def reason(state: State, made: Any) -> str:
    """Return the reason for a row's verdict, with the strategy card's advice. `state` is the reviewed game."""
    if not made.line:
        return capital(made.why)
    facts = advice(state.positions()[made.ply], made)
    return "{why} The strategy card's “{title}” calls for {advised}.".format(why=capital(made.why), **facts)
