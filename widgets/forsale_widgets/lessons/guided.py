"""A whole game on the real board, which stops to explain each rule the first time that it comes up."""

from collections.abc import Callable
from dataclasses import replace

from forsale_furnace import Event, GameError, new_game
from forsale_furnace.art import scene_of
from forsale_furnace.rules.language import tr
from forsale_furnace.storage.progress import GUIDED, LearnerProgress, ProgressEntry
from forsale_furnace.storage.saves import seated_record

from ..boards.board import Board
from ..boards.line import Change, Notice
from ..boards.model import BoardModel
from ..boards.saved import uploaded
from ..boards.screen import Pace, Screen
from ..boards.session import Session, seated
from ..table.choices import Choices, rule_in_full
from .course_map import progress_key
from .sheet import Sheet, still_html
from .syllabus import rules_of

# Rules that no event names, by the kind and seat of the event at which they first matter.
_IMPLIED = {
    ("capitalist", "automa"): "automa.capitalist",
    ("roll", "dummy"): "automa.order",
    ("start-selling", "automa"): "automa.resources",
}


class Bookmark:
    """Keeps a guided game in the learner's progress, and brings it back. `afresh` deals the game anew."""

    def __init__(self, model: BoardModel, progress: LearnerProgress, key: str, afresh: Callable[[], Session]) -> None:
        self._line, self._screen, self._progress, self._key = model.line, model.screen, progress, key
        if kept := progress.resume_entry(GUIDED, key):
            try:
                self._resume(kept, afresh)
            except GameError:
                progress.drop_damaged(GUIDED, key)
        self._kept = self._place()
        model.watch(self._changed)

    def _resume(self, kept: ProgressEntry, afresh: Callable[[], Session]) -> None:
        line, session = self._line, uploaded(kept["record"], known=self._key)
        session.at = min(max(0, kept["at"]), session.at)
        line.begin(session)
        self._screen.show(kept["step"] if kept["step"] >= 0 else None)
        left_off = tr("This is where you left off.")
        line.propose(Notice(left_off, tr("Start afresh"), lambda: line.begin(afresh()), tr("Carry on")))

    def _place(self) -> ProgressEntry:
        session, cursor = self._line.session, self._screen.cursor
        return {
            "record": seated_record(session.states[-1], session.seed, session.seating),  # with what waits for Redo
            "at": session.at,
            "step": -1 if cursor is None else cursor,
            "over": session.states[-1].to_move is None,
            "begun": session.can_undo or session.can_redo,
        }

    def _changed(self, change: Change) -> None:
        # A page that is only looked at must not set back what another has played.
        if change is not Change.WAITING and (place := self._place()) != self._kept:
            self._kept = place
            self._progress.put(GUIDED, self._key, **place)


def _announced(rule: str) -> str:
    return tr("★ New rule: {rule}", rule=rule_in_full(rule))


def _rules_at(event: Event) -> list[str]:
    return [rule for rule in (_IMPLIED.get((event.kind, event.seat or "")), event.rule) if rule]


class _GuidedScreen(Screen):
    """A `Screen` that pauses at each new rule, and in round 1 also at each move of the opponents."""

    def firsts(self) -> tuple[dict[int, list[str]], dict[int, str]]:
        """Return the rules that are new at each entry of the log, and at each decision. Undo forgets them again."""
        session, met = self._line.session, set[str]()
        at_entry: dict[int, list[str]] = {}
        at_decision: dict[int, str] = {}
        entries = self._line.journal.entries
        for n, entry in enumerate(entries):
            if new := [rule for rule in _rules_at(entry.event) if rule not in met]:
                at_entry[n] = new
                met.update(new)
            state = session.states[entry.ply]
            if entry.number == len(state.events) - 1 and session.waits(state) and state.rule not in met:
                at_decision[entry.ply] = state.rule
                met.add(state.rule)
        return at_entry, at_decision

    def _stops(self) -> list[int]:
        new, people = self.firsts()[0], self._line.session.people
        return [
            n
            for n, entry in enumerate(self._line.journal.entries)
            if n in new or (entry.event.round == 1 and entry.event.seat and entry.event.seat not in people)
        ]

    def _first_shown(self) -> tuple[int | None, bool]:
        (cursor, watching), entries = super()._first_shown(), self._line.journal.entries
        coming = [
            n for n in self._stops() if not self._line.session.can_undo or entries[n].ply > self._line.last_seen_ply
        ]
        return (coming[0], False) if coming and (cursor is None or coming[0] < cursor) else (cursor, watching)

    def show_next(self) -> None:
        if self.pace is Pace.AT_ONCE and self.cursor in (stops := self._stops()):
            self.show(next((n for n in stops if n > (self.cursor or 0)), None))
        else:
            super().show_next()

    @property
    def met(self) -> list[str]:
        """The rules explained so far, in order."""
        at_entry, at_decision = self.firsts()
        shown = len(self._line.journal.entries) if self.cursor is None else self.cursor
        ply = self._line.session.at + 1 if self.cursor is None else self._line.journal.entries[shown].ply
        return [
            *(rule for n, rules in at_entry.items() if n <= shown for rule in rules),
            *(rule for at, rule in at_decision.items() if at < ply),
        ]

    def explained(self, choices: Choices) -> Choices:
        at_entry, at_decision = self.firsts()
        if self.cursor is None and (rule := at_decision.get(self._line.session.at)):
            return replace(choices, lines=[_announced(rule), *choices.lines])
        if self.cursor in at_entry:
            return replace(choices, note="\n".join(map(_announced, at_entry[self.cursor])))
        return choices


class GuidedGame(Board):
    """A board that explains each new rule. It is saved with the learner's progress, not with their games."""

    def __init__(self, game: str, seed: int | None) -> None:
        def afresh() -> Session:
            state = new_game(game)
            return Session(state, seed, seated(state), own=False)

        model = BoardModel(afresh(), keeps_deck=True, screen_type=_GuidedScreen)
        super().__init__(model, autosave=False)
        self.add_class("ff-guided")
        self._progress = Sheet()
        self.children = (*self.children, self._progress)
        self.model.watch(self._count)
        Bookmark(self.model, LearnerProgress(self.warn), progress_key(game, seed), afresh)

    def _count(self, _change: Change) -> None:
        assert isinstance(self.model.screen, _GuidedScreen)
        met, every = len(self.model.screen.met), len(rules_of(self.model.line.state.game))
        note = tr("Rules met so far: {met} of {every}. Not all come up in every game.", met=met, every=every)
        self._progress.html = f'<p class="ff-note">{note}</p>'

    def still(self) -> str:
        session = self.model.line.session
        return still_html("", scene_of(self.model.line.state.view(session.viewer), session.names, session.viewer))

    def summary(self) -> str:
        return tr("Guided game: {title}", title=self.model.line.state.title)
