"""The user's profile: a small JSON file in the data folder, with a section for each thing that is remembered.

A change takes a lock, reads the file afresh and replaces it whole. So it keeps what another page, or a later version,
has put there.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from ..rules.errors import SaveError
from ..rules.language import tr, tr_in
from ..rules.wording import sentences
from .disk import data_folder, file_name, locked, move, on_failure, write_atomically
from .text import MOST_BYTES, read_file

FORMAT = 1
NEVER = datetime.min.replace(tzinfo=UTC)
TICK = timedelta(microseconds=1)
_NOT_SAVED = tr("Your profile could not be saved in {folder}: {cause}. You can play on.")


class _DamagedProfile(SaveError):
    """The file is there, but holds no profile."""


def profile_path() -> Path:
    return data_folder() / "profile.json"


def read_profile() -> dict[str, Any]:
    """Return the profile's sections. The file may have been edited, so a caller takes only the values that fit."""
    if not os.path.exists(path := profile_path()):
        return {}
    name = tr("The profile {file}", file=file_name(path))
    return parse_profile(read_file(path, SaveError), name, tr("{name} does not open, and has been kept.", name=name))


def as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def remembered(section: str) -> dict[str, Any]:
    return as_dict(read_profile().get(section))


def remember(section: str, **values: Any) -> None:
    with editing() as profile:
        profile[section] = as_dict(profile.get(section)) | values


@contextmanager
def profile_lock() -> Iterator[None]:
    """Keep every other page and program from changing the profile meanwhile."""
    with on_failure(_NOT_SAVED, data_folder()), locked():
        yield


@contextmanager
def editing() -> Iterator[dict[str, Any]]:
    """Yield the profile to be changed in place, then write it. An error leaves it as it was. Do not nest this."""
    with profile_lock():
        profile: dict[str, Any] = {"format": FORMAT}
        try:
            profile |= read_profile()
        except _DamagedProfile:
            move(profile_path(), aside_path("profile-damaged.json", read_file(profile_path(), SaveError)))
        yield profile
        content = f"{json.dumps(profile, indent=2)}\n".encode()
        if len(content) > MOST_BYTES:
            raise SaveError(
                tr("Your profile would pass the limit of 1 MB, so it stays as it was. Shorten your deck's notes.")
            )
        write_atomically(profile_path(), content)


def time_in(stamp: object) -> datetime:
    """Return the time in an ISO 8601 text, or `NEVER` for anything else."""
    with suppress(ValueError, TypeError):
        moment = datetime.fromisoformat(stamp)  # type: ignore[arg-type]
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return NEVER


def stamp_after(old: object) -> str:
    """Return the current time as ISO text, or a time just after `old` if that is later, as from a fast clock."""
    with suppress(OverflowError):
        return max(datetime.now(UTC), time_in(old) + TICK).isoformat()
    return str(old)


def aside_path(kind: str, content: bytes) -> Path:
    """Return where to put a file aside. The name comes from the content, so that nothing is put aside twice."""
    path = data_folder() / kind
    return path.with_stem(f"{path.stem}-{zlib.crc32(content):08x}")


def keep_aside(kind: str, content: bytes) -> str:
    """Put a file aside under a `kind` such as "deck-replaced.csv", and return what to call it in a sentence."""
    with profile_lock():
        write_atomically(path := aside_path(kind, content), content)
    return file_name(path)


def parse_profile(content: bytes, name: str, if_damaged: str) -> dict[str, Any]:
    """Return the profile in a file. An error calls the file `name`, or has `if_damaged` before its cause."""
    try:
        if len(content) > MOST_BYTES:
            raise SaveError(tr("The file is larger than the limit of 1 MB."))
        profile = json.loads(content)
        if not isinstance(profile, dict) or type(profile.setdefault("format", FORMAT)) is not int:
            raise SaveError(tr('It should be a JSON object whose "format" is a whole number.'))
    except (ValueError, RecursionError) as error:
        cause = str(error).rstrip(".")
        reason = str(error) if isinstance(error, SaveError) else tr_in("JSON error", "{cause}.", cause=cause)
        raise _DamagedProfile(sentences(if_damaged, reason)) from None
    if profile["format"] > FORMAT:
        problem = tr(
            "{name} has format {found}, and this version of the kit reads format {known}. "
            "Upgrade forsale-furnace to use it."
        )
        raise SaveError(problem.format(name=name, found=profile["format"], known=FORMAT))
    return profile
