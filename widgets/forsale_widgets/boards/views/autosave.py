"""A board's autosave, and the offers that come from the saves: to resume a game, or to try another level."""

from datetime import datetime
from functools import partial
from weakref import WeakKeyDictionary

from forsale_furnace.rules.language import tr
from forsale_furnace.rules.levels import LEVELS
from forsale_furnace.rules.wording import sentences
from forsale_furnace.storage.disk import warn_on_failure
from forsale_furnace.storage.saves import Autosave, Saved, move_game, saved_games, saves_lock

from ..line import Change, Notice
from ..results import results, suggestion
from ..saved import describe, is_beside_box, latest_lines, resumed, settings_of
from ..session import Session
from . import View

_SPLIT = tr("This game has also been played on in another page. Both lines are saved, and My games lists the longer.")
_GONE_ON = tr("This game has gone on in another page.")
_DELETED = tr("This game was deleted in another page. Your moves are saved with it, under Deleted games.")
_NEWEST = 100  # saves that are read, so that a last move takes no longer for having played much


class _LineFiles:
    """The save files of one session: its current position, and its undone moves if there are many."""

    def __init__(self, session: Session) -> None:
        saved, self.game_id = session.saved, session.game_id
        self.present = Autosave(saved)
        self.undone = Autosave()  # the whole line, while much of it is taken back
        self.has_result = bool(saved and saved.finished)
        self.moves_elsewhere = 0  # of the line that another page has played instead
        self.written = saved.modified if saved else datetime.now()

    def write(self, session: Session, is_on_table: bool, moves_elsewhere: int) -> None:
        self.moves_elsewhere = moves_elsewhere
        may_correct = is_on_table and session.dice and (not session.can_redo or session.is_recounting)
        if self.has_result and not may_correct:
            return
        line = session.states[-1]
        present, place = session.state if line.to_move else line, {"place": session.place} if session.place else {}
        settings = settings_of(session, is_behind=len(present.history) < moves_elsewhere)
        if session.should_branch and line.to_move:
            self.undone.write(line, session.seed, settings)
        self.present.write(present, session.seed, settings | place)
        if not session.should_branch:
            self.undone.discard()
        self.has_result, self.written = line.to_move is None, datetime.now()


class Autosaver(View):
    """It saves each move, and says when another page has played on in the game or deleted it."""

    def build(self) -> None:
        self._files = WeakKeyDictionary[Session, _LineFiles]()
        self._every: list[_LineFiles] = []  # also those of lines that are long off the table
        self._place, self._is_over = "", False
        self._deleted = set[str]()  # the ids of games that another page has deleted

    def offer_to_resume(self, is_variant: bool) -> None:
        """Offer the latest unfinished game of this kind and root. For a variant, it must have the same options."""
        state = self.line.state
        saves, damaged = saved_games(state.game)

        def fits(saved: Saved) -> bool:
            if saved.finished or is_beside_box(saved) != bool(self.line.session.dice):
                return False
            if saved.is_from_position or state.is_from_position:
                return saved.is_from_position == state.is_from_position and saved.open().state.root == state.root
            return not is_variant or saved.has_options(state.options)

        notes = list(map(str, damaged[:3]))
        if found := next(filter(fits, latest_lines(saves)), None):
            words = sentences(tr("You have an unfinished game: {game}.", game=describe(found)), *notes)
            self.line.propose(Notice(words, tr("Resume it"), partial(self._resume, found)))
        elif notes:
            self.line.propose(Notice(sentences(*notes)))

    def _resume(self, saved: Saved) -> None:
        self.line.begin(resumed(saved))

    def changed(self, change: Change) -> None:
        has_played = change in (Change.WAITING, Change.PLAYED)
        has_tapped, self._place = self._place != self.line.session.place, self.line.session.place
        if change is Change.BEGUN:
            is_busy = self.screen.steps.needs_own_screen(self.screen.short) or self.screen.is_correcting
            self._is_over = self.line.state.to_move is None and not is_busy
            return
        # A game that was only looked at leaves no file, and one that is over keeps its date.
        is_saved = self.line.session in self._files or self.line.session.saved
        self._is_over &= not self.screen.is_correcting
        if has_played or (not self._is_over and (is_saved if change is Change.NAVIGATED else has_tapped)):
            self._is_over = False
            offer = None
            with warn_on_failure(self.panel.warn), saves_lock():
                offer = self._save(self.line.left if has_played else None, has_played)
            if offer:
                self.line.propose(offer)

    def _save(self, left: Session | None, has_played: bool) -> Notice | None:
        """Save the line on the table, and one just `left` behind. Return what the user should be told."""
        sessions = list(filter(None, (left, self.line.session)))
        for session in (session for session in sessions if session not in self._files):
            self._files[session] = _LineFiles(session)
            self._every.append(self._files[session])
        own = [files for files in self._every if files.game_id == self.line.session.game_id]
        saves = [save for files in own for save in (files.present, files.undone)]
        other = self._look_elsewhere(self._files[sessions[0]], saves) if any(s.is_gone for s in saves) else None
        if other and not has_played:  # an undo or a tick on a stale page must not set the game back
            return Notice(_GONE_ON, tr("Go to that line"), partial(self._resume, other))
        moves = other.moves if other else self._files[sessions[0]].moves_elsewhere
        for save in saves:
            save.follow(deleted=self.line.session.game_id in self._deleted)
        for session in sessions:
            self._files[session].write(session, session is self.line.session, moves)
        self.line.save_files = [save.path for save in saves if save.path]
        if self.line.session.game_id in self._deleted:
            return Notice(_DELETED, tr("Restore it"), self._restore)
        if other:
            return Notice(_SPLIT, tr("Go to that line"), partial(self._resume, other))
        if left and not self.line.offer:
            return Notice(tr("The line that you left is saved."), tr("Go back to it"), partial(self.line.begin, left))
        return None

    def _look_elsewhere(self, files: _LineFiles, ours: list[Autosave]) -> Saved | None:
        """Return the newer save with which another page replaced ours, or None. Also note if the game was deleted."""
        listed, deleted = (
            [saved for saved in saved_games(self.line.state.game, each)[0] if saved.game_id == files.game_id]
            for each in (False, True)
        )
        (self._deleted.add if deleted and not listed else self._deleted.discard)(files.game_id)
        names = {save.path.name for save in ours if save.path}
        newer = [saved for saved in listed if saved.modified >= files.written and saved.path.name not in names]
        return next(iter(latest_lines(newer)), None) if files.present.is_gone else None

    def _restore(self) -> None:
        move_game(self.line.session.game_id, deleted=False)
        self._deleted.discard(self.line.session.game_id)
        self.line.propose(Notice(tr("This game is among your games again.")))


class LevelOffer(View):
    """Offers another level after a run of wins or losses. It reads the saves, so create it after `Autosaver`."""

    def changed(self, change: Change) -> None:
        if change is not Change.PLAYED or self.line.state.to_move or not self.line.session.own or self.line.offer:
            return
        played = results(saved_games(game, most=_NEWEST)[0]) if (game := self.line.state.game) in LEVELS else []
        if played and played[0].saved.game_id == self.line.session.game_id and (found := suggestion(played)):
            words, level = found
            play = partial(self.line.new_game, level=level)
            self.line.propose(Notice(words, tr("Play as {level}", level=level.name), play))
