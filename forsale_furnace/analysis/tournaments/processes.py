"""A process for users' bots, which ends when one of them runs out of time, and leaves a log of where that was."""

import faulthandler
import math
import os
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import loky
import psutil

from ...rules import language

T = TypeVar("T")

TICK = 0.02  # seconds
MOST_EXCUSED = 120  # seconds of importing and compiling in one move
# Each process does this work once, so counting it would make a result depend on the number of cores.
_EXCUSED = ("importlib", "numba", "forsale_furnace.kernels.forsale.search.lookups")
_TIMED_OUT = "Timeout ("  # how faulthandler begins


class Process:
    """One worker process. Leaving its `with` block kills it, with any children."""

    def __init__(self, seconds: float) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "log")
        self._log.touch()
        # With a fixed hash seed, a bot that goes through a set plays alike in every process.
        settings = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        settings[language.VARIABLE] = language.current()
        arguments = self._log, seconds, os.getpid()
        self._pool = loky.ProcessPoolExecutor(1, initializer=Clock, initargs=arguments, env=settings)

    def submit(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future = self._pool.submit(work, *arguments)
        except loky.BrokenProcessPool as error:  # earlier work has ended it already
            future.set_exception(error)
        return future

    def last_log(self) -> tuple[list[str], bool]:
        """Return the lines that the ended process had logged, and whether its time ran out."""
        lines, timed_out, _ = self._log.read_text("utf-8", "replace").partition(_TIMED_OUT)
        return lines.splitlines(), bool(timed_out)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(kill_workers=True)
        self._folder.cleanup()


def awaited(future: Future[T], meanwhile: Callable[[], object] = bool) -> T | None:
    """Return the result of a process's work, or None if the process has ended."""
    while not wait([future], timeout=0.2).done:  # an endless wait is deaf to Ctrl+C on Windows
        meanwhile()
    return None if isinstance(future.exception(), loky.BrokenProcessPool) else future.result()


class Clock:
    """Times the bots inside a worker. A bot can catch any exception, so running out of time ends the process."""

    current: "Clock"

    def __init__(self, log: Path, seconds: float, parent: int) -> None:
        Clock.current, self._deadline, self._excused = self, math.inf, 0.0
        self._log = log.open("ab", buffering=0)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # stopping is the parent's business
        # What bots print would flood a notebook, and spoil a command's output.
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        for stream in 1, 2:
            os.dup2(sys.stdout.fileno(), stream)
        threading.Thread(target=self._watch, args=[seconds, psutil.Process(parent)], daemon=True).start()

    def log(self, *lines: object, afresh: bool = False) -> None:
        if afresh:
            self._log.truncate(0)
        self._log.write("".join(f"{line}\n" for line in lines).encode())

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        self._excused, self._deadline = 0.0, time.monotonic() + seconds
        try:
            yield
        finally:
            if self._is_late():
                self._end()
            self._deadline = math.inf

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline + min(self._excused, MOST_EXCUSED)

    def _watch(self, seconds: float, parent: psutil.Process) -> None:
        then, first_parent = time.monotonic(), os.getppid()  # which changes with an orphan, except on Windows
        while parent.is_running() and os.getppid() == first_parent and not self._is_late():
            time.sleep(TICK)
            stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
            is_loading = any(str(frame.f_globals.get("__name__")).startswith(_EXCUSED) for frame, _ in stack)
            self._excused += is_loading * (time.monotonic() - then)
            then = time.monotonic()
            # A sum such as 9**9**9 holds up this thread too, but not faulthandler's.
            faulthandler.dump_traceback_later(MOST_EXCUSED if is_loading else seconds + 5, exit=True, file=self._log)
        self._end()

    def _end(self) -> None:
        self.log(_TIMED_OUT)
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
        os._exit(1)
