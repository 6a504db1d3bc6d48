"""A whole game on the real board, which stops to explain each rule the first time that it comes up."""

from __future__ import annotations

from dataclasses import replace

from forsale_furnace import Event
from forsale_furnace.art.scene import Scene

from ..boards.board import Board
from ..boards.session import AT_ONCE, Session
from ..table.choices import Choice, Choices, rule_in_full
from .sheet import Sheet, still_html
from .syllabus import rules_of

# Rules that no event names, by the kind and seat of the event at which they first matter.
_IMPLIED = {
    ("capitalist", "automa"): "automa.capitalist",
    ("roll", "dummy"): "automa.order",
    ("start-selling", "automa"): "automa.resources",
}


def _rules_at(event: Event) -> list[str]:
    return [rule for rule in (_IMPLIED.get((event.kind, event.seat or "")), event.rule) if rule]


class GuidedGame(Board):
    """Made by `guided_game`. In round 1 it also stops at every step of the others. It is never saved."""

    def __init__(self, session: Session) -> None:
        self._progress = Sheet()
        super().__init__(session, autosave=False, own=False)
        self.add_class("ff-guided")
        self.children = (*self.children, self._progress)

    def _firsts(self) -> tuple[dict[int, list[str]], dict[int, str]]:
        """The rules that are new at each entry of the log, and at each decision. Undoing a move forgets them again."""
        session, met = self.session, set[str]()
        at_entry: dict[int, list[str]] = {}
        at_decision: dict[int, str] = {}
        entries = self.journal.entries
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
        new, people = self._firsts()[0], self.session.people
        return [
            n
            for n, entry in enumerate(self.journal.entries)
            if n in new or (entry.event.round == 1 and entry.event.seat and entry.event.seat not in people)
        ]

    def _moved(self, since: int, paced: bool) -> None:
        super()._moved(since, paced)
        entries = self.journal.entries
        beginning = not self.session.can_undo
        coming = [n for n in self._stops() if beginning or entries[n].ply > since]
        if paced and coming and (self._cursor is None or coming[0] < self._cursor):
            self._step_to(coming[0])

    def _past(self, cursor: int) -> tuple[Scene, Choices]:
        scene, choices = super()._past(cursor)
        if new := self._firsts()[0].get(cursor):
            choices = replace(choices, note="\n".join(f"★ New rule: {rule_in_full(rule)}" for rule in new))
        stops = self._stops()
        if cursor in stops and self.pace == AT_ONCE:
            onward = next((n for n in stops if n > cursor), None)
            go_on = Choice(lambda: self._step_to(onward), "Next", look="primary", repeats=True)
            choices = replace(choices, buttons=[go_on if b.caption == "Next" else b for b in choices.buttons])
        return scene, choices

    def _present(self) -> tuple[Scene, Choices]:
        scene, choices = super()._present()
        if rule := self._firsts()[1].get(self.session.at):
            choices = replace(choices, lines=[f"★ New rule: {rule_in_full(rule)}", *choices.lines])
        return scene, choices

    @property
    def met(self) -> list[str]:
        """The rules explained so far, in order."""
        at_entry, at_decision = self._firsts()
        shown = len(self.journal.entries) if self._cursor is None else self._cursor
        ply = self.session.at + 1 if self._cursor is None else self.journal.entries[shown].ply
        return [
            *(rule for n, rules in at_entry.items() if n <= shown for rule in rules),
            *(rule for at, rule in at_decision.items() if at < ply),
        ]

    def draw(self, same_turn: bool = False) -> None:
        super().draw(same_turn)
        met, every = len(self.met), len(rules_of(self.state.game))
        self._progress.html = (
            f'<p class="ff-note">Rules met so far: {met} of {every}. Not all of them come up in every game.</p>'
        )

    def still(self) -> str:
        return still_html("", self._scene(self.state))

    def summary(self) -> str:
        return f"Guided game: {self.state.title}"
