"""The drawer with the charts of the game."""

import ipywidgets as widgets

from ... import charts
from ...charts.live import ChartView
from ...common.panel import Panel, choice, row
from ..model import BoardModel, Change, Drawer


class ChartsDrawer:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model = model
        self._drawn: object = None
        options = [("Bids", "bids"), ("Income", "income"), ("Flows", "flows")]
        self.which, self.picture = panel.watch(choice("", options, "bids"), self._draw), ChartView()
        self.box = widgets.VBox([row(self.which), self.picture])
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        if self._model.outdates(Drawer.CHARTS, change):
            self._draw()

    def _draw(self) -> None:
        from ...charts.style import naming  # Altair loads only if wanted

        view, names = self._model.state.view(self._model.session.viewer), self._model.session.names
        # Rolls, draws and choices of card change no chart, and they are most of a game.
        telling = [event for event in view.log if event.kind not in ("roll", "draw", "use", "choose", "play")]
        if (wanted := (self.which.value, view.options, names, telling)) != self._drawn:
            with naming(names):
                self.picture.show(getattr(charts, self.which.value)(view, width=self.picture.width))
            self._drawn = wanted
