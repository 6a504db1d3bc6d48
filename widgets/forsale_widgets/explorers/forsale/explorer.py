"""What the explorers of For Sale share: slow games with their progress, the expert's recorded figures, and curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import ipywidgets as widgets
import pandas as pd

from forsale_furnace.rules.games import SOLO
from forsale_furnace.studies.forsale import economics

from ...charts import style
from ...charts.style import Chart, tips
from ..bot_explorer import BotExplorer
from ..explorer import Explorer, option_control

SHAPES = ("circle", "diamond")
_SOLO_OPTIONS = ("coins", "opening_bid", "bid_floor", "bid_step")


class ForSaleExplorer(BotExplorer):
    usual = 5000, 50

    def play(self, game: str, **options: Any) -> economics.Games:
        with self.waiting_for(str(self.player)) as progress:
            return economics.play(game, self.player, self.games, self.seed, progress, **options)


def solo_controls(*given: int | None) -> dict[str, widgets.ValueWidget]:
    """From a value or None for each option, in their order."""
    controls = {name: option_control(SOLO, name, value) for name, value in zip(_SOLO_OPTIONS, given, strict=True)}

    def keep_above_the_floor(_change: object = None) -> None:
        controls["opening_bid"].min = controls["bid_floor"].value

    controls["bid_floor"].observe(keep_above_the_floor, "value")
    keep_above_the_floor()
    return controls


def solo_options(explorer: Explorer) -> dict[str, Any]:
    return {name: explorer.value(name) for name in _SOLO_OPTIONS}


def series(table: pd.DataFrame, name: Any, x: str, value: str) -> pd.DataFrame:
    """One estimate of a table, whose interval is in `<value>_low` and `<value>_high`, as `curves` takes it."""
    columns = {x: "x", value: "value", f"{value}_low": "low", f"{value}_high": "high", "games": "games"}
    return table[list(columns)].rename(columns=columns).assign(series=name)


def curves(
    table: pd.DataFrame, x: Any, y: Any, colours: Mapping[str, str], number: str, shapes: Sequence[str] = SHAPES
) -> list[Chart]:
    """Layers for a line per `series`, through `value` at each `x`, in a band from `low` to `high`."""
    names = list(colours)
    colour = alt.Color("series:N", scale={"domain": names, "range": list(colours.values())})
    shape = alt.Shape("series:N", scale={"domain": names, "range": list(shapes)})
    figures = tips(series="Of", x=x["title"], value=f"{y['title']}|{number}", low=f"From|{number}", high=f"To|{number}")
    base = alt.Chart(table).encode(x=x, color=colour)
    return [
        base.mark_area(opacity=0.2).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        base.mark_line(strokeWidth=2.5).encode(y=y),
        base.mark_point(filled=True, size=50, opacity=1).encode(y=y, shape=shape, tooltip=figures + tips("games|,d")),
    ]


def across(title: str, first: int, last: int) -> Any:
    """The x axis of `curves`, for whole numbers."""
    ticks = {"values": list(range(first, last + 1))} if last - first <= 10 else {}
    margin = (last - first) / 30
    scale = {"domain": [first - margin, last + margin], "nice": False, "zero": False}
    return alt.X("x:Q", title=title, scale=scale, axis=style.whole_numbers(tickCount=10, **ticks))


def level(value: float = 0) -> Chart:
    return alt.Chart(pd.DataFrame({"value": [value]})).mark_rule(opacity=0.5).encode(y=alt.Y("value:Q"))


def in_words(table: pd.DataFrame, number: str) -> str:
    """The figures of `curves`, for a screen reader."""
    return " ".join(
        f"{name}: {', '.join(f'{value:{number}} at {x}' for x, value in zip(rows['x'], rows['value'], strict=True))}."
        for name, rows in table.groupby("series", sort=False)
    )
