"""The kind of lesson chart that has lines: over the next rounds, or over all the cards that you might play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences, with_commas

from .figure import SAID_COLOURS, Figure, as_given, layer, pixels
from .look import INK, Spec, full_stop, labelled, titled

_HEIGHT = 130  # pixels
_AXIS = 24  # pixels, for the numbers left of a panel


class Line(NamedTuple):
    name: str
    points: Mapping[int, int]  # the y at each x
    colour: str
    here: bool = False  # it is the case on the table, and is drawn solid


class Plot(NamedTuple):
    heading: str  # what y is
    lines: Sequence[Line]
    at: int | None = None  # the x of the position on the table, where the learner's answer is marked
    at_name: str = ""


@dataclass(frozen=True)
class Lines(Figure):
    plots: Sequence[Plot]
    axis: str  # what x is
    ticks: Mapping[int, str]
    steps: bool = False  # y jumps from one x to the next

    def in_words(self) -> str:
        def course(line: Line) -> str:
            runs = ((y, list(xs)) for y, xs in groupby(line.points, line.points.get))
            spans = (tr("{y} from {first} to {last}", y=y, first=xs[0], last=xs[-1]) for y, xs in runs)
            return with_commas(spans if self.steps else line.points.values())

        said = tr("{heading}, {line}: {course}.")
        lines = (said.format(heading=p.heading, line=n.name, course=course(n)) for p in self.plots for n in p.lines)
        return sentences(full_stop(self.axis), *lines, *(full_stop(answer.in_words()) for answer in self.said))

    def marks(self, width: int) -> Spec:
        return {"hconcat": [self._plot(plot, width // len(self.plots)) for plot in self.plots], "spacing": 0}

    def _plot(self, plot: Plot, width: int) -> Spec:
        rows = [
            {"line": line.name, "x": x, "y": y, "colour": line.colour, "here": line.here}
            for line in plot.lines
            for x, y in line.points.items()
        ]
        pitch = max([100, *(round(pixels(said.in_words())) for said in self.said)])  # of the answers, side by side
        answers: list[Spec] = [
            {"x": plot.at, "y": said.answer, "words": said.in_words(), "colour": SAID_COLOURS[said.is_right]}
            | {"is_right": said.is_right, "left": pitch * n - 10}
            for n, said in enumerate(self.said if plot.at is not None else ())
        ]
        xs = [x for line in plot.lines for x in line.points] + list(self.ticks)
        ys = [y for line in plot.lines for y in line.points.values()] + [row["y"] for row in answers]
        foot, top = (min(ys), max(ys)) if self.steps else (0, max(3, *ys))
        span = max(1, top - foot)
        names = 8 + max(pixels(line.name) for line in plot.lines) * (not self.steps)
        x_axis = {"values": list(self.ticks), "labelExpr": f"{dict(self.ticks)}[datum.value]", "labelOverlap": False}
        y_axis = {"format": "d", "tickMinStep": 1, "tickCount": 4} | ({"values": sorted(set(ys))} if self.steps else {})
        x = {"field": "x", "type": "quantitative", "title": self.axis, "axis": x_axis | {"labelFlush": False}}
        x["scale"] = {"domain": [min(xs) - 0.3, max(xs)], "nice": False, "zero": False}
        y = {"field": "y", "type": "quantitative", "title": None, "axis": y_axis | {"grid": True}}
        y["scale"] = {"domain": [foot - 0.1 * span, top + 0.2 * span], "nice": False, "zero": False}
        place, colour, words = {"x": x, "y": y}, as_given(color="colour"), as_given(text="words")
        lines, shape = place | colour | {"detail": {"field": "line"}}, "step" if self.steps else "linear"
        own = [row for row in rows if row["here"]]
        dots, labels, beside = [row | {"words": row["y"]} for row in own], _end_labels(plot.lines, span), {"dy": -14}
        if self.steps:  # its lines cross, so each is named where the position is
            dots = [row | {"words": labelled(str(row["line"]), row["y"])} for row in rows if row["x"] == plot.at]
            labels = []
            aside = max([38, *(round(0.52 * pixels(str(dot["words"]))) for dot in dots)])
            beside = {"dy": -8, "dx": -aside if 2 * (plot.at or 0) > max(xs) else aside}
        shown = [{"x": plot.at, "words": plot.at_name}] * bool(plot.at_name)
        right, wrong = ([row for row in answers if row["is_right"] == is_right] for is_right in (True, False))
        footnote = as_given(x="left") | {"y": {"value": _HEIGHT + 44}}
        layers = [
            layer(
                "line",
                [row for row in rows if not row["here"]],
                lines,
                interpolate=shape,
                strokeDash=[4, 3],
                opacity=0.7,
            ),
            layer("line", own, lines, interpolate=shape, strokeWidth=3),
            layer("rule", shown, {"x": x}, opacity=0.4),
            layer("text", shown, {"x": x, "y": {"value": -7}} | words, fontWeight="bold"),
            layer("point", dots, place | colour, filled=True, size=60, opacity=1),
            layer("text", dots, place | words, fontWeight="bold", fontSize=12, **beside),
            layer("text", labels, place | words, align="left", dx=9, color=INK),
            layer("point", right, place | colour, size=220, strokeWidth=2, opacity=1),
            layer("point", wrong, place | colour, shape="cross", angle=45, size=130, filled=True, opacity=1),
            layer("text", answers, footnote | colour | words, align="left", fontWeight="bold"),
        ]
        return {
            "layer": [each for each in layers if each["data"]["values"]],
            "title": titled(plot.heading, fontSize=11, offset=2, frame="bounds"),
            "width": round(width - _AXIS - names),
            "height": _HEIGHT,
        }


def _end_labels(lines: Sequence[Line], span: float) -> list[Spec]:
    """Return each line's name at its end, moved up where it would lie on another."""
    labels: list[Spec] = []
    for x, y, name in sorted((*list(line.points.items())[-1], line.name) for line in lines):
        floor = max((label["y"] + 0.11 * span for label in labels if label["x"] == x), default=y)
        labels.append({"x": x, "y": max(y, floor), "words": name})
    return labels
