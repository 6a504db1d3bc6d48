"""Tables that take seconds to build, kept in the cache folder. Any trouble with the cache costs only time."""

from __future__ import annotations

import hashlib
import io
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....storage.cache import cache_folder
from ....storage.disk import write_atomically
from ...jit import fingerprint

Arrays = dict[str, NDArray[Any]]

_CHECKSUM = hashlib.sha256().digest_size
_loaded: dict[str, Arrays] = {}
_building = threading.RLock()


def cached(name: str, build: Callable[[], Arrays]) -> Arrays:
    """What `build` gives: from memory, else from a sound file made by this very code, else built and saved."""
    with _building:
        if name not in _loaded:
            path, recipe = cache_folder() / "tables" / f"{name}.bin", fingerprint(build).encode()
            arrays = _read(path, recipe)
            if arrays is None:
                arrays = build()
                _write(path, recipe, arrays)
            _loaded[name] = arrays
        return _loaded[name]


def _read(path: Path, recipe: bytes) -> Arrays | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, body = stored[:_CHECKSUM], stored[_CHECKSUM:]
    if checksum != hashlib.sha256(recipe + body).digest():
        return None
    with np.load(io.BytesIO(body)) as archive:
        return dict(archive)


def _write(path: Path, recipe: bytes, arrays: Arrays) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    body = buffer.getvalue()
    with suppress(OSError):
        write_atomically(path, hashlib.sha256(recipe + body).digest() + body)
