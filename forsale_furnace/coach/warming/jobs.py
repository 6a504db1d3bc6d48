"""A piece of compiling, and how far along it is."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from ... import kernels
from ...rules.games import BASE, DUEL, FURNACE, SOLO

Report = Callable[[float], object]  # hears the share that is done

# Kernels in the order in which they are finished, each with the CPU seconds since the one before. They pace the bar.
LANDMARKS = {
    SOLO: [
        ("forsale.search.hand_values.solve_solo", 4),
        ("forsale.search.solo.plan_coins", 7),
        ("forsale.search.solo.weigh_purchase", 6),
        ("forsale.search.selling.weigh_sale", 8),
    ],
    DUEL: [
        ("forsale.search.hand_values.solve_duel", 3),
        ("forsale.search.duel.sample_stakes", 3),
        ("forsale.search.duel.weigh_bids", 3),
        ("forsale.search.selling.weigh_sale", 4),
    ],
    BASE: [("forsale.search.base.roll_out", 6)],
    FURNACE: [
        ("furnace.search.annealing.improve", 11),
        ("furnace.search.auction._rollout", 9),
        ("furnace.search.auction.expect", 9),
        ("furnace.search.auction.rate", 8),
        ("furnace.search.forecast._play_out", 8),
    ],
}
_AFTER_THE_LAST = 1  # seconds


class Job(NamedTuple):
    """Plain data, so that it can be handed to another process."""

    name: str
    module: str
    function: str
    arguments: Sequence[str] = ()
    landmarks: Sequence[tuple[str, float]] = ()


def coach_job(game: str) -> Job:
    """All that a game's hints, reviews and expert need."""
    return Job(game, "forsale_furnace.coach.judging", "warm", [game], LANDMARKS.get(game, ()))


class Run:
    """A job in this process. Another thread may read its `share` meanwhile."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._given = {kernel for kernel, _ in job.landmarks if _is_loaded(kernel)}  # by another game, so no sign
        self._reached = 0, time.process_time()  # how many landmarks, and when

    def to_the_end(self) -> None:
        getattr(import_module(self._job.module), self._job.function)(*self._job.arguments)

    @property
    def share(self) -> float:
        """One kernel can take ten silent seconds, so CPU time moves this towards the next landmark, never past it."""
        for count, (kernel, _) in enumerate(self._job.landmarks, 1):
            if count > self._reached[0] and kernel not in self._given and _is_loaded(kernel):
                self._reached = count, time.process_time()
        stretches = [*(seconds for _, seconds in self._job.landmarks), _AFTER_THE_LAST]
        count, since = self._reached
        within = math.tanh((time.process_time() - since) / stretches[count])
        return (sum(stretches[:count]) + within * stretches[count]) / sum(stretches)


def _is_loaded(kernel: str) -> bool:
    """Compiled, or taken from the cache."""
    module, _, name = f"{kernels.__name__}.{kernel}".rpartition(".")
    return bool(getattr(getattr(sys.modules.get(module), name, None), "signatures", None))
