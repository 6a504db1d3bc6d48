"""“Download everything”: the user's data folder as one zip, and the upload that joins such a zip to what is here."""

import io
import json
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ..rules.errors import DeckError, GameError, RecordError, SaveError, cause_of, quoted
from ..rules.language import tr, tr_in
from ..rules.wording import sentences
from . import designs
from .disk import data_folder, on_failure, write_atomically
from .joining import UploadedSaves
from .links import is_shared, unpacked
from .own_deck import join_deck
from .profile import FORMAT, as_dict, aside_path, editing, keep_aside, parse_profile, profile_path
from .progress import LearnerProgress
from .records import parse_record
from .saves import saves_folder, seating_in
from .schedule import joined_schedules

_MB = 2**20
MOST_ZIPPED = 8 * _MB  # Jupyter drops the connection at a message of 10 MB
MOST_UNPACKED = 32 * _MB
MOST_FILES = 10_000

_LABEL = "forsale-furnace.json"
_PROFILE = "profile.json"
_SAVE = re.compile(r"(games|deleted)/[^./][^/]*\.txt")
_ASIDE = re.compile(r"(deck|profile|progress|save)-[a-z]{1,20}-[0-9a-f]{8}\.(csv|json|txt)")
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^/]*$|Thumbs\.db$|desktop\.ini$)|/$", re.IGNORECASE)
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_WHAT_FITS = tr("Choose a zip that “Download everything” made, or the record of a game.")
_NOT_SAVED = tr(
    "Not all of that file could be saved in {folder}: {cause}. Nothing is lost, and you can upload it again."
)
_READING = 0.8  # its share of an upload's time; the rest is writing
_DatedFiles = dict[str, tuple[bytes, float]]  # each with the time of its last change


def _is_ours(name: str) -> bool:
    """Return whether a file name may be in a download or an upload. The app's secret token may not."""
    return name == _PROFILE or bool(_SAVE.fullmatch(name) or _ASIDE.fullmatch(name))


def _own_files() -> Iterator[tuple[str, Path]]:
    for folder in data_folder(), saves_folder(), saves_folder(deleted=True):
        for path in sorted(folder.glob("*")):
            if _is_ours(name := path.relative_to(data_folder()).as_posix()) and not path.is_dir():
                yield name, path


def download() -> tuple[bytes, list[str]]:
    """Return the zip, and any sentences that should go with it."""
    stream, unread = io.BytesIO(), dict[str, str]()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(_LABEL, f"{json.dumps({'format': FORMAT})}\n")
        seen = set[str]()
        # A board at play may replace a save between the listing and the reading, so look until nothing is new.
        while files := [(name, path) for name, path in _own_files() if name not in seen]:
            for name, path in files:
                seen.add(name)
                try:
                    with suppress(FileNotFoundError):
                        archive.write(path, name)
                except OSError as error:
                    unread[name] = cause_of(error)
    words = [
        tr("The zip lacks {name}: {cause}.", name=quoted(name, 200), cause=cause) for name, cause in unread.items()
    ]
    if _size_problem(stream.getvalue(), archive.infolist()[1:]):
        words.append(tr("This zip is too large for Upload. To use it, unpack it into an installed kit's data folder."))
    return stream.getvalue(), words


def upload(content: bytes, progress: Callable[[float], object] = lambda share: None) -> list[str]:
    """Join a zip, or one record, to what is here. Return sentences on what changed.

    A refused file changes nothing. `progress` is told the share of the work that is done.
    """
    if excess := _size_problem(content, []):
        raise SaveError(excess)
    is_zip = content.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    files, strangers = _unpacked(content) if is_zip else (_one_record(content), [])
    with on_failure(_NOT_SAVED, data_folder()):
        words = _join(files, progress) or [tr("All that the kit can use of that file is here already.")]
    if strangers:
        left_out = tr("Files left out, since they are not the kit's: {n}, such as {name}.")
        words.append(left_out.format(n=len(strangers), name=quoted(strangers[0])))
    return words


