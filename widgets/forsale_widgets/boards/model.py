"""All that a board knows, without a widget. Its views watch it and send it commands, so none can go stale."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from forsale_furnace import Move, State
from forsale_furnace.storage.saves import seated_record

from ..table.choices import Picked
from .journal import Journal
from .session import PERSON, Session


class Change(Enum):
    BEGUN = auto()  # another game is on the table
    PLAYED = auto()
    TRAVELLED = auto()  # along the game, without playing
    WAITING = auto()  # for the expert's answer to a move
    SHOWN = auto()  # the same position, but other things to click
    MARKED = auto()  # the same things to click, so a click that is on its way still counts
    OPENED = auto()  # a drawer
    CLOSED = auto()
    PREFERRED = auto()  # another pace, or the tutor


class Pace(Enum):
    """How the moves of others are shown. The profile keeps these values."""

    AT_ONCE = "at-once"
    WATCH = "watch"
    STEP = "step"


class Drawer(Enum):
    SETTINGS = auto()
    FILES = auto()
    CHARTS = auto()
    REVIEW = auto()


class Offer(NamedTuple):
    """A word about the game as a whole, until the next move. It may come with a way to another game or line."""

    words: str
    caption: str = ""
    accept: Callable[[], object] | None = None


@dataclass(eq=False)
class Question:
    """For the coach: a hint, or the tutor's word on a `move`, or a whole `production`."""

    move: Move | None = None
    production: bool = False


class Advice(NamedTuple):
    """What the coach has said of the present position."""

    verdicts: Mapping[str, Any] = {}  # a hint's rows by move, best first
    doubt: tuple[Move, Any, Any] | None = None  # the tutor's: a move, its row and the best row
    production: Sequence[Move] = ()


