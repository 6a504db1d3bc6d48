"""The toolbar and its drawers. A drawer is built when first opened, and all are updated in place."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

import ipywidgets as widgets

from ...charts.live import LiveCharts
from ...common.panel import close_all, row
from .files import FilesDrawer
from .review import ReviewDrawer
from .settings import SettingsDrawer

if TYPE_CHECKING:
    from ..board import Board


class Drawer(Protocol):
    box: widgets.Widget

    def refresh(self) -> None:
        """The drawer was opened, or the game has changed while it is open."""


class ChartsDrawer:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.box = LiveCharts()

    def refresh(self) -> None:
        self.box.show(self._board.state.view(self._board.session.viewer))


# Name: icon, how to build it, and whether it opens below the table.
_DRAWERS: dict[str, tuple[str, Callable[[Board], Drawer], bool]] = {
    "Settings": ("cog", SettingsDrawer, False),
    "Save and load": ("folder-open", FilesDrawer, False),
    "Charts": ("bar-chart", ChartsDrawer, True),
    "Review": ("line-chart", ReviewDrawer, False),
}


class Controls:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.undo = board.button("Undo", board.undo, "undo", "Take back your last move")
        self.redo = board.button("Redo", board.redo, "repeat")
        self.hint = board.button("Hint", board.coaching.hint, "lightbulb-o", "Show each move's chance to win")
        self.toggles = {name: self._toggle(name) for name in _DRAWERS}
        new_game = board.button("New game", board.new_game, "plus", "A fresh deal. This game stays saved.")
        self.toolbar = row(new_game, self.undo, self.redo, self.hint, *self.toggles.values()).add_class("ff-toolbar")
        self.above, self.below = widgets.VBox(), widgets.VBox()
        self.drawers: dict[str, Any] = {}

    def _toggle(self, name: str) -> widgets.ToggleButton:
        toggle = widgets.ToggleButton(description=name, icon=_DRAWERS[name][0], tooltip=name)
        return self._board.watch(toggle, lambda: self._toggled(name))

    def _toggled(self, name: str) -> None:
        _, build, below = _DRAWERS[name]
        if self.toggles[name].value:
            for other, toggle in self.toggles.items():
                if other != name and _DRAWERS[other][2] == below:
                    toggle.value = False
            if name not in self.drawers:
                self.drawers[name] = build(self._board)
                self.drawers[name].box.add_class("ff-drawer")
            self.drawers[name].refresh()
        opened = [self.drawers[other].box for other in self._opened() if _DRAWERS[other][2] == below]
        (self.below if below else self.above).children = opened

    def _opened(self) -> list[str]:
        return [name for name in self.drawers if self.toggles[name].value]

    def open_review(self) -> None:
        self.toggles["Review"].value = True
        self.toggles["Review"].focus()  # scrolls it into view

    def begin(self) -> None:
        """Another game is on the table."""
        self.toggles["Review"].value = self.toggles["Save and load"].value = False
        if "Review" in self.drawers:
            self.drawers["Review"].forget()

    def moved(self) -> None:
        for name in self._opened():
            if name != "Review":  # a review stays while its moves are retried
                self.drawers[name].refresh()

    def drawn(self, picking: bool) -> None:
        session, coaching = self._board.session, self._board.coaching
        self.undo.disabled = not (session.can_undo or (picking and session.state.awaits != "bid"))
        self.redo.disabled = not session.can_redo
        self.hint.disabled = not coaching.can_hint
        self.toggles["Review"].disabled = not coaching.knows_the_game

    def close(self) -> None:
        close_all(drawer.box for drawer in self.drawers.values())
