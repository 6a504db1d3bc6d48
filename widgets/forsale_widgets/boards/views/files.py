"""The drawer for downloading, uploading and reopening games."""

from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets

from forsale_furnace import GameError
from forsale_furnace.rules.language import tr
from forsale_furnace.storage import edition
from forsale_furnace.storage.saves import Saved, read_save, saved_games, saves_folder
from forsale_furnace.storage.text import MOST_BYTES

from ...common.links import on_binder, warning
from ...common.panel import row
from ...common.transfer import Download, Upload
from ..line import Change
from ..saved import describe, latest_lines, resumed, uploaded
from ..screen import Drawer
from . import View

_A_PAGE = 50
_ON_BINDER = tr("A game that you download opens in any edition.")
_SECRET = tr("A download now holds a secret choice of this sale. Anyone who opens the file can read it.")


def _where_kept() -> str:
    """Return HTML that says where the games are saved."""
    return f"{warning()}<br>{escape(_ON_BINDER)}" if on_binder() else escape(edition.current.where_games_are_kept)


class FilesDrawer(View):
    def build(self) -> None:
        self._saves: list[Saved] = []  # those on show
        self._own: list[Saved] = []  # the lines of the game on the table
        self._others: list[Saved] = []
        self._latest, self._page = set[Path](), 0
        self.download = Download(tr("Download this game"), self.panel.guard(self._deliver))
        # The file is read in full first, so a bad one leaves the game in progress as it was.
        load = self.panel.guard(lambda content: self.line.begin(uploaded(content, self.line.session)))
        self.upload = Upload(tr("Upload a game…"), load, MOST_BYTES)
        self.warning = widgets.HTML().add_class("ff-warning")
        self.saves = widgets.Select(rows=8, tooltip=tr("Saved games")).add_class("ff-saves")
        self.open = self.panel.button(tr("Open"), lambda: self.line.begin(resumed(self._saves[self.saves.index])))
        self.newer = self.panel.button(tr("Newer"), partial(self._turn, -1))
        self.older = self.panel.button(tr("Older"), partial(self._turn, 1))
        self._note = widgets.HTML().add_class("ff-note")
        self.edit = self.panel.button(tr("Edit this position"), partial(self.screen.open, Drawer.POSITION), "pencil")
        transfers, heading = row(self.download, self.upload, self.edit), widgets.HTML(f"<b>{tr('Saved games')}</b>")
        buttons = row(self.open, self.newer, self.older)
        self.box = widgets.VBox([transfers, self.warning, heading, self.saves, buttons, self._note])

    def changed(self, change: Change) -> None:
        if not self.screen.drawer_needs_refresh(Drawer.FILES, change):
            return
        state = self.line.state
        self.warning.value = _SECRET if state.view().history != state.history else ""
        if change in (Change.DRAWER, Change.BEGUN):
            self._read_all()
        else:
            self._read_own()
        self._turn(0)

    def _read_all(self) -> None:
        (saves, damaged), game = saved_games(self.line.state.game), self.line.session.game_id
        self._own = [saved for saved in saves if saved.game_id == game]
        self._others = [saved for saved in saves if saved.game_id != game]
        self._latest, self._page = {saved.path for saved in latest_lines(self._others)}, 0
        self._note.value = "<br>".join([_where_kept(), *(escape(str(line)) for line in damaged)])

    def _read_own(self) -> None:
        """Read only this game's saves again, so that a move is no slower for having many others."""
        paths, self._own = {*self.line.save_files, *(saved.path for saved in self._own)}, []
        # The error for a missing file would search the whole folder for a like name.
        for path in (path for path in paths if path.parent == saves_folder() and path.exists()):
            with suppress(GameError):  # another page has just replaced it
                self._own.append(read_save(path))
        self._own.sort(key=lambda saved: saved.modified, reverse=True)

    def _turn(self, pages: int) -> None:
        last = max(0, len(self._others) - 1) // _A_PAGE
        self._page = page = max(0, min(self._page + pages, last))
        shown = self._own * (page == 0) + self._others[page * _A_PAGE : (page + 1) * _A_PAGE]
        self._saves, own = sorted(shown, key=lambda saved: saved.modified, reverse=True), latest_lines(self._own)
        lines = (describe(saved, saved.path in self._latest or saved in own) for saved in self._saves)
        self.saves.options = [(line, n) for n, line in enumerate(lines)]
        self.saves.index = 0 if self._saves else None
        self.open.disabled = self.saves.disabled = not self._saves
        self.newer.disabled, self.older.disabled = page == 0, page == last
        self.newer.layout.display = self.older.layout.display = None if last else "none"

    def _deliver(self) -> None:
        self.download.deliver(f"{self.line.state.game}-{self.line.session.seed}.txt", self.line.record.encode())
