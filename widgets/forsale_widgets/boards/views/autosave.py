"""A board's autosave, with the lines that it leaves behind, and its offer to resume one."""

import os
from datetime import datetime
from functools import partial
from weakref import WeakKeyDictionary

from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage.saves import Autosave, Saved, saved_games

from ...common.panel import Panel
from ..model import BoardModel, Change, Offer
from ..saved import describe, is_beside_box, latest_lines, resumed, settings_of
from ..session import Session


class _Files:
    """Where one line of play is saved."""

    def __init__(self, saved: Saved | None) -> None:
        self.present = Autosave(saved)
        self.undone = Autosave()  # the whole line, while much of it is taken back
        self.has_result = bool(saved and saved.finished)
        self.written = saved.modified if saved else datetime.now()

    def write(self, session: Session, is_on_table: bool) -> None:
        may_correct = is_on_table and session.dice and not session.can_redo
        if self.has_result and not may_correct:
            return
        line, settings = session.states[-1], settings_of(session)
        place = {"place": session.place} if session.place else {}
        if session.is_far_back and line.to_move:
            self.undone.write(line, session.seed, settings)
        self.present.write(session.state if line.to_move else line, session.seed, settings | place)
        if not session.is_far_back:
            self.undone.discard()
        self.has_result, self.written = line.to_move is None, datetime.now()


class Autosaver:
    """It offers the latest unfinished game of its kind to a board that starts a new one."""

    def __init__(self, model: BoardModel, panel: Panel) -> None:
        self._model, self._warn = model, panel.warn
        self._files = WeakKeyDictionary[Session, _Files]()
        self._every: list[_Files] = []  # also those of lines that are long off the table
        self._place, self._is_over = "", False
        model.watch(self._changed)
        if model.session.own and not model.session.saved:
            self._offer_to_resume()

    def _offer_to_resume(self) -> None:
        model = self._model
        saves, damaged = saved_games(model.state.game)
        unfinished = (saved for saved in latest_lines(saves) if not saved.finished)
        found = next((saved for saved in unfinished if is_beside_box(saved) == bool(model.session.dice)), None)
        notes = list(map(str, damaged[:3]))
        if found:
            words = " ".join([f"You have an unfinished game: {describe(found)}.", *notes])
            model.propose(Offer(words, "Resume it", partial(self._resume, found)))
        elif notes:
            model.propose(Offer(" ".join(notes)))

    def _resume(self, saved: Saved) -> None:
        self._model.begin(resumed(saved))

    def _changed(self, change: Change) -> None:
        model, has_played = self._model, change in (Change.WAITING, Change.PLAYED)
        has_tapped, self._place = self._place != model.session.place, model.session.place
        if change is Change.BEGUN:
            self._is_over = model.state.to_move is None and not model.steps.fill_the_screen(model.short)
            return
        # A game that was only looked at leaves no file, and one that is over keeps its date.
        is_saved = model.session in self._files or model.session.saved
        if has_played or (not self._is_over and (is_saved if change is Change.TRAVELLED else has_tapped)):
            self._is_over = False
            try:
                self._save(model.left if has_played else None, has_played or change is Change.TRAVELLED)
            except SaveError as error:
                self._warn(str(error))

    def _save(self, left: Session | None, has_moved: bool) -> None:
        model, other = self._model, None
        for session in filter(None, (left, model.session)):
            if session not in self._files:
                self._files[session] = _Files(session.saved)
                self._every.append(self._files[session])
            other = other or self._played_elsewhere(session)
            if has_moved or not other:  # a tick on a stale page must not set the game back
                self._files[session].write(session, session is model.session)
        if other:
            words = "This game has also been played on in another page. Both lines are saved."
            words = words if has_moved else "This game has gone on in another page."
            model.propose(Offer(words, "Go to that line", partial(self._resume, other)))
        elif left and not model.offer:
            model.propose(Offer("The line that you left is saved.", "Go back to it", partial(model.begin, left)))

    def _played_elsewhere(self, session: Session) -> Saved | None:
        """The save that another board has put in the place of this line's."""
        files = self._files[session]
        if files.has_result or not files.present.path or os.path.exists(files.present.path):
            return None
        ours = {save.path for each in self._every for save in (each.present, each.undone)}
        newer = (saved for saved in saved_games(session.state.game)[0] if saved.modified >= files.written)
        return next((saved for saved in newer if saved.game_id == session.game_id and saved.path not in ours), None)
