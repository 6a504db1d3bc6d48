"""Charts that change in place. Making these widgets is cheap: Altair and Vega load with the first chart shown."""

import json
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from forsale_furnace.rules.language import tr
from forsale_furnace.storage import edition
from forsale_furnace.storage.cache import cached

from ..common.panel import KitWidget, script, static
from .figure import Figure

_NARROWEST, _WIDEST, _USUAL = 280, 860, 720
# Hands Vega to `static/chart.js`, which may have come first and be waiting.
_VEGA_ENTRY = """
globalThis.forsaleFurnaceVega = vegaEmbed;
dispatchEvent(new Event("ff-vega"));
export default { render() {} };
"""
_carriers: list[anywidget.AnyWidget] = []


def vega_bundle() -> str:
    """Return Vega as one script that needs no internet. Bundling takes two seconds and 100 MB, so it is cached."""
    if edition.IN_BROWSER:
        return edition.shipped("vega.js").decode()
    from importlib.metadata import version

    def build() -> bytes:
        import vl_convert

        return str(vl_convert.javascript_bundle(_VEGA_ENTRY)).encode()

    return cached("vega.js", version("vl-convert-python") + _VEGA_ENTRY, build).decode()


def _vega_carrier() -> anywidget.AnyWidget:
    """Return the hidden widget that carries Vega's 0.9 MB once for all charts, and again to a reloaded page."""
    if not _carriers or _carriers[0].comm is None:
        carrier = type("Vega", (anywidget.AnyWidget,), {"_esm": vega_bundle()})
        _carriers[:] = [carrier()]
    return _carriers[0]


class ChartView(KitWidget):
    """Shows any Altair chart. One of the kit's is drawn again for the room that it has; others shrink to fit."""

    _esm = script("chart.js")
    _css = static("chart.css")
    spec = traitlets.Unicode().tag(sync=True)  # as JSON, since ipywidgets is slow to walk a large dict
    # A host that gives each output its own frame, as Colab does, loads only the widgets that the output refers to.
    vega = traitlets.Instance(anywidget.AnyWidget, allow_none=True).tag(sync=True, **widgets.widget_serialization)
    room = traitlets.Int(0).tag(sync=True)  # in pixels, once a browser has said
    waits = traitlets.Int(0).tag(sync=True)  # calls of `soon` that have yet to be answered
    note = traitlets.Unicode(tr("Getting the charts ready…")).tag(sync=True)  # shown until the first is drawn
    failure = traitlets.Unicode(tr("The chart could not be drawn: {reason}")).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.chart: Any = None
        self._room_used = 0
        self._draw: Callable[[], object] = lambda: None
        self.on_msg(self._painted)

    @property
    def width(self) -> int:
        """The width to draw for, in pixels."""
        return max(_NARROWEST, min(self.room or _USUAL, _WIDEST))

    def show(self, chart: Any) -> None:
        """Show an Altair chart, or a `Figure`, for which Altair is not loaded."""
        if isinstance(chart, Figure):
            self.chart, spec = chart, chart.spec(self.width) if self.room else chart.spec()
        else:
            from .pictures import spec_of
            from .style import at_width

            self.chart = at_width(chart, self.width) if self.room else chart
            spec = spec_of(self.chart)
        self.vega = _vega_carrier()
        self._room_used = self.room
        self.spec = json.dumps(spec, separators=(",", ":"), default=str)

    def clear(self) -> None:
        self.chart, self.spec = None, ""

    def soon(self, draw: Callable[[], object]) -> None:
        """Call `draw`, which may `show` a chart.

        In the browser's edition that holds all else up, and the first time for seconds. So there it waits until the
        page has painted this view and what came before, and only the last of several is called.
        """
        if edition.current.has_threads:
            draw()
        else:
            self._draw = draw
            self.waits += 1

    def _painted(self, _widget: Any, content: dict[str, Any], _buffers: Any) -> None:
        if "room" in content and self.waits:
            self.room = content["room"]
            try:
                self._draw()
            finally:
                self.waits = 0
            self._fit()

    def on_click(self, clicked: Callable[[dict[str, Any]], object]) -> None:
        """Call `clicked` with the row of data behind a mark."""
        self.on_msg(lambda _widget, content, _buffers: "clicked" in content and clicked(content["clicked"]))

    @traitlets.observe("room")
    def _fit(self, _change: Any = None) -> None:
        if self.chart is not None and not self.waits and self.room != self._room_used:
            self.show(self.chart)
