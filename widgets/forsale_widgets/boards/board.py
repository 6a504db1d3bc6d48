"""A board in a notebook: one model, and its views laid out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from forsale_furnace import Move, State
from forsale_furnace.art.still import still
from forsale_furnace.coach import readiness

from ..common.background import Background
from ..common.panel import Panel, close_all
from .line import Change
from .model import BoardModel
from .screen import Drawer
from .views.autosave import Autosaver
from .views.charts import ChartsDrawer
from .views.coach import Coach
from .views.files import FilesDrawer
from .views.levels import LevelOffer
from .views.preferences import Preferences
from .views.preparing import Preparing
from .views.review import ReviewDrawer
from .views.settings import SettingsDrawer
from .views.table import TableView
from .views.toolbar import Toolbar


class Board(Panel):
    """Made by `board` and `companion`. Public: `state`, `record`, `play`, `undo`, `redo` and `new_game`."""

    def __init__(
        self,
        model: BoardModel,
        autosave: bool = True,
        table_view: type[TableView] = TableView,
        is_variant: bool = False,  # so that it offers to resume no game of other options
    ) -> None:
        super().__init__()
        self.model, self.background = model, Background(self.guard)
        self.drawers: dict[Drawer, Any] = {}  # each is built when first opened
        if autosave:
            Autosaver(model, self, is_variant)  # before the table, so that the last move shown is always on disk
            Preferences(model, self)
        self.table, self.toolbar = table_view(model, self).table, Toolbar(model, self)
        self._slot = widgets.VBox().add_class("ff-slot")
        model.watch(self._show_drawer)
        if autosave:
            LevelOffer(model)
        Coach(model, self.background)
        self.add_class("ff-board")
        frame = widgets.HBox([self.table, self._slot]).add_class("ff-frame")
        self.arrange(self.toolbar.box, frame)
        with model.lock:  # the expert's answer must not come before the view is whole
            self.preparing = Preparing(model, self.background, frame)

    @property
    def state(self) -> State:
        self._let_expert_move()
        return self.model.line.state

    @property
    def record(self) -> str:
        self._let_expert_move()
        return self.model.line.record

    def play(self, *moves: Move | str) -> None:
        """Make a move, and let chance and the bots answer."""
        with self._in_turn():
            self.model.line.play(*moves, tapped=False)

    def undo(self) -> None:
        with self._in_turn():
            self.model.undo()

    def redo(self) -> None:
        with self._in_turn():
            self.model.line.redo()

    def new_game(self, seed: int | None = None) -> None:
        """The same game, options and seats; without a seed, a fresh deal."""
        with self._in_turn():
            self.model.line.new_game(seed)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        self._let_expert_move()
        with self.model.lock:
            yield
        self._let_expert_move()

    def _let_expert_move(self) -> None:
        """A person can go on clicking while the expert is compiled, but a program counts on its answer."""
        if self.model.line.awaits_expert:
            readiness.wait_for(self.model.line.state.game)
        with self.model.lock:
            if self.model.line.awaits_expert:
                self.model.coach.compiled()

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        def locked(*args: Any) -> None:
            with self.model.lock:
                callback(*args)

        return super().guard(locked)

    def _show_drawer(self, _change: Change) -> None:
        model = self.model
        builders: dict[Drawer, Callable[[], Any]] = {
            Drawer.SETTINGS: lambda: SettingsDrawer(model, self),
            Drawer.FILES: lambda: FilesDrawer(model, self),
            Drawer.CHARTS: lambda: ChartsDrawer(model, self, self.background),
            Drawer.REVIEW: lambda: ReviewDrawer(model, self, self.background),
        }
        if model.screen.drawer and model.screen.drawer not in self.drawers:
            self.drawers[model.screen.drawer] = builders[model.screen.drawer]()
            self.drawers[model.screen.drawer].box.add_class("ff-drawer")
        self._slot.children = [self.drawers[model.screen.drawer].box] if model.screen.drawer else []
        (self.add_class if model.screen.drawer else self.remove_class)("ff-has-drawer")

    def still(self) -> str:
        return still(self.table.scene).img()

    def summary(self) -> str:
        return f"{self.model.line.state.title} board. {self.table.scene.stage}"

    def close(self) -> None:
        if hasattr(self, "drawers"):
            self.background.close()
            close_all(drawer.box for drawer in self.drawers.values())
        super().close()
