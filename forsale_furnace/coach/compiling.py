"""Compiles kernels before they are needed. Each job runs in a child process, under a lock, and is then marked done.

Run as a program, this module is that child.
"""

import json
import math
import os
import platform
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache as once
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Any, NamedTuple

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from ..analysis.workers import usable_cores
from ..rules.games import BASE, DUEL, FURNACE, SOLO
from ..storage import cache

MOST_PROCESSES = 2  # each takes some hundreds of MB, and Furnace alone is as long as the other three games
POLL = 0.2  # seconds


class Job(NamedTuple):
    """A function that fills the cache. It is plain data, so that it can be handed to another process."""

    name: str
    function: str  # as "module:name"
    arguments: Sequence[str] = ()
    seconds: float = 20  # of CPU time, roughly. This only paces the bar


def coach_job(game: str) -> Job:
    """Return the job that compiles all that a game's hints, reviews and expert need."""
    seconds = {SOLO: 25, DUEL: 13, BASE: 7, FURNACE: 45}.get(game, 20)
    return Job(game, "forsale_furnace.coach.judging:warm", [game], seconds)


# What is needed soonest comes first: a lesson's chart, the course's first game, and then the one that takes longest.
JOBS = (
    Job("charts", "forsale_widgets.charts.live:vega_bundle", seconds=3),
    *map(coach_job, [SOLO, FURNACE, DUEL, BASE]),
    Job("simulations", "forsale_furnace.analysis.simulation:warm"),
    Job("explorers", "forsale_widgets.explorers.explorer:warm"),
)


@once
def _code_version() -> str:
    """Return a text that changes whenever a kernel might. A needless change costs a child a few seconds."""
    cpu = os.environ.get("NUMBA_CPU_NAME") or platform.node(), os.environ.get("NUMBA_CPU_FEATURES"), platform.machine()
    versions = sys.implementation.cache_tag, version("numba"), version("numpy")
    return repr((cache.source_digest("rules", "kernels", "bots", "coach"), cpu, versions))


def is_done(job: Job) -> bool:
    """Return whether the job was done with the current code and its cache files are intact. It does not load numba."""
    stamp = cache.read(f"kernels/{job.name}.done", _code_version())
    return stamp is not None and all(cache.read(name, recipe) for name, recipe in json.loads(stamp).items())


def share_done(job: Job) -> float:
    """Return how far the child that is doing the job has come, from 0 to 1, whichever process started it."""
    return float(cache.read(f"kernels/{job.name}.share", "") or 0)


def _lock(job: Job) -> BaseFileLock:
    return FileLock(cache.cache_folder() / f"kernels/{job.name}.lock")


def is_under_way(job: Job) -> bool:
    """Return whether some process is doing the job now."""
    try:
        with _lock(job).acquire(blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def ensure_compiled(job: Job, *, low_priority: bool = False, show_errors: bool = False) -> bool:
    """Have a child do the job, unless another process has done or is doing it. Return whether it is done."""
    if is_done(job):
        return True
    try:
        with _lock(job):
            return is_done(job) or _run_child(job, low_priority, show_errors)
    except OSError:  # the cache cannot be written, so a child's work would be lost
        return False


def compile_all(jobs: Sequence[Job] = JOBS, processes: int = MOST_PROCESSES, quietly: bool = False) -> list[str]:
    """Do the jobs in order, a few at a time, and return the names of those that failed."""
    waiting = iter(jobs)

    def work() -> None:
        for job in waiting:
            ensure_compiled(job, low_priority=quietly, show_errors=not quietly)

    # A pool's threads would keep a server from ending.
    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(processes, usable_cores()))]
    for thread in threads:
        thread.start()
    for thread in threads:
        while thread.is_alive():
            thread.join(POLL)  # an endless wait is deaf to Ctrl+C on Windows
    return [job.name for job in jobs if not is_done(job)]


def in_background(jobs: Sequence[Job] = JOBS) -> threading.Thread:
    """Start `compile_all` in a thread, and return the thread. If another server is compiling, it waits its turn."""
    thread = threading.Thread(target=compile_all, args=[jobs], kwargs={"quietly": True}, daemon=True)
    thread.start()
    return thread


def _run_child(job: Job, low_priority: bool, show_errors: bool) -> bool:
    """Run the job in a child process, and return whether it succeeded. Interrupting a notebook cell does not end it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | (0 if show_errors else subprocess.CREATE_NO_WINDOW)
    cache.write(f"kernels/{job.name}.share", "", b"0")
    child = subprocess.run(
        # -P: nothing is imported from the user's folder.
        [sys.executable, "-P", "-m", __name__, json.dumps([job, os.getpid(), low_priority])],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=None if show_errors else subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=None if sys.platform == "win32" else 0,
        creationflags=flags,
    )
    return child.returncode == 0


def estimated_share(seconds: float, job: Job) -> float:
    """Return the progress to show, from 0 to 1, after `seconds` of CPU time. It slows near 1, as machines differ."""
    return math.tanh(1.5 * seconds / job.seconds)


def _report_while_parent_lives(job: Job, parent_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            cache.write(f"kernels/{job.name}.share", "", str(estimated_share(time.process_time(), job)).encode())
            time.sleep(2 * POLL)
    os._exit(1)


def _work_as_child(fields: list[Any], parent_id: int, low_priority: bool) -> None:
    job = Job(*fields)
    if low_priority:
        with suppress(psutil.AccessDenied):  # it is lower already
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))  # only Windows has the name
    threading.Thread(target=_report_while_parent_lives, args=[job, parent_id], daemon=True).start()
    resolve_name(job.function)(*job.arguments)
    used = {name: recipe for name, recipe in cache.used.copy().items() if not name.endswith(".share")}
    cache.write(f"kernels/{job.name}.done", _code_version(), json.dumps(used).encode())


if __name__ == "__main__":
    _work_as_child(*json.loads(sys.argv[1]))
