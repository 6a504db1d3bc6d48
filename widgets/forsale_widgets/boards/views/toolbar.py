"""The buttons above a board, with a toggle for each drawer."""

import ipywidgets as widgets

from forsale_furnace.rules.language import tr

from ...common.panel import row
from ..coaching import CoachRequest
from ..line import Change
from ..screen import Drawer
from . import View

_TOGGLES = {
    Drawer.SETTINGS: (tr("Settings"), "cog"),
    Drawer.FILES: (tr("Save and load"), "folder-open"),
    Drawer.SHARE: (tr("Share"), "share-alt"),
    Drawer.CHARTS: (tr("Charts"), "bar-chart"),
    Drawer.REVIEW: (tr("Review"), "line-chart"),
}


class Toolbar(View):
    def build(self) -> None:
        button, ask = self.panel.button, self.coach.ask
        self.undo = button(tr("Undo"), self.model.undo, "undo", tr("Take back your last move"))
        self.redo = button(tr("Redo"), self.line.redo, "repeat")
        self.hint = button(tr("Hint"), lambda: ask(CoachRequest()), "lightbulb-o", tr("Ask the coach"))
        self.toggles = {drawer: self._toggle(drawer, *look) for drawer, look in _TOGGLES.items()}
        new_game = button(tr("New game"), self.line.new_game, "plus", tr("A fresh deal. Undo brings this game back."))
        self.box = row(new_game, self.undo, self.redo, self.hint, *self.toggles.values()).add_class("ff-toolbar")

    def _toggle(self, drawer: Drawer, caption: str, icon: str) -> widgets.ToggleButton:
        def toggled(_change: object) -> None:
            if toggle.value != (drawer is self.screen.drawer):  # or else it only follows the model
                self.panel.on_click(self.screen.open)(drawer if toggle.value else None)
                toggle.value = drawer is self.screen.drawer

        toggle = widgets.ToggleButton(description=caption, icon=icon, tooltip=caption)
        toggle.observe(toggled, "value")
        return toggle

    def changed(self, change: Change) -> None:
        if change is Change.WAITING:
            return
        session, review = self.line.session, self.toggles[Drawer.REVIEW]
        self.undo.disabled, self.redo.disabled = not self.model.undo_action, not session.can_redo
        self.hint.disabled, review.disabled = not self.coach.can_ask, not session.can_review
        if change in (Change.DRAWER, Change.BEGUN):  # or the coach's thread might undo a click
            for drawer, toggle in self.toggles.items():
                toggle.value = drawer is self.screen.drawer
