"""The bids, income and flows of a simulation: the typical game, and how far the others lie from it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from forsale_furnace.analysis.simulation import Simulation
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.names import PHASE_NAMES
from forsale_furnace.rules.wording import sentences

from . import sankey, style
from .style import Chart, the, tips

MOST_GAMES = 20_000  # more would hardly move a median
_STEP_ROOM = 116  # pixels, for the name of a step
_LINES = tr("Lines are medians, and each band holds the middle 80% of the games.")
_DOTS = tr("Marks are medians, and each bar holds the middle 80% of the games.")


class Drawn(NamedTuple):
    chart: Chart
    title: str
    subtitle: str
    description: str


def finished(draw: Callable[[Simulation, int], Drawn], played: Simulation, width: int) -> Chart:
    """Return a drawing of the first games, with their number in its subtitle."""
    chart, title, subtitle, description = draw(played.first(MOST_GAMES), width)
    games = len(played.games)
    count = tr("Games: {games:,}.") if games <= MOST_GAMES else tr("Games: the first {most:,} of {games:,}.")
    subtitle = sentences(count.format(games=games, most=MOST_GAMES), subtitle, style.held(played.root))
    return style.finish(chart, title, subtitle, width, description)


def _spread(table: pd.DataFrame, by: list[str], figure: str) -> pd.DataFrame:
    """Return each group's median as `value`, and as `low` and `high` the figures that enclose its middle 80%."""
    groups = table.groupby(by, sort=False)[figure]
    ends = {"low": groups.quantile(0.1, "lower"), "high": groups.quantile(0.9, "higher")}
    return pd.DataFrame({"value": groups.median(), **ends, "games": groups.size()}).reset_index()


def _in_words(table: pd.DataFrame, sentence: str) -> str:
    rows = (style.named(table) if "seat" in table else table).iterrows()
    return sentences(*(sentence.format(**row) for _, row in rows))


def bands(table: pd.DataFrame, x: Any, axis: str, tooltip: list[Any], figures: bool = False) -> Chart:
    """Return a panel with a line of `value` in a band from `low` to `high`, for each `seat` if the table has that."""
    colour: Any = alt.ColorValue(SEAT_COLOURS["dummy"])
    shape: Any = alt.ShapeValue("circle")
    seats = list(dict.fromkeys(table.get("seat", ())))
    if seats:
        colour, shape = style.seat_colour(seats, len(seats) > 1), style.seat_shape(seats, len(seats) > 1)
    rows: Any = table.to_dict("records")
    base = style.plotted(rows).encode(
        x=x,
        y=alt.Y("value:Q", title=axis, axis=style.whole_numbers()),
        tooltip=tooltip + tips(low=tr("Band from") + "|.0f", high=tr("Band to") + "|.0f"),
    )
    area = base.mark_area(opacity=0.36 / max(2, len(seats)))
    layers = [
        area.encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q"), color=colour),
        base.mark_line(strokeWidth=2.5).encode(color=colour),
        base.mark_point(filled=True, size=90 if figures else 45, opacity=1).encode(color=colour, shape=shape),
    ]
    if len(seats) > 1:  # so that colour alone need not tell whose band is which
        edges = base.transform_fold(["low", "high"], as_=["end", "edge"]).mark_point(filled=True, size=16, opacity=0.6)
        layers.insert(1, edges.encode(y=alt.Y("edge:Q"), color=colour, shape=shape))
    if figures:  # each stands `shift` pixels under its mark
        text = base.mark_text(fontWeight="bold", fontSize=12, dy=alt.ExprRef("datum.shift"))
        layers.append(text.encode(text=alt.Text("value:Q", format=".0f")))
    return style.layered(*layers)


def along(field: str, title: str, **axis: Any) -> Any:
    """Return the x axis of `bands`, with a place for each value."""
    return alt.X(f"{field}:O", title=title, scale={"type": "point", "padding": 0.25}, axis=axis)


def _panel(table: pd.DataFrame, x: Any, axis: str, title: str, width: int) -> Chart:
    shown = {"seat": "seat", "phase": "phase_name", "round": "round", "gap": "gap"}
    tooltip = tips(*(field for name, field in shown.items() if name in table), value=tr("Median") + "|~f")
    return style.sized(bands(table, x, axis, tooltip), style.panel_width(width), 200, title, style.AXIS_ROOM + 6)


