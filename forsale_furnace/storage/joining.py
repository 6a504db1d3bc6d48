"""Joins saves from elsewhere to those that are here, so that no move is lost and no game is doubled."""

import hashlib
import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ..rules.errors import GameError, RecordError
from .disk import remove
from .records import parse_record, write_record
from .saves import Saved, move_saves, parse_save, saved_games, saves_folder, write_summarised
from .summaries import Summary, summary_of
from .text import read_file

_SEED = re.compile(r"^\W*seed\W+(\d+)", re.MULTILINE | re.IGNORECASE)
_NEWS = {
    "new": "Games added: {}.",
    "deleted": "Deleted games added: {}.",
    "restored": "Games restored, since they were played on elsewhere: {}.",
    "later": "Games brought up to date: {}.",
    "earlier": "Games that gained an earlier line: {}.",
}


class _SavedLine(NamedTuple):
    saved: Saved
    deleted: bool


class _Replayed(NamedTuple):
    """All that a join needs of a record. Its state would take a hundred times the memory."""

    summary: Summary
    line: str  # the deal and the moves in one spelling, so a game that goes on from another begins with its line


def _replay(record: str) -> _Replayed:
    state, seed = parse_record(record)
    deal = hashlib.sha256(write_record(state.set_up(state.options), seed).encode()).hexdigest()
    return _Replayed(summary_of(state), "".join(f"{part}\n" for part in (deal, *(t.move for t in state.history))))


class _ByLine:
    """Saves that are found by their moves, without a look at all the others."""

    def __init__(self, saves: dict[str, Saved]) -> None:
        self._saves, self._lines = saves, sorted(saves)

    def has(self, line: str) -> bool:
        """Whether a save has all these moves."""
        place = bisect_left(self._lines, line)
        return place < len(self._lines) and self._lines[place].startswith(line)

    def leading_to(self, line: str) -> Saved | None:
        """The longest save that this line goes on from."""
        starts = reversed(list(accumulate(line.splitlines(keepends=True))))
        return next((self._saves[start] for start in starts if start in self._saves), None)


class Arrivals:
    """`take` each save, then `keep` them. They are compared with what was here before, and not with each other."""

    def __init__(self) -> None:
        self._replayed: Callable[[str], _Replayed] = cache(_replay)
        self._of_deal: Callable[[tuple[str, ...]], _ByLine] = cache(self._indexed)
        self._records = set[str]()
        self._here: dict[str, list[_SavedLine]] = {}  # by the game's id
        self._by_deal = defaultdict[tuple[str, ...], list[Saved]](list)
        self._new: dict[str, list[_SavedLine]] = {}
        self._on_both_sides = set[str]()
        self._damaged = []
        for deleted in False, True:
            saves, damaged = saved_games(deleted=deleted)
            self._damaged += damaged
            for saved in saves:
                self._here.setdefault(saved.game_id, []).append(_SavedLine(saved, deleted))
                self._by_deal[_deal(saved)].append(saved)
                self._records.add(saved.record)

    def _indexed(self, deal: tuple[str, ...]) -> _ByLine:
        saves: dict[str, Saved] = {}
        for saved in self._by_deal[deal]:
            with suppress(RecordError):
                saves.setdefault(self._replayed(saved.record).line, saved)
        return _ByLine(saves)

    @cached_property
    def damaged_here(self) -> set[bytes]:
        contents = set()
        for file in self._damaged:
            with suppress(GameError):
                contents.add(read_file(file.path, RecordError))
        return contents

    def take(self, path: Path, content: bytes, modified: float, deleted: bool) -> None:
        """Raises a RecordError if it is new and does not replay."""
        saved = parse_save(path, content, modified, lambda record: self._replayed(record).summary)
        if saved.board.get("id"):
            lines = [line.saved for line in self._here.get(saved.game_id, ())]
            if any((here.record, here.board) == (saved.record, saved.board) for here in lines):
                self._on_both_sides.add(saved.record)
                return
            if any(self._supersedes(here, saved) for here in lines):
                return
        else:  # a plain record: its name and its time say nothing, so it is known by its moves
            if saved.record in self._records:
                self._on_both_sides.add(saved.record)
                return
            alike, line = self._of_deal(_deal(saved)), self._replayed(saved.record).line
            if alike.has(line):
                return
            saved = self._with_an_id(saved, alike.leading_to(line))
        self._replayed(saved.record)
        self._new.setdefault(saved.game_id, []).append(_SavedLine(saved, deleted))

    def keep(self, progress: Callable[[float], object]) -> list[str]:
        """Gives sentences on what changed. `progress` hears the share of the games that is written."""
        news = []
        for game, lines in self._new.items():
            news.append(self._keep(self._here.get(game, []), lines))
            progress(len(news) / len(self._new))
        return [words.format(news.count(kind)) for kind, words in _NEWS.items() if kind in news]

    def _keep(self, here: list[_SavedLine], new: list[_SavedLine]) -> str:
        if not here:
            for saved, deleted in new:
                self._write(saved, deleted)
            return "deleted" if all(line.deleted for line in new) else "new"
        last = max(line.saved.modified.timestamp() for line in here)
        later = [line for line in new if line.saved.modified.timestamp() > last]
        was_deleted = all(line.deleted for line in here)
        is_restored = was_deleted and not all(line.deleted for line in later)
        for saved, _ in new:
            self._write(saved, was_deleted and not is_restored)
        for old, _ in here:
            if old.record not in self._on_both_sides and any(self._supersedes(line.saved, old) for line in new):
                remove(old.path)
        if is_restored:
            move_saves([line.saved for line in here], deleted=False)
        return "restored" if is_restored else "later" if later else "earlier"

    def _write(self, saved: Saved, deleted: bool) -> None:
        """Afresh, so that it has a name of ours and a true summary, and names no file here as replaced."""
        board = {name: value for name, value in saved.board.items() if isinstance(value, str)} | {"id": saved.game_id}
        summary = self._replayed(saved.record).summary
        write_summarised(saves_folder(deleted), summary, saved.record, board, saved.modified.timestamp())

    def _with_an_id(self, saved: Saved, earlier: Saved | None) -> Saved:
        board = {name: value for name, value in earlier.board.items() if name != "place"} if earlier else {}
        board |= saved.board
        if not board and saved.stage.at_table:
            board["dice"] = "kit"  # what a save without settings is taken to mean
        game = saved.path.stem
        if earlier or game in self._here:
            game = earlier.game_id if earlier else f"{game}-{zlib.crc32(saved.record.encode()):08x}"
        return replace(saved, board=board | {"id": game})

    def _supersedes(self, one: Saved, other: Saved) -> bool:
        """A later save with fewer moves is an undo, and both lines stay. A result stands, whatever its date."""
        return (
            (other.finished or one.modified.timestamp() >= other.modified.timestamp())
            and one.board.get("history") == other.board.get("history")
            and self._goes_on(one, other)
        )

    def _goes_on(self, one: Saved, other: Saved) -> bool:
        """Whether it has all the other's moves. Records may be spelled in many ways, so only a replay can say no."""
        if one.record.startswith(other.record) and other.record.endswith("\n"):
            return True
        if one.game != other.game or one.moves < other.moves:
            return False
        try:
            return self._replayed(one.record).line.startswith(self._replayed(other.record).line)
        except RecordError:
            return False


def _deal(saved: Saved) -> tuple[str, ...]:
    """From the text, to spare a replay of every game that is here."""
    return saved.game, *_SEED.findall(saved.record)[:1]
