"""Joins saves from elsewhere to those that are here, so that no move is lost and no game is doubled."""

import hashlib
import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ..rules.errors import RecordError
from ..rules.language import tr
from .disk import remove
from .records import parse_record, write_record
from .saves import Saved, move_saves, parse_save, saved_games, saves_folder, write_save
from .summaries import Summary, summary_of
from .text import read_file

_SEED = re.compile(r"^\W*seed\W+(\d+)", re.MULTILINE | re.IGNORECASE)
_NEWS = {
    "new": tr("Games added: {n}."),
    "deleted": tr("Deleted games added: {n}."),
    "restored": tr("Games restored, since they were played on elsewhere: {n}."),
    "later": tr("Games brought up to date: {n}."),
    "earlier": tr("Games that gained an earlier line: {n}."),
}


class _Replayed(NamedTuple):
    """A replayed record's summary and moves. Keeping its whole state would take a hundred times the memory."""

    summary: Summary
    line: str  # the root, the seed and the moves in one spelling, so a game that goes on from another begins with it


def _replay(record: str) -> _Replayed:
    state, seed = parse_record(record)
    deal = hashlib.sha256(write_record(state.root, seed).encode()).hexdigest()
    return _Replayed(summary_of(state), "".join(f"{part}\n" for part in (deal, *(t.move for t in state.history))))


class _ByLine:
    """Saves that are found by their moves, without a look at all the others."""

    def __init__(self, saves: dict[str, Saved]) -> None:
        self._saves, self._lines = saves, sorted(saves)

    def has(self, line: str) -> bool:
        """Return whether a save has all these moves."""
        place = bisect_left(self._lines, line)
        return place < len(self._lines) and self._lines[place].startswith(line)

    def leading_to(self, line: str) -> Saved | None:
        """Return the longest save whose moves are the first moves of `line`, or None."""
        starts = reversed(list(accumulate(line.splitlines(keepends=True))))
        return next((self._saves[start] for start in starts if start in self._saves), None)


class UploadedSaves:
    """The saves of one upload: `add` each, then `write` them. They are compared only with those here."""

    def __init__(self) -> None:
        self._replayed: Callable[[str], _Replayed] = cache(_replay)
        self._of_deal: Callable[[tuple[str, ...]], _ByLine] = cache(self._indexed)
        self._records = set[str]()
        self._here: dict[str, list[Saved]] = {}  # by the game's id
        self._by_deal = defaultdict[tuple[str, ...], list[Saved]](list)
        self._new: dict[str, list[Saved]] = {}
        self._on_both_sides = set[str]()
        self.damaged_here = set[bytes]()  # the contents of the files that do not open
        for saves, damaged in saved_games(), saved_games(deleted=True):
            for saved in saves:
                self._here.setdefault(saved.game_id, []).append(saved)
                self._by_deal[_deal(saved)].append(saved)
                self._records.add(saved.record)
            for file in damaged:
                with suppress(RecordError):
                    self.damaged_here.add(read_file(file.path, RecordError))

    def _indexed(self, deal: tuple[str, ...]) -> _ByLine:
        saves: dict[str, Saved] = {}
        for saved in self._by_deal[deal]:
            with suppress(RecordError):
                saves.setdefault(self._replayed(saved.record).line, saved)
        return _ByLine(saves)

    def add(self, path: Path, content: bytes, modified: float) -> None:
        """Note a save for writing, unless its moves are here. Raise a RecordError if it is new and does not replay."""
        saved = parse_save(path, content, modified, lambda record: self._replayed(record).summary)
        if saved.board.get("id"):
            lines = self._here.get(saved.game_id, [])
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
        self._replayed(saved.record)  # a sound checksum does not make a sound record
        self._new.setdefault(saved.game_id, []).append(saved)

    def write(self, progress: Callable[[float], object]) -> list[str]:
        """Write what is new, and return sentences on what changed. `progress` is told the share that is done."""
        news = []
        for game, lines in self._new.items():
            news.append(self._join_game(self._here.get(game, []), lines))
            progress(len(news) / len(self._new))
        return [words.format(n=news.count(kind)) for kind, words in _NEWS.items() if kind in news]

    def _join_game(self, here: list[Saved], new: list[Saved]) -> str:
        """Join the new lines of one game to those here, and return what happened as a key of `_NEWS`."""
        if not here:
            for saved in new:
                self._write_afresh(saved, saved.is_deleted)
            return "deleted" if all(saved.is_deleted for saved in new) else "new"
        last = max(saved.modified.timestamp() for saved in here)
        later = [saved for saved in new if saved.modified.timestamp() > last]
        was_deleted = all(saved.is_deleted for saved in here)
        is_restored = was_deleted and not all(saved.is_deleted for saved in later)
        for saved in new:
            self._write_afresh(saved, was_deleted and not is_restored)
        for old in here:
            if old.record not in self._on_both_sides and any(self._supersedes(saved, old) for saved in new):
                remove(old.path)
        if is_restored:
            move_saves(here, deleted=False)
        return "restored" if is_restored else "later" if later else "earlier"

    def _write_afresh(self, saved: Saved, deleted: bool) -> None:
        """Write a save with a name of ours and a true summary, and so that it names no file here as replaced."""
        board = {name: value for name, value in saved.board.items() if isinstance(value, str)} | {"id": saved.game_id}
        summary = self._replayed(saved.record).summary
        write_save(saves_folder(deleted), summary, saved.record, board, saved.modified.timestamp())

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
        """Return whether `one` replaces `other`. It needs all its moves, and to be as new unless `other` is over."""
        return (
            (other.finished or one.modified.timestamp() >= other.modified.timestamp())
            and one.board.get("history") == other.board.get("history")
            and self._goes_on(one, other)
        )

    def _goes_on(self, one: Saved, other: Saved) -> bool:
        """Return whether `one` begins with all the moves of `other`. If their texts differ, both are replayed."""
        if one.record.startswith(other.record) and other.record.endswith("\n"):
            return True
        if one.game != other.game or one.moves < other.moves:
            return False
        try:
            return self._replayed(one.record).line.startswith(self._replayed(other.record).line)
        except RecordError:
            return False


def _deal(saved: Saved) -> tuple[str, ...]:
    """Return a save's game and seed. They come from its text, to spare a replay of every game that is here."""
    return saved.game, *_SEED.findall(saved.record)[:1]
