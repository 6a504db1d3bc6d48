"""Whether a game's coach and expert are compiled, and waiting until they are. In a browser they always are ready."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name

from ..rules.games import GAMES
from ..rules.language import tr
from ..storage.edition import IN_BROWSER

if not IN_BROWSER:
    from . import compiling

_ready: set[str] = set(GAMES) if IN_BROWSER else set()
_started: dict[str, threading.Thread] = {}
_compiling_here_since: dict[str, float] = {}  # the CPU time, where no child could do it


def is_ready(game: str) -> bool:
    """Return whether nothing is left to compile for the game."""
    if game not in _ready and game not in _started and compiling.is_done(compiling.coach_job(game)):
        _ready.add(game)
    return game in _ready


def wait_for(game: str, report: Callable[[float], object] = lambda _: None) -> None:
    """Return once the game is ready. `report` gets the share that is done. If it raises, the work still goes on."""
    if is_ready(game):
        return
    thread = threading.Thread(target=_prepare, args=[game], daemon=True)
    if _started.setdefault(game, thread) is thread:
        thread.start()
    while game not in _ready:
        job, since = compiling.coach_job(game), _compiling_here_since.get(game)
        report(
            compiling.share_done(job) if since is None else compiling.estimated_share(time.process_time() - since, job)
        )
        time.sleep(compiling.POLL)


def _prepare(game: str) -> None:
    job = compiling.coach_job(game)
    with suppress(Exception):  # the call that waits will meet the same error, and show it
        if not compiling.ensure_compiled(job):
            _compiling_here_since[game] = time.process_time()
            resolve_name(job.function)(*job.arguments)
    _ready.add(game)


@cache
def wait_for_other_compile(game: str) -> None:
    """Wait while another process compiles this game's kernels, so that this process does not compile them again."""
    if not is_ready(game) and compiling.is_under_way(job := compiling.coach_job(game)):
        print(tr("Waiting for fast code, which is being compiled. This takes up to a minute."), file=sys.stderr)
        compiling.ensure_compiled(job)
