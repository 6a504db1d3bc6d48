"""For a process that needs a game's coach or expert now."""

import sys
import threading
import time
from contextlib import suppress
from functools import cache

from . import notes
from .children import POLL, see_done
from .jobs import Report, Run, coach_job

_ready: set[str] = set()
_coming: dict[str, "_Preparation"] = {}
_starting = threading.Lock()


def is_ready(game: str) -> bool:
    """Whether nothing is left to compile."""
    if game not in _ready and game not in _coming and notes.is_done(game):
        _ready.add(game)
    return game in _ready


def wait_for(game: str, report: Report) -> None:
    """Until the game is ready. `report` may raise in order to stop waiting, and the work then goes on."""
    with _starting:
        if is_ready(game):
            return
        if game not in _coming:
            _coming[game] = _Preparation(game)
    while game not in _ready:
        report(_coming[game].share)
        time.sleep(POLL)


@cache
def let_others_finish(game: str) -> None:
    """For a call that compiles what it lacks by itself, so that it does not repeat what a server is doing."""
    if not is_ready(game):
        with notes.claim(game) as is_free:
            if is_free:
                return
        print("Waiting for fast code, which is being compiled. This takes up to a minute.", file=sys.stderr)
        see_done(coach_job(game))


class _Preparation:
    def __init__(self, game: str) -> None:
        self._game, self._heard = game, 0.0
        self._here: Run | None = None
        try:
            threading.Thread(target=self._prepare, daemon=True).start()
        except RuntimeError:  # no threads, so whoever asks will compile on the spot
            _ready.add(game)

    @property
    def share(self) -> float:
        return self._here.share if self._here else self._heard

    def _prepare(self) -> None:
        job = coach_job(self._game)
        with suppress(Exception):  # the call that waits will meet the same error, and show it
            if not see_done(job, lambda share: setattr(self, "_heard", share)):
                self._here = Run(job)
                self._here.to_the_end()
        _ready.add(self._game)
