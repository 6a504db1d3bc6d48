"""The drawer for downloading, uploading and reopening games."""

from html import escape

import ipywidgets as widgets

from forsale_furnace.storage.decoding import MOST_BYTES
from forsale_furnace.storage.records import parse_record
from forsale_furnace.storage.saves import Saved, saved_games

from ...common.panel import Panel, row
from ...common.transfer import Download, Upload
from ..model import BoardModel, Change, Drawer
from ..saved import describe
from ..session import Session, seated

_NOTE = "Every move is saved where the kit runs. Binder forgets its files, so there, download a game to keep it."


class FilesDrawer:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model = model
        self._saves: list[Saved] = []
        self.download = Download("Download this game", panel.guard(self._deliver))
        self.upload = Upload("Upload a game…", panel.guard(self.load), MOST_BYTES)
        self.saves = widgets.Dropdown(description="Saved games")
        self.open = panel.button("Open", lambda: model.resume(self._saves[self.saves.index]))
        self._note = widgets.HTML().add_class("ff-note")
        self.box = widgets.VBox([row(self.download, self.upload), row(self.saves, self.open), self._note])
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        if not self._model.outdates(Drawer.FILES, change):
            return
        self._saves, damaged = saved_games(self._model.state.game)
        self.saves.options = [(describe(saved), n) for n, saved in enumerate(self._saves)]
        self.saves.index = 0 if self._saves else None
        self.open.disabled = self.saves.disabled = not self._saves
        self._note.value = "<br>".join(escape(str(line)) for line in (_NOTE, *damaged))

    def _deliver(self) -> None:
        self.download.deliver(f"{self._model.state.game}-{self._model.session.seed}.txt", self._model.record.encode())

    def load(self, content: bytes) -> None:
        """The file is read in full first, so a bad one leaves the game in progress as it was."""
        state, seed = parse_record(content)
        old = self._model.session
        alike = state.game == old.state.game and state.deciders == old.state.deciders
        self._model.begin(Session(state, seed, old.seats, old.dice) if alike else Session(state, seed, seated(state)))
