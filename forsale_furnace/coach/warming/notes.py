"""What processes tell each other through the cache: that a job is done, or who is at it and how far."""

import json
import os
import platform
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache as once
from importlib.metadata import version

from ...storage import cache

# Among the kernels, so that the notes can be written only if those can, and are deleted with them.
_NOTE = "kernels/{}.{}"


@once
def _recipe() -> str:
    """Changes whenever a kernel might, and needs no numba. A needless change costs a child a few seconds."""
    cpu = os.environ.get("NUMBA_CPU_NAME") or platform.node(), os.environ.get("NUMBA_CPU_FEATURES"), platform.machine()
    versions = sys.implementation.cache_tag, version("numba"), version("numpy")
    return repr((cache.recipe_of("rules", "kernels", "bots", "coach"), cpu, versions))


def _checksums(files: Iterable[str]) -> dict[str, int]:
    found = {}
    for file in files:
        with suppress(OSError):
            found[file] = zlib.crc32((cache.cache_folder() / file).read_bytes())
    return found


def mark_done(job: str, files: Iterable[str]) -> None:
    cache.write(_NOTE.format(job, "done"), _recipe(), json.dumps(_checksums(files)).encode())


def is_done(job: str) -> bool:
    """By this very code, and with every file that it used still as it was."""
    note = cache.read(_NOTE.format(job, "done"), _recipe())
    return note is not None and _checksums(files := json.loads(note)) == files


def share_of(job: str) -> float | None:
    note = cache.read(_NOTE.format(job, "share"), "")
    return None if note is None else float(note)


def tell_share(job: str, share: float) -> None:
    cache.write(_NOTE.format(job, "share"), "", str(share).encode())


@contextmanager
def claim(name: str) -> Iterator[bool]:
    """Gives whether it was free. The system lets go of a lock when its process ends, so none is ever stale."""
    path, descriptor = cache.cache_folder() / _NOTE.format(name, "lock"), None
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    if descriptor is None:  # without a lock, the worst is that work is done twice
        yield True
        return
    try:
        yield _lock(descriptor, True)
    finally:
        _lock(descriptor, False)  # closing is not enough if the process has forked meanwhile
        os.close(descriptor)


def _lock(descriptor: int, take: bool) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if take else msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if take else fcntl.LOCK_UN)
    except (BlockingIOError, PermissionError):  # another holds it
        return False
    except OSError:  # a file system without locks
        pass
    return True
