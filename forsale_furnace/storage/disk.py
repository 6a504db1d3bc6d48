"""Writing a file so that no kill, full disk or second writer leaves half of it."""

import os
import secrets
from functools import partial
from pathlib import Path

DRAFT = ".part"


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    """The file appears whole or not at all. A `private` one can never be read by another user."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}{DRAFT}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        remove(draft)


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
