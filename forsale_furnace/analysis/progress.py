"""The `progress=` of a slow call: a bar, nothing, or the caller's own function."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any

from ..rules.arguments import flag
from ..rules.language import tr

Progress = Callable[[int, int], object]

QUIET_SECONDS = 1.0  # a shorter run shows no bar
# Hears the share that is done of a long search of one position, and may raise to end it. Each thread has its own.
search_listener: ContextVar[Callable[[float], object]] = ContextVar("search_listener", default=lambda _: None)


def checked_progress(progress: object) -> bool | Progress:
    return progress if callable(progress) else flag("progress", progress, tr("True, False or a function(done, total)"))


@contextmanager
def reporting(progress: bool | Progress, total: int, doing: str, unit: str) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the number done so far, which shows it as `progress` asks."""
    if callable(progress):
        yield lambda done: progress(done, total)
        return
    bar: Any = None
    started: float | None = None

    def report(done: int) -> None:
        nonlocal bar, started
        started = started or monotonic()
        if bar is not None:
            bar.update(done - bar.n)
        elif progress and done < total and monotonic() - started >= QUIET_SECONDS:
            # Made late, since in a notebook even a hidden bar is three widgets.
            with warnings.catch_warnings(action="ignore"):
                from tqdm.auto import tqdm
            per = f" {unit.strip()}"
            bar = tqdm(total=total, initial=done, desc=doing, unit=per, unit_scale=total > 9999, leave=False)

    try:
        yield report
    finally:
        if bar is not None:
            bar.close()
