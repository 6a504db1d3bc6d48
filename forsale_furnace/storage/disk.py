"""The user's data folder, and writing a file so that no kill, full disk or second writer leaves half of it."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from platformdirs import user_data_path

from ..rules.errors import SaveError, cause_of
from . import edition

DRAFT = ".part"
LOCK = ".lock"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)  # seconds


def data_folder() -> Path:
    """Return the folder where the kit keeps what belongs to this user."""
    chosen = os.environ.get("FORSALE_FURNACE_DATA")
    return Path(os.path.expanduser(chosen)) if chosen else user_data_path("forsale-furnace", appauthor=False)


def file_name(path: Path) -> str:
    """Return what to call a file of the data folder within a sentence."""
    return edition.current.file_name.format(path=path)


def locked() -> AbstractContextManager[object]:
    """Lock the data folder, from a read to the write that depends on it. It may be nested, and may raise OSError."""
    return edition.current.lock(data_folder() / LOCK)


@contextmanager
def on_failure(message: str, folder: Path) -> Iterator[None]:
    """Turn an OSError into a SaveError with this message, which has the fields `folder` and `cause`."""
    try:
        yield
    except OSError as error:
        name = edition.current.folder_name.format(path=folder)
        raise SaveError(message.format(folder=name, cause=cause_of(error))) from error


@contextmanager
def warn_on_failure(warn: Callable[[str], object]) -> Iterator[None]:
    """Pass a SaveError's message to `warn` and go on, since trouble with saving must not stop a game or a lesson."""
    try:
        yield
    except SaveError as error:
        warn(str(error))


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    """Write a file that appears whole or not at all. No other user can ever read a `private` one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}{DRAFT}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        move(draft, path)
    finally:
        remove(draft)


def move(source: Path, target: Path) -> None:
    """Rename a file, in several tries: Windows refuses while another program, such as a virus scanner, has it open."""
    for pause in _PAUSES:
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(source, target)


def remove(path: Path) -> bool:
    """Delete a file, and return whether it is gone. Windows refuses while another program has it open."""
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    return True
