"""Runs batches of games on several threads, shows progress, and stops promptly on Ctrl+C."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from ..bots.entrants import Entrant
from ..rules.language import tr_in
from .progress import Progress, reporting

T = TypeVar("T")


def usable_cores() -> int:
    """Return how many cores this process may use. In a container that is its quota, and not all of the host's."""
    import loky  # late, since the browser edition lacks it

    return int(loky.cpu_count())


def map_on_cores(bot: str | Entrant, work: Callable[[Any], T], values: Iterable[Any]) -> list[T]:
    """Return `work` of each value. It runs on all cores, but not for a user's bot, which threads may upset."""
    if isinstance(bot, Entrant):
        return list(map(work, values))
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(work, values))


class Workers(NamedTuple):
    """How many threads play, and how they report. Threads are enough, since the kernels release the GIL."""

    cores: int
    progress: bool | Progress

    def run(self, work: Callable[[range, threading.Event], T], games: int, batch: int) -> list[T]:
        """Return what `work` gives for each batch of games, in order. Slow work should end when the event is set."""
        stop = threading.Event()
        with reporting(self.progress, games, tr_in("progress", "Playing"), tr_in("unit", "games")) as report:
            # The first game goes alone, so that any compiling happens once and where it can be interrupted.
            done = [work(range(1), stop)]
            report(1)
            firsts = range(1, games, batch)
            batches = (range(first, min(first + batch, games)) for first in firsts)
            if self.cores == 1 or len(firsts) <= 1:
                for numbers in batches:
                    done.append(work(numbers, stop))
                    report(numbers.stop)
                return done

            running: deque[tuple[Future[T], int]] = deque()
            pool = ThreadPoolExecutor(self.cores, thread_name_prefix="simulation")
            try:
                for _ in firsts:
                    for numbers in islice(batches, 8 * self.cores - len(running)):  # keep the queue full, but short
                        running.append((pool.submit(work, numbers, stop), numbers.stop))
                    future, reached = running.popleft()
                    while not wait([future], timeout=0.2).done:  # an endless wait is deaf to Ctrl+C on Windows
                        pass
                    done.append(future.result())
                    report(reached)
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
            return done
