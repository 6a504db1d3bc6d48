"""Spreading games over cores, with progress shown and an interrupt heard at once."""

from __future__ import annotations

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from .progress import Progress, reporting

T = TypeVar("T")

_OWN_GROUPS, _ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """A container sees all of its host's cores, but its quota may be the time of only one."""
    seen = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([seen, *(math.ceil(quota) for quota in _quotas() if 0 < quota < seen)])


def _quotas() -> Iterator[float]:
    """In cores: Binder's, and those of this process's control groups. One that cannot be read is no limit."""
    with suppress(ValueError):
        yield float(os.environ.get("CPU_LIMIT", ""))
    with suppress(OSError, ValueError):
        for line in _OWN_GROUPS.read_text(encoding="utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            if controllers and "cpu" not in controllers.split(","):
                continue
            # Version 1 names its controllers. A parent's quota binds too, and in a container only the top may exist.
            files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            group = Path(name.lstrip("/"))
            for folder in (_ALL_GROUPS / controllers / each for each in (group, *group.parents)):
                with suppress(OSError, ValueError, ZeroDivisionError):
                    time, period = b" ".join((folder / file).read_bytes() for file in files).split()
                    yield int(time) / int(period)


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
