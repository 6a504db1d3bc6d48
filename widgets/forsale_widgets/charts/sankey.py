"""Where resources came from and where they went, as a Sankey diagram for each seat.

A conversion gives back more or fewer pieces than it takes. So it stands on both sides, as a use and as a source, and
every band keeps its width. Only money, a different unit, has a scale of its own.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import altair as alt

from forsale_furnace.analysis.rows import Row, where
from forsale_furnace.art.palette import GOODS_COLOURS, SEAT_COLOURS
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import capital, sentences, with_commas

from . import style
from .style import Chart, the, tips

LEFT = "left"
# Top to bottom. Conversions come last, so that the arrow between the two can pass underneath.
SOURCES = {"held": tr("Held"), "start": tr_in("flow", "Start"), "sale": tr("Cheques")}
SOURCES |= {"compensation": tr("Compensation"), "extraction": tr("Extraction"), "count": tr_in("flow", "Counted")}
SOURCES |= {"conversion": tr_in("flow", "Conversions")}
_USES = {"sale": tr_in("flow", "Sold"), LEFT: tr_in("flow", "Left over"), "purchase": tr("Properties")}
_USES |= {"upgrade": tr("Upgrades"), "rerun": tr("Reruns"), "compensation": tr("Compensation")}
_USES |= {"conversion": tr_in("flow", "Converted")}
_GOODS = {"coal": tr("Coal"), "iron": tr("Iron"), "oil": tr("Oil"), "token": tr_in("flow", "Tokens")}
_GOODS |= {"mixed": tr("Resources"), "money": tr("Money")}
_BAND = tr("{step}: {amount} {goods}")
_COLOURS = GOODS_COLOURS | {"coal": "#767B87"}  # lighter, or a pale band of it is lost on a dark page
_BAR, _GAP, _SLOT, _HEADING, _FOOT = 8, 7, 11, 44, 34  # pixels; a node takes a slot's height at least, for its label


class Link(NamedTuple):
    """Pieces that went from a step into a seat's stock, or out of it to a step."""

    seat: str
    step: str
    goods: str
    inward: bool
    amount: float


def links(ledger: Sequence[Row], resources: bool = True) -> list[Link]:
    """Return the bands, from `rows.flows` or its mean over games. In Furnace they are resources; in For Sale, money."""
    found, held = [], dict[tuple[str, str], float]()
    for seat, step, goods, paid, gained in map(itemgetter("seat", "step", "goods", "paid", "gained"), ledger):
        if (goods != "money") == resources:
            found += [Link(seat, step, goods, True, gained), Link(seat, step, goods, False, paid)]
            held[seat, goods] = held.get((seat, goods), 0) + gained - paid
    found += [Link(seat, LEFT, goods, False, amount) for (seat, goods), amount in held.items()]
    return [link for link in found if link.amount > 1e-9]


def uses(resources: bool) -> dict[str, str]:
    """Return the name of each step that resources, or else money, may go to."""
    return _USES if resources else {LEFT: tr("Score"), "purchase": _USES["purchase"]}


def total(found: Iterable[Link], **like: Any) -> float:
    return sum(link.amount for link in found if all(getattr(link, key) == value for key, value in like.items()))


def _figure(amount: float) -> str:
    return f"{amount:.1f}" if isinstance(amount, float) else str(amount)


