"""What a board has on show: a moment of the game, the clicks so far, the steps beside a real box, and a drawer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from forsale_furnace import State

from ..editor.steps import Draft
from ..table.choices import Choices, Picked, Picks
from .line import Change, GameLine
from .mending import Mending
from .place import Steps, read_mend, read_place, valid_partial_entry


class Pace(Enum):
    """How the moves of others are shown. The profile keeps these values."""

    AT_ONCE = "at-once"
    WATCH = "watch"
    STEP = "step"


class Drawer(Enum):
    SETTINGS = auto()
    FILES = auto()
    SHARE = auto()
    CHARTS = auto()
    REVIEW = auto()
    POSITION = auto()


class Screen:
    """What a board shows: the position in the log, the clicks so far and the open drawer. Changes go to `tell`."""

    # These are set afresh whenever the game moves.
    picks: Picks
    passed: int  # the screens gone past: a sale's outcome, and its cover
    mending: Mending | None
    unmended: Sequence[State]  # the line before a mend that was just made, for Undo
    cursor: int | None  # the log's entry on show, when not at the present
    draft: Draft | None  # the one that the game has just begun from, to which Undo goes back
    watching: bool  # whether the next entry follows by itself

    def __init__(self, line: GameLine, tell: Callable[[Change], None]) -> None:
        self._line, self._tell = line, tell
        self.pace, self.short = Pace.AT_ONCE, False
        self.steps = Steps()  # beside a real box
        self.drawer: Drawer | None = None  # the one that is open

    def reset(self, change: Change, was_played: bool) -> None:
        """Show the position that the line has come to. Moves that were played are shown at the user's pace."""
        line, session = self._line, self._line.session
        self.picks, self.passed, self.mending, self.unmended = Picks(), 0, None, ()
        self.draft = None
        self.cursor, self.watching = self._first_shown() if was_played else (None, False)
        if change is Change.BEGUN and self.drawer is not Drawer.CHARTS:
            self.drawer = None
        if not session.dice:
            self.steps = Steps()
        elif change is Change.BEGUN:
            picked, self.steps = read_place(session.place, line.state, Steps.after(line.news, session.dice))
            self.mending, self.picks = read_mend(session, Picks.leading_to(picked))
        elif was_played or change is Change.WAITING:
            self.steps = Steps.after(line.news, session.dice)
        elif change is Change.NAVIGATED:
            if line.state is not line.came_from:
                self.steps = self.steps.after_undo_or_redo([line.came_from], line.state)
            if session.can_redo and line.state.awaits == "row":  # undo the last tap alone
                self.picks = Picks(session.states[session.at + 1].history[-1].move.names[:-1])

    def reset_after_mend(self, old_news: Sequence[State], unmended: Sequence[State]) -> None:
        """Show the mended game. A half-made entry stays, if the game still waits for it."""
        line, old, picked = self._line, old_news[-1], self.picks_at_present.now
        assert line.session.dice
        self.reset(Change.PLAYED, was_played=False)
        self.steps, self.unmended = self.steps.mended(old_news, line.news, line.session.dice), unmended
        if (old.awaits, old.round) == (line.state.awaits, line.state.round):
            self.picks = Picks.leading_to(valid_partial_entry(picked, line.state))

    def _first_shown(self) -> tuple[int | None, bool]:
        if self.pace is Pace.AT_ONCE:
            return None, False
        entries, people = enumerate(self._line.journal.entries), self._line.session.people
        theirs = (n for n, entry in entries if entry.ply > self._line.last_seen_ply and entry.event.seat not in people)
        return next(theirs, None), self.pace is Pace.WATCH

    def show(self, entry: int | None, watching: bool = False) -> None:
        """Show the table after an entry of the log; beyond the last, or with None, the present."""
        in_the_past = entry is not None and max(0, entry) < len(self._line.journal.entries)
        self.cursor, self.watching = max(0, entry or 0) if in_the_past else None, watching
        self._tell(Change.SHOWN)

    def show_next(self) -> None:
        self.show(None if self.cursor is None else self.cursor + 1, self.watching)

    def look_at(self, ply: int) -> None:
        """Show the table as it stood after that many moves."""
        self.show(max(0, sum(entry.ply <= ply for entry in self._line.journal.entries) - 1))

    def explained(self, choices: Choices) -> Choices:
        """Return the choices as they are shown. A guided game adds the rules that are new here."""
        return choices

    def go_on(self) -> None:
        self.passed += 1
        self._tell(Change.SHOWN)

    @property
    def picked(self) -> Picked:
        return self.picks.now

    @property
    def picks_at_present(self) -> Picks:
        """The clicks made so far for the current move, not those of a correction in progress."""
        return self.mending.picks if self.mending else self.picks

    def pick(self, items: Picked) -> None:
        was, self.picks, self.unmended = self.picks, self.picks.then(items), ()
        self._tell(Change.SHOWN if was.is_on_detour or self.picks.is_on_detour else Change.MARKED)

    def set_picks(self, picks: Picks) -> None:
        self.picks = picks
        self._tell(Change.SHOWN)

    @property
    def is_correcting(self) -> bool:
        """Whether a new final count or a mend has been begun."""
        return bool(self.mending.ply is not None if self.mending else self._line.session.is_recounting and self.picked)

    def follow(self, **progress: Any) -> None:
        """Note that the user has ticked a step, is done with them all, or wants them again."""
        self.steps = replace(self.steps, **progress)
        self._tell(Change.MARKED if "ticked" in progress else Change.SHOWN)

    def open(self, drawer: Drawer | None) -> None:
        """Open a drawer in place of any other. None closes it."""
        self.drawer = drawer
        self._tell(Change.DRAWER)

    def drawer_needs_refresh(self, drawer: Drawer, change: Change) -> bool:
        """Whether a drawer must be filled again: it was just opened, or the game has moved while it is open."""
        return drawer is self.drawer and change in (Change.DRAWER, Change.BEGUN, Change.PLAYED, Change.NAVIGATED)
