"""The kit's calls to its web page. Importing this module makes large packages download at their first import."""

import importlib
import io
import os
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

import _page
from pyodide.ffi import JsException, can_run_sync, run_sync

_PAUSE = 0.005  # seconds; after a shorter one Pyodide comes back ahead of the clicks
_FULL_KIT = {"numba", "pandas", "PIL", "scipy", "vl_convert"}
_NEEDS_THE_KIT = "This needs {module}, which only the full kit has. To install that, see {site}docs/install.html"
_NOT_HERE = "A part of the kit has not been downloaded yet. Connect to the internet, and try again or reload the page."


def fetch(name: str) -> bytes:
    try:
        return bytes(_page.fetchNow(name).to_bytes())
    except JsException:
        from forsale_furnace import GameError

        raise GameError(_NOT_HERE) from None


def later(work: Callable[[], object]) -> None:
    """Do the work once the click that asked for it has been answered."""
    import asyncio

    asyncio.get_event_loop().call_soon(work)


def handle_waiting_clicks() -> None:
    """Let waiting clicks in, if this browser can suspend Python."""
    import asyncio

    if can_run_sync():
        run_sync(asyncio.sleep(_PAUSE))


class _LazyPackageFinder:
    """Fetches a package at its first import. Python asks it last, so only about modules that are not there."""

    @staticmethod
    def find_spec(module: str, *_: object) -> object:
        if module in _FULL_KIT:
            words = _NEEDS_THE_KIT.format(module=module, site=os.environ["FORSALE_FURNACE_SITE"])
            raise ModuleNotFoundError(words, name=module)
        if not (part := _page.partOf(module)):
            return None
        zipfile.ZipFile(io.BytesIO(fetch(part))).extractall(Path(__file__).parent)
        importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(module)


sys.meta_path.append(_LazyPackageFinder())
