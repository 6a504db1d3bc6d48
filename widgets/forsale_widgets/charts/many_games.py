"""Charts of many games: what a change did to them, and how they ended."""

from __future__ import annotations

from typing import TYPE_CHECKING

import altair as alt

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import SEATS
from forsale_furnace.rules.arguments import bad_argument
from forsale_furnace.rules.errors import GameError
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences
from forsale_furnace.storage.edition import require_full_kit

from . import plots, style
from .look import labelled
from .style import WIDTH, Chart, tips

if TYPE_CHECKING:
    import pandas as pd  # and not before it is needed, so that the browser's edition can say what it lacks

_PAIRED = tr(
    "Each is the mean change between games with the same luck, with its 95% interval. Pairs of games: {games:,}."
)
_COLUMNS = ["measure", "before", "after", "difference", "low", "high", "games"]
# By the start of a measure: its panel's axis, and whether it is a rate.
_MEASURES = {"score": (tr("Change in the final score"), False), "win": (tr("Change in wins, percentage points"), True)}
_NAMES = {"score": tr("score_{seat}"), "win": tr("win_{seat}")}
_SAME = tr("Nothing changed in these games")
_MOST_BARS = 30


def changes(rows: pd.DataFrame, axis: str, width: int, of_rates: bool = False) -> Chart:
    """Return an unfinished chart with a row for each `label` and `seat` of a comparison, and both means."""
    seats, (number, scale) = list(dict.fromkeys(rows["seat"])), (".1%", 100) if of_rates else (".1f", 1)
    means = zip(rows["label"], rows["before"], rows["after"], strict=True)
    table = rows.assign(
        label=[labelled(label, f"{before:{number}} → {after:{number}}") for label, before, after in means],
        series=style.named(rows)["seat"],
        value=scale * rows["difference"],
        low=scale * rows["low"].fillna(rows["difference"]),
        high=scale * rows["high"].fillna(rows["difference"]),
    )
    colours = {style.seat_name(seat): SEAT_COLOURS[seat] for seat in seats}
    return plots.estimates(table, axis, colours, width, reach=1, own_rows=True)


@style.redrawable
def compare(table: pd.DataFrame, *, width: int = WIDTH) -> Chart:
    """Return an Altair chart of the table of `ff.compare`: what a change does to each seat's score and wins.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> table = ff.compare("forsale-solo", ["steady"], {"coins": 20}, games=200, seed=1)
    >>> fw.charts.compare(table).title["text"]
    ['Games won by the player go from ...']
    """
    require_full_kit(tr("A chart of a comparison needs the full kit: see {address}"))
    import pandas as pd

    is_table = isinstance(table, pd.DataFrame) and len(table) and set(_COLUMNS) <= set(table.columns)
    measures = [f"{kind}_{seat}" for kind in _MEASURES for seat in SEAT_COLOURS]
    if not (is_table and table["measure"].isin(measures).all()):
        raise bad_argument("table", table, tr("the table that ff.compare gives"), GameError)
    parts = table["measure"].str.partition("_")
    rows = table.assign(kind=parts[0], seat=parts[2], label=parts[2].map(style.seat_name))
    panels = [
        changes(rows[rows["kind"] == kind], axis, style.panel_width(width), of_rates)
        for kind, (axis, of_rates) in _MEASURES.items()
        if kind in set(rows["kind"])
    ]
    said = tr("{measure}: from {before:.3g} to {after:.3g}.")
    names = [_NAMES[kind].format(seat=SEATS[seat]) for kind, seat in zip(parts[0], parts[2], strict=True)]
    words = sentences(*(said.format(**row) for _, row in rows.assign(measure=names).iterrows()))
    subtitle = _PAIRED.format(games=int(table["games"].iloc[0]))
    return style.finish(style.arranged(panels, width), _headline(rows), subtitle, width, words)


def _headline(rows: pd.DataFrame) -> str:
    """Return a title about the first clear change in wins, or else the largest clear change in score."""
    clear = rows[(rows["low"] > 0) | (rows["high"] < 0)]
    wins, scores = (clear[clear["kind"] == kind] for kind in ("win", "score"))
    if len(wins):
        row, title = wins.iloc[0], tr("Games won by {who} go from {before:.1%} to {after:.1%}")
    elif len(scores):
        row = scores.iloc[int(scores["difference"].abs().to_numpy().argmax())]
        title = tr("The mean score of {who} goes from {before:.1f} to {after:.1f}")
    else:
        return tr("These games are too few to tell a change from luck") if rows["difference"].any() else _SAME
    return title.format(who=style.the(row["seat"]), **row)


@style.redrawable
def leads(games: pd.DataFrame, seat: str, title: str, subtitle: str, *, width: int = WIDTH) -> Chart:
    """Return a histogram of a seat's final lead over its best rival, from the table of `ff.simulate`."""
    import numpy as np
    import pandas as pd

    scores = games.filter(like="score_")
    lead = (scores[f"score_{seat}"] - scores.drop(columns=f"score_{seat}").max(axis=1)).to_numpy()
    step = int(np.ptp(lead)) // _MOST_BARS + 1
    won, names = games["winner"] == seat, list(style.RESULTS.values())
    ends = pd.DataFrame({"left": (lead - 1) // step * step + 0.5, "result": np.where(won, *names)})
    bars = ends.value_counts(sort=False).rename("games").reset_index()
    bars = bars.assign(right=bars["left"] + step, top=bars.groupby("left")["games"].cumsum())
    colours = {"domain": names, "range": [SEAT_COLOURS[seat], SEAT_COLOURS["dummy"]]}
    reach = {"domain": [min(-5, bars["left"].min()), max(5, bars["right"].max())]}
    chart = (
        alt.Chart(bars.assign(foot=bars["top"] - bars["games"]))
        .mark_rect(xOffset=0.5, x2Offset=-0.5)
        .encode(
            x=alt.X("left:Q", title=tr("Final lead"), scale=reach, axis=style.whole_numbers()),
            x2=alt.X2("right:Q"),
            y=alt.Y("top:Q", title=tr("Games"), axis=style.whole_numbers()),
            y2=alt.Y2("foot:Q"),
            color=alt.Color("result:N", scale=colours),
            tooltip=tips("result", "games|,d"),
        )
    )
    return style.finish(style.sized(chart, width, 170), title, subtitle, width)
