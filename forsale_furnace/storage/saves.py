"""Autosaved games: one record for each board, in the user's data folder.

A save is never changed. Each move writes a whole new file, which names the files that it replaces, and only then are
those removed. So a kill at any moment leaves a complete game, and one board cannot undo another's write.
"""

import json
import os
import re
import secrets
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from ..rules.errors import GameError, RecordError, SaveError
from ..rules.games import GAMES, SOLO
from ..rules.levels import Level, level_of
from ..rules.options import Options
from ..rules.spelling import one_line, words
from ..rules.state import State
from . import edition
from .disk import DRAFT, cause_of, locked, move, remove, write_atomically
from .records import Record, parse_record, write_record
from .summaries import Replays, Summary, summary_of
from .text import Source, decode, read_file

_SAVE = re.compile(r"# check \w{8}\n# autosave (?P<summary>.*)\n(?P<record>(?s:.*))")
_FACTS = {"game": str, "time": float, "finished": bool, "scores": dict, "moves": int, "board": dict, "replaces": list}
_SUMMARY = re.compile(r"# autosave (.*)")
_SEATING = re.compile(r"^[> \t\xa0]*[#＃](.{,300})$", re.MULTILINE)
_SETTINGS = re.compile(r"^[^\w#\n]*set\b(?!\W+deck).*", re.MULTILINE | re.IGNORECASE)
_OWN_CARD = re.compile(r"^[^\w#\n]*card\b", re.MULTILINE | re.IGNORECASE)
_DATED = re.compile(r".*-\d{8}-\d{6}-[0-9a-f-]+\.txt")
_DAY = 24 * 60 * 60


class Stage(NamedTuple):
    phase: str
    round: int
    at_table: bool  # the player's money lies on a real table, so until the end their score is not known


@dataclass(frozen=True)
class Saved:
    """A save as it was when listed. It opens even if its board has moved on since."""

    path: Path
    game: str
    modified: datetime  # local time
    finished: bool
    scores: dict[str, int]
    winner: str | None
    moves: int
    board: dict[str, str]
    record: str = field(repr=False)
    noted_stage: list[Any] | None = None

    @property
    def game_id(self) -> str:
        """What all the lines of one game share."""
        return str(self.board.get("id") or self.path.stem)

    @cached_property
    def stage(self) -> Stage:
        """A save that does not say is replayed."""
        return Stage(*(self.noted_stage or summary_of(self.open().state)["stage"]))

    @cached_property
    def options(self) -> Options | None:
        """With the built-in deck in the place of any other, since a list of games has no time to read decks."""
        return _options(self.game, "\n".join(_SETTINGS.findall(self.record)))

    @property
    def has_custom_deck(self) -> bool:
        return bool(_OWN_CARD.search(self.record))

    @property
    def level(self) -> Level | None:
        return level_of(self.game, self.options.named()) if self.options else None

    @property
    def holds_secret(self) -> bool:
        """Whether a seat has chosen a property that the others have not seen yet."""
        if self.finished or self.stage.phase != "selling" or self.game == SOLO:
            return False
        with suppress(GameError):
            return (state := self.open().state).view().history != state.history
        return False

    def has_options(self, options: Options) -> bool:
        """Only a save whose other options are the same is opened for its deck."""
        listed = self.options.named() if self.options else {}
        is_alike = all(listed.get(name) == value for name, value in options.named().items() if name != "deck")
        return is_alike and self.open().state.options == options

    def open(self) -> Record:
        return parse_record(self.record)


@lru_cache(maxsize=256)
def _options(game: str, settings: str) -> Options | None:
    with suppress(GameError):
        return parse_record(f"game {game}\n{settings}").state.options
    return None


class DamagedSave(NamedTuple):
    """A file that does not open. It is left where it is."""

    path: Path
    reason: str

    def __str__(self) -> str:
        return f"The save {one_line(file_name(self.path))} does not open, and has been kept. {self.reason}"


class _ListedSave(NamedTuple):
    saved: Saved
    time: float  # unlike local time, it never goes back in autumn
    replaces: list[str]


def data_folder() -> Path:
    """Where the kit keeps what belongs to this user."""
    chosen = os.environ.get("FORSALE_FURNACE_DATA")
    return Path(os.path.expanduser(chosen)) if chosen else user_data_path("forsale-furnace", appauthor=False)


def file_name(path: Path) -> str:
    """Return what to call a file of the data folder within a sentence."""
    return edition.current.file_name.format(path=path)


def folder_name(folder: Path) -> str:
    return edition.current.folder_name.format(path=folder)


