"""The buttons above a board, with a toggle for each drawer."""

from __future__ import annotations

import ipywidgets as widgets

from ...common.panel import Panel, row
from ..coaching import CoachRequest
from ..line import Change
from ..model import BoardModel
from ..screen import Drawer

_TOGGLES = {
    Drawer.SETTINGS: ("Settings", "cog"),
    Drawer.FILES: ("Save and load", "folder-open"),
    Drawer.CHARTS: ("Charts", "bar-chart"),
    Drawer.REVIEW: ("Review", "line-chart"),
}


class Toolbar:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model = model
        self.undo = panel.button("Undo", model.undo, "undo", "Take back your last move")
        self.redo = panel.button("Redo", model.line.redo, "repeat")
        self.hint = panel.button("Hint", lambda: model.coach.ask(CoachRequest()), "lightbulb-o", "Ask the coach")
        self.toggles = {drawer: self._toggle(panel, drawer, *look) for drawer, look in _TOGGLES.items()}
        new_game = panel.button("New game", model.line.new_game, "plus", "A fresh deal. Undo brings this game back.")
        self.box = row(new_game, self.undo, self.redo, self.hint, *self.toggles.values()).add_class("ff-toolbar")
        model.watch(self._changed)

    def _toggle(self, panel: Panel, drawer: Drawer, caption: str, icon: str) -> widgets.ToggleButton:
        def switch() -> None:
            if toggle.value:
                self._model.screen.open(drawer)
            else:
                self._model.screen.open(None)

        def toggled(_change: object) -> None:
            if toggle.value != (drawer is self._model.screen.drawer):  # or else it only follows the model
                panel.on_click(switch)()
                toggle.value = drawer is self._model.screen.drawer

        toggle = widgets.ToggleButton(description=caption, icon=icon, tooltip=caption)
        toggle.observe(toggled, "value")
        return toggle

    def _changed(self, change: Change) -> None:
        model = self._model
        if change is Change.WAITING:
            return
        self.undo.disabled, self.redo.disabled = not model.undoing, not model.line.session.can_redo
        self.hint.disabled, self.toggles[Drawer.REVIEW].disabled = (
            not model.coach.can_ask,
            not model.line.session.can_review,
        )
        self.toggles[Drawer.REVIEW].layout.display = None if model.line.session.has_judge else "none"
        if change in (Change.OPENED, Change.CLOSED, Change.BEGUN):  # or the coach's thread might undo a click
            for drawer, toggle in self.toggles.items():
                toggle.value = drawer is model.screen.drawer
