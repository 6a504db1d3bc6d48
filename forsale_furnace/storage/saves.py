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
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from ..rules.errors import GameError, RecordError, SaveError
from ..rules.games import GAMES
from ..rules.levels import Level, level_of
from ..rules.spelling import one_line, words
from ..rules.state import State
from . import edition
from .decoding import Source, decode, read_file
from .disk import DRAFT, cause_of, remove, write_atomically
from .records import Record, parse_record, write_record
from .summaries import Replays, summary_of

_SAVE = re.compile(r"# check (?P<check>[0-9a-f]{8})\n(?P<checked># autosave (?P<summary>.*)\n(?P<record>(?s:.*)))")
_FACTS = {"game": str, "time": float, "finished": bool, "scores": dict, "moves": int, "board": dict, "replaces": list}
_SUMMARY = re.compile(r"# autosave (.*)")
_SEATING = re.compile(r"^[> \t\xa0]*[#＃](.{,300})$", re.MULTILINE)
_SETTINGS = re.compile(r"^[^\w#\n]*set\b(?!\W+deck).*", re.MULTILINE | re.IGNORECASE)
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
    def level(self) -> Level | None:
        return _level(self.game, "\n".join(_SETTINGS.findall(self.record)))

    def open(self) -> Record:
        return parse_record(self.record)


@lru_cache(maxsize=256)
def _level(game: str, settings: str) -> Level | None:
    """From the options alone, since a list of games has no time for replays."""
    with suppress(GameError):
        return level_of(game, parse_record(f"game {game}\n{settings}").state.options.named())
    return None


class Damaged(NamedTuple):
    """A file that does not open. It is left where it is."""

    path: Path
    reason: str

    def __str__(self) -> str:
        return f"The save {one_line(file_name(self.path))} does not open, and has been kept. {self.reason}"


class _Entry(NamedTuple):
    saved: Saved
    time: float  # unlike local time, it never goes back in autumn
    replaces: list[str]


def data_folder() -> Path:
    """Where the kit keeps what belongs to this user."""
    chosen = os.environ.get("FORSALE_FURNACE_DATA")
    return Path(os.path.expanduser(chosen)) if chosen else user_data_path("forsale-furnace", appauthor=False)


def file_name(path: Path) -> str:
    """A file of the data folder, to stand within a sentence. In a browser, a path would lead the user nowhere."""
    return f"{path.name} (in “Download everything”, under My games)" if edition.IN_BROWSER else str(path)


def folder_name(folder: Path) -> str:
    return "this browser's storage" if edition.IN_BROWSER else str(folder)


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

    def write(self, state: State, seed: int | None = None, board: Mapping[str, str] | None = None) -> None:
        """Save a position, with the board's own small settings. If this fails, the last save stays."""
        record, settings = write_record(state, seed), dict(board or {})
        with self._lock:
            if self._content == (record, settings) and self.path and os.path.exists(self.path):
                return
            try:
                path = write_save(self._folder, state, record, settings, time.time(), self._files)
            except OSError as error:
                raise SaveError(
                    f"The game could not be saved in {folder_name(self._folder)}: {cause_of(error)}. "
                    "You can play on, and download the record to keep it."
                ) from error
            self._files = [*(old for old in self._files if not remove(old)), path]
            self._content = record, settings

    def discard(self) -> None:
        with self._lock:
            self._files, self._content = [old for old in self._files if not remove(old)], None


def write_save(
    folder: Path, state: State, record: str, board: Mapping[str, str], when: float, replaces: Iterable[Path] = ()
) -> Path:
    facts = summary_of(state) | {"time": when, "board": board, "replaces": [old.name for old in replaces]}
    checked = f"# autosave {json.dumps(facts)}\n{record}"
    path = folder / f"{state.game}-{datetime.fromtimestamp(when):%Y%m%d-%H%M%S}-{secrets.token_hex(6)}.txt"
    write_atomically(path, f"# check {_check(checked)}\n{checked}".encode())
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
        for saved in saves:
            path = folder / saved.path.name
            with suppress(FileNotFoundError):  # another page has moved it
                saved.path.rename(path.with_stem(f"{path.stem}-{secrets.token_hex(3)}") if path.exists() else path)
    except OSError as error:
        raise SaveError(f"The game could not be moved to {folder_name(folder)}: {cause_of(error)}.") from error


def saves_folder(deleted: bool = False) -> Path:
    return data_folder() / ("deleted" if deleted else "games")


def saved_games(game: str | None = None, deleted: bool = False) -> tuple[list[Saved], list[Damaged]]:
    """The saves of one game or of all, newest first, and the files among them that do not open."""
    folder = saves_folder(deleted)
    try:
        entries = _read_folder(folder, game)
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except OSError as error:
        return [], [Damaged(folder, f"{error.strerror}.")]
    sound = {entry.saved.path.name: entry for entry in entries if isinstance(entry, _Entry)}
    for name in {name for entry in sound.values() for name in entry.replaces}.intersection(sound):
        remove(sound.pop(name).saved.path)
    newest_first = [entry.saved for entry in sorted(sound.values(), key=lambda entry: -entry.time)]
    damaged = [entry for entry in entries if isinstance(entry, Damaged)]
    return [saved for saved in newest_first if game in (None, saved.game)], damaged


def _read_folder(folder: Path, game: str | None) -> list[_Entry | Damaged]:
    """A board at play may replace a file between the listing and the reading. Then look again, for its successor."""
    read: dict[Path, _Entry | Damaged] = {}
    replays = Replays()
    for _ in range(100):
        paths = sorted(folder.iterdir())
        saves = [path for path in paths if _may_be_a_save(path, game)]
        for path in set(saves).difference(read):
            try:
                read[path] = _parse(path, read_file(path, RecordError), _modified(path), replays)
            except GameError as error:
                if os.path.lexists(path):
                    read[path] = Damaged(path, str(error))
        if all(path in read for path in saves):
            break
    replays.keep()
    _sweep(path for path in paths if path.suffix == DRAFT)
    return [read[path] for path in saves if path in read]


def _may_be_a_save(path: Path, game: str | None) -> bool:
    of_another_game = game and any(path.name.startswith(f"{other}-") for other in GAMES if other != game)
    return path.suffix == ".txt" and not path.name.startswith(".") and not of_another_game


def _check(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def parse_save(path: Path, content: bytes, modified: float) -> Saved:
    """A file from elsewhere. `modified` is its time, unless it is a whole autosave and has its own."""
    try:
        return _parse(path, content, modified, Replays()).saved
    except GameError:
        raise
    except (OverflowError, OSError, ValueError):
        raise RecordError("Its time is not a date.") from None


def _parse(path: Path, content: bytes, modified: float, replays: Replays) -> _Entry:
    text = decode(content, RecordError)
    save = _SAVE.fullmatch(text)
    facts = _facts(save["summary"]) if save else None
    if save and facts and save["check"] == _check(save["checked"]):
        text = save["record"]
    else:
        # Edited by hand, damaged, or a plain record that the user put here: only a replay can tell.
        summary = replays.summary(text)
        if facts and summary["moves"] < facts["moves"]:
            raise RecordError(f"It stops after {summary['moves']} of its {facts['moves']} moves.")
        facts = {**summary, "board": seating_in(text), "replaces": [], "time": modified}
    shown: dict[str, Any] = {key: facts.get(key) for key in ("game", "finished", "scores", "winner", "moves", "board")}
    saved = Saved(
        path, modified=datetime.fromtimestamp(facts["time"]), record=text, noted_stage=facts.get("stage"), **shown
    )
    return _Entry(saved, facts["time"], facts["replaces"])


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