@contextmanager
def _saving(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(
            f"The game could not be saved in {folder_name(folder)}: {cause_of(error)}. "
            "You can play on, and download the record to keep it."
        ) from error


@contextmanager
def saving_alone() -> Iterator[None]:
    """No other page saves, deletes or restores a game meanwhile."""
    with _saving(saves_folder()), locked(data_folder()):
        yield


class Autosave:
    """The save of one game on one board. With `resuming`, it takes that save's place at its first change."""

    def __init__(self, resuming: Saved | None = None) -> None:
        self._folder = resuming.path.parent if resuming else saves_folder()
        self._files = [resuming.path] if resuming else []  # the last is current; any others could not be removed
        self._content = (resuming.record, resuming.board) if resuming else None
        self._lock = threading.Lock()

    @property
    def path(self) -> Path | None:
        """The current file. Its name changes with each write."""
        return self._files[-1] if self._files else None

    @property
    def is_gone(self) -> bool:
        """Whether another page has replaced, deleted or restored the current file."""
        return self.path is not None and not os.path.exists(self.path)

    def follow(self, deleted: bool) -> None:
        """Go on among the deleted games, or among the others. The current file is taken up if it has moved there."""
        self._folder = saves_folder(deleted)
        self._files = [moved for old in self._files if os.path.exists(moved := self._folder / old.name)]

    def write(self, state: State, seed: int | None = None, board: Mapping[str, str] | None = None) -> None:
        """Save a position, with the board's own small settings. If this fails, the last save stays."""
        record, settings = write_record(state, seed), dict(board or {})
        with self._lock:
            if self._content == (record, settings) and self.path and os.path.exists(self.path):
                return
            with _saving(self._folder):
                path = write_save(self._folder, state, record, settings, time.time(), self._files)
            self._files = [*(old for old in self._files if not remove(old)), path]
            self._content = record, settings

    def discard(self) -> None:
        with self._lock:
            self._files, self._content = [old for old in self._files if not remove(old)], None


def write_save(
    folder: Path, state: State, record: str, board: Mapping[str, str], when: float, replaces: Iterable[Path] = ()
) -> Path:
    return write_summarised(folder, summary_of(state), record, board, when, replaces)


def write_summarised(
    folder: Path, summary: Summary, record: str, board: Mapping[str, str], when: float, replaces: Iterable[Path] = ()
) -> Path:
    facts = summary | {"time": when, "board": board, "replaces": [old.name for old in replaces]}
    checked = f"# autosave {json.dumps(facts)}\n{record}".encode()
    path = folder / f"{summary['game']}-{datetime.fromtimestamp(when):%Y%m%d-%H%M%S}-{secrets.token_hex(6)}.txt"
    write_atomically(path, _check_line(checked) + checked)
    return path


def seated_record(state: State, seed: int, seating: Mapping[str, str]) -> str:
    """A record that says who sits where and whose dice are used: in comment lines, so it is still of format 1."""
    header = write_record(state.set_up(state.options), seed)
    comments = "".join(f"# board {name} {value}\n" for name, value in seating.items())
    return header + comments + write_record(state, seed).removeprefix(header)


def seating_in(source: Source) -> dict[str, str]:
    """What the comment lines of a board's record, or of an autosave, say of its seats and dice."""
    text = decode(source, RecordError)
    summary = _SUMMARY.search(text.replace("\xa0", " "))
    seating: dict[str, str] = ((summary and _facts(summary[1])) or {}).get("board", {})
    for comment in _SEATING.findall(text):
        match words(comment):
            case ["board", "seats" | "dice" as name, *values]:
                seating.setdefault(name, " ".join(values))
    return seating


def move_saves(saves: Iterable[Saved], deleted: bool) -> None:
    """Into the folder of deleted games, or back out of it."""
    folder = saves_folder(deleted)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(data_folder()):
            for saved in saves:
                path = folder / saved.path.name
                with suppress(FileNotFoundError):  # another page has moved it
                    move(saved.path, path.with_stem(f"{path.stem}-{secrets.token_hex(3)}") if path.exists() else path)
    except OSError as error:
        raise SaveError(f"The game could not be moved to {folder_name(folder)}: {cause_of(error)}.") from error


def move_game(game_id: str, deleted: bool) -> None:
    """All its lines, as they are once no other page can save."""

    def lines() -> Iterator[Saved]:
        yield from (saved for saved in saved_games(deleted=not deleted)[0] if saved.game_id == game_id)

    move_saves(lines(), deleted)


def saves_folder(deleted: bool = False) -> Path:
    return data_folder() / ("deleted" if deleted else "games")


def saved_games(
    game: str | None = None, deleted: bool = False, most: int | None = None
) -> tuple[list[Saved], list[DamagedSave]]:
    """The saves of one game or of all, newest first, and the files among them that do not open.

    With a game and `most`, only so many of its newest autosaves are read, by the dates in their names.
    """
    folder = saves_folder(deleted)
    try:
        entries = _read_folder(folder, game, most)
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except OSError as error:
        return [], [DamagedSave(folder, f"{error.strerror}.")]
    sound = {entry.saved.path.name: entry for entry in entries if isinstance(entry, _ListedSave)}
    for name in {name for entry in sound.values() for name in entry.replaces}.intersection(sound):
        remove(sound.pop(name).saved.path)
    newest_first = [entry.saved for entry in sorted(sound.values(), key=lambda entry: -entry.time)]
    damaged = [entry for entry in entries if isinstance(entry, DamagedSave)]
    return [saved for saved in newest_first if game in (None, saved.game)], damaged


def _read_folder(folder: Path, game: str | None, most: int | None) -> list[_ListedSave | DamagedSave]:
    """A board at play may replace a file between the listing and the reading. Then look again, for its successor."""
    read: dict[Path, _ListedSave | DamagedSave] = {}
    replays, not_wanted = Replays(), (".", *(f"{other}-" for other in GAMES if game not in (None, other)))
    for _ in range(100):
        names = sorted(os.listdir(folder))
        wanted = [name for name in names if name.endswith(".txt") and not name.startswith(not_wanted)]
        older = set([*filter(_DATED.fullmatch, wanted)][:-most]) if most else ()
        saves = [folder / name for name in wanted if name not in older]
        for path in filter(os.path.lexists, set(saves).difference(read)):
            try:
                read[path] = _parse(path, read_file(path, RecordError), _modified(path), replays.summary)
            except GameError as error:
                if os.path.lexists(path):
                    read[path] = DamagedSave(path, str(error))
        if all(path in read for path in saves):
            break
    replays.keep()
    _sweep(folder / name for name in names if name.endswith(DRAFT))
    return [read[path] for path in saves if path in read]


def _check_line(rest: bytes) -> bytes:
    return f"# check {zlib.crc32(rest):08x}\n".encode()


def read_save(path: Path) -> Saved:
    """One file of the games folder. A RecordError if it is gone, or does not open."""
    return parse_save(path, read_file(path, RecordError), _modified(path), Replays().summary)


def parse_save(path: Path, content: bytes, modified: float, summarise: Callable[[str], Summary]) -> Saved:
    """A file from elsewhere. `modified` is its time, unless it is a whole autosave and has its own."""
    try:
        return _parse(path, content, modified, summarise).saved
    except GameError:
        raise
    except (OverflowError, OSError, ValueError):
        raise RecordError("Its time is not a date.") from None


def _parse(path: Path, content: bytes, modified: float, summarise: Callable[[str], Summary]) -> _ListedSave:
    is_as_written = content.startswith(_check_line(content.partition(b"\n")[2]))
    text = content.decode(errors="replace") if is_as_written else decode(content, RecordError)
    save = _SAVE.fullmatch(text)
    facts = _facts(save["summary"]) if save else None
    if save and facts and is_as_written:
        text = save["record"]
    else:
        # Edited by hand, damaged, or a plain record that the user put here: only a replay can tell.
        summary = summarise(text)
        if facts and summary["moves"] < facts["moves"]:
            raise RecordError(f"It stops after {summary['moves']} of its {facts['moves']} moves.")
        facts = {**summary, "board": seating_in(text), "replaces": [], "time": modified}
    shown: dict[str, Any] = {key: facts.get(key) for key in ("game", "finished", "scores", "winner", "moves", "board")}
    saved = Saved(
        path, modified=datetime.fromtimestamp(facts["time"]), record=text, noted_stage=facts.get("stage"), **shown
    )
    return _ListedSave(saved, facts["time"], facts["replaces"])


def _facts(summary: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        facts = json.loads(summary)
        if isinstance(facts, dict) and all(isinstance(facts.get(key), kind) for key, kind in _FACTS.items()):
            return facts if facts["game"] in GAMES else None
    return None


def _modified(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return time.time()


def _sweep(drafts: Iterable[Path]) -> None:
    """A kill in the middle of a write leaves a draft behind."""
    for draft in drafts:
        if time.time() - _modified(draft) > _DAY:
            remove(draft)
