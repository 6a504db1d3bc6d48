"""All that a board knows, without a widget. Its views watch it and send it commands, so none can go stale."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from forsale_furnace import Move, State
from forsale_furnace.bots.entrants import Entrant
from forsale_furnace.coach import readiness
from forsale_furnace.rules.furnace.cards import Card
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.levels import Level
from forsale_furnace.storage.own_deck import kept_deck
from forsale_furnace.storage.saves import seated_record

from ..games.real_table import Dice
from ..table.choices import Picked
from .asking import Advice, CoachRequest, Counted, as_counted, has_a_question
from .journal import Journal
from .mending import Mending, Replay, with_card
from .picks import Picks
from .place import go_to_recount, read_mend, read_place, still_open, write_place
from .session import SeatPlayer, Session
from .steps import Steps


class Change(Enum):
    BEGUN = auto()  # another game is on the table
    PLAYED = auto()
    TRAVELLED = auto()  # along the game, without playing
    WAITING = auto()  # for a slow bot's answer to a move
    SHOWN = auto()  # the same position, but other things to click
    MARKED = auto()  # the same things to click, so a click that is on its way still counts
    OPENED = auto()  # a drawer
    CLOSED = auto()
    PREFERRED = auto()  # another pace, the tutor, or the short steps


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


class Notice(NamedTuple):
    """A word about the game as a whole, until the next move. It may come with a way to another game or line."""

    words: str
    caption: str = ""
    accept: Callable[[], object] | None = None
    stay: str = ""  # the caption for declining, where that is the likelier wish


class Planned(NamedTuple):
    options: Mapping[str, Any]  # by their fields
    seed: Any
    seats: Mapping[str, SeatPlayer]
    dice: Dice | None


class BoardModel:
    # These are set afresh whenever the game moves.
    news_after: int  # the ply after which the log's entries are news
    _picks: Picks
    passed: int  # the screens gone past: a sale's outcome, and its cover
    mending: Mending | None
    _unmended: Sequence[State]  # the line before a mend that was just made
    cursor: int | None  # the log's entry on show, when not at the present
    watching: bool  # whether the next entry follows by itself
    question: CoachRequest | None  # while the coach thinks
    advice: Advice

    def __init__(self, session: Session, keeps_deck: bool = False) -> None:
        self.keeps_deck = keeps_deck  # for a new game, in place of the deck that the user's profile names
        self.lock = threading.RLock()  # held for each command, since the coach answers from a thread
        self._watchers: list[Callable[[Change], object]] = []
        self.pace, self.tutor, self.short = Pace.AT_ONCE, False, False
        self.steps = Steps()  # beside a real box
        self.drawer: Drawer | None = None  # the one that is open
        self.left: Session | None = None  # the line that the last move left behind
        self.guests: list[Entrant] = list(dict.fromkeys(session.guests))  # who may take a seat in any later game
        self._held: State | None = None  # where the expert was to move before it was compiled
        self._put_on_table(session)

    def watch(self, watcher: Callable[[Change], object]) -> None:
        """It hears at once that a game has begun, and then of each change, after those who watched before it."""
        self._watchers.append(watcher)
        watcher(Change.BEGUN)

    def _changed(self, change: Change) -> None:
        if self.session.dice:
            self.session.place = write_place(self.state, self._picks, self.steps, self.mending)
        for watcher in tuple(self._watchers):
            watcher(change)

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def record(self) -> str:
        return seated_record(self.state, self.session.seed, self.session.seating)

    @property
    def picked(self) -> Picked:
        return self._picks.now

    @property
    def _entering(self) -> Picks:
        """At the present, whatever is being mended meanwhile."""
        return self.mending.picks if self.mending else self._picks

    @property
    def has_deck(self) -> bool:
        return "deck" in self.state.options.described()

    # The game

    def begin(self, session: Session) -> None:
        """Put another game or line on the table. Until its first move, one in mid-play can be had back."""
        old = self.session
        in_play = old.states[-1].to_move and (old.can_undo or old.can_redo)
        self._put_on_table(session, old if in_play else self._interrupted)

    def _put_on_table(self, session: Session, interrupted: Session | None = None) -> None:
        go_to_recount(session)
        start = session.at
        self._advance(session, tapped=False)
        self.session, self.journal, self._interrupted = session, Journal(session), interrupted
        self.offer: Notice | None = None
        self.counted = Counted()
        self.planned: Planned | None = None  # what Settings has chosen for the next game
        self.save_files: list[Path] = []  # those of this game that the autosave has written
        if interrupted:
            self.offer = Notice(
                "You left a game in mid-play.", "Go back to it", lambda: self._put_on_table(interrupted)
            )
        self.drawer = self.drawer if self.drawer is Drawer.CHARTS else None
        self._moved(Change.BEGUN, played_from=None if start else 0)

    @property
    def next_options(self) -> Any:
        """Those of a new game."""
        options: Any = self.state.options
        if self.has_deck and not self.keeps_deck:
            return replace(options, deck=kept_deck().for_a_game(options.deck))
        return options

    def new_game(self, seed: int | None = None, level: Level | None = None) -> None:
        old = self.session
        changes, planned_seed, seats, dice = self.planned or Planned({}, None, old.seats, old.dice)
        options = replace(self.next_options, **changes)
        start = old.state.set_up(level.applied(options) if level else options)
        self.begin(Session(start, planned_seed if seed is None else seed, seats, dice))

    def play(self, *moves: Move | str, tapped: bool = True) -> None:
        """Make the moves, and let chance and the bots answer."""
        start = self.session.at
        self._answer(self._change_line(lambda session: session.play(*moves)), start, tapped)

    def seat(self, seat: str, sitter: SeatPlayer) -> None:
        """Go on with another player in a seat, or ask the same one again."""
        self.session.seats = self.session.seats | {seat: sitter}
        self.journal, self.left, self.offer = Journal(self.session), None, None
        self._answer(self.session, self.session.at, tapped=True)

    def _answer(self, session: Session, start: int, tapped: bool, change: Change = Change.PLAYED) -> None:
        try:
            if change is Change.PLAYED and (
                session.guests or (self.has_expert and readiness.is_ready(self.state.game))
            ):
                self.news_after, self.cursor, self.question = start, None, None
                self._changed(Change.WAITING)
            self._advance(session, tapped)
        finally:
            self._moved(change, played_from=start)

    def _advance(self, session: Session, tapped: bool) -> None:
        """An expert that is not compiled yet is waited for like an empty seat, which leaves the board free."""
        self._held = None
        must_wait = "expert" in session.seats.values() and not readiness.is_ready(session.state.game)
        session.advance(tapped, until_expert=must_wait)
        if must_wait and session.is_experts_turn:
            self._held = session.state

    def _change_line(self, change: Callable[[Session], object]) -> Session:
        """From the present on. A line that is worth keeping is left behind whole."""
        old = self.session
        session = old.branch() if old.is_far_back else old
        change(session)
        self.left = self.offer = self._interrupted = None
        if session is not old:
            old.at = len(old.states) - 1
            self.session, self.journal, self.left = session, Journal(session), old
        return session

    @property
    def _undoing(self) -> Callable[[], object] | None:
        """What Undo does now: it takes back the last thing that the user did, whatever that was."""
        session, steps, mending = self.session, self.steps, self.mending
        if self.is_counting:
            return self.drop_advice
        if self._unmended and not mending:
            return self._unmend
        if self._picks.before and (mending or self.state.awaits != "bid"):  # a disc taken up is no entry
            return self._unpick
        if mending:
            return partial(self.mend, None if mending.ply is None else mending.page)
        if steps.is_done and not steps.puts_back and replace(steps, is_done=False).fill_the_screen(self.short):
            return partial(self.follow, is_done=False)
        if session.can_undo:
            return partial(self._travel, session.undo)
        # The game that a new one replaced, while that has not begun.
        return partial(self._put_on_table, self._interrupted) if self._interrupted and not session.can_redo else None

    @property
    def can_undo(self) -> bool:
        return self._undoing is not None

    def undo(self) -> None:
        if action := self._undoing:
            action()

    def _unpick(self) -> None:
        self._picks = self._picks.before or self._picks
        self._changed(Change.SHOWN)

    def redo(self) -> None:
        self._travel(self.session.redo)

    def go_to(self, ply: int) -> None:
        """Play on from that move. The later ones wait for redo."""
        self._travel(partial(self.session.go_to, ply))

    def _travel(self, go: Callable[[], object]) -> None:
        was = self.state
        go()
        has_moved = self.session.dice and self.state is not was
        self._moved(Change.TRAVELLED, steps=self.steps.travelled([was], self.state) if has_moved else self.steps)

    def _moved(
        self, change: Change, played_from: int | None = None, steps: Steps | None = None, picked: Picked = ()
    ) -> None:
        session = self.session
        self.news_after = (session.stop_before(session.at) or 0) if played_from is None else played_from
        self.steps = steps or (Steps.after(self._since(self.news_after), session.dice) if session.dice else Steps())
        if change is Change.BEGUN and session.dice:
            picked, self.steps = read_place(session.place, self.state, self.steps)
        self._picks = Picks.leading_to(picked)
        if change is Change.TRAVELLED and session.dice and session.can_redo and self.state.awaits == "row":
            self._picks = Picks(session.states[session.at + 1].history[-1].move.names[:-1])  # undo the last tap alone
        self.passed, self.question, self.advice, self.mending, self._unmended = 0, None, Advice(), None, ()
        if change is Change.BEGUN and session.dice:
            self.mending, self._picks = read_mend(session, self._picks)
        self.cursor, self.watching = (None, False) if played_from is None else self._first_shown()
        self._changed(change)

    def _since(self, ply: int) -> list[State]:
        return self.session.states[ply : self.session.at + 1]

    # Beside a real box

    @property
    def is_correcting(self) -> bool:
        """Whether a new final count or a mend has been begun."""
        return bool(self.mending.ply is not None if self.mending else self.session.is_recounting and self.picked)

    def follow(self, **progress: Any) -> None:
        """The user has ticked a step, is done with them all, or wants them again."""
        self.steps = replace(self.steps, **progress)
        self._changed(Change.MARKED if "ticked" in progress else Change.SHOWN)

    def mend(self, page: int | None, ply: int | None = None, picked: Picked = ()) -> None:
        """Show the entries of the round with the ply `page`, or begin to replace one. With no page, go back to play."""
        picks = self._entering
        self.mending = None if page is None else Mending(page, self.state.options, picks, ply)
        self._picks = picks if page is None else Picks(picked)
        self.cursor, self.question, self.advice, self.offer = None, None, Advice(), None
        self._changed(Change.SHOWN)

    def mend_card(self, card: Card) -> None:
        """This game's deck gets the card, which is about to be entered."""
        if self.mending:
            self.mending.options = with_card(self.mending.options, card)
        else:  # it has not come up before, so nothing else changes
            states = Replay(self.session, with_card(self.state.options, card)).draft.states
            self._change_line(lambda session: session.take_line(states))
            self._changed(Change.PLAYED)

    def _mend_with(self, replay: Replay) -> None:
        if replay.waiting:
            self._picks = Picks()
            self._changed(Change.SHOWN)
        else:
            self._take_line(replay.draft.states, Notice(replay.report), undoable=True)

    def _unmend(self) -> None:
        if self._unmended[0].options == self.state.options:
            self._take_line(self._unmended, Notice("The mend is taken back."))
        else:
            self._take_line(self._unmended, Notice("The mend is taken back in this game. The gallery keeps the card."))

    def _take_line(self, states: Sequence[State], word: Notice, undoable: bool = False) -> None:
        old, was, picked = self._since(0), self._since(self.news_after), self._entering.now
        session = self._change_line(lambda session: session.take_line(states))
        assert session.dice
        steps = self.steps.mended(was, self._since(session.stop_before(session.at) or 0), session.dice)
        is_same_entry = (old[-1].awaits, old[-1].round) == (self.state.awaits, self.state.round)
        self.offer = word
        self._moved(Change.PLAYED, None, steps, still_open(picked, self.state) if is_same_entry else ())
        self._unmended = old if undoable else ()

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
        was, self._picks, self._unmended = self._picks, self._picks.then(items), ()
        self._changed(Change.SHOWN if was.is_on_detour or self._picks.is_on_detour else Change.MARKED)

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

    def propose(self, offer: Notice | None) -> None:
        self.offer = offer
        self._changed(Change.MARKED)

    def prefer(self, pace: Pace, tutor: bool, short: bool) -> None:
        if self.short and not short and self.session.dice:
            self.steps = self.steps.lengthened(self._since(self.news_after))
        self.pace, self.tutor, self.short = pace, tutor, short
        self._changed(Change.PREFERRED)

    # Compiling

    @property
    def has_expert(self) -> bool:
        return "expert" in self.session.seats.values()

    @property
    def awaits_expert(self) -> bool:
        return self.state is self._held

    @property
    def awaits_coach(self) -> bool:
        return bool(self.question) and not readiness.is_ready(self.state.game)

    @property
    def needs_compiling(self) -> bool:
        will_ask = self.question or self.drawer is Drawer.REVIEW or (self.tutor and self.can_ask)
        will_play = self.has_expert and self.state.to_move
        return self.awaits_expert or (bool(will_ask or will_play) and not readiness.is_ready(self.state.game))

    def compiled(self) -> None:
        if self.awaits_expert:
            # If the user has not moved yet, the game has only been looked at.
            change = Change.PLAYED if self.session.can_undo else Change.TRAVELLED
            self._answer(self.session, self.news_after, tapped=True, change=change)
        elif self.question:
            self._changed(Change.MARKED)

    # The coach

    @property
    def can_ask(self) -> bool:
        if isinstance(self.state, Furnace) and self.state.produces_at_table:
            return has_a_question(self.state) and not self.mending
        return self.state.to_move in self.session.people and not (self.mending or self.session.unfilled)

    @property
    def is_counting(self) -> bool:
        return self.advice.counting or (self.state.produces_at_table and bool(self.advice.production))

    @property
    def coached(self) -> State:
        """The position as the coach is shown it."""
        if isinstance(self.state, Furnace) and self.state.produces_at_table:
            return as_counted(self.state, *self.counted)
        return self.state.view(self.state.to_move)

    def count(self, counted: Counted) -> None:
        self.counted, self.question, self.advice = counted, None, Advice(counting=True)
        self._changed(Change.MARKED)

    def drop_advice(self) -> None:
        self.advise(**Advice()._asdict())

    def ask(self, question: CoachRequest) -> None:
        if self.can_ask and not self.question:
            if self.cursor is not None:
                self.show(None)
            if self.state.produces_at_table and not self.advice.counting:
                self.advice = Advice(counting=True)
                self._changed(Change.SHOWN)
            else:
                self.question = (
                    CoachRequest(production=self.state.awaits != "bid") if self.advice.counting else question
                )
                self._changed(Change.MARKED)

    def try_move(self, move: Move) -> None:
        """Play a clicked move, unless it is a mend's, or the tutor must look at it first."""
        if self.mending:
            self._mend_with(self.mending.answer(self.session, move))
        elif self.tutor and self.can_ask and not (self.advice.verdicts or self.state.produces_at_table):
            if self.awaits_coach:  # that may take a minute, so the latest click counts
                self.question = None
            self.ask(CoachRequest(move))
        else:
            self.play(move)

    def advise(self, change: Change = Change.SHOWN, **advice: Any) -> None:
        """The coach has answered, or the player has waved its answer away."""
        was_counting = self.advice.counting
        self.question, self.advice = None, self.advice._replace(counting=False)._replace(**advice)
        self._changed(Change.SHOWN if was_counting else change)
