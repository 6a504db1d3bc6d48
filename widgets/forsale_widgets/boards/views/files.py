"""The drawer for downloading, uploading and reopening games."""

from html import escape

import ipywidgets as widgets

from forsale_furnace.storage import edition
from forsale_furnace.storage.decoding import MOST_BYTES
from forsale_furnace.storage.saves import Saved, saved_games

from ...common.binder import on_binder, warning
from ...common.panel import Panel, row
from ...common.transfer import Download, Upload
from ..model import BoardModel, Change, Drawer
from ..saved import describe, latest_lines, resumed, uploaded

_INSTALLED = "Every move is saved on the computer that runs the kit."
_IN_BROWSER = (
    "Games are kept in this browser, on this device. Clearing the site's data removes them, so download any that you "
    "would miss."
)
_ON_BINDER = "A game that you download opens in any edition."
_SECRET = "A download now holds a secret choice of this sale. Anyone who opens the file can read it."


def _where_kept() -> str:
    """As HTML."""
    if edition.IN_BROWSER:
        return escape(_IN_BROWSER)
    return f"{warning()}<br>{escape(_ON_BINDER)}" if on_binder() else escape(_INSTALLED)


class FilesDrawer:
    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model = model
        self._saves: list[Saved] = []
        self.download = Download("Download this game", panel.guard(self._deliver))
        # The file is read in full first, so a bad one leaves the game in progress as it was.
        load = panel.guard(lambda content: model.begin(uploaded(content, model.session)))
        self.upload = Upload("Upload a game…", load, MOST_BYTES)
        self.warning = widgets.HTML().add_class("ff-warning")
        self.saves = widgets.Select(rows=8, tooltip="Saved games").add_class("ff-saves")
        self.open = panel.button("Open", lambda: model.begin(resumed(self._saves[self.saves.index])))
        self._note = widgets.HTML().add_class("ff-note")
        transfers, heading = row(self.download, self.upload), widgets.HTML("<b>Saved games</b>")
        self.box = widgets.VBox([transfers, self.warning, heading, self.saves, row(self.open), self._note])
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        if not self._model.outdates(Drawer.FILES, change):
            return
        state = self._model.state
        self._saves, damaged = saved_games(state.game)
        latest = {saved.path for saved in latest_lines(self._saves)}
        self.saves.options = [(describe(saved, saved.path in latest), n) for n, saved in enumerate(self._saves)]
        self.saves.index = 0 if self._saves else None
        self.open.disabled = self.saves.disabled = not self._saves
        self.warning.value = _SECRET if state.view().history != state.history else ""
        self._note.value = "<br>".join([_where_kept(), *(escape(str(line)) for line in damaged)])

    def _deliver(self) -> None:
        self.download.deliver(f"{self._model.state.game}-{self._model.session.seed}.txt", self._model.record.encode())