def _ranges(table: pd.DataFrame, axis: str, width: int, room: int) -> Chart:
    """Return a panel with a bar from `low` to `high` for each `label` and `seat`, and a mark at its `value`."""
    labels, seats = (list(dict.fromkeys(table[name])) for name in ("label", "seat"))
    rows: Any = table.to_dict("records")
    top = max(1, table["high"].max()) * (1 + 75 / (width - room - 85))  # with room for the figures
    base = style.plotted(row | {"figures": "{value:g} ({low}–{high})".format(**row)} for row in rows).encode(
        x=alt.X("value:Q", title=axis, scale={"domain": [0, top], "nice": False}, axis=style.whole_numbers(grid=True)),
        y=alt.Y("label:N", title=None, scale=style.in_order(labels, 0.3)).axis(labelOpacity=1, labelPadding=10),
        yOffset=alt.YOffset("seat:N", scale={"domain": [style.seat_name(seat) for seat in seats]}),
        tooltip=tips("seat", label=tr("Of"), figures=tr("Median (middle 80%)")),
    )
    colour = style.seat_colour(seats)
    chart = style.layered(
        base.mark_rule(strokeWidth=2.5).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q"), color=colour),
        base.mark_point(filled=True, size=70, opacity=1).encode(color=colour, shape=style.seat_shape(seats)),
        base.mark_text(align="left", dx=8).encode(x=alt.X("high:Q"), text=alt.Text("figures:N")),
    )
    return style.sized(chart, width, len(labels) * 18 * len(seats), room=room)


def _spread_of_columns(by_game: pd.DataFrame) -> pd.DataFrame:
    """Return the spread of each column of a table by `game` and `seat`, with the column's name as `label`."""
    long = by_game.melt(var_name="label", value_name="amount", ignore_index=False).reset_index()
    return _spread(long, ["label", "seat"], "amount")


