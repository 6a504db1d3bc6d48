"""The shape of chart that comparisons and many explorers share: estimates, each with its interval."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import altair as alt

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import columns, wrapped

from . import style
from .style import Chart, tips

if TYPE_CHECKING:
    import pandas as pd

BOT_COLOURS = {"random": "#8A8A8A", "steady": SEAT_COLOURS["player"], "seasoned": "#CC79A7", "expert": "#009E73"}
GUEST_COLOUR = "#7A4FC7"
ROW = 24  # pixels
_SHAPES = ["square", "circle", "diamond", "triangle-up", "triangle-down", "cross"]


def room_for(labels: Iterable[str], width: int, share: float = 0.4) -> int:
    """Return the pixels that the labels of `estimates` take. Panels that stand above each other need the same."""
    return min(6 * max(map(columns, labels)) + 14, int(width * share))


def labels_within(labels: Iterable[str], room: int) -> dict[str, Any]:
    """Return the settings of an axis whose labels have `room` pixels. A long Japanese one takes two lines."""
    most = int(room / 5.5)
    long = {label: wrapped(label, most) for label in labels if len(label) < columns(label) > most}
    if not long:
        return {"labelLimit": room}
    place = f"indexof({json.dumps(list(long))}, datum.value)"
    lines, is_long = f"{json.dumps(list(long.values()))}[{place}] || datum.value", f"{place} >= 0"
    return {"labelLimit": room, "labelExpr": lines, "labelLineHeight": 11, "labelOffset": {"expr": f"-5 * ({is_long})"}}


def interval_tips(number: str) -> list[Any]:
    """Return the tooltips for `low` and `high`, in a number's format, and for the `games` behind them."""
    low, high = tr_in("interval", "From"), tr_in("interval", "To")
    return tips(low=f"{low}|{number}", high=f"{high}|{number}") + tips("games|,d")


def estimates(
    table: pd.DataFrame,
    axis: str,
    colours: Mapping[str, str],
    width: int,
    number: str = "+.1f",
    mark: float = 0,
    reach: float = 0,
    own_rows: bool = False,
    room: int = 0,
) -> Chart:
    """Return an unfinished chart with a row for each `label`: its `value` between `low` and `high`, from `games`.

    `series` takes its colour from `colours`, and several series share a row, unless each has its `own_rows`. A rule
    stands at `mark`, and the axis goes at least `reach` to each side of it, so that a small effect looks small.
    """
    labels, series = list(dict.fromkeys(table["label"])), list(colours)
    room = room or room_for(labels, width, 0.55 if own_rows else 0.4)
    least, most = min(mark - reach, table["low"].min()), max(mark + reach, table["high"].max())
    spare = 44 * ((most - least) or 1) / max(width - room - 100, 60)  # for the figure beside each interval
    legend: Any = {} if len(series) > 1 else None
    base = alt.Chart(table[["label", "series", "value", "low", "high", "games"]]).encode(
        y=alt.Y("label:N", title=None, scale=style.in_order(labels, 0.3)).axis(
            **labels_within(labels, room - 8), labelOpacity=1, grid=True
        ),
        yOffset=alt.Undefined if own_rows else alt.YOffset("series:N", scale={"domain": series}),
        tooltip=tips(label=tr("Case"), series=tr("Of"), value=f"{axis}|{number}") + interval_tips(number),
    )
    colour = alt.Color("series:N", scale=style.scale_of(colours), legend=legend)
    shape = alt.Shape("series:N", scale={"domain": series, "range": _SHAPES[: len(series)]}, legend=legend)
    x = alt.X(
        "value:Q",
        title=axis,
        scale={"domain": [least - spare / (1 if least < mark else 4), most + spare], "nice": False},
    )
    # The room for the figures lies outside 0 to 100%, where a share has no ticks.
    is_wide_share = number.startswith(".") and "%" in number and most > 0.5
    ticks: Any = (
        {"values": [0, 0.5, 1] if width < style.SIDE_BY_SIDE else [0, 0.25, 0.5, 0.75, 1]} if is_wide_share else {}
    )
    chart = style.layered(
        alt.Chart({"values": [{"value": mark}]}).mark_rule(opacity=0.5).encode(x=alt.X("value:Q")),
        base.mark_rule(strokeWidth=2.5).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q"), color=colour),
        base.mark_point(filled=True, size=70, opacity=1).encode(
            x=x.axis(format="%" if "%" in number else "~f", grid=True, **ticks), color=colour, shape=shape
        ),
        base.transform_calculate(under=f"datum.high < {mark}", end="datum.under ? datum.low : datum.high")
        .mark_text(align=alt.ExprRef("datum.under ? 'right' : 'left'"), dx=alt.ExprRef("datum.under ? -8 : 8"))
        .encode(x=alt.X("end:Q"), text=alt.Text("value:Q", format=number)),
    )
    return style.sized(chart, width, len(labels) * (ROW + (6 if own_rows else 14 * (len(series) - 1))), room=room)
