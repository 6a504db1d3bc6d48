"""Which edition of the kit runs, and the parts in which the two differ.

The browser's has no numba, no pandas, no threads and no server. It brings what the full kit builds for itself.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import copy_context
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ..rules.errors import GameError
from ..rules.language import tr

# The address of the site, which its page sets before Python starts. A test may name a folder instead.
SITE = os.environ.get("FORSALE_FURNACE_SITE", "")
IN_BROWSER = bool(SITE)
INSTALLING = f"{SITE}docs/install.html"
_page: Any = sys.modules.get("forsale_page")  # which the page imports before the kit


def _file_lock(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # not at the top, since importing the rules loads only the standard library

    return FileLock(path, timeout=20, is_singleton=True, poll_interval=0.005)


class Edition(NamedTuple):
    """The parts that differ. The defaults are those of the full kit."""

    lock: Callable[[Path], AbstractContextManager[object]] = _file_lock
    has_server: bool = True
    has_threads: bool = True  # without them, slow work such as a first chart holds up every click
    file_name: str = "{path}"
    folder_name: str = "{path}"
    where_games_are_kept: str = tr("Every move is saved on the computer that runs the kit.")


BROWSER = Edition(
    lock=lambda _path: nullcontext(),  # a tab has one thread, and files of its own
    has_server=False,
    has_threads=False,
    file_name=tr("{path.name} (in “Download everything”, under My games)"),  # a path would lead the user nowhere
    folder_name=tr("this browser's storage"),
    where_games_are_kept=tr(
        "Games are kept in this browser, on this device. Clearing the site's data removes them, so download any that "
        "you would miss."
    ),
)
current = BROWSER if IN_BROWSER else Edition()


def require_full_kit(sentence: str) -> None:
    """Raise a `GameError` in the browser. `sentence` has a field for the `address` of the page on installing."""
    if current is BROWSER:
        raise GameError(sentence.format(address=INSTALLING))


def shipped(name: str) -> bytes:
    """Return a file that was built with the site, such as a lookup. The page fetches it when it is first wanted."""
    if os.path.isdir(SITE):
        return (Path(SITE) / name).read_bytes()
    return bytes(_page.fetch(name))


def run_kernel(name: str, *arguments: Any) -> Any:
    """Run a kernel's WebAssembly, which the page fetches when it is first wanted."""
    return import_module("forsale_wasm").call(name, *arguments)


def take_turns(steps: Iterator[None]) -> None:
    """Go through the steps without a thread: in the browser between the clicks, and elsewhere at once."""
    copy_context().run(_page.take_turns if _page else list, steps)


def handle_waiting_clicks() -> None:
    """Let the browser handle waiting clicks. Call it during a long step of `take_turns`."""
    if _page:
        _page.handle_waiting_clicks()


def shipped_notebooks() -> list[Path]:
    """Return the course's notebooks: those of the checkout that this code runs from, or else the installed ones."""
    checkout = Path(__file__).parents[2]
    if (checkout / "pyproject.toml").is_file() and (found := sorted(checkout.glob("notebooks/*.ipynb"))):
        return found
    from importlib.metadata import files  # late, since it is slow to import

    installed = [Path(str(file.locate())) for file in files("forsale-furnace") or () if file.parent.name == "course"]
    if not installed:
        raise GameError(tr("The course's notebooks are missing from this installation. Install forsale-furnace again."))
    return sorted(installed)
