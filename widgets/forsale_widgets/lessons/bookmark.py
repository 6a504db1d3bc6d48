"""Keeps a guided game in the learner's progress, and brings it back."""

from collections.abc import Callable

from forsale_furnace import GameError
from forsale_furnace.storage.progress import GUIDED, Entry, Progress
from forsale_furnace.storage.saves import seated_record

from ..boards.model import BoardModel, Change, Offer
from ..boards.saved import uploaded
from ..boards.session import Session


class Bookmark:
    """`afresh` gives the game as the call first dealt it."""

    def __init__(self, model: BoardModel, progress: Progress, key: str, afresh: Callable[[], Session]) -> None:
        self._model, self._progress, self._key = model, progress, key
        if kept := progress.take_up(GUIDED, key):
            try:
                self._resume(kept, afresh)
            except GameError:
                progress.give_up_on(GUIDED, key)
        self._kept = self._place()
        model.watch(self._changed)

    def _resume(self, kept: Entry, afresh: Callable[[], Session]) -> None:
        model, session = self._model, uploaded(kept["record"].encode(errors="replace"), known=self._key)
        session.at = min(max(0, kept["at"]), session.at)
        model.begin(session)
        model.show(kept["step"] if kept["step"] >= 0 else None)
        model.propose(Offer("This is where you left off.", "Start afresh", lambda: model.begin(afresh()), "Carry on"))

    def _place(self) -> Entry:
        model, session = self._model, self._model.session
        return {
            "record": seated_record(session.states[-1], session.seed, session.seating),  # with what waits for Redo
            "at": session.at,
            "step": -1 if model.cursor is None else model.cursor,
            "over": session.states[-1].to_move is None,
            "begun": session.can_undo or session.can_redo,
        }

    def _changed(self, change: Change) -> None:
        # A page that is only looked at must not set back what another has played.
        if change is not Change.WAITING and (place := self._place()) != self._kept:
            self._kept = place
            self._progress.put(GUIDED, self._key, **place)
