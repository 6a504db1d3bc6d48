"""Charts that change in place. Making these widgets is cheap: Altair and Vega load with the first chart shown."""

import json
from collections.abc import Callable
from typing import Any

import traitlets

from ..common.panel import KitWidget, script, static
from . import vega

NARROWEST, WIDEST, USUAL = 280, 860, 720


class ChartView(KitWidget):
    """Shows any Altair chart. One of the kit's is drawn again for the room that it has; others shrink to fit."""

    _esm = script("chart.js")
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
