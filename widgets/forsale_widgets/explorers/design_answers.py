"""What a variant does to the published game: to the result, to the income by round, and to the flows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis.comparison import Pairs
from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import capital, listed

from ..charts import many_games, style
from ..charts.look import titled
from ..charts.one_game import DRAWINGS
from ..charts.style import Chart, the, tips
from .explorer import Finding
from .layers import coloured, curves, side_by_side, x_axis, zero_line

# In the order of a round.
_FLOWS = {
    ("gained", "start"): tr_in("flow", "Start"),
    ("gained", "compensation"): tr("Compensation"),
    ("gained", "extraction"): tr("Extraction"),
    ("gained", "conversion"): tr("From trades"),
    ("gained", "sale"): tr("Cheques"),
    ("paid", "purchase"): tr("Purchases"),
    ("paid", "compensation"): tr("Paid if beaten"),
    ("paid", "conversion"): tr("To trades"),
    ("paid", "upgrade"): tr("To upgrades"),
    ("paid", "rerun"): tr("To reruns"),
    ("paid", "sale"): tr_in("flow", "Sold"),
}
_INCOMES = {
    "production": tr("{whose} income in round {round}"),
    "buying": tr("{whose} income in round {round} of buying"),
    "selling": tr("{whose} income in round {round} of selling"),
}
_LARGEST = tr(
    "In {games:,} pairs of games, the largest change is in {what}: {change}, from {before:z.2f} to {after:z.2f}."
)
_NO_CHANGE = tr("In {games:,} pairs of games, none of these means has moved.")


def _change(row: Any, unit: int = 1) -> str:
    """Return a row's difference with its interval. A small one gets a second decimal, or it would read as none."""
    change = Estimate(unit * row["difference"], unit * row["low"], unit * row["high"], int(row["games"]))
    return f"{change:+z.2f}" if 0 < abs(change.value) < 0.5 else f"{change:+z.1f}"


def _largest(table: pd.DataFrame, what: Callable[[Any], str]) -> str:
    row = table.iloc[int(table["difference"].abs().to_numpy().argmax())]
    return (_LARGEST if row["difference"] else _NO_CHANGE).format(what=what(row), change=_change(row), **row)


def result(pairs: Pairs) -> Finding:
    table, seats = pairs.outcomes(), list(pairs.before.summary["seat"])
    rows = table.set_index("measure")
    scores = listed(
        tr("{whose} score by {change}", whose=style.whose(seat), change=_change(rows.loc[f"score_{seat}"]))
        for seat in seats
    )
    wins = _change(rows.loc[f"win_{seats[0]}"], unit=100)
    sentence = tr(
        "In {games:,} pairs of games, your variant changes {scores}. {whose} chance to win changes by {wins} "
        "percentage points.",
        games=len(pairs.before.games),
        scores=scores,
        whose=capital(style.whose(seats[0])),
        wins=wins,
    )
    return Finding(table, sentence, partial(many_games.compare, table))


def income(pairs: Pairs) -> Finding:
    table = pairs.rounds()
    sentence = _largest(table, lambda r: _INCOMES[r["phase"]].format(whose=style.whose(r["seat"]), round=r["round"]))
    return Finding(table, sentence, partial(_income_chart, table, sentence))


def _income_chart(table: pd.DataFrame, sentence: str, width: int) -> Chart:
    rounds, seats = int(table["round"].max()), sorted(set(table["seat"]), key=list(SEAT_COLOURS).index)
    rows = table.assign(x=table["round"] + rounds * (table["phase"] == "selling"), series=style.named(table)["seat"])
    last = int(rows["x"].max())
    both = tr("Round: 1 to {rounds} buying, then selling", rounds=rounds)
    x = x_axis(tr("Round") if last == rounds else both, 1, last)
    colours = {style.seat_name(seat): SEAT_COLOURS[seat] for seat in seats}
    figures = tips(
        series=tr("Seat"),
        before=tr_in("a change", "Before") + "|.1f",
        after=tr_in("a change", "After") + "|.1f",
        x=tr("Round"),
    )
    means = alt.Chart(rows).encode(x=x, color=coloured("series", colours), tooltip=figures)
    levels = style.layered(
        means.mark_line(strokeDash=[4, 3], opacity=0.7).encode(y=alt.Y("before:Q", title=tr("Mean income"))),
        means.mark_line(strokeWidth=2.5).encode(y=alt.Y("after:Q")),
    )
    y = alt.Y("value:Q", title=tr("Change in income"))
    shifts = curves(rows.assign(value=rows["difference"]), x, y, colours, "+.2f")
    chart = side_by_side([levels, style.layered(zero_line(), *shifts)], width, 150)
    subtitle = tr("Dashed lines are the published game. Bands are the 95% intervals of the paired changes.")
    return style.finish(chart, tr("Income by round"), subtitle, width, sentence)


def flows(pairs: Pairs) -> Finding:
    resources = DRAWINGS[pairs.before.game].resources
    table = pairs.flows(resources)
    places = [list(_FLOWS).index(key) for key in zip(table["way"], table["step"], strict=True)]
    rows = table.assign(place=places, label=[list(_FLOWS.values())[place] for place in places]).sort_values("place")
    sentence = _largest(rows, lambda row: tr("“{flow}” for {who}", flow=row["label"], who=the(row["seat"])))
    return Finding(table, sentence, partial(_flows_chart, rows, resources, sentence))


def _flows_chart(rows: pd.DataFrame, resources: bool, sentence: str, width: int) -> Chart:
    title = tr("Resources in a game") if resources else tr("Money in a game")
    axis = tr("Change in resources") if resources else tr("Change in money")
    panels = []
    for seat in sorted(set(rows["seat"]), key=list(SEAT_COLOURS).index):
        own = rows[rows["seat"] == seat]
        panel = many_games.changes(own, axis, style.panel_width(width))
        panels.append(panel.properties(title=titled(style.seat_name(seat)), height=19 * len(own)))
    subtitle = tr("Published → yours. Bars are the 95% intervals of the paired changes.")
    return style.finish(style.arranged(panels, width, "independent"), title, subtitle, width, sentence)


ANSWERS = {"result": (tr("Result"), result), "income": (tr("Income"), income), "flows": (tr("Flows"), flows)}
