"""What the kit's Altair charts share: the seats' names and colours, tooltips, panels and widths."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, ParamSpec

import altair as alt
from altair.utils.schemapi import debug_mode

from forsale_furnace.analysis.rows import Row
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.arguments import whole
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.names import PHASE_NAMES, Names
from forsale_furnace.rules.state import State
from forsale_furnace.rules.wording import capital, columns, listed

from .look import INK as INK
from .look import framing, titled
from .pictures import ALTAIR

if TYPE_CHECKING:
    import pandas as pd

Chart = Any  # Altair's single, layered and concatenated charts share no type that has their methods
P = ParamSpec("P")

WIDTH = 720
NARROWEST, WIDEST = 280, 2000
SIDE_BY_SIDE = 600  # below this width, panels are stacked
AXIS_ROOM = 52  # what a y axis with its title takes of a panel's width
_ONLOOKER = Names(you=())  # a chart may be of a bot's game
_names = ContextVar("names", default=_ONLOOKER)
_SHAPES = {"automa": "square", "dummy": "diamond", "p2": "square", "p3": "triangle-up", "p4": "diamond"}
_SHAPES |= {"p5": "triangle-down", "p6": "cross"}
# The words for a tidy table's values, which are English in every language.
ACTIONS = {"high": tr_in("action", "high"), "middle": tr_in("action", "middle"), "low": tr_in("action", "low")}
ACTIONS |= {"bid": tr_in("action", "bid"), "win": tr_in("action", "win")}
_OUTCOMES = {"won": tr_in("disc", "won"), "compensated": tr_in("disc", "compensated")}
_OUTCOMES |= {"lost": tr_in("disc", "lost"), "open": tr_in("disc", "open")}
_WORDS = {"phase": PHASE_NAMES, "action": ACTIONS, "outcome": _OUTCOMES}
RESULTS = {True: tr_in("result", "Won"), False: tr_in("result", "Not won")}
TITLES = {"seat": tr("Seat"), "round": tr("Round"), "slot": tr("Slot"), "disc": tr("Disc"), "games": tr("Games")}
TITLES |= {"score": tr("Score"), "income": tr("Income"), "bid": tr_in("amount", "Bid"), "gap": tr("Gap")}
TITLES |= {"paid": tr("Paid"), "gained": tr("Gained"), "result": tr("Result"), "why": tr("Why"), "lead": tr("Lead")}
TITLES |= {"phase_name": tr("Phase"), "action_name": tr("Action"), "outcome_name": tr("Outcome")}
TITLES |= {"bot": tr("Bot"), "rival": tr("Rival"), "finished": tr_in("date", "Finished")}


@contextmanager
def naming(names: Names) -> Iterator[None]:
    """Make the charts drawn within use these names for the seats, also when they are redrawn for another width."""
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


def redrawable(draw: Callable[P, Chart]) -> Callable[P, Chart]:
    """Mark a function that makes a chart and takes `width=`. A `ChartView` calls it again for the room it has."""

    @wraps(draw)
    def quickly(*args: P.args, **kwargs: P.kwargs) -> Chart:
        width = kwargs["width"] = whole("width", kwargs.get("width", WIDTH), NARROWEST, WIDEST)
        with ALTAIR, debug_mode(False):  # or Altair checks each part against its schema
            chart = draw(*args, **kwargs)
        # Not a property of the chart, so a copy that the user has changed is shown as it is.
        object.__setattr__(chart, "_drawn", (width, naming(_names.get())(partial(quickly, *args, **kwargs))))
        return chart

    return quickly


def at_width(chart: Chart, width: int) -> Chart:
    """Return the chart redrawn for another width if it came from a `redrawable` function, and else as it is."""
    was, draw = vars(chart).get("_drawn", (width, None))
    return chart if was == width else draw(width=width)


def finish(chart: Chart, title: str, subtitle: str, width: int, description: str = "") -> Chart:
    """Return the chart in the kit's look. `title` says what to see, and `description` is for a screen reader."""
    chart = chart.copy(deep=False)
    for name, value in framing(title, subtitle, width, description).items():
        chart[name] = value
    return chart


def since(game: State, title: str) -> str:
    """Return a title that sums a game up, so that it claims no more than was played since a position."""
    return tr("From the position on: {title}", title=title) if game.is_from_position else title


def no_bids(game: State, width: int) -> Chart:
    if game.is_from_position:
        return waiting(tr("Nobody has bid since the position"), tr("Earlier auctions are not known."), width)
    return waiting(tr("Nobody has bid yet"), tr("The first bid will show here."), width)


def held(game: State) -> str:
    """Return a sentence on the money at the position that a game started from, or else nothing."""
    known = (seat for seat in game.seats if seat != "player" or not game.produces_at_table)
    amounts = listed(tr("{money} for {who}", money=game.root.scores[seat], who=the(seat)) for seat in known)
    return tr("Money held at the position: {amounts}.", amounts=amounts) if game.is_from_position else ""


def round_labels(game: State, first: int, label: str = "datum.value") -> dict[str, Any]:
    """Return the labels of an axis of rounds. In a game from a position, its `first` place is for what was held."""
    held = tr("Held") + "\xa0" * 3  # the spaces keep it off the next label on a phone
    return {"labelExpr": f"datum.value == {first} ? '{held}' : {label}" if game.is_from_position else label}


