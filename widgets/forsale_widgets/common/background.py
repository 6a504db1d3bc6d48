"""Slow work beside the widgets. Where there are no threads, as in a browser, it takes turns with the clicks."""

import threading
from collections.abc import Callable, Generator, Iterator
from itertools import takewhile
from typing import Any, TypeVar

from forsale_furnace.analysis.progress import search_listener
from forsale_furnace.storage import edition

T = TypeVar("T")
Steps = Generator[None, None, T]  # long work that yields between its parts, and returns its result
Guard = Callable[[Callable[..., object]], Callable[..., None]]


class _Dropped(Exception):
    """Ends work that nobody waits for."""


class Background:
    """Runs one background job per owner; a new job cancels the old. `guard` wraps the result callbacks."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._jobs: dict[object, object] = {}
        self._threads: list[threading.Thread] = []

    def run(
        self,
        owner: object,
        work: Callable[[Callable[[], None]], T | Steps[T]],
        done: Callable[[T], object],
        failed: Callable[[], object],
        progress: Callable[[float], object] = lambda _: None,
    ) -> None:
        """Run `work(checkpoint)`, then call `done(result)` or `failed()`. `checkpoint()` raises once cancelled.

        Safari lets clicks in only where the work yields. `progress` hears how far each of the coach's long searches is.
        """
        job = self._jobs[owner] = object()

        def is_wanted() -> bool:
            return self._jobs.get(owner) is job

        def checkpoint() -> None:
            edition.handle_waiting_clicks()
            if not is_wanted():
                raise _Dropped

        def deliver(outcome: T | Exception) -> None:
            if not is_wanted():  # asked again, now that the guard's lock is held
                return
            if isinstance(outcome, Exception):
                failed()
                raise outcome
            done(outcome)

        def searched(share: float) -> None:
            checkpoint()
            progress(share)

        def steps() -> Iterator[None]:
            outcome: Any
            try:
                search_listener.set(searched)
                checkpoint()
                if isinstance(outcome := work(checkpoint), Generator):
                    outcome = yield from outcome
            except Exception as error:
                outcome = error
            if is_wanted():
                self._guard(deliver)(outcome)

        wanted_steps = takewhile(lambda _: is_wanted(), steps())
        thread = threading.Thread(target=list, args=[wanted_steps], daemon=True)
        try:
            thread.start()
        except RuntimeError:
            edition.take_turns(wanted_steps)
        else:
            self._threads = [*(other for other in self._threads if other.is_alive()), thread]

    def drop(self, owner: object) -> None:
        self._jobs.pop(owner, None)

    def close(self) -> None:
        self._jobs.clear()

    def wait(self) -> None:
        """Wait until all work has ended, with any that it started."""
        while self._threads:
            self._threads.pop().join()
