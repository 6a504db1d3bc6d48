"""A board's autosave, with the lines that it leaves behind, and its offer to resume one."""

from datetime import datetime
from functools import partial
from weakref import WeakKeyDictionary

from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage.saves import Autosave, Saved, move_game, saved_games, saving_alone

from ...common.panel import Panel
from ..line import Change, Notice
from ..model import BoardModel
from ..saved import describe, is_beside_box, latest_lines, resumed, settings_of
from ..session import Session

_SPLIT = "This game has also been played on in another page. Both lines are saved, and My games lists the longer."
_GONE_ON = "This game has gone on in another page."
_DELETED = "This game was deleted in another page. Your moves are saved with it, under Deleted games."


class _SavePaths:
    """Where one line of play is saved."""

    def __init__(self, session: Session) -> None:
        saved, self.game_id = session.saved, session.game_id
        self.present = Autosave(saved)
        self.undone = Autosave()  # the whole line, while much of it is taken back
        self.has_result = bool(saved and saved.finished)
        self.written = saved.modified if saved else datetime.now()

    def write(self, session: Session, is_on_table: bool, moves_elsewhere: int) -> None:
        may_correct = is_on_table and session.dice and (not session.can_redo or session.is_recounting)
        if self.has_result and not may_correct:
            return
        line = session.states[-1]
        present, place = session.state if line.to_move else line, {"place": session.place} if session.place else {}
        settings = settings_of(session, is_behind=len(present.history) < moves_elsewhere)
        if session.is_far_back and line.to_move:
            self.undone.write(line, session.seed, settings)
        self.present.write(present, session.seed, settings | place)
        if not session.is_far_back:
            self.undone.discard()
        self.has_result, self.written = line.to_move is None, datetime.now()


class Autosaver:
    """It offers the latest unfinished game of its kind, or of its very options, to a board that starts a new one."""

    def __init__(self, model: BoardModel, panel: Panel, is_variant: bool) -> None:
        self._model, self._warn = model, panel.warn
        self._files = WeakKeyDictionary[Session, _SavePaths]()
        self._every: list[_SavePaths] = []  # also those of lines that are long off the table
        self._place, self._is_over = "", False
        self._deleted = set[str]()  # the ids of games that another page has deleted
        self._moves_elsewhere = WeakKeyDictionary[Session, int]()  # of the line that another page has played instead
        model.watch(self._changed)
        if model.line.session.own and not model.line.session.saved:
            self._offer_to_resume(is_variant)

    def _offer_to_resume(self, is_variant: bool) -> None:
        model = self._model
        saves, damaged = saved_games(model.line.state.game)

        def fits(saved: Saved) -> bool:
            if saved.finished or is_beside_box(saved) != bool(model.line.session.dice):
                return False
            return not is_variant or saved.has_options(model.line.state.options)

        notes = list(map(str, damaged[:3]))
        if found := next(filter(fits, latest_lines(saves)), None):
            words = " ".join([f"You have an unfinished game: {describe(found)}.", *notes])
            model.line.propose(Notice(words, "Resume it", partial(self._resume, found)))
        elif notes:
            model.line.propose(Notice(" ".join(notes)))

    def _resume(self, saved: Saved) -> None:
        self._model.line.begin(resumed(saved))

    def _changed(self, change: Change) -> None:
        model, has_played = self._model, change in (Change.WAITING, Change.PLAYED)
        has_tapped, self._place = self._place != model.line.session.place, model.line.session.place
        if change is Change.BEGUN:
            is_busy = model.screen.steps.fill_the_screen(model.screen.short) or model.screen.is_correcting
            self._is_over = model.line.state.to_move is None and not is_busy
            return
        # A game that was only looked at leaves no file, and one that is over keeps its date.
        is_saved = model.line.session in self._files or model.line.session.saved
        self._is_over &= not model.screen.is_correcting
        if has_played or (not self._is_over and (is_saved if change is Change.TRAVELLED else has_tapped)):
            self._is_over = False
            try:
                with saving_alone():
                    offer = self._save(model.line.left if has_played else None, has_played)
            except SaveError as error:
                self._warn(str(error))
            else:
                if offer:
                    model.line.propose(offer)

    def _save(self, left: Session | None, has_played: bool) -> Notice | None:
        """Gives what the user should know."""
        model, sessions = self._model, list(filter(None, (left, self._model.line.session)))
        for session in (session for session in sessions if session not in self._files):
            self._files[session] = _SavePaths(session)
            self._every.append(self._files[session])
        own = [files for files in self._every if files.game_id == model.line.session.game_id]
        saves = [save for files in own for save in (files.present, files.undone)]
        other = self._look_elsewhere(self._files[sessions[0]], saves) if any(s.is_gone for s in saves) else None
        if other and not has_played:  # an undo or a tick on a stale page must not set the game back
            return Notice(_GONE_ON, "Go to that line", partial(self._resume, other))
        moves = other.moves if other else self._moves_elsewhere.get(sessions[0], 0)
        for save in saves:
            save.follow(deleted=model.line.session.game_id in self._deleted)
        for session in sessions:
            self._moves_elsewhere[session] = moves
            self._files[session].write(session, session is model.line.session, moves)
        model.line.save_files = [save.path for save in saves if save.path]
        if model.line.session.game_id in self._deleted:
            return Notice(_DELETED, "Restore it", self._restore)
        if other:
            return Notice(_SPLIT, "Go to that line", partial(self._resume, other))
        if left and not model.line.offer:
            return Notice("The line that you left is saved.", "Go back to it", partial(model.line.begin, left))
        return None

    def _look_elsewhere(self, files: _SavePaths, ours: list[Autosave]) -> Saved | None:
        """Note whether the game is deleted now. Gives the save that another board has put in this line's place."""
        listed, deleted = (
            [saved for saved in saved_games(self._model.line.state.game, each)[0] if saved.game_id == files.game_id]
            for each in (False, True)
        )
        (self._deleted.add if deleted and not listed else self._deleted.discard)(files.game_id)
        names = {save.path.name for save in ours if save.path}
        newer = [saved for saved in listed if saved.modified >= files.written and saved.path.name not in names]
        return next(iter(latest_lines(newer)), None) if files.present.is_gone else None

    def _restore(self) -> None:
        move_game(self._model.line.session.game_id, deleted=False)
        self._deleted.discard(self._model.line.session.game_id)
        self._model.line.propose(Notice("This game is among your games again."))