def _every(played: Simulation, seats: Sequence[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_product([played.games["game"], seats], names=["game", "seat"])


def _purchases(played: Simulation, width: int) -> Drawn:
    bid = _spread(played.bids, ["round"], "bid").assign(seat="dummy")
    coins = _spread(played.bids, ["round"], "coins").assign(seat="player")
    x, start = along("round", tr("Round of buying")), played.root.scores["player"]
    panels = [
        _panel(bid, x, tr("Coins"), tr("The dummy's bid as the round begins"), width),
        _panel(coins, x, tr("Coins"), tr("The player's coins after the purchase"), width),
    ]
    spent, last = start - coins["value"].iloc[-1], bid["value"].iloc[-1]
    purse = tr_n("{n} coin", "{n} coins", start)
    title = tr("The player typically spends {spent:g} of {purse}, and the dummy's last bid is {last:g}")
    title = title.format(spent=spent, purse=purse, last=last)
    words = sentences(
        _in_words(bid, tr("The bid in round {round}: {value:g} ({low} to {high}).")),
        _in_words(coins, tr("Coins after round {round}: {value:g} ({low} to {high}).")),
    )
    return Drawn(style.arranged(panels, width, "independent"), style.since(played.root, title), _LINES, words)


def _prices(played: Simulation, width: int) -> Drawn:
    won = played.bids[played.bids["action"] == "win"]
    by_round, by_gap = _spread(won, ["round"], "paid"), _spread(won, ["gap"], "paid")
    gaps = alt.X("gap:Q", title=tr("Best property less the worst"), scale={"domain": [0, 30]})
    panels = [
        _panel(by_round, along("round", tr("Auction")), tr("Coins paid by the winner"), tr("By round"), width),
        _panel(by_gap, gaps, tr("Coins paid by the winner"), tr("By the gap"), width),
    ]
    middle = int(won["gap"].median())
    narrow, wide = (won["paid"][side].median() for side in (won["gap"] <= middle, won["gap"] > middle))
    title = tr("A winner typically pays {narrow:g} for a gap of up to {middle}, and {wide:g} for a wider one")
    title = title.format(narrow=narrow, middle=middle, wide=wide)
    if np.isnan(wide) or wide == narrow:
        title = tr("The typical winning price is {median:g}", median=won["paid"].median())
    subtitle = tr("Lines are medians, and each band holds the middle 80% of the auctions.")
    words = _in_words(by_round, tr("Auction {round:g}: {value:g} ({low:g} to {high:g})."))
    return Drawn(style.arranged(panels, width), style.since(played.root, title), subtitle, words)


def _discs(played: Simulation, width: int) -> Drawn:
    seats, won = ("player", "automa", "dummy"), played.bids[played.bids["outcome"] == "won"]
    counts = won.groupby(["game", "seat", "disc"]).size().unstack(fill_value=0)
    counts = counts.reindex(_every(played, seats), fill_value=0)
    by_disc = counts.rename(columns=lambda disc: tr("With a {disc}", disc=disc))
    table = _spread_of_columns(by_disc.assign(**{tr("In all"): counts.sum(axis=1)}))
    chart = _ranges(table, tr("Companies won in a game, by disc"), width, style.AXIS_ROOM + 6)
    player, automa, _ = table["value"].tail(len(seats))
    title = tr("Companies typically won: {player:g} by the player, and {automa:g} by the automa")
    title = title.format(player=player, automa=automa)
    words = _in_words(table, tr("{label}, {seat}: {value:g} ({low} to {high})."))
    return Drawn(chart, style.since(played.root, title), _DOTS, words)


BIDS = ByGame("chart", {SOLO: _purchases, DUEL: _prices, BASE: _prices, FURNACE: _discs})


def income(played: Simulation, width: int) -> Drawn:
    earned, scores = (_spread(played.rounds, ["phase", "round", "seat"], figure) for figure in ("income", "score"))
    last, sells = earned["round"].max(), earned["phase"] == "selling"
    period = earned["round"] + last * sells
    labels = {"labelExpr": f"(datum.value - 1) % {last} + 1", "labelFontSize": 10}
    axis = tr("Rounds of buying, then of selling") if earned["phase"].nunique() > 1 else tr("Round")
    x = along("period", axis, **labels)
    panels = [
        _panel(earned.assign(period=period), x, tr("Money gained less paid"), tr("By round"), width),
        _panel(scores.assign(period=period), x, tr("Money so far"), tr("Running score"), width),
    ]
    final = scores[period == period.max()].sort_values("value", kind="stable")
    (bottom, *_, top), (least, *between, most) = final["seat"], final["value"]
    title = tr("The typical score is {most:g} for {top} and {least:g} for {bottom}")
    if least == most:
        title = tr("Each seat's typical score is {most:g}")
    elif between:
        title = tr("Typical scores run from {least:g} for {bottom} to {most:g} for {top}")
    title = title.format(most=most, top=the(top), least=least, bottom=the(bottom))
    words = sentences(
        _in_words(final, tr("{seat} ends with {value:g} ({low} to {high}).")),
        _in_words(earned.assign(phase=earned["phase"].map(PHASE_NAMES)), tr("{seat}, {phase} {round}: {value:g}.")),
    )
    return Drawn(style.arranged(panels, width), title, _LINES, words)


def _steps(played: Simulation, seats: Sequence[str], resources: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return what came in and what went out, with a row for each game and seat and a column for each step."""
    pieces = played.flows[(played.flows["goods"] != "money") == resources]
    sums: Any = pieces.groupby(["game", "seat", "step"])[["gained", "paid"]].sum().unstack(fill_value=0)
    sums = sums.reindex(_every(played, seats), fill_value=0)
    gained = sums["gained"].reindex(columns=list(sankey.SOURCES), fill_value=0)
    paid = sums["paid"].reindex(columns=list(sankey.uses(resources)), fill_value=0)
    return gained, paid.assign(**{sankey.LEFT: gained.sum(axis=1) - paid.sum(axis=1)})


def flows(played: Simulation, width: int, resources: bool) -> Drawn:
    seats = list(played.summary["seat"])
    totals = played.flows.groupby(["seat", "step", "goods"])[["paid", "gained"]].sum()
    means: Any = (totals / len(played.games)).reset_index().to_dict("records")
    gained, paid = _steps(played, seats, resources)
    sources = gained.rename(columns=lambda step: tr("In: {step}", step=sankey.SOURCES[step]))
    uses = paid.rename(columns=lambda step: tr("Out: {step}", step=sankey.uses(resources)[step]))
    steps = pd.concat([sources, uses], axis=1)
    table = _spread_of_columns(steps.loc[:, steps.any()])
    chart = alt.vconcat(
        sankey.diagram(means, seats, width, resources, _STEP_ROOM),
        _ranges(table, tr("Resources in a game") if resources else tr("Money in a game"), width, _STEP_ROOM),
    ).resolve_scale(color="independent", shape="independent")
    if resources:
        player, automa = (paid["sale"].loc[:, seat].median() for seat in seats)
        title = tr("Resources typically sold: {automa:g} by the automa, and {player:g} by the player")
        title = title.format(automa=automa, player=player)
    else:  # the dummy pays nothing, so it is left out
        cost, cheques = (side.loc[:, list(played.bots)].median() for side in (paid["purchase"], gained["sale"]))
        title = tr("A player's properties typically cost {cost:g} and sell for {cheques:g}")
        if played.root.is_from_position:
            title = tr("A player typically pays {cost:g} for properties, and takes {cheques:g} in cheques")
        title = title.format(cost=cost, cheques=cheques)
    subtitle = sentences(tr("The diagram shows means, from sources to uses."), _DOTS)
    words = _in_words(table, tr("{seat}, {label}: {value:g} ({low} to {high})."))
    return Drawn(chart, style.since(played.root, title), subtitle, words)
