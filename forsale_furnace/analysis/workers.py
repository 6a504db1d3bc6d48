"""Spreading games over cores, with progress shown and an interrupt heard at once."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple, TypeVar

from .progress import Progress, reporting

T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(NamedTuple):
    """Threads are enough, since the kernels release the GIL, and they share the experts' lookups."""

    cores: int
    progress: bool | Progress

    def run(self, work: Callable[[range, threading.Event], T], games: int, batch: int) -> list[T]:
        """The results of `work` on each batch of games, in order. Slow work should give up when the event is set."""
        stop = threading.Event()
        with reporting(self.progress, games, "Playing", " games") as report:
            # The first game goes alone, so that any compiling happens once and where it can be interrupted.
            done = [work(range(1), stop)]
            report(1)
            batches = (range(first, min(first + batch, games)) for first in range(1, games, batch))
            if self.cores == 1 or games <= batch + 1:
                for numbers in batches:
                    done.append(work(numbers, stop))
                    report(numbers.stop)
                return done

            running: deque[tuple[Future[T], int]] = deque()

            def collect() -> None:
                future, reached = running.popleft()
                while not wait([future], timeout=0.2).done:  # an endless wait is deaf to Ctrl+C on Windows
                    pass
                done.append(future.result())
                report(reached)

            pool = ThreadPoolExecutor(self.cores, thread_name_prefix="simulation")
            try:
                for numbers in batches:
                    running.append((pool.submit(work, numbers, stop), numbers.stop))
                    if len(running) > 8 * self.cores:
                        collect()
                while running:
                    collect()
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
            return done
