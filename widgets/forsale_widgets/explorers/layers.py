"""The parts of a chart that several explorers share: curves with their bands, rules, and panels side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import sentences, with_commas

from ..charts import style
from ..charts.look import full_stop, labelled
from ..charts.style import Chart, tips

SHAPES = ("circle", "diamond")
_FROM, _TO = tr_in("interval", "From"), tr_in("interval", "To")
MONEY_OF = {"automa": tr("Automa's money"), "player": tr("Player's money")}
MONEY_COLOURS = {name: SEAT_COLOURS[seat] for seat, name in MONEY_OF.items()}


def coloured(field: str, colours: Mapping[str, str], **more: Any) -> Any:
    """Return the channel that gives each value of a column its colour."""
    return alt.Color(f"{field}:N", scale=style.scale_of(colours), **more)


def estimate_tips(title: str, number: str, games: str = "", value: str = "value", stem: str = "") -> list[Any]:
    """Return the tooltips of `value` and its interval, and of the number of games if `games` gives that a title."""
    titles = {value: title, f"{stem}low": _FROM, f"{stem}high": _TO}
    figures = tips(**{column: f"{words}|{number}" for column, words in titles.items()})
    return figures + tips(games=f"{games}|,d") if games else figures


def series(table: pd.DataFrame, name: Any, x: str, value: str) -> pd.DataFrame:
    """Return the rows for one of `curves`, from a table's columns `x`, `value`, `<value>_low` and `<value>_high`."""
    columns = {x: "x", value: "value", f"{value}_low": "low", f"{value}_high": "high", "games": "games"}
    return table[list(columns)].rename(columns=columns).assign(series=name)


def curves(
    table: pd.DataFrame, x: Any, y: Any, colours: Mapping[str, str], number: str, shapes: Sequence[str] = SHAPES
) -> list[Chart]:
    """Return layers for a line per `series`, through `value` at each `x`, in a band from `low` to `high`."""
    legend: Any = alt.Undefined if colours else None  # an empty one leaves a picture without a size
    shape = alt.Shape("series:N", scale={"domain": list(colours), "range": list(shapes)}, legend=legend)
    figures = tips(series=tr("Of"), x=x["title"]) + estimate_tips(y["title"], number, tr("Games"))
    base = alt.Chart(table).encode(x=x, color=coloured("series", colours, legend=legend))
    return [
        base.mark_area(opacity=0.2).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        base.mark_line(strokeWidth=2.5).encode(y=y),
        base.mark_point(filled=True, size=50, opacity=1).encode(y=y, shape=shape, tooltip=figures),
    ]


def x_axis(title: str, first: int, last: int) -> Any:
    """Return the x axis of `curves`, for whole numbers."""
    ticks = {"values": list(range(first, last + 1))} if last - first <= 10 else {}
    margin = (last - first) / 30
    scale = {"domain": [first - margin, last + margin], "nice": False, "zero": False}
    return alt.X("x:Q", title=title, scale=scale, axis=style.whole_numbers(tickCount=10, **ticks))


def zero_line() -> Chart:
    return alt.Chart(pd.DataFrame({"value": [0]})).mark_rule(opacity=0.5).encode(y=alt.Y("value:Q"))


def dashed_line(x: Any, at: int) -> Chart:
    return alt.Chart(pd.DataFrame({"x": [at]})).mark_rule(strokeDash=[3, 3], opacity=0.5).encode(x=x)


def side_by_side(panels: Sequence[Chart], width: int, height: int, legends: str = "shared") -> Chart:
    """Return two panels of equal size as one chart. On a narrow screen they are stacked."""
    return style.arranged([style.sized(panel, style.panel_width(width), height) for panel in panels], width, legends)


def in_words(table: pd.DataFrame, number: str) -> str:
    """Return the figures of `curves`, for a screen reader."""
    said, point = [], tr("{value} at {x}")
    for name, rows in table.groupby("series", sort=False):
        points = (point.format(value=f"{y:{number}}", x=x) for x, y in zip(rows["x"], rows["value"], strict=True))
        said.append(full_stop(labelled(str(name), with_commas(points))))
    return sentences(*said)
