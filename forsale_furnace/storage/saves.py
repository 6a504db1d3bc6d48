"""Autosaved games: one record for each board, in the user's data folder.

A save is never changed. Each move writes a whole new file, which names the files that it replaces, and only then are
those removed. So a kill at any moment leaves a complete game, and one board cannot undo another's write.
"""

import json
import os
import re
import secrets
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..rules.errors import GameError, RecordError, cause_of
from ..rules.games import GAMES, SOLO
from ..rules.language import tr
from ..rules.levels import Level, level_of
from ..rules.options import Options
from ..rules.spelling import one_line, words
from ..rules.state import State
from ..rules.wording import capital, sentences
from .disk import DRAFT, data_folder, file_name, locked, move, on_failure, remove, write_atomically
from .records import Record, parse_record, write_record
from .summaries import Summary, SummaryCache, summary_of
from .text import Source, decode, read_file

_SAVE = re.compile(r"# check \w{8}\n# autosave (?P<summary>.*)\n(?P<record>(?s:.*))")
_FACTS = {"game": str, "time": float, "finished": bool, "scores": dict, "moves": int, "board": dict, "replaces": list}
_SUMMARY = re.compile(r"# autosave (.*)")
_SEATING = re.compile(r"^[> \t\xa0]*[#＃](.{,300})$", re.MULTILINE)
_SETTINGS = re.compile(r"^[^\w#\n]*set\b(?!\W+deck).*", re.MULTILINE | re.IGNORECASE)
_OWN_CARD = re.compile(r"^[^\w#\n]*card\b", re.MULTILINE | re.IGNORECASE)
_DATED = re.compile(r".*-\d{8}-\d{6}-[0-9a-f-]+\.txt")
_DAY = 24 * 60 * 60
_NOT_SAVED = tr(
    "The game could not be saved in {folder}: {cause}. You can play on, and download the record to keep it."
)


class Stage(NamedTuple):
    phase: str
    round: int
    at_table: bool  # the player's money lies on a real table, so until the end their score is not known


@dataclass(frozen=True)
class Saved:
    """A save as it was when listed. It opens even if its board has moved on since."""

    path: Path
    game: str
    modified: datetime  # local time, so compare by `timestamp`, which never goes back in autumn
    finished: bool
    scores: dict[str, int]
    winner: str | None
    moves: int
    board: dict[str, str]
    record: str = field(repr=False)
    noted_stage: list[Any] | None  # the first release did not note it
    is_from_position: bool
    replaces: list[str]  # the names of earlier files, which a kill may have left behind

    @property
    def game_id(self) -> str:
        """The id that all the lines of one game share."""
        return str(self.board.get("id") or self.path.stem)

    @property
    def is_deleted(self) -> bool:
        return self.path.parent.name == "deleted"

    @cached_property
    def stage(self) -> Stage:
        """How far the game has come. A save that does not say is replayed."""
        return Stage(*(self.noted_stage or summary_of(self.open().state)["stage"]))

    @cached_property
    def options(self) -> Options | None:
        """The game's options, but always with the built-in deck: a list of games has no time to read decks."""
        return _options(self.game, "\n".join(_SETTINGS.findall(self.record)))

    @property
    def has_custom_deck(self) -> bool:
        return bool(_OWN_CARD.search(self.record))

    @property
    def level(self) -> Level | None:
        return level_of(self.game, self.options.named()) if self.options and not self.is_from_position else None

    @property
    def holds_secret(self) -> bool:
        """Whether a seat has chosen a property that the others have not seen yet."""
        if self.finished or self.stage.phase != "selling" or self.game == SOLO:
            return False
        with suppress(GameError):
            return (state := self.open().state).view().history != state.history
        return False

    def has_options(self, options: Options) -> bool:
        """Return whether the game has these options. The slow look at its deck comes last."""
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
        kept = tr("The save {file} does not open, and has been kept.", file=one_line(file_name(self.path)))
        return sentences(kept, self.reason)


