"""Compiling all that the kit will need, behind a server or for `make warm`."""

import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ..analysis.workers import usable_cores
from ..coach.warming import notes
from ..coach.warming.children import see_done
from ..coach.warming.jobs import Job, coach_job
from ..rules.games import FURNACE, GAMES, SOLO

MOST_PROCESSES = 2  # each takes some hundreds of MB, and Furnace alone is as long as the other three games
_PATIENCE = 2  # seconds between two looks at whether another server is still at it

# What is needed soonest comes first: the course's first game, and then the one that takes longest.
JOBS = (
    *map(coach_job, dict.fromkeys([SOLO, FURNACE, *GAMES])),
    Job("simulations", __name__, "simulations"),
    Job("explorers", "forsale_widgets.explorers.warming", "warm"),
)


def simulations() -> None:
    from ..analysis.simulation import simulate, simulation
    from ..bots import bot
    from ..storage.new_game import new_game

    for game in GAMES:
        seats = len(new_game(game).deciders)
        played = simulation(game, ["steady"] * seats, games=2, seed=0)
        _ = played.rounds, played.cards, played.flows, played.record(0)
        # A user's bot and the expert play on the readable rules, with dice from a kernel of their own.
        simulate(game, [bot("random", 0).choose] * seats, games=1, seed=0)


def warm(jobs: Sequence[Job] = JOBS, processes: int = MOST_PROCESSES, quietly: bool = False) -> list[str]:
    """Gives the names of the jobs that failed."""
    queue, failed = deque(jobs), list[Job]()
    finish = partial(see_done, humbly=quietly, aloud=not quietly)

    def work() -> None:
        with suppress(IndexError):
            while job := queue.popleft():
                if not finish(job):
                    failed.append(job)

    # A pool's threads would keep the server from ending.
    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(processes, usable_cores()))]
    for thread in threads:
        thread.start()
    for thread in threads:
        while thread.is_alive():
            thread.join(0.2)  # an endless wait is deaf to Ctrl+C on Windows
    # Two jobs may both have written a kernel that they share, and the first must then look at it again.
    return [job.name for job in jobs if job in failed or not finish(job)]


def in_background(jobs: Sequence[Job] = JOBS) -> threading.Thread:
    """One server does it at a time, and the next takes over if that one is stopped."""

    def work() -> None:
        while not all(notes.is_done(job.name) for job in jobs):
            with notes.claim("server") as is_ours:
                if is_ours:
                    warm(jobs, quietly=True)
                    return
            time.sleep(_PATIENCE)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
