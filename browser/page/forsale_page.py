"""The kit's calls to its web page. Importing this module makes large packages download at their first import."""

import importlib
import io
import os
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import _page
from pyodide.ffi import JsException, can_run_sync, run_sync

_PAUSE = 0.005  # seconds; after a shorter one Pyodide comes back ahead of the clicks
_TURN, _paused_at = 0.05, 0.0  # seconds of work between two pauses
_FULL_KIT = {"numba", "pandas", "PIL", "scipy", "vl_convert"}


def fetch(name: str) -> bytes:
    try:
        return bytes(_page.fetchNow(name).to_bytes())
    except JsException:
        from forsale_furnace.rules.errors import GameError
        from forsale_furnace.rules.language import tr

        raise GameError(
            tr(
                "A part of the kit has not been downloaded yet. Connect to the internet, and try again or "
                "reload the page."
            )
        ) from None


def unpack(archive: bytes) -> None:
    zipfile.ZipFile(io.BytesIO(archive)).extractall(Path(__file__).parent)


def fetch_catalogue(code: str) -> None:
    """Fetch a language's catalogue. A failure is not put in words, since those would need it."""
    unpack(_page.fetchNow(f"{code}.zip").to_bytes())


def take_turns(steps: Iterator[None]) -> None:
    """Go through the steps once the click that asked for them is answered, and let other clicks in between."""
    import asyncio

    async def run() -> None:
        for _ in steps:
            if _is_time_to_pause():
                await asyncio.sleep(_PAUSE)

    asyncio.ensure_future(run())  # noqa: RUF006  (the page's timers hold it)


def handle_waiting_clicks() -> None:
    """Let waiting clicks in within a step, if this browser can suspend Python."""
    import asyncio

    if can_run_sync() and _is_time_to_pause():
        run_sync(asyncio.sleep(_PAUSE))


def _is_time_to_pause() -> bool:
    global _paused_at
    if is_time := time.monotonic() > _paused_at + _TURN:
        _paused_at = time.monotonic()
    return is_time


class _LazyPackageFinder:
    """Fetches a package at its first import. Python asks it last, so only about modules that are not there."""

    @staticmethod
    def find_spec(module: str, *_: object) -> object:
        if module in _FULL_KIT:
            from forsale_furnace.rules.language import tr

            words = tr("This needs {module}, which only the full kit has. To install that, see {site}docs/install.html")
            raise ModuleNotFoundError(words.format(module=module, site=os.environ["FORSALE_FURNACE_SITE"]), name=module)
        if not (part := _page.partOf(module)):
            return None
        unpack(fetch(part))
        importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(module)


sys.meta_path.append(_LazyPackageFinder())
