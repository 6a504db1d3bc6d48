"""Charts that change in place. Making these widgets is cheap: Altair and Vega load with the first chart shown."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from forsale_furnace.rules.state import State

from .. import charts
from ..common.panel import Panel, row, static
from . import vega

NARROWEST, WIDEST, USUAL = 280, 860, 720


class ChartView(anywidget.AnyWidget):
    """Shows any Altair chart. One of the kit's is drawn again for the room that it has; others shrink to fit."""

    _esm = static("chart.js")
    _css = static("chart.css")
    spec = traitlets.Unicode().tag(sync=True)  # as JSON, since ipywidgets is slow to walk a large dict
    room = traitlets.Int(0).tag(sync=True)  # in pixels, once a browser has said

    def __init__(self) -> None:
        super().__init__()
        self.chart: Any = None

    @property
    def width(self) -> int:
        """The width to draw for."""
        return max(NARROWEST, min(self.room or USUAL, WIDEST))

    def show(self, chart: Any) -> None:
        from .pictures import spec_of
        from .style import at_width

        self.chart = at_width(chart, self.width) if self.room else chart
        vega.send()
        self.spec = json.dumps(spec_of(self.chart), separators=(",", ":"), default=str)

    def on_click(self, clicked: Callable[[dict[str, Any]], object]) -> None:
        """Call `clicked` with the row of data behind a mark."""
        self.on_msg(lambda _widget, content, _buffers: clicked(content["clicked"]))

    @traitlets.observe("room")
    def _fit(self, _change: Any) -> None:
        if self.chart is not None:
            self.show(self.chart)


def choice(label: str, options: Any, value: Any) -> widgets.ToggleButtons:
    """A few options, all in sight."""
    return widgets.ToggleButtons(description=label, options=options, value=value).add_class("ff-toggles")


class LiveCharts(Panel):
    """The charts of a game, one at a time, for a board to keep beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._view: State | None = None
        self._drawn: object = None
        self.which = self.watch(
            choice("", [("Bids", "bids"), ("Income", "income"), ("Flows", "flows")], "bids"), self._draw
        )
        self.picture = ChartView()
        self.arrange(row(self.which), self.picture)

    def show(self, view: State) -> None:
        self._view = view
        self._draw()

    def _draw(self) -> None:
        if self._view is None:
            return
        # Rolls, draws and choices of card change no chart, and they are most of a game.
        telling = [event for event in self._view.log if event.kind not in ("roll", "draw", "use", "choose", "play")]
        wanted = self.which.value, self._view.options, telling
        if wanted != self._drawn:
            self.picture.show(getattr(charts, self.which.value)(self._view, width=self.picture.width))
            self._drawn = wanted

    def summary(self) -> str:
        return "Charts of the game"
