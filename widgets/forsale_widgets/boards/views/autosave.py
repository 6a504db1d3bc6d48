"""A board's autosave, and its offer to resume one."""

from html import escape

import ipywidgets as widgets

from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage.saves import Autosave, saved_games

from ...common.panel import Panel, row
from ..model import BoardModel, Change
from ..saved import describe, settings_of


class Autosaver:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model, self._warn = model, panel.warn
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        model = self._model
        if change is Change.BEGUN:
            # Otherwise made at the first move, so that a glance leaves no file.
            self._save = Autosave(model.resuming) if model.resuming else None
            self._own = model.own
        elif change is Change.PLAYED or (change is Change.TRAVELLED and self._save):
            self._save = self._save or Autosave()
            try:
                self._save.write(model.state, model.session.seed, settings_of(model.session, self._own))
            except SaveError as error:
                self._warn(str(error))
            if model.state.to_move is None:
                # A result stands. A retry goes into a file of its own, outside the history.
                self._save, self._own = None, False


class ResumeOffer:
    """With `look`, it names the newest unfinished game of this kind and any damaged saves, until play begins."""

    def __init__(self, model: BoardModel, panel: Panel, look: bool) -> None:
        saves, damaged = saved_games(model.state.game) if look else ([], [])
        alike = [saved for saved in saves if not saved.finished and ("dice" in saved.board) == bool(model.session.dice)]
        notes = [*(f"You have an unfinished game: {describe(saved)}." for saved in alike[:1]), *map(str, damaged[:3])]
        self.resume = panel.button("Resume it", lambda: None if self.box.layout.display else model.resume(alike[0]))
        self.resume.button_style, self.resume.layout.display = "primary", None if alike else "none"
        words = widgets.HTML("<br>".join(map(escape, notes)))
        self.box = row(words, self.resume, panel.button("Not now", self._dismiss)).add_class("ff-drawer")
        model.watch(self._changed)
        self.box.layout.display = None if notes else "none"

    def _changed(self, change: Change) -> None:
        if change in (Change.BEGUN, Change.PLAYED):
            self._dismiss()

    def _dismiss(self) -> None:
        self.box.layout.display = "none"