class BoardModel:
    # These are set afresh whenever the game moves.
    news_after: int  # the ply after which the log's entries are news
    picked: Picked  # the clicks so far of a move that takes several
    passed: int  # the screens gone past: a sale's outcome, its cover, or a long list of steps
    cursor: int | None  # the log's entry on show, when not at the present
    watching: bool  # whether the next entry follows by itself
    question: Question | None  # while the coach thinks
    advice: Advice

    def __init__(self, session: Session) -> None:
        self.lock = threading.RLock()  # held for each command, since the coach answers from a thread
        self._watchers: list[Callable[[Change], object]] = []
        self.pace, self.tutor = Pace.AT_ONCE, False
        self.drawer: Drawer | None = None  # the one that is open
        self.left: Session | None = None  # the line that the last move left behind
        self._put_on_table(session)

    def watch(self, watcher: Callable[[Change], object]) -> None:
        """It hears at once that a game has begun, and then of each change, after those who watched before it."""
        self._watchers.append(watcher)
        watcher(Change.BEGUN)

    def _changed(self, change: Change) -> None:
        for watcher in tuple(self._watchers):
            watcher(change)

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def record(self) -> str:
        return seated_record(self.state, self.session.seed, self.session.seating)

    # The game

    def begin(self, session: Session) -> None:
        """Put another game or line on the table. Until its first move, one in mid-play can be had back."""
        old = self.session
        in_play = old.states[-1].to_move and (old.can_undo or old.can_redo)
        self._put_on_table(session, old if in_play else self._interrupted)

    def _put_on_table(self, session: Session, interrupted: Session | None = None) -> None:
        start = session.at
        session.advance()
        self.session, self.journal, self._interrupted = session, Journal(session), interrupted
        self.offer: Offer | None = None
        if interrupted:
            self.offer = Offer("You left a game in mid-play.", "Go back to it", lambda: self._put_on_table(interrupted))
        self.drawer = self.drawer if self.drawer is Drawer.CHARTS else None
        self._moved(Change.BEGUN, played_from=None if start else 0)

    def new_game(self, seed: int | None = None) -> None:
        old = self.session
        self.begin(Session(old.states[0], seed, old.seats, old.dice))

    def play(self, *moves: Move | str) -> None:
        """Make the moves, and let chance and the bots answer."""
        old, start = self.session, self.session.at
        session = old.branch() if old.is_far_back else old
        session.play(*moves)
        self.left = self.offer = self._interrupted = None
        if session is not old:
            old.at = len(old.states) - 1
            self.session, self.journal, self.left = session, Journal(session), old
        try:
            if "expert" in session.seats.values():
                self.news_after, self.cursor, self.question = start, None, None
                self._changed(Change.WAITING)
            session.advance()
        finally:
            self._moved(Change.PLAYED, played_from=start)

    @property
    def _is_entering(self) -> bool:
        """Whether part of an entry has been tapped. A disc that is taken up is no part of one."""
        return bool(self.picked) and self.state.awaits != "bid"

    @property
    def can_undo(self) -> bool:
        return self._is_entering or self.session.can_undo or self._before is not None

    @property
    def _before(self) -> Session | None:
        """The game that Undo brings back, while the one that took its place has not begun."""
        return None if self.session.can_undo or self.session.can_redo else self._interrupted

    def undo(self) -> None:
        if self._is_entering:
            self.picked = self.picked[:-1]
            self._changed(Change.SHOWN)
        elif self._before:
            self._put_on_table(self._before)
        else:
            self.session.undo()
            self._moved(Change.TRAVELLED)

    def redo(self) -> None:
        self.session.redo()
        self._moved(Change.TRAVELLED)

    def go_to(self, ply: int) -> None:
        """Play on from that move. The later ones wait for redo."""
        self.session.go_to(ply)
        self._moved(Change.TRAVELLED)

    def _moved(self, change: Change, played_from: int | None = None) -> None:
        session = self.session
        self.news_after = (session.stop_before(session.at) or 0) if played_from is None else played_from
        self.picked, self.passed, self.question, self.advice = (), 0, None, Advice()
        self.cursor, self.watching = (None, False) if played_from is None else self._first_shown()
        self._changed(change)

    # What is on show

    def _first_shown(self) -> tuple[int | None, bool]:
        if self.pace is Pace.AT_ONCE:
            return None, False
        entries, people = enumerate(self.journal.entries), self.session.people
        theirs = (n for n, entry in entries if entry.ply > self.news_after and entry.event.seat not in people)
        return next(theirs, None), self.pace is Pace.WATCH

    def show(self, entry: int | None, watching: bool = False) -> None:
        """The table after an entry of the log; beyond the last, or with None, the present."""
        in_the_past = entry is not None and max(0, entry) < len(self.journal.entries)
        self.cursor, self.watching = max(0, entry or 0) if in_the_past else None, watching
        self._changed(Change.SHOWN)

    def show_next(self) -> None:
        self.show(None if self.cursor is None else self.cursor + 1, self.watching)

    def look_at(self, ply: int) -> None:
        """The table as it stood after that many moves."""
        self.show(max(0, sum(entry.ply <= ply for entry in self.journal.entries) - 1))

    def pick(self, items: Picked) -> None:
        self.picked = items
        self._changed(Change.MARKED)

    def go_on(self) -> None:
        self.passed += 1
        self._changed(Change.SHOWN)

    def open(self, drawer: Drawer) -> None:
        self.drawer = drawer
        self._changed(Change.OPENED)

    def close(self) -> None:
        self.drawer = None
        self._changed(Change.CLOSED)

    def outdates(self, drawer: Drawer, change: Change) -> bool:
        """Whether a drawer must be filled again: it was just opened, or the game has moved while it is open."""
        return drawer is self.drawer and change in (Change.OPENED, Change.BEGUN, Change.PLAYED, Change.TRAVELLED)

    def propose(self, offer: Offer | None) -> None:
        self.offer = offer
        self._changed(Change.MARKED)

    def prefer(self, pace: Pace, tutor: bool) -> None:
        self.pace, self.tutor = pace, tutor
        self._changed(Change.PREFERRED)

    # The coach

    @property
    def can_ask(self) -> bool:
        return not self.state.produces_at_table and self.session.seats.get(self.state.to_move or "") == PERSON

    def ask(self, question: Question) -> None:
        if self.can_ask and not self.question:
            if self.cursor is not None:
                self.show(None)
            self.question = question
            self._changed(Change.MARKED)

    def try_move(self, move: Move) -> None:
        """Play a clicked move, unless the tutor must look at it first."""
        if self.tutor and self.can_ask and not self.advice.verdicts:
            self.ask(Question(move))
        else:
            self.play(move)

    def advise(self, change: Change = Change.SHOWN, **advice: Any) -> None:
        """The coach has answered, or the player has waved its answer away."""
        self.question, self.advice = None, self.advice._replace(**advice)
        self._changed(change)