def saves_folder(deleted: bool = False) -> Path:
    return data_folder() / ("deleted" if deleted else "games")


@contextmanager
def saves_lock() -> Iterator[None]:
    """Keep every other page and thread from saving, deleting or restoring a game meanwhile."""
    with on_failure(_NOT_SAVED, saves_folder()), locked():
        yield


class Autosave:
    """Writes one board's game to disk, replacing the save `resuming` if given. Change it only within `saves_lock`."""

    def __init__(self, resuming: Saved | None = None) -> None:
        self._folder = resuming.path.parent if resuming else saves_folder()
        self._files = [resuming.path] if resuming else []  # the last is current; any others could not be removed
        self._content = (resuming.record, resuming.board) if resuming else None

    @property
    def path(self) -> Path | None:
        """The current file. Its name changes with each write."""
        return self._files[-1] if self._files else None

    @property
    def is_gone(self) -> bool:
        """Whether another page has replaced, deleted or restored the current file."""
        return self.path is not None and not os.path.exists(self.path)

    def follow(self, deleted: bool) -> None:
        """Save to the folder of deleted games from now on, or to the usual one. Files moved there are still tracked."""
        self._folder = saves_folder(deleted)
        self._files = [moved for old in self._files if os.path.exists(moved := self._folder / old.name)]

    def write(self, state: State, seed: int | None = None, board: Mapping[str, str] | None = None) -> None:
        """Save a position, with the board's own small settings. If this fails, the last save stays."""
        record, settings = write_record(state, seed), dict(board or {})
        if self._content == (record, settings) and self.path and not self.is_gone:
            return
        with on_failure(_NOT_SAVED, self._folder):
            path = write_save(self._folder, summary_of(state), record, settings, time.time(), self._files)
        self.discard()
        self._files.append(path)
        self._content = record, settings

    def discard(self) -> None:
        self._files, self._content = [old for old in self._files if not remove(old)], None


def write_save(
    folder: Path, summary: Summary, record: str, board: Mapping[str, str], when: float, replaces: Iterable[Path] = ()
) -> Path:
    """Write a record as a new autosave, and return its path."""
    facts = summary | {"time": when, "board": board, "replaces": [old.name for old in replaces]}
    checked = f"# autosave {json.dumps(facts)}\n{record}".encode()
    path = folder / f"{summary['game']}-{datetime.fromtimestamp(when):%Y%m%d-%H%M%S}-{secrets.token_hex(6)}.txt"
    write_atomically(path, _check_line(checked) + checked)
    return path


def seated_record(state: State, seed: int, seating: Mapping[str, str]) -> str:
    """Return a game's record with `seating` (who plays each seat, whose dice) as comments, which keep its format."""
    header = write_record(state.root, seed)
    comments = "".join(f"# board {name} {value}\n" for name, value in seating.items())
    return header + comments + write_record(state, seed).removeprefix(header)


def seating_in(source: Source) -> dict[str, str]:
    """Return what the comment lines of a board's record, or of an autosave, say of its seats, dice and sharing."""
    text = decode(source, RecordError)
    summary = _SUMMARY.search(text.replace("\xa0", " "))
    seating: dict[str, str] = ((summary and _facts(summary[1])) or {}).get("board", {})
    for comment in _SEATING.findall(text):
        match words(comment):
            case ["board", "seats" | "dice" | "shared" as name, *values]:
                seating.setdefault(name, " ".join(values))
            case ["board", "question", *_]:  # as it was typed
                seating.setdefault("question", "".join(comment.split(maxsplit=2)[2:]))
    return seating


def move_saves(saves: Iterable[Saved], deleted: bool) -> None:
    """Move saves into the folder of deleted games, or back out of it."""
    folder = saves_folder(deleted)
    with on_failure(tr("The game could not be moved to {folder}: {cause}."), folder), locked():
        folder.mkdir(exist_ok=True)
        for saved in saves:
            path = folder / saved.path.name
            with suppress(FileNotFoundError):  # another page has moved it
                move(saved.path, path.with_stem(f"{path.stem}-{secrets.token_hex(3)}") if path.exists() else path)


