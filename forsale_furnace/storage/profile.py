"""The user's profile: a small JSON file in the data folder, with a section for each thing that is remembered.

A change takes a lock, reads the file afresh and replaces it whole. So it keeps what another page, or a later version,
has put there.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from ..rules.errors import SaveError
from .disk import cause_of, locked, move, write_atomically
from .saves import data_folder, file_name, folder_name
from .text import MOST_BYTES, read_file

FORMAT = 1
NEVER = datetime.min.replace(tzinfo=UTC)
TICK = timedelta(microseconds=1)


class _DamagedProfile(SaveError):
    """The file is there, but holds no profile."""


def profile_path() -> Path:
    return data_folder() / "profile.json"


def remembered(section: str) -> dict[str, Any]:
    """The file may have been edited, so the caller takes only the values that fit."""
    return _entries(remembered_as_is(section))


def remembered_as_is(section: str) -> Any:
    return _read(profile_path()).get(section, {})


def remember(section: str, **values: Any) -> None:
    revise(section, lambda old: _entries(old) | values)


def revise(section: str, change: Callable[[Any], dict[str, Any]]) -> None:
    """If this fails, the profile stays as it was. A damaged one is kept under another name."""
    path = profile_path()
    with changing():
        try:
            profile = _read(path)
        except _DamagedProfile:
            move(path, aside_path("profile-damaged.json", read_file(path, SaveError)))
            profile = {}
        profile = {"format": FORMAT} | profile | {section: change(profile.get(section, {}))}
        content = f"{json.dumps(profile, indent=2)}\n".encode()
        if len(content) > MOST_BYTES:
            raise SaveError(
                "Your profile would pass the limit of 1 MB, so it stays as it was. Shorten your deck's notes."
            )
        write_atomically(path, content)


def time_in(stamp: object) -> datetime:
    """The time of an entry's last change, from its ISO 8601 text. Without one, it is earlier than any other."""
    with suppress(ValueError, TypeError):
        moment = datetime.fromisoformat(stamp)  # type: ignore[arg-type]
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return NEVER


def stamp_after(old: object) -> str:
    """The time of a change that is made now. It follows the last, even if that came from a clock that runs fast."""
    with suppress(OverflowError):
        return max(datetime.now(UTC), time_in(old) + TICK).isoformat()
    return str(old)


def aside_path(kind: str, content: bytes) -> Path:
    """Beside the profile, and named after its content, so that nothing is put aside twice."""
    path = data_folder() / kind
    return path.with_stem(f"{path.stem}-{zlib.crc32(content):08x}")


def keep_aside(kind: str, content: bytes) -> str:
    """`kind` is such as "deck-replaced.csv". Gives the file's name for a sentence."""
    with changing():
        write_atomically(path := aside_path(kind, content), content)
    return file_name(path)


@contextmanager
def changing() -> Iterator[None]:
    """No other page or program changes the profile meanwhile."""
    try:
        with locked(data_folder()):
            yield
    except OSError as error:
        raise SaveError(
            f"Your profile could not be saved in {folder_name(data_folder())}: {cause_of(error)}. You can play on."
        ) from error


def _entries(section: Any) -> dict[str, Any]:
    return section if isinstance(section, dict) else {}


def _read(path: Path) -> dict[str, Any]:
    if not os.path.exists(path):
        return {}
    name = f"The profile {file_name(path)}"
    return parse_profile(read_file(path, SaveError), name, f"{name} does not open, and has been kept.")


def parse_profile(content: bytes, name: str, if_damaged: str) -> dict[str, Any]:
    """`name` begins an error's sentence, and `if_damaged` goes before the cause."""
    try:
        if len(content) > MOST_BYTES:
            raise SaveError("The file is larger than the limit of 1 MB.")
        profile = json.loads(content)
        if not isinstance(profile, dict) or type(profile.setdefault("format", FORMAT)) is not int:
            raise SaveError('It should be a JSON object whose "format" is a whole number.')
    except (ValueError, RecursionError) as error:
        raise _DamagedProfile(f"{if_damaged} {str(error).rstrip('.')}.") from None
    if profile["format"] > FORMAT:
        raise SaveError(
            f"{name} has format {profile['format']}, and this version of the kit reads format {FORMAT}. "
            "Upgrade forsale-furnace to use it."
        )
    return profile
