"""The drawer for downloading, uploading and reopening games."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import ipywidgets as widgets

from forsale_furnace.storage.decoding import MOST_BYTES
from forsale_furnace.storage.records import parse_record
from forsale_furnace.storage.saves import Saved, saved_games

from ...common.panel import row
from ...common.transfer import Download, Upload
from ..session import Session, seated
from .autosave import describe

if TYPE_CHECKING:
    from ..board import Board

_NOTE = "Every move is saved where the kit runs. Binder forgets its files, so there, download a game to keep it."


class FilesDrawer:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._saves: list[Saved] = []
        self.download = Download("Download this game", board.guard(self._deliver))
        self.upload = Upload("Upload a game…", board.guard(self.load), MOST_BYTES)
        self.saves = widgets.Dropdown(description="Saved games")
        self.open = board.button("Open", lambda: board.keeping.resume(self._saves[self.saves.index]))
        self._note = widgets.HTML().add_class("ff-note")
        self.box = widgets.VBox([row(self.download, self.upload), row(self.saves, self.open), self._note])

    def refresh(self) -> None:
        self._saves, damaged = saved_games(self._board.state.game)
        self.saves.options = [(describe(saved), n) for n, saved in enumerate(self._saves)]
        self.saves.index = 0 if self._saves else None
        self.open.disabled = self.saves.disabled = not self._saves
        self._note.value = "<br>".join(escape(str(line)) for line in (_NOTE, *damaged))

    def _deliver(self) -> None:
        self.download.deliver(f"{self._board.state.game}-{self._board.session.seed}.txt", self._board.record.encode())

    def load(self, content: bytes) -> None:
        """The file is read in full first, so a bad one leaves the game in progress as it was."""
        state, seed = parse_record(content)
        old = self._board.session
        alike = state.game == old.state.game and state.deciders == old.state.deciders
        self._board.begin(
            Session(state, seed, old.seats, old.by_hand) if alike else Session(state, seed, seated(state))
        )
