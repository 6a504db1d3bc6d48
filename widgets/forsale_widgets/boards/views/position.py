"""The editor within a board, and the game that starts from its position."""

from dataclasses import replace
from functools import partial

import ipywidgets as widgets

from forsale_furnace import State
from forsale_furnace.rules.event import NOTHING
from forsale_furnace.rules.language import tr

from ...common.panel import close_all
from ...editor.overview import Way, has_guesses
from ...editor.panel import Editor
from ...editor.steps import Draft
from ..coaching import CoachRequest
from ..line import Change, Notice
from ..model import BoardModel
from ..screen import Drawer
from ..session import PERSON, Session, seated
from . import View

_GUESSED = tr("Hidden cards that you did not name are a random guess. With the real ones, a hint may differ much.")


def session_at(state: State, way: Way, seed: int | None = None, old: Session | None = None) -> Session:
    """Return a game from a position. Those of the `old` game stay seated, unless the bid is then not a person's."""
    if old and (old.seats.get(state.turn, PERSON) == PERSON or state.phase == "selling"):
        seats = old.seats
    else:
        yours = state.turn if state.turn in state.deciders else state.deciders[0]
        seats = seated(state, [PERSON if seat == yours else "steady" for seat in state.deciders])
    return Session(state, seed, seats, ((old and old.dice) or "kit") if way is Way.COMPANION else None)


def go_on(model: BoardModel, way: Way, draft: Draft) -> None:
    """Do what the user chose in the editor, on a board whose game has just begun from there."""
    model.screen.draft = draft
    offer = None if way is Way.HINT else model.line.offer  # a phone has little room beside a hint
    model.line.propose(Notice(_GUESSED) if has_guesses(draft) else offer)
    if way is Way.HINT:
        model.coach.ask(CoachRequest())
    elif model.line.state.produces_at_table:  # so that the first hint need not ask again
        stock = replace(draft.position.get("player has", NOTHING), money=0)
        model.coach.counted = model.coach.counted._replace(stock=stock)


class PositionDrawer(View):
    """The one drawer that takes the whole board."""

    def build(self) -> None:
        self.box = widgets.VBox()

    def changed(self, change: Change) -> None:
        if change is Change.DRAWER or not self.box.children:
            close_all(self.box.children)
            self.box.children = [self._editor()] if self.screen.drawer is Drawer.POSITION else []

    def _editor(self) -> Editor:
        leave = self.panel.guard(partial(self.screen.open, None))
        return Editor({"board": self.line.state}, self.panel.guard(self._begin), leave=leave, draft=self.screen.draft)

    def _begin(self, state: State, way: Way, draft: Draft) -> None:
        self.line.begin(session_at(state, way, old=self.line.session))
        go_on(self.model, way, draft)
