"""Which edition of the kit this is. The browser's has no numba, no pandas and no threads, and brings its lookups."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The address of the site, which its page sets before Python starts. A test may name a folder instead.
SITE = os.environ.get("FORSALE_FURNACE_SITE", "")
IN_BROWSER = bool(SITE)
INSTALLING = f"{SITE}docs/install.html"
_page: Any = sys.modules.get("forsale_page")  # which the page imports before the kit


def shipped(name: str) -> bytes:
    """A file that was built with the site, such as a lookup. The page fetches it when it is first wanted."""
    if os.path.isdir(SITE):
        return (Path(SITE) / name).read_bytes()
    return bytes(_page.fetch(name))


def later(work: Callable[[], object]) -> None:
    """Where there are no threads: once the click that asked for it has been answered, or else on the spot."""
    _page.later(work) if _page else work()


def give_way() -> None:
    """From within such work, let waiting clicks in."""
    if _page:
        _page.give_way()