def sized(chart: Chart, width: int, height: int, title: str | None = None, room: int = AXIS_ROOM) -> Chart:
    """Return the chart as a panel that is about `width` wide with its y axis, which takes `room`."""
    chart = chart.copy(deep=False)
    chart.width, chart.height = width - room - 10, height
    if title:
        chart.title = titled(title, frame="bounds")
    return chart


def panel_width(width: int) -> int:
    """Return the width of each of two panels that `arranged` will lay out."""
    return (width - 24) // 2 if width >= SIDE_BY_SIDE else width


def plotted(rows: Iterable[Row]) -> Chart:
    """Return a chart of plain rows, with fractions to three places and each `seat` as a legend names it.

    A `phase`, an `action` or an `outcome` gets its words beside it, as `phase_name` and so on.
    """

    def cell(name: str, value: Any) -> Any:
        if isinstance(value, float):
            return round(value * 1000) / 1000 if math.isfinite(value) else None
        if name == "seat":
            return seat_name(value) if value else tr("Nobody")
        return value

    def worded(row: Row) -> Row:
        names = {f"{name}_name": words.get(row[name], row[name]) for name, words in _WORDS.items() if name in row}
        return {name: cell(name, value) for name, value in row.items()} | names

    return alt.Chart({"values": [worded(row) for row in rows]})


def layered(*layers: Chart) -> Chart:
    """Return the layers as one chart. It is like `alt.layer`, but without the slow deep copies."""
    chart = alt.LayerChart()
    chart.layer = list(layers)
    return chart


def arranged(panels: Sequence[Chart], width: int, legends: str = "shared") -> Chart:
    """Return the panels side by side, or stacked on a narrow screen. Their legends are `shared` or `independent`."""
    wide = width >= SIDE_BY_SIDE
    chart: Chart = alt.HConcatChart() if wide else alt.VConcatChart()
    chart["hconcat" if wide else "vconcat"] = list(panels)
    chart.resolve = {"scale": {"color": legends, "shape": legends, "yOffset": "independent"}}
    return chart


def waiting(title: str, message: str, width: int) -> Chart:
    """Return a stand-in for a chart that has nothing to show yet."""
    with ALTAIR, debug_mode(False):
        note = plotted([{"note": message}]).mark_text(opacity=0.7, fontSize=12).encode(text="note:N")
    return finish(sized(note, width, 60, room=0), title, "", width, message)


def seat_name(seat: str) -> str:
    """Return a seat's name for a legend, such as "Automa" or "Player 2"."""
    return _names.get().title(seat, short=True)


def the(seat: str) -> str:
    """Return a seat's name for a sentence, such as "the automa" or "Player 2"."""
    return _names.get()[seat]


def whose(seat: str) -> str:
    return _names.get().whose(seat)


def is_you(seat: str) -> bool:
    return seat in _names.get().you


def named(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with its `seat` column as a legend names it."""
    return table.assign(seat=[seat_name(seat) for seat in table["seat"]])


def scale_of(looks: Mapping[str, str]) -> dict[str, Any]:
    """Return a scale that gives each label its colour or shape."""
    return {"domain": list(looks), "range": list(looks.values())}


def _by_seat(channel: Any, looks: Mapping[str, str], legend: bool) -> Any:
    scale = scale_of({seat_name(seat): look for seat, look in looks.items()})
    are_short = all(columns(name) <= 8 for name in scale["domain"])
    abreast = 3 if len(looks) != 4 else 4 if are_short else 2  # as many as fit on a phone
    return channel("seat:N", scale=scale, legend={"columns": abreast} if legend else None)


def seat_colour(seats: Iterable[str], legend: bool = True, channel: Any = alt.Color) -> Any:
    """Return the colours for the `seat` column of a table that went through `named` or `plotted`."""
    return _by_seat(channel, {seat: SEAT_COLOURS[seat] for seat in seats}, legend)


def seat_shape(seats: Iterable[str], legend: bool = True) -> Any:
    return _by_seat(alt.Shape, {seat: _SHAPES.get(seat, "circle") for seat in seats}, legend)


def tips(*columns: str, **headed: str) -> list[Any]:
    """Return tooltips, as in `tips("seat", "games|,d", paid=tr("Coins paid"))`. A bare column is one of `TITLES`."""
    made = []
    for column, title in [*((column, "") for column in columns), *headed.items()]:
        field, _, number_format = column.partition("|")
        title, _, number_format = title.partition("|") if title else (TITLES.get(field, field), "", number_format)
        kind: Any = {"type": "quantitative", "format": number_format} if number_format else {"type": "nominal"}
        made.append(alt.Tooltip(field=field, title=capital(title), **kind))
    return made


def fixed(channel: str, pixels: float | str) -> Any:
    """Return a place on the plot, not on its scale, as in `fixed("X", 0)` and `fixed("X2", "width")`."""
    return getattr(alt, f"{channel}Value")(pixels)


def in_order(labels: Iterable[str], gap: float) -> dict[str, Any]:
    """Return a scale with a row for each label. `sort` would make code of a user's label, such as "if"."""
    return {"type": "band", "domain": list(labels), "paddingInner": gap}


def whole_numbers(**more: Any) -> dict[str, Any]:
    """Return an axis for things that are counted."""
    return {"format": "d", "tickMinStep": 1, **more}
