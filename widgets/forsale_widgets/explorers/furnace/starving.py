"""Bidding for your own firm, or against the automa's."""

from functools import partial
from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.rules.arguments import key_of
from forsale_furnace.rules.furnace.pieces import FurnaceOptions
from forsale_furnace.studies.furnace import income
from forsale_furnace.studies.furnace.starving import OPTIONS, with_expert_production, with_steady_production
from forsale_furnace.studies.results import THUMB, read_results

from ...charts import style
from ...charts.style import Chart
from ..advice import Recording
from ..explorer import Finding
from ..forsale import explorer as parts
from .explorer import MONEY_COLOURS, furnace_options

QUICK_SHARE = 100  # games with steady's production for each one with the expert's
SIZES = (10, 20, 50, 100, 200, 500)
PRODUCERS = {"steady": "Producing as steady does", "expert": "Producing as the expert does"}
_SAME_GAMES = {
    "none": "The same deals and dice at every point, without capitalists.",
    "player": "The same deals and dice at every point, with a capitalist for you alone.",
    "both": "The same deals and dice at every point, with a capitalist for each seat.",
}
_SERIES = dict(zip(("automa", "player"), MONEY_COLOURS, strict=True))


class starving(Recording):
    """What each seat earns as your bids turn from your own firm to the automa's.

    `games` are played with the expert's production, which is slow, and a hundred times as many with steady's.
    Other keywords are the game's options; there are no capitalists unless they say so.
    """

    name = "starving"

    def __init__(self, *, games: int = 50, seed: int = 1, **options: Any) -> None:
        self.options = furnace_options(OPTIONS.named() | {key_of(name): value for name, value in options.items()})
        super().__init__(read_results(THUMB, "starving") if self.options == OPTIONS else [], games, seed, SIZES)
        self.start(**self.source("The expert's production"))

    def answer(self) -> Finding:
        quick = with_steady_production(QUICK_SHARE * self.games, self.seed, self.options).assign(source="fresh")
        careful = self.results(partial(with_expert_production, options=self.options))
        table = pd.concat([quick.assign(production="steady"), careful.assign(production="expert")], ignore_index=True)
        said = (
            "With {whose} production, giving the automa's firm equal weight changes your money by {player_change:+.1f} "
            "({player_change_low:+.1f} to {player_change_high:+.1f}) and the automa's by {automa_change:+.1f} "
            "({automa_change_low:+.1f} to {automa_change_high:+.1f}), in {games:,} {source} games."
        )
        halves = (row for _, row in table[table["weight"] == 0.5].iterrows())
        sentence = " ".join(
            said.format(whose=whose, **row) for whose, row in zip(("steady's", "the expert's"), halves, strict=True)
        )
        return Finding(table, sentence, _chart(table, self.options, width=self.width))


def _expert(options: FurnaceOptions) -> tuple[pd.DataFrame, str]:
    """Where the expert's own bids leave the two seats."""
    stored = income.stored_expert(options)
    if stored is None:
        return pd.DataFrame(columns=["series", "value", "low", "high", "games", "note"]), ""
    rows = [
        {"series": _SERIES[seat], **intervals.mean(stored.running[:, index, -1])._asdict()}
        for index, seat in enumerate(income.SEATS)
    ]
    return pd.DataFrame(rows), f" Dashed lines: the expert bids too ({len(stored.running):,} recorded games)."


@style.drawn
def _chart(table: pd.DataFrame, options: FurnaceOptions, *, width: int = style.WIDTH) -> Chart:
    expert, about_expert = _expert(options)
    ticks = {"values": [0, 0.5, 1], "labelExpr": "['Your firm', 'Both', 'The automa’s'][2 * datum.value]"}
    x = alt.X("x:Q", title="Whose needs you bid for", scale={"domain": [-0.12, 1.15], "nice": False}, axis=ticks)
    most = max(100, table["automa_high"].max(), table["player_high"].max())
    y: Any = alt.Y("value:Q", title="Final money", scale={"domain": [0, most]})
    panels, words = [], []
    for production, title in PRODUCERS.items():
        rows = table[table["production"] == production]
        lines = pd.concat(parts.series(rows, name, "weight", seat) for seat, name in _SERIES.items())
        layers = parts.curves(lines, x, y, MONEY_COLOURS, ".1f", ("square", "circle"))
        if production == "expert" and len(expert):
            tooltip = style.tips(series="When the expert bids", value="Mean|.1f", low="From|.1f", high="To|.1f")
            dashes = alt.Chart(expert).mark_rule(strokeDash=[5, 4], strokeWidth=2)
            layers.append(dashes.encode(y=alt.Y("value:Q"), color=alt.Color("series:N"), tooltip=tooltip))
        panels.append(style.sized(style.layered(*layers), style.panel_width(width), 240, title))
        words.append(f"{title}. {parts.in_words(lines, '.0f')}")
    halves = table[table["weight"] == 0.5]
    pays = (halves["automa_change"] < -halves["player_change"].abs()).all()
    title = (
        "Minding the automa's needs costs it more than it changes your money"
        if pays
        else "What your bids do to each seat's money"
    )
    subtitle = f"{_SAME_GAMES[options.capitalists]} Bands are 95% intervals.{about_expert}"
    return style.finish(style.arranged(panels, width), title, subtitle, width, " ".join(words))