def move_game(game_id: str, deleted: bool) -> None:
    """Delete or restore all the saves that have this game id."""

    def lines() -> Iterator[Saved]:  # a generator, so that they are listed once the lock is held
        yield from (saved for saved in saved_games(deleted=not deleted)[0] if saved.game_id == game_id)

    move_saves(lines(), deleted)


def saved_games(
    game: str | None = None, deleted: bool = False, most: int | None = None
) -> tuple[list[Saved], list[DamagedSave]]:
    """Return the saves of one game or of all, newest first, and the files among them that do not open.

    With a game and `most`, only so many of its newest autosaves are read, by the dates in their names.
    """
    folder = saves_folder(deleted)
    try:
        entries = _read_folder(folder, game, most)
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except OSError as error:
        return [], [DamagedSave(folder, tr("{cause}.", cause=capital(cause_of(error))))]
    sound = {entry.path.name: entry for entry in entries if isinstance(entry, Saved)}
    for name in {name for saved in sound.values() for name in saved.replaces}.intersection(sound):
        remove(sound.pop(name).path)
    newest_first = sorted(sound.values(), key=lambda saved: -saved.modified.timestamp())
    damaged = [entry for entry in entries if isinstance(entry, DamagedSave)]
    return [saved for saved in newest_first if game in (None, saved.game)], damaged


def _read_folder(folder: Path, game: str | None, most: int | None) -> list[Saved | DamagedSave]:
    """Read a folder's saves. If a board replaces one between the listing and the reading, list the folder again."""
    read: dict[Path, Saved | DamagedSave] = {}
    replays, not_wanted = SummaryCache(), (".", *(f"{other}-" for other in GAMES if game not in (None, other)))
    for _ in range(100):
        names = sorted(os.listdir(folder))
        wanted = [name for name in names if name.endswith(".txt") and not name.startswith(not_wanted)]
        older = set([*filter(_DATED.fullmatch, wanted)][:-most]) if most else ()
        saves = [folder / name for name in wanted if name not in older]
        for path in filter(os.path.lexists, set(saves).difference(read)):
            try:
                read[path] = read_save(path, replays)
            except GameError as error:
                if os.path.lexists(path):
                    read[path] = DamagedSave(path, str(error))
        if all(path in read for path in saves):
            break
    replays.keep()
    for draft in (folder / name for name in names if name.endswith(DRAFT)):  # left by a kill in the middle of a write
        if time.time() - _modified(draft) > _DAY:
            remove(draft)
    return [read[path] for path in saves if path in read]


def _check_line(rest: bytes) -> bytes:
    return f"# check {zlib.crc32(rest):08x}\n".encode()


def read_save(path: Path, replays: SummaryCache | None = None) -> Saved:
    """Read one file of the games folder. Raise a RecordError if it is gone, or does not open."""
    return parse_save(path, read_file(path, RecordError), _modified(path), (replays or SummaryCache()).summary)


def parse_save(path: Path, content: bytes, modified: float, summarise: Callable[[str], Summary]) -> Saved:
    """Return the save in a file's content. `modified` and `summarise` are used unless it is an intact autosave."""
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
            raise RecordError(tr("It stops after {n} of its {total} moves.", n=summary["moves"], total=facts["moves"]))
        facts = {**summary, "board": seating_in(text), "replaces": [], "time": modified}
    try:
        when = datetime.fromtimestamp(facts["time"])
    except (OverflowError, OSError, ValueError):
        raise RecordError(tr("Its time is not a date.")) from None
    fields = {key: facts[key] for key in _FACTS if key != "time"}
    fields |= {"winner": facts.get("winner"), "is_from_position": facts.get("from_position") is True}
    return Saved(path, modified=when, record=text, noted_stage=facts.get("stage"), **fields)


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
