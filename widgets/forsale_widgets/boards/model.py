"""The state of a board, without widgets. Views observe it and call its commands."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from forsale_furnace import Move, State
from forsale_furnace.coach import readiness
from forsale_furnace.rules.furnace.cards import Card
from forsale_furnace.rules.language import tr

from ..table.choices import Picked, Picks
from .coaching import Coaching, CoachRequest, CountedFirm
from .line import Change, GameLine, Notice
from .mending import Mending, Replay, with_card
from .place import write_place
from .screen import Drawer, Pace, Screen
from .session import Session


class BoardModel:
    """A board's state: the game (`line`), what is shown (`screen`) and the advice (`coach`)."""

    def __init__(self, session: Session, keeps_deck: bool = False, screen_type: type[Screen] = Screen) -> None:
        self.lock = threading.RLock()  # held for each command, since the coach answers from a thread
        self._watchers: list[Callable[[Change], object]] = []
        self.line = GameLine(session, keeps_deck, self._moved, self._tell, readiness.is_ready)
        self.screen = screen_type(self.line, self._tell)
        self.coach = Coaching(self.line, self.screen, self._tell)
        self.line.load_session(session)

    def watch(self, watcher: Callable[[Change], object]) -> None:
        """Call `watcher` now with `Change.BEGUN`, and later with each change. Watchers run in the order added."""
        self._watchers.append(watcher)
        watcher(Change.BEGUN)

    def _tell(self, change: Change) -> None:
        session, screen = self.line.session, self.screen
        if session.dice:
            session.place = write_place(session.state, screen.picks, screen.steps, screen.mending)
        for watcher in tuple(self._watchers):
            watcher(change)

    def _moved(self, change: Change, was_played: bool) -> None:
        self.screen.reset(change, was_played)
        self.coach.reset()
        if change is Change.BEGUN:
            self.coach.counted = CountedFirm()
        self._tell(change)

    def prefer(self, pace: Pace, tutor: bool, short: bool) -> None:
        screen = self.screen
        if screen.short and not short and self.line.session.dice:
            screen.steps = screen.steps.with_full_instructions(self.line.news)
        screen.pace, self.coach.tutor, screen.short = pace, tutor, short
        self._tell(Change.PREFERENCES_CHANGED)

    def try_move(self, move: Move) -> None:
        """Play a clicked move, or pass it to the correction in progress, or have the tutor check it first."""
        line, coach = self.line, self.coach
        if self.screen.mending:
            replay = self.screen.mending.answer(line.session, move)
            if replay.waiting:
                self.screen.set_picks(Picks())
            else:
                self._take_mend(replay.draft.states, replay.report, unmended=line.session.states[: line.session.at + 1])
        elif coach.advice.picking:
            coach.show_why(coach.position, next(iter(coach.advice.verdicts)), move)
        elif coach.judges_answer or (
            coach.tutor and coach.can_ask and not (coach.advice.verdicts or line.state.produces_at_table)
        ):
            if coach.is_waiting:  # that may take a minute, so the latest click counts
                coach.question = None
            coach.ask(CoachRequest(move))
        else:
            line.play(move)

    @property
    def undo_action(self) -> Callable[[], object] | None:
        """The action that takes back the last thing that the user did, whatever that was. None if there is nothing."""
        line, screen = self.line, self.screen
        steps, mending = screen.steps, screen.mending
        if self.coach.advice.comparison or self.coach.advice.picking:
            return self.coach.advise
        if self.coach.is_counting:
            return self.coach.drop_advice
        if screen.unmended and not mending:
            return self._unmend
        if screen.picks.before and (mending or line.state.awaits != "bid"):  # a disc taken up is no entry
            return partial(screen.set_picks, screen.picks.before)
        if mending:
            return partial(self.mend, None if mending.ply is None else mending.page)
        if steps.is_done and not steps.puts_back and replace(steps, is_done=False).needs_own_screen(screen.short):
            return partial(screen.follow, is_done=False)
        if screen.draft:
            return partial(screen.open, Drawer.POSITION)
        if line.session.can_undo:
            return line.undo
        if line.interrupted and not line.session.can_redo:  # the game that a new one replaced, while that has not begun
            return partial(line.load_session, line.interrupted)
        return None

    def undo(self) -> None:
        if action := self.undo_action:
            action()

    def mend(self, page: int | None, ply: int | None = None, picked: Picked = ()) -> None:
        """Open the correction screen at the round of ply `page`, editing `ply` if given. A `page` of None closes it."""
        screen, picks = self.screen, self.screen.picks_at_present
        screen.mending = None if page is None else Mending(page, self.line.state.options, picks, ply)
        screen.cursor = self.line.offer = None
        self.coach.reset()
        screen.set_picks(picks if page is None else Picks(picked))

    def mend_card(self, card: Card) -> None:
        """Put the card, which is about to be entered, into this game's deck."""
        if mending := self.screen.mending:
            mending.options = with_card(mending.options, card)
        else:  # it has not come up before, so nothing else changes
            self.line.replace_with(Replay(self.line.session, with_card(self.line.state.options, card)).draft.states)
            self._tell(Change.PLAYED)

    def _unmend(self) -> None:
        report = tr("The mend is taken back in this game. The gallery keeps the card.")
        if self.line.session.shared or self.screen.unmended[0].options == self.line.state.options:
            report = tr("The mend is taken back.")
        self._take_mend(self.screen.unmended, report)

    def _take_mend(self, states: Sequence[State], report: str, unmended: Sequence[State] = ()) -> None:
        old_news = self.line.news
        self.line.replace_with(states, Notice(report))
        self.screen.reset_after_mend(old_news, unmended)
        self.coach.reset()
        self._tell(Change.PLAYED)
