"""The kind of lesson chart that has a row for each case or step, with bars or the game's own pieces in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from forsale_furnace.art.svg import PAPER, Art, beside, data_uri, rect
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import sentences, with_commas

from .figure import SAID_COLOURS, TICKS, Figure, Said, as_given, layer, pixels
from .look import INK, Spec, full_stop, labelled

_NO_ANSWER = object()
_KEY = {True: tr("✓ Your answer"), False: tr("✗ Your wrong answer")}
_PICKED = {True: tr("You picked this, rightly."), False: tr("You picked this, wrongly.")}
_GUTTER, _GAP, _BAR, _PIECE, _LINE = 15, 10, 17, 22, 15  # pixels
_MOST_PER_UNIT = 34  # pixels


class Bar(NamedTuple):
    """An amount. It begins at `start`, or else where the bar before it ends."""

    amount: int
    colour: str
    words: str = ""  # written in it where they fit, and else the amount is
    hollow: bool = False
    start: int | None = None
    asked: bool = False  # the learner was asked for this amount


class Cell(NamedTuple):
    bars: Sequence[Bar] = ()
    note: str = ""
    pieces: Sequence[Art] = ()

    def spans(self) -> list[tuple[int, Bar]]:
        """Return each bar with its start."""
        spans, end = [], 0
        for bar in self.bars:
            spans.append((end if bar.start is None else bar.start, bar))
            end = spans[-1][0] + bar.amount
        return spans

    def in_words(self) -> str:
        bars = (bar.words or str(bar.amount) for bar in self.bars if bar.amount or bar.start is None)
        return with_commas(filter(None, [*(piece.label for piece in self.pieces), *bars, self.note]))


class Row(NamedTuple):
    label: str
    cells: Sequence[Cell] = ()  # one for each column; a row without any is a heading
    face: Art | None = None  # what the card in the label does
    here: bool = False  # it is the case on the table
    answer: Any = _NO_ANSWER  # the learner's answer that means this row


@dataclass(frozen=True)
class Rows(Figure):
    rows: Sequence[Row]
    columns: Sequence[str] = ("",)  # their headings
    one_scale: bool = True  # for all columns
    limit: int | None = None  # an amount at which to draw a dashed line

    def row_in_words(self, row: Row) -> str:
        cells = ((name, cell.in_words()) for name, cell in zip(self.columns, row.cells, strict=False))
        figures = tr_in("between cells", "; ").join(labelled(n, words) if n else words for n, words in cells if words)
        label = tr("{label} ({face})", label=row.label, face=row.face.label) if row.face else row.label
        return full_stop(labelled(label, figures) if figures else label)

    def in_words(self) -> str:
        return sentences(*(words for row in self.rows for words in (self.row_in_words(row), *self.verdicts(row))))

    def verdicts(self, row: Row) -> list[str]:
        """Return the learner's answers that concern a row, in words."""
        if any(bar.asked for cell in row.cells for bar in cell.bars):
            return [full_stop(said.in_words()) for said in self.said]
        is_right = self.picked(row)
        return [] if is_right is None else [_PICKED[is_right]]

    def picked(self, row: Row) -> bool | None:
        """Return whether the learner was right to pick a row, or None if they did not pick it."""
        return next((row.answer in _each(said.right) for said in self.said if row.answer in _each(said.answer)), None)

    def marks(self, width: int) -> Spec:
        return _Sheet(self, width).spec()


def _each(answer: Any) -> list[Any]:
    return list(answer) if isinstance(answer, set) else [answer]


def _row_of(pieces: Sequence[Art]) -> Art:
    scale = min(1, _PIECE / max(piece.height for piece in pieces))
    return beside(list(pieces), 2).scaled(scale)


