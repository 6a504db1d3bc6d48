"""A review in sentences, the same for the board, its chart and the command. Each takes rows of `ff.review`."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ..bots.seasoned import CARDS
from ..bots.seasoned.card import Line
from ..rules.games import DUEL
from ..rules.state import State
from ..rules.wording import capital, counted, listed

PARTS = {
    "buying": "buying",
    "selling": "selling",
    "bidding": "bidding",
    "upgrades": "upgrades",
    "production": "the order and the trades of production",
}
_SHOWN = 0.015  # a loss of chance that rounds to 2 points


def _points(chance: float) -> str:
    return counted(round(100 * chance), "point")


def chances(view: State, sums: Mapping[Any, Any]) -> str:
    """From a row of `luck_and_play`. The figures are rounded so that they add up."""
    start, lost, gifts, end = (round(100 * sums[name]) for name in ("start", "given_away", "gifts", "end"))
    luck = end - start + lost - gifts
    began = (
        "Before the first bid"
        if view.game == DUEL
        else "At the first move of this seat"
        if len(view.deciders) > 1
        else "At the first move"
    )
    cause = "luck and the rivals' moves" if len(view.deciders) > 2 else "luck"
    changes = [f"{luck:+} from {cause}", *[f"{gifts:+} from the rival's slips"] * bool(gifts), f"{-lost:+} from play"]
    return (
        f"{began}, expert play had a {start}% chance to win. "
        f"Move by move it changed, in points, by {listed(changes)}, to {end}%."
    ).replace(" -", " −")


def _spent(rows: pd.DataFrame) -> "pd.Series[float]":
    return rows.groupby("part")["margin_loss"].sum().sort_values(ascending=False, kind="stable")


def by_part(own: pd.DataFrame) -> str:
    amounts = {str(part): round(amount) for part, amount in _spent(own).items()}
    if not any(amounts.values()):
        return ""
    parts = listed(f"{amount} in {PARTS[part]}" for part, amount in amounts.items())
    return f"Compared with expert play, the moves cost {sum(amounts.values())} money in all: {parts}."


def _line(game: str, key: object) -> Line:
    return next(line for line in CARDS[game].lines if line.key == key)


def most_help(game: str, rows: pd.DataFrame) -> str:
    gains = rows[rows["line"] != ""].groupby("line")["line_gain"].agg(["sum", "size"])
    if gains.empty or gains["sum"].max() < 1:
        return ""
    key = str(gains["sum"].idxmax())
    money, moves = gains["sum"][key], counted(int(gains["size"][key]), "move")
    return f"The strategy card's “{_line(game, key).title}” would have saved most: {money:.0f} money, over {moves}."


def lines_named(game: str, rows: pd.DataFrame) -> list[Line]:
    return [line for line in CARDS[game].lines if (rows["line"] == line.key).any()] if game in CARDS else []


def habit(game: str, reviews: Sequence[pd.DataFrame]) -> str:
    """Over several games, each with one seat's rows."""
    if len(reviews) < 2:
        return ""
    rows = pd.concat(reviews)
    spent = _spent(rows) / len(reviews)
    if spent.empty or spent.iloc[0] < 1:
        return ""
    part = str(spent.index[0])
    return (
        f"Over your last {len(reviews)} games, you lost most in {PARTS[part]}: {spent.iloc[0]:.0f} money a game. "
        f"{most_help(game, rows[rows['part'] == part])}"
    ).strip()


def mistakes(rows: pd.DataFrame) -> list[Any]:
    """All of them, costliest first: those that cost chances, and then those that cost only money."""
    found: list[Any] = [made for made in rows.itertuples() if made.mistake]
    return sorted(found, key=lambda made: (-made.loss * (made.loss >= _SHOWN), -made.margin_loss))


def name(made: Any) -> str:
    return f"“{made.move}” (move {made.ply + 1}, {made.phase}, round {made.round})"


def cost(made: Any) -> str:
    if made.loss < _SHOWN and made.margin_loss >= 1:
        return f"{made.margin_loss:.0f} money"
    money = f" and {made.margin_loss:.0f} money" if made.margin_loss >= 1 else ""
    return f"{_points(made.loss)} of the chance to win{money}"


def heading(made: Any) -> str:
    return f"{name(made)} cost {cost(made)}. Better was “{made.best}”."


def reason(game: str, made: Any) -> str:
    card = f" The strategy card's “{_line(game, made.line).title}” gives “{made.line_move}”." if made.line else ""
    return capital(made.why) + card
