"""Looking back: the coach's review of one game, and a player's results over many."""

from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis.intervals import win_rate
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.coach import report
from forsale_furnace.rules.errors import GameError
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.wording import counted, listed

from . import style
from .style import WIDTH, Chart, the, tips

RECENT = 5  # games in the moving mean
MOST_GAMES = 200  # of each game, in the chart of progress


def _required(table: object, source: str, *columns: str) -> pd.DataFrame:
    if isinstance(table, list) and all(isinstance(row, dict) for row in table):
        table = pd.DataFrame(table)
    if not isinstance(table, pd.DataFrame) or not (table.empty or set(columns) <= set(table.columns)):
        raise GameError(f"This chart needs {source}, with the columns {listed(columns)}.")
    return table


@style.drawn
def review(table: pd.DataFrame, *, width: int = WIDTH) -> Chart:
    """The chance to win before each decision, and what each mistake gave away. It takes the table of `ff.review`."""
    columns = ["seat", "move", "best", "loss", "ply", "phase", "round", "win_chance", "mistake", "why"]
    table = _required(table, "the table that ff.review gives", *columns)
    if table.empty:
        return style.waiting("There is no decision to review yet", "Play a few moves first.", width)
    seats = sorted(table["seat"].unique())
    table = table.assign(margin_loss=table.get("margin_loss", 0.0))
    rows = style.named(table[[*columns, "margin_loss"]]).assign(
        number=table["ply"] + 1, after=(table["win_chance"] - table["loss"]).clip(lower=0)
    )
    rows["why"] = rows["why"].where(rows["mistake"], "")
    colour = style.seat_colour(seats, legend=len(seats) > 1)
    x = alt.X("number:Q", title="Move of the game", axis=style.whole_numbers()).scale(
        domain=[0, int(rows["number"].max()) + 1], nice=False
    )
    base = alt.Chart(rows.round(3)).encode(
        x=x,
        y=alt.Y("win_chance:Q", title="Chance to win", scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": 4}),
    )
    facts = tips("seat", "phase", "round", "move", "best", win_chance="Chance to win|.0%", loss="Given away|.1%")
    facts += tips(margin_loss="Money given away|.1f", number="Move of the game")
    slips = base.transform_filter("datum.mistake").encode(tooltip=facts + tips("why"))
    chart = style.layered(
        base.mark_area(opacity=0.1 if len(seats) == 1 else 0)
        .encode(color=colour)
        .encode(y=base.encoding.y.stack(None)),
        base.mark_line(strokeWidth=2.5).encode(color=colour),
        base.mark_point(filled=True, size=30, opacity=1).encode(
            color=colour, shape=style.seat_shape(seats, legend=len(seats) > 1), tooltip=facts
        ),
        slips.mark_rule(strokeWidth=1.5).encode(y2=alt.Y2("after:Q")),
        slips.mark_point(shape="triangle-down", filled=True, size=110, opacity=1, color=style.INK).encode(
            y=alt.Y("after:Q")
        ),
    )
    money = base.mark_bar(size=4).encode(
        y=alt.Y("margin_loss:Q", title="Money lost", axis={"tickCount": 3}).stack(None),
        color=colour,
        opacity=alt.OpacityValue(0.4, condition={"test": "datum.mistake", "value": 1}),
        tooltip=facts + tips("why"),
    )
    title = "No move was a clear mistake"
    for made in report.mistakes(table)[:1]:
        who = f"{style.whose(made.seat)} " if len(seats) > 1 else ""
        title = f"Costliest: {who}{report.name(made)} cost {report.cost(made)}"
    ends = table.groupby("seat")["win_chance"].agg(["first", "last"])
    return style.finish(
        alt.vconcat(style.sized(chart, width, 140, room=60), style.sized(style.layered(money), width, 70, room=60)),
        title,
        "The chance to win before each decision, if the expert played on. An arrow marks a mistake. Below: the "
        "lead that each move gave away.",
        width,
        " ".join(f"For {the(str(seat))} it went from {a:.0%} to {b:.0%}." for seat, (a, b) in ends.iterrows()),
    )


@style.drawn
def progress(history: pd.DataFrame | list[dict[str, Any]], *, width: int = WIDTH) -> Chart:
    """The lead at the end of each game played, oldest first, with a panel for each game."""
    history = _required(history, "a row for each finished game", "finished", "game", "score", "rival_score", "won")
    if history.empty:
        return style.waiting("No game has been finished yet", "Your results will show here.", width)
    history = history.sort_values("finished", kind="stable")
    panels = [_results(str(game), rows, width) for game, rows in history.groupby("game", sort=False)]
    wins, games = int(history["won"].sum()), len(history)
    return style.finish(
        alt.vconcat(*panels),
        f"You have won {wins} of {counted(games, 'game')}",
        f"Each mark is your lead over the best rival. The line is the mean of your last {RECENT} games.",
        width,
        f"That is a win rate of {win_rate(wins, games):.0%}.",
    )


def _results(game: str, played: pd.DataFrame, width: int) -> Chart:
    lead = played["score"] - played["rival_score"]
    rows = pd.DataFrame(
        {
            "number": range(1, len(played) + 1),
            "finished": [str(when)[:16] for when in played["finished"]],
            "score": played["score"].to_numpy(),
            "rival": played["rival_score"].to_numpy(),
            "lead": lead.to_numpy(),
            "recent": lead.rolling(RECENT, min_periods=1).mean().round(1).to_numpy(),
            "result": ["Won" if won else "Not won" for won in played["won"]],
        }
    ).tail(MOST_GAMES)
    numbers = {"domain": [int(rows["number"].iloc[0]) - 0.5, max(len(played), 5) + 0.5], "nice": False, "zero": False}
    base = alt.Chart(rows).encode(x=alt.X("number:Q", title="Game", scale=numbers, axis=style.whole_numbers()))
    results = ["Won", "Not won"]
    chart = style.layered(
        base.mark_line(strokeWidth=2.5, color=SEAT_COLOURS["player"], opacity=0.5).encode(y=alt.Y("recent:Q")),
        base.mark_point(filled=True, size=80, opacity=1).encode(
            y=alt.Y("lead:Q", title="Lead", axis=style.whole_numbers(tickCount=4)),
            color=alt.Color(
                "result:N", scale={"domain": results, "range": [SEAT_COLOURS["player"], SEAT_COLOURS["dummy"]]}
            ),
            shape=alt.Shape("result:N", scale={"domain": results, "range": ["triangle-up", "triangle-down"]}),
            tooltip=tips("finished", "result", "score", "lead", rival="Best rival"),
        ),
        alt.Chart({"values": [{"level": 0}]}).mark_rule(opacity=0.4).encode(y=alt.Y("level:Q")),
    )
    name = GAMES[game].title if game in GAMES else game
    rate = win_rate(int(played["won"].sum()), len(played))
    return style.sized(chart, width, 130, f"{name}: won {rate:.0%} of {len(played)}")