class _Sheet:
    """Lays a figure's rows out from top to bottom, and gathers their marks, in pixels."""

    def __init__(self, figure: Rows, width: int) -> None:
        self.figure, self.width, self.y = figure, width, 0.0
        self.data: dict[str, list[Spec]] = defaultdict(list)
        rows = [row for row in figure.rows if row.cells]
        self.face_at = _GUTTER + max((pixels(row.label) + 6 for row in rows if row.face), default=0)
        labels = (self.face_at + r.face.width + 6 if r.face else _GUTTER + pixels(r.label) for r in rows)
        self.left = min(max(85, *labels), 0.46 * width) + _GAP
        self.each = (width - self.left) / len(figure.columns)
        units = [
            self._unit([cell for row in rows for cell in row.cells[n : n + 1]]) for n in range(len(figure.columns))
        ]
        self.units = [min(units)] * len(units) if figure.one_scale else units

    def _unit(self, cells: Sequence[Cell]) -> float:
        """Return the pixels for one of a bar's amount, such that each cell fits with its note and any answer."""
        said = [said.answer for said in self.figure.said if isinstance(said.answer, int)]
        fits = [_MOST_PER_UNIT, (self.each - _GAP) / (self.figure.limit or 1)]
        for cell in cells:
            room = self.each - _GAP - pixels(cell.note) - sum(_PIECE + 4 for _ in cell.pieces)
            for start, bar in cell.spans():
                fits.append(max(room, 20) / max(1, start + bar.amount))
                fits += [(self.each - _GAP) / max(1, start + answer) for answer in said if bar.asked]
        return min(fits)

    def text(self, x: float, y: float, words: str, look: str = "plain", colour: str = INK) -> None:
        self.data[look].append({"x": round(x, 1), "y": y, "words": words, "colour": colour})

    def image(self, x: float, y: float, art: Art, room: float) -> float:
        """Draw art on a card's paper, so that it shows in both themes, and return where it ends."""
        art = Art(rect(0, 0, art.width + 6, art.height + 2, PAPER, 5) + art.at(3, 1), art.width + 6, art.height + 2)
        art = art.scaled(min(1, room / art.width))
        box = {"x": x, "x2": x + art.width, "y": y - art.height / 2, "y2": y + art.height / 2}
        self.data["images"].append({name: round(at, 1) for name, at in box.items()} | {"url": data_uri(art.svg())})
        return x + art.width

    def row(self, row: Row) -> None:
        top, height = self.y, _PIECE + 4 if row.face or any(cell.pieces for cell in row.cells) else _BAR + 6
        middle, self.y = top + height / 2, top + height
        self.text(_GUTTER if row.cells else 2, middle, row.label, "bold" if row.here or not row.cells else "plain")
        if row.face:
            self.image(self.face_at, middle, row.face, self.left - self.face_at - 8)
        if (is_right := self.figure.picked(row)) is not None:
            self.text(2, middle, TICKS[is_right], "bold", SAID_COLOURS[is_right])
        for column, cell in enumerate(row.cells):
            self.cell(cell, column, middle, row.label)
        band = {"x": 0, "x2": self.width, "y": top + 0.5, "y2": self.y - 0.5}
        self.data["here"] += [band] * row.here
        self.data["tips"].append(band | {"words": self.figure.row_in_words(row)})

    def cell(self, cell: Cell, column: int, y: float, label: str) -> None:
        left = end = self.left + column * self.each
        unit = self.units[column]
        if cell.pieces:
            room = max(self.each - _GAP - pixels(cell.note), self.each / 2)
            left = end = self.image(left, y, _row_of(cell.pieces), room) + 4
        for start, bar in cell.spans():
            x, x2 = left + start * unit, left + (start + bar.amount) * unit
            if bar.amount:
                end = max(end, x2 + 4)
                box = {"x": round(x, 1), "x2": round(x2, 1), "y": y - _BAR / 2, "y2": y + _BAR / 2}
                facts = {"row": label, "column": self.figure.columns[column], "amount": bar.amount}
                self.data["hollow" if bar.hollow else "solid"].append(box | facts | {"colour": bar.colour})
                fitting = (words for words in (bar.words, str(bar.amount)) if 0 < pixels(words) <= x2 - x)
                self.text((x + x2) / 2, y, next(fitting, ""), "centred")
            for said in self.figure.said if bar.asked else ():
                self.answer(said, x, x + said.answer * unit)
        is_zero = [(bar.amount, bar.start) for bar in cell.bars] == [(0, None)]
        self.text(end + 4 * (self.figure.limit is not None), y, cell.note or "0" * is_zero)

    def answer(self, said: Said, x: float, x2: float) -> None:
        """Draw an answer under the bar that it was about, as a line of its length."""
        y, colour, words = self.y + 5, SAID_COLOURS[said.is_right], said.in_words()
        self.data["answers"].append({"x": x, "x2": max(x2, x + 2), "y": y - 2, "y2": y + 2, "colour": colour})
        room = pixels(words) + 8
        left = x2 + 5 if x2 + room < self.width else x - room
        drop = 10 * (left < 0)  # with no room at either end, the words go under the line
        self.text(x if drop else left, y + drop, words, "bold", colour)
        self.y += _LINE + drop

    def spec(self) -> Spec:
        figure = self.figure
        if any(figure.columns):
            for column, name in enumerate(figure.columns):
                self.text(self.left + column * self.each, _LINE / 2 - 1, name, "bold")
            self.y += _LINE
        for row in figure.rows:
            self.row(row)
        if figure.limit is not None:
            self.data["limit"].append({"x": self.left + figure.limit * self.units[0], "y": 0, "y2": self.y})
        if not self.data["answers"]:
            self._footnotes()
        box, words = as_given(x="x", x2="x2", y="y", y2="y2"), as_given(x="x", y="y", text="words", color="colour")
        bar, data = box | as_given(fill="colour", stroke="colour"), self.data
        layers = [
            layer("rect", data["here"], box, fill=INK, opacity=0.1, cornerRadius=4),
            layer("rect", data["solid"], bar, fillOpacity=0.45, cornerRadius=2, strokeWidth=1),
            layer("rect", data["hollow"], bar, fillOpacity=0, cornerRadius=2, strokeWidth=1.3, strokeDash=[3, 2]),
            layer("rect", data["answers"], box | as_given(fill="colour")),
            layer("rule", data["limit"], as_given(x="x", y="y", y2="y2"), strokeDash=[4, 3], strokeWidth=1.5),
            layer("image", data["images"], box | as_given(url="url")),
            layer("text", data["plain"], words, align="left"),
            layer("text", data["bold"], words, align="left", fontWeight="bold"),
            layer("text", data["centred"], words),
            layer("rect", data["tips"], box | as_given(tooltip="words"), opacity=0),
        ]
        return {"layer": [each for each in layers if each["data"]["values"]], "width": self.width, "height": self.y}

    def _footnotes(self) -> None:
        """Say what the ticks beside the rows mean, and give any answer that has no row."""
        marked = {self.figure.picked(row) for row in self.figure.rows}
        notes = {is_right: words for is_right, words in _KEY.items() if is_right in marked}
        for said in self.figure.said:
            if not any(row.answer in _each(said.answer) for row in self.figure.rows):
                notes[said.is_right] = said.in_words()
        x = 2.0
        for is_right, words in notes.items():
            self.text(x, self.y + _LINE - 4, words, "bold", SAID_COLOURS[is_right])
            x += pixels(words) + 16
        self.y += (_LINE + 2) * bool(notes)
