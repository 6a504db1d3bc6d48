"""Writing a file so that no kill, full disk or second writer leaves half of it."""

import os
import secrets
import time
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from . import edition

DRAFT = ".part"
LOCK = ".lock"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)  # seconds


def locked(folder: Path) -> AbstractContextManager[object]:
    """Hold this from a read to the write that depends on it. It may be nested, and raises OSError if it fails."""
    return edition.current.lock(folder / LOCK)


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    """The file appears whole or not at all. A `private` one can never be read by another user."""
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
    """Windows refuses while another program, such as a virus scanner, has either file open. So it is asked again."""
    for pause in _PAUSES:
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(source, target)


def cause_of(error: OSError) -> str:
    """To stand within a sentence."""
    return (error.strerror or str(error)).lower()


def remove(path: Path) -> bool:
    """Whether the file is gone. Windows refuses while another program has it open."""
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    return True
