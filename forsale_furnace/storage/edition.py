"""Which edition of the kit this is. The browser's has no numba, no pandas and no threads, and brings its lookups."""

import os
import sys
from collections.abc import Callable
from importlib.metadata import files
from pathlib import Path
from typing import Any

from ..rules.errors import GameError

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


# The notebooks that come with the kit.


def shipped_notebooks() -> list[Path]:
    """Those of the checkout that this code runs from, or else those that were installed with it."""
    checkout = Path(__file__).parents[2]
    if (checkout / "pyproject.toml").is_file() and (found := sorted(checkout.glob("notebooks/*.ipynb"))):
        return found
    installed = [Path(str(file.locate())) for file in files("forsale-furnace") or () if file.parent.name == "course"]
    if not installed:
        raise GameError("The course's notebooks are missing from this installation. Install forsale-furnace again.")
    return sorted(installed)
