"""A board's autosave, and its offer to resume."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import ipywidgets as widgets

from forsale_furnace.rules.errors import SaveError
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.names import NAMES
from forsale_furnace.storage.saves import Autosave, Saved, saved_games

from ...common.panel import row
from ...games.pickers import by_hand
from ..session import SITTERS, Session, seated

if TYPE_CHECKING:
    from ..board import Board


def describe(saved: Saved) -> str:
    scores = ", ".join(f"{NAMES.get(seat, seat)} {score}" for seat, score in saved.scores.items())
    return f"{GAMES[saved.game].title}, {saved.modified:%d %b %H:%M}, {scores}" + " (finished)" * saved.finished


def session_of(saved: Saved) -> Session:
    """The save's comment lines may have been edited, so what they say is taken only where it fits."""
    state, seed = saved.open()
    sitters = str(saved.board.get("seats", "")).split()
    fits = len(sitters) == len(state.deciders) and set(sitters) <= set(SITTERS)
    entered = {"kit": by_hand(state.game, False), "own": by_hand(state.game, True)}.get(
        str(saved.board.get("dice")), ()
    )
    return Session(state, seed, seated(state, sitters if fits else None), entered)


def is_own(saved: Saved) -> bool:
    return saved.board.get("history") != "no"


class Keeping:
    def __init__(self, board: Board, enabled: bool) -> None:
        self._board, self._enabled = board, enabled
        self._offered: Saved | None = None
        self._words = widgets.HTML()
        self._resume = board.button("Resume it", self._resume_offered)
        self._resume.button_style = "primary"
        self.banner = row(self._words, self._resume, board.button("Not now", self._dismiss)).add_class("ff-drawer")
        self._dismiss()

    def begin(self, own: bool) -> None:
        self.autosave: Autosave | None = None  # made at the first move, so that a glance leaves no file
        self._own = own
        self._dismiss()

    def resume(self, saved: Saved) -> None:
        self._board.begin(session_of(saved), own=is_own(saved) and not saved.finished)
        self.autosave = None if saved.finished else Autosave(resuming=saved)

    def save(self, played: bool) -> None:
        """Called before the table is drawn, so the last move shown is always on disk."""
        session = self._board.session
        if not self._enabled or not (played or self.autosave):
            return
        self._dismiss()
        settings = {"seats": " ".join(session.seats.values())} | ({} if self._own else {"history": "no"})
        if session.by_hand:
            settings["dice"] = "own" if session.by_hand == by_hand(session.state.game, True) else "kit"
        self.autosave = self.autosave or Autosave()
        try:
            self.autosave.write(session.state, session.seed, settings)
        except SaveError as error:
            self._board.warn(str(error))
        if session.state.to_move is None:
            # A result stands. A retry goes into a file of its own, outside the history.
            self.autosave, self._own = None, False

    def offer_to_resume(self) -> None:
        if not self._enabled:
            return
        session = self._board.session
        saves, damaged = saved_games(session.state.game)
        alike = (saved for saved in saves if not saved.finished and ("dice" in saved.board) == bool(session.by_hand))
        self._offered = next(alike, None)
        notes = [f"You have an unfinished game: {describe(self._offered)}."] if self._offered else []
        if notes := notes + [str(file) for file in damaged[:3]]:
            self._words.value = "<br>".join(map(escape, notes))
            self._resume.layout.display = None if self._offered else "none"
            self.banner.layout.display = None

    def _resume_offered(self) -> None:
        if self._offered:
            self.resume(self._offered)

    def _dismiss(self) -> None:
        self._offered = None
        self.banner.layout.display = "none"