def _size_problem(content: bytes, entries: list[zipfile.ZipInfo]) -> str:
    if len(content) > MOST_ZIPPED:
        return tr("That file is larger than the limit of {most} MB.", most=MOST_ZIPPED // _MB)
    if len(entries) > MOST_FILES:
        return tr("That zip holds more than the limit of {most:,} files.", most=MOST_FILES)
    if sum(entry.file_size for entry in entries) > MOST_UNPACKED:
        return tr("Unpacked, that zip is larger than the limit of {most} MB.", most=MOST_UNPACKED // _MB)
    return ""


def _one_record(content: bytes) -> _DatedFiles:
    name, now = f"games/{zlib.crc32(content):08x}.txt", time.time()
    try:
        if is_shared(seating_in(unpacked(content))):
            raise SaveError(tr("A shared game is not one of your games. Upload it on a board, under Save and load."))
        parse_record(content)
    except RecordError as error:
        problem = tr("That file is no zip, and does not open as a record.")
        raise SaveError(sentences(problem, str(error), _WHAT_FITS)) from None
    return {name: (content, now)}


def _unpacked(content: bytes) -> tuple[_DatedFiles, list[str]]:
    """Return our files by their names in the data folder, and the names of any others."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _entries(archive)
            ours = {name: entry for name, entry in entries.items() if _is_ours(name)}
            if excess := _size_problem(content, list(ours.values())):
                raise SaveError(excess)
            label = _read(archive, entries.pop(_LABEL), _MB)
            damaged = tr("The {label} of that zip does not open, so nothing was taken from it.", label=_LABEL)
            parse_profile(label, tr("That zip"), damaged)
            files = {name: (_read(archive, e, e.file_size), _time_of(e)) for name, e in ours.items()}
    except GameError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        raise SaveError(
            tr("That zip is damaged or cut short, so nothing was taken from it. Download it again.")
        ) from None
    return files, [name for name in entries if name not in ours]


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Return a zip's entries by path, relative to the folder of its label file. Files such as .DS_Store are dropped."""
    named = [(entry.filename.replace("\\", "/"), entry) for entry in archive.infolist()]
    if outside := next((name for name, _ in named if _OUTSIDE.search(name)), None):
        problem = tr("That zip names {name}, which is outside its folder, so nothing was taken from it.")
        raise SaveError(problem.format(name=quoted(outside)))
    named = [(name, entry) for name, entry in named if not _LITTER.search(name)]
    tops = [name.removesuffix(_LABEL) for name, _ in named if PurePosixPath(name).name == _LABEL]
    if not tops:
        raise SaveError(sentences(tr("That zip is not the kit's: it has no {label}.", label=_LABEL), _WHAT_FITS))
    if len(tops) > 1 or len(dict(named)) < len(named):
        raise SaveError(tr("That zip holds several downloads. Upload them one at a time."))
    return {name.removeprefix(tops[0]) if name.startswith(tops[0]) else f"../{name}": entry for name, entry in named}


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    """Return up to `most` + 1 bytes of an entry. Unusual compressions are refused, as they may unpack more."""
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SaveError(tr("That zip has a password or an unusual compression. Unpack it, and make a plain zip of it."))
    with archive.open(entry) as stream:
        return stream.read(most + 1)


def _time_of(entry: zipfile.ZipInfo) -> float:
    return time.mktime((*entry.date_time, 0, 0, -1))


def _join(files: _DatedFiles, progress: Callable[[float], object]) -> list[str]:
    saves, unopened = UploadedSaves(), []
    for done, (name, (content, modified)) in enumerate(files.items()):
        progress(_READING * done / len(files))
        if _SAVE.fullmatch(name):
            try:
                saves.add(Path(name), content, modified)
            except RecordError as error:
                if content not in saves.damaged_here and not aside_path("save-damaged.txt", content).exists():
                    unopened.append((keep_aside("save-damaged.txt", content), error))
    words = saves.write(lambda share: progress(_READING + (1 - _READING) * share))
    if unopened:
        file, reason = unopened[0]
        put_aside = tr("Saves that do not open, and were put aside: {n}. One is the file {file}.")
        words.append(sentences(put_aside.format(n=len(unopened), file=file), str(reason)))
    if _PROFILE in files:
        words += _join_profile(files[_PROFILE][0])
    aside = [name for name in files if _ASIDE.fullmatch(name) and not (data_folder() / name).exists()]
    for name in aside:
        write_atomically(data_folder() / name, files[name][0])
    if aside:
        words.append(tr("Files that had been put aside, and are now kept here too: {n}.", n=len(aside)))
    return words


def _join_profile(content: bytes) -> list[str]:
    """Join an uploaded profile, and return sentences on what changed. If any part fails, the file is put aside."""
    with suppress(OSError):
        if profile_path().read_bytes() == content:
            return []
    words, problems, profile = [], [], dict[str, Any]()
    try:
        profile = parse_profile(content, tr_in("a profile", "It"), tr_in("a profile", "It does not open."))
    except SaveError as error:
        problems.append(str(error))
    news = False
    for section, theirs in profile.items():
        if section == "format":
            continue
        try:
            if section == "deck" and isinstance(theirs, dict):
                words += join_deck(theirs)
            elif section == "course":
                news |= LearnerProgress(words.append).upload(content)
            else:
                news |= _join_section(section, theirs)
        except (SaveError, DeckError) as error:
            problems.append(str(error))
    if news:
        words.insert(0, tr("The uploaded progress and settings are joined to yours."))
    if problems and not aside_path("profile-uploaded.json", content).exists():
        file = keep_aside("profile-uploaded.json", content)
        kept = tr("Not all of the uploaded profile could be taken, so it is kept as {file}.", file=file)
        words.append(sentences(kept, problems[0]))
    return list(filter(None, words))


def _join_section(section: str, theirs: Any) -> bool:
    """Join one section of an uploaded profile to ours, and return whether that changed it."""
    join = designs.joined_designs if section in (designs.SECTION, designs.POSITION_SECTION) else _joined
    with editing() as profile:
        ours = profile.get(section, {})
        if (both := join(ours, theirs)) != ours:
            profile[section] = both
    return bool(both != ours)


def _joined(ours: Any, theirs: Any) -> dict[str, Any]:
    """Return two profile sections merged: our values win, except that practice keeps the progress of both."""
    ours, theirs = as_dict(ours), as_dict(theirs)
    joined: dict[str, Any] = ours | {key: value for key, value in theirs.items() if key not in ours}
    match ours.get("cards"), theirs.get("cards"):
        case int(one), int(other):
            joined["cards"] = max(one, other)
    match ours.get("mistakes"), theirs.get("mistakes"):
        case list(here), list(there):
            known = set(map(str, here))
            joined["mistakes"] = [*(key for key in there if str(key) not in known), *here]
    if "schedule" in theirs:
        joined["schedule"] = joined_schedules(ours.get("schedule"), theirs["schedule"])
    return joined
