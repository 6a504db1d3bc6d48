"""The drawer with the charts of the game, and of the many ways in which it may end."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from forsale_furnace.storage import edition

from ... import charts
from ...charts.live import ChartView
from ...common.background import Background
from ...common.links import linked
from ...common.panel import Panel, choice, row
from ..line import Change
from ..model import BoardModel
from ..playing_out import BOTS, PlayOut
from ..screen import Drawer

_OUT = "out"
_NOT_HERE = "Simulating from here needs [the full kit]."


class ChartsDrawer:
    def __init__(self, model: BoardModel, panel: Panel, background: Background) -> None:
        self._model, self._panel, self._background = model, panel, background
        self._drawn: object = None
        options = [("Bids", "bids"), ("Income", "income"), ("Flows", "flows")]
        options += [("Play this out", _OUT)] if edition.current.has_threads else []
        self.which, self.picture = panel.watch(choice("", options, "bids"), self._ask), ChartView()
        self.bot = panel.watch(widgets.Dropdown(description="In your place", options=BOTS, value=BOTS[-1]), self._ask)
        self.progress = widgets.FloatProgress(description="Playing", max=1)
        if not edition.current.has_threads:  # those games would stop the board after every move
            parts = [self.picture, widgets.HTML(linked(_NOT_HERE)).add_class("ff-kit")]
        else:
            parts = [self.bot, self.progress, self.picture]
        self.box = widgets.VBox([row(self.which), *parts])
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        if self._model.screen.outdates(Drawer.CHARTS, change):
            self._ask()
        elif self._model.screen.drawer is not Drawer.CHARTS and isinstance(self._drawn, PlayOut):
            self._background.drop(self)
            self._drawn = None

    def _ask(self) -> None:
        self.picture.soon(self._panel.quietly(self._draw))

    def _draw(self) -> None:
        from ...charts.style import naming, waiting  # Altair loads only if wanted

        self.bot.layout.display = None if self.which.value == _OUT else "none"
        view, names = self._model.line.state.view(self._model.line.session.viewer), self._model.line.session.names
        # Rolls, draws and choices of card change no chart, and they are most of a game.
        telling = [event for event in view.log if event.kind not in ("roll", "draw", "use", "choose", "play")]
        out = PlayOut.of(self._model.line.session, self.bot.value) if self.which.value == _OUT else None
        if (wanted := out or (self.which.value, view.options, names, telling)) == self._drawn:
            return
        self._background.drop(self)
        if out is None:
            with naming(names):
                self._show(getattr(charts, self.which.value)(view, width=self.picture.width))
        elif out.obstacle:
            self._show(waiting("There is nothing to play out", out.obstacle, self.picture.width))
        else:
            self._play(out)
        self._drawn = wanted

    def _play(self, out: PlayOut) -> None:
        def work(checkpoint: Callable[[], None]) -> Any:
            def advance(done: int, total: int) -> None:
                checkpoint()
                self.progress.value = round(done / total, 1)

            return out.chart(advance)

        # The last chart is of another position.
        self.progress.value, self.progress.layout.display, self.picture.layout.display = 0, None, "none"
        self._background.run(self, work, self._show, failed=lambda: setattr(self, "_drawn", None))

    def _show(self, chart: Any) -> None:
        self.picture.show(chart)
        self.progress.layout.display, self.picture.layout.display = "none", None