class _Marks:
    """Gathers the marks of all seats, in pixels."""

    def __init__(self, width: int, per_piece: float, per_money: float, resources: bool) -> None:
        self.width, self.per_piece, self.per_money, self.resources = width, per_piece, per_money, resources
        self.columns = (0.0, width * 0.36, width * 0.68) if resources else (0.0, width * 0.46, width - _BAR)
        self.bands: list[Row] = []
        self.nodes: list[Row] = []
        self.labels: list[Row] = []
        self.arrows: list[Row] = []
        self.left = self.top = 0.0  # of the seat that is being drawn

    def label(self, x: float, y: float, text: str, kind: str = "after") -> None:
        self.labels.append({"x": self.left + x, "y": self.top + y, "text": text, "kind": kind})

    def node(self, x: float, y: float, height: float, colour: str, text: str) -> None:
        x, y = self.left + x, self.top + y
        self.nodes.append({"x": x, "x2": x + _BAR, "y": y, "y2": y + max(height, 1), "colour": colour, "what": text})

    def band(self, xs: Sequence[float], ys: Sequence[float], heights: Sequence[float], goods: str, text: str) -> None:
        across = {"x": self.left + xs[0] + _BAR, "x2": self.left + xs[1]}
        down = {"y": self.top + ys[0], "y2": self.top + ys[1], "h": heights[0], "h2": heights[1]}
        self.bands.append({**across, **down, "colour": _COLOURS[goods], "what": text})

    def column(self, place: int, names: dict[str, str], amounts: dict[str, float]) -> tuple[dict[str, float], float]:
        """Stack a column's nodes. Return the top of each, and where the column ends."""
        tops, y, x = {}, float(_HEADING), self.columns[place]
        for key, name in names.items():
            if amounts[key]:
                height = amounts[key] * self.per_piece
                slot, text = max(height, _SLOT), f"{name} {_figure(amounts[key])}"
                tops[key] = y + (slot - height) / 2
                self.node(x, tops[key], height, _COLOURS[key] if place == 1 else "#8A8A8A", text)
                # A thin band would strike its label through.
                level = tops[key] - 6 if y == _HEADING and height < _SLOT else y + slot / 2
                if x + _BAR < self.width:
                    self.label(x + _BAR + 3, level, text)
                else:
                    self.label(x - 3, level, text, "before")
                y += slot + _GAP
        return tops, y - _GAP

    def seat(self, seat: str, found: list[Link], money: float) -> float:
        """Draw one seat's diagram, and return its height."""
        self.node(0, 4, 13, SEAT_COLOURS[seat], style.seat_name(seat))
        self.label(_BAR + 5, 11, style.seat_name(seat), "heading")
        if not found:
            self.label(0, 34, tr("Counted {money} money at the table", money=money) if money else tr("Nothing to show"))
            return _HEADING
        used_for = uses(self.resources)
        sources, end = self.column(0, SOURCES, {step: total(found, step=step, inward=True) for step in SOURCES})
        stocks, middle_end = self.column(1, _GOODS, {kind: total(found, goods=kind, inward=True) for kind in _GOODS})
        sinks, last_end = self.column(2, used_for, {step: total(found, step=step, inward=False) for step in used_for})
        for inward, steps, names in (True, dict(sources), SOURCES), (False, dict(sinks), used_for):
            levels, order = dict(stocks), list(names)
            side = sorted((link for link in found if link.inward == inward), key=lambda link: order.index(link.step))
            for link in side:
                height, ends = link.amount * self.per_piece, (steps[link.step], levels[link.goods])
                text = _BAND.format(
                    step=names[link.step], amount=_figure(link.amount), goods=_GOODS[link.goods].lower()
                )
                xs = self.columns[:2] if inward else self.columns[1:]
                self.band(xs, ends if inward else ends[::-1], (height, height), link.goods, text)
                steps[link.step] += height
                levels[link.goods] += height
        if self.resources and "sale" in sinks:
            self._money(sinks["sale"], total(found, step="sale"), money)
        bottom = max(end, middle_end, last_end)
        if "conversion" in sources and "conversion" in sinks:
            self._arrow(found, end, last_end, bottom + 10)
            return bottom + _FOOT
        return bottom + 8

    def _money(self, top: float, sold: float, money: float) -> None:
        height, x = money * self.per_money, self.width - _BAR
        y = max(18, min(top, top + sold * self.per_piece - height))
        text = tr("{sold} sold for {money} money", sold=_figure(sold), money=_figure(money))
        self.band((self.columns[2], x), (top, y), (sold * self.per_piece, height), "money", text)
        self.node(x, y, height, _COLOURS["money"], text)
        self.label(self.width, y - 8, tr("{money} money", money=_figure(money)), "money")

    def _arrow(self, found: list[Link], source_end: float, use_end: float, level: float) -> None:
        start, end = self.columns[2] + _BAR / 2, _BAR / 2
        corners = (start, use_end + 2), (start, level), (end, level), (end, source_end + 5)
        for order, (x, y) in enumerate(corners):
            self.arrows.append({"x": self.left + x, "y": self.top + y, "order": order, "arrow": len(self.arrows) // 4})
        paid, gained = (_figure(total(found, step="conversion", inward=inward)) for inward in (False, True))
        note = tr("conversions took {paid} and gave back {gained}", paid=paid, gained=gained)
        self.label(14, level + 10, note, "note")


def diagram(
    ledger: Sequence[Row], seats: Sequence[str], width: int, resources: bool = True, overhang: int = 0
) -> Chart:
    """Return a diagram for each seat, all to one scale and side by side where there is room.

    It reaches `overhang` pixels left of its panel, over the labels of a panel that stands under it.
    """
    found = links(ledger, resources)
    sales = [row for row in where(ledger, goods="money") if row["step"] not in ("held", "start")]
    money = {seat: sum(row["gained"] for row in where(sales, seat=seat)) for seat in seats}
    most = max(total(found, seat=seat, inward=True) for seat in seats)
    per_piece = min(12, (220 if resources else 110) / max(most, 1))
    most_sold = max(total(found, seat=seat, step="sale") for seat in seats)
    per_money = (most_sold * per_piece + 26) / max(1, *money.values())
    across = 2 if width >= style.SIDE_BY_SIDE else 1
    sheet = _Marks((width - 12 - 36 * (across - 1)) // across, per_piece, per_money, resources)
    for first in range(0, len(seats), across):
        heights = []
        for place, seat in enumerate(seats[first : first + across]):
            sheet.left = place * (sheet.width + 36) - overhang
            heights.append(sheet.seat(seat, [link for link in found if link.seat == seat], money[seat]))
        sheet.top += max(heights) + 6
    return style.sized(_marks(sheet), width, round(sheet.top) - 6, room=2 + overhang)


def _marks(sheet: _Marks) -> Chart:
    def marks(rows: list[Row]) -> Chart:
        place: dict[str, Any] = {"x": alt.X("x:Q", scale=None, axis=None), "y": alt.Y("y:Q", scale=None, axis=None)}
        rounded = [{key: round(v, 1) if isinstance(v, float) else v for key, v in row.items()} for row in rows]
        return style.plotted(rounded).encode(**place)

    looks: dict[str, Any] = {"color": alt.Color("colour:N", scale=None), "tooltip": tips(what=tr("Flow"))}
    # A monotone curve through two level points at each end is the S that a Sankey diagram needs.
    bands = (
        marks([band | {"band": number} for number, band in enumerate(sheet.bands)])
        .transform_calculate(
            xs="[datum.x, datum.x + 1, datum.x2 - 1, datum.x2]",
            tops="[datum.y, datum.y, datum.y2, datum.y2]",
            hs="[datum.h, datum.h, datum.h2, datum.h2]",
        )
        .transform_flatten(["xs", "tops", "hs"], ["x", "y", "h"])
        .transform_calculate(y2="datum.y + datum.h")
        .mark_area(interpolate="monotone", opacity=0.46, orient="vertical", aria=False)
        .encode(y2=alt.Y2("y2:Q"), detail=alt.Detail("band:N"), **looks)
    )
    layers = [
        bands,
        marks(sheet.nodes).mark_rect(cornerRadius=1.5).encode(x2=alt.X2("x2:Q"), y2=alt.Y2("y2:Q"), **looks),
    ]
    if sheet.arrows:
        line = marks(sheet.arrows).mark_line(color=style.INK, opacity=0.55, strokeWidth=1, strokeDash=[3, 3])
        head = marks(sheet.arrows[3::4]).mark_point(shape="triangle-up", color=style.INK, filled=True, size=50)
        layers += [line.encode(detail=alt.Detail("arrow:N"), order=alt.Order("order:Q")), head]
    fonts: dict[str, dict[str, Any]] = {
        "after": {"align": "left"},
        "before": {"align": "right"},
        "heading": {"align": "left", "fontWeight": "bold", "fontSize": 13},
        "money": {"align": "right", "fontWeight": "bold", "fontSize": 13},
        "note": {"align": "left", "fontStyle": "italic", "opacity": 0.8},
    }
    for kind, font in fonts.items():
        if rows := [row for row in sheet.labels if row["kind"] == kind]:
            layers.append(marks(rows).mark_text(**font).encode(text=alt.Text("text:N")))
    return style.layered(*layers)


def described(found: list[Link], seats: Sequence[str]) -> str:
    """Return the diagram in words."""

    def side(seat: str, inward: bool, names: dict[str, str]) -> str:
        amounts = ((name, total(found, seat=seat, step=step, inward=inward)) for step, name in names.items())
        return with_commas(f"{name.lower()} {_figure(amount)}" for name, amount in amounts if amount) or tr("nothing")

    said = tr("{who}, in: {sources}; out: {uses}.")
    sides = ((capital(the(seat)), side(seat, True, SOURCES), side(seat, False, _USES)) for seat in seats)
    return sentences(*(said.format(who=who, sources=sources, uses=used) for who, sources, used in sides))
