"""What the kit can always build again. A missing, stale, damaged or read-only cache costs only time.

Each file has a *recipe*: a text that changes whenever the file would, such as a digest of the code that made it.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from .disk import write_atomically

_CHECKSUM = hashlib.sha256().digest_size
used: dict[str, str] = {}  # the files that this process has read or written, each with its recipe


def cache_folder() -> Path:
    """Return the cache's folder, which may be missing or read-only."""
    chosen = os.environ.get("FORSALE_FURNACE_CACHE")
    return Path(os.path.expanduser(chosen)) if chosen else user_cache_path("forsale-furnace", appauthor=False)


@cache
def source_digest(*packages: str) -> str:
    """Return a digest of the source files in these folders of the kit."""
    sources = sorted(path for part in packages for path in (Path(__file__).parents[1] / part).rglob("*"))
    return hashlib.sha256(b"".join(p.read_bytes() for p in sources if p.suffix in (".py", ".csv", ".json"))).hexdigest()


def read(name: str, recipe: str) -> bytes | None:
    """Return a file's content, if it is whole and was made by this recipe."""
    with suppress(OSError):
        stored = (cache_folder() / name).read_bytes()
        if stored[:_CHECKSUM] == _checksum(recipe, content := stored[_CHECKSUM:]):
            used[name] = recipe
            return content
    return None


def write(name: str, recipe: str, content: bytes) -> None:
    with suppress(OSError):
        write_atomically(cache_folder() / name, _checksum(recipe, content) + content)
        used[name] = recipe


def cached(name: str, recipe: str, build: Callable[[], bytes]) -> bytes:
    if (content := read(name, recipe)) is None:
        write(name, recipe, content := build())
    return content


def _checksum(recipe: str, content: bytes) -> bytes:
    return hashlib.sha256(recipe.encode() + content).digest()
