"""The Furnace expert's discs and upgrades, for `expert_habits`."""

from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace import read_record
from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.analysis.simulation import simulation
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.studies.furnace.habits import habits

from ...charts import style
from ...charts.plots import BOT_COLOURS
from ...charts.style import Chart
from ..explorer import Answer
from ..forsale import explorer as parts

SIZES = (5, 10, 20, 50, 100)
_SERIES = {"first": "Its first bid", "last": "Its last bid", "resources": "Makes resources", "sales": "Sells"}
# A panel's title, its axes, and the format of its figures.
_PANELS = {
    "bidding": ("The order of its discs", "Disc", "Share of auctions", ".0%"),
    "upgrades": ("What an upgraded side does", "Round", "Upgrades in a game", ".1f"),
}


def play(games: int, seed: int, progress: Progress) -> pd.DataFrame:
    played = simulation(FURNACE, "expert", games, seed, progress=progress)
    ends: list[Any] = [read_record(played.record(number)) for number in range(games)]
    return habits(ends)


def answer(table: pd.DataFrame, width: int) -> Answer:
    table = table.assign(low=table["low"].clip(lower=0))
    first = table[table["series"] == "first"].sort_values("value").iloc[-1]
    share = Estimate(first["value"], first["low"], min(1, first["high"]), int(first["games"]))
    sentence = (
        f"In {share.games:,} {first['source']} games, no disc opened more of the expert's auctions than its "
        f"{first['x']}: {share:.0%}."
    )
    return Answer(table, sentence, _chart(table, width=width))


@style.drawn
def _chart(table: pd.DataFrame, *, width: int = style.WIDTH) -> Chart:
    named, panels = table.assign(series=table["series"].map(_SERIES)), []
    for phase, (title, across, up, number) in _PANELS.items():
        rows = named[named["phase"] == phase]
        y = alt.Y("value:Q", title=up, axis={"format": "%" if "%" in number else "~f"})
        colours = dict(zip(rows["series"].unique(), (BOT_COLOURS["expert"], SEAT_COLOURS["p2"]), strict=True))
        chart = style.layered(*parts.curves(rows, parts.across(across, 1, 4), y, colours, number))
        panels.append(style.sized(chart, style.panel_width(width), 220, title))
    title, subtitle = "How the expert bids and upgrades", "Under the default options. Bands are 95% intervals."
    return style.finish(
        style.arranged(panels, width, "independent"), title, subtitle, width, parts.in_words(named, ".2f")
    )
