"""With an empty cache, how long after the server's start each game's hint is ready, and what the hint then takes."""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from figures import markdown, publish

from forsale_furnace.coach.compiling import JOBS, is_done
from forsale_furnace.rules.games import GAMES

PATIENCE = 1200  # seconds
FIRST_HINT = """
import sys, time, forsale_widgets as fw
board = fw.board(sys.argv[1], seed=1)
start = time.perf_counter()
board.toolbar.hint.click()
board.background.wait()
assert board.model.coach.advice.verdicts and board.preparing.bar is None
print(time.perf_counter() - start)
"""


def ready_after() -> dict[str, float]:
    """The seconds for each job."""
    command = [sys.executable, "-m", "forsale_furnace", "play", "--no-browser"]
    start, ready = time.perf_counter(), {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while len(ready) < len(JOBS):
                seconds = time.perf_counter() - start
                if server.poll() is not None or seconds > PATIENCE:
                    raise SystemExit(f"Only these were ready after {seconds:.0f} s: {list(ready)}.")
                ready |= {job.name: seconds for job in JOBS if job.name not in ready and is_done(job)}
                time.sleep(0.25)
        finally:
            server.terminate()
    return ready


def first_hint(game: str) -> float:
    """In a new process, as a new page has."""
    done = subprocess.run([sys.executable, "-c", FIRST_HINT, game], capture_output=True, text=True)
    if done.returncode or done.stderr:  # a kernel that still has to be compiled says so there
        raise SystemExit(f"The hint of {game} was not ready:\n{done.stderr}")
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trial", action="store_true", help="only print the figures")
    trial = parser.parse_args().trial
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(FORSALE_FURNACE_CACHE=f"{folder}/cache", FORSALE_FURNACE_DATA=f"{folder}/data")
        rows = [
            (name, f"{seconds:.0f} s", f"{first_hint(name):.1f} s" if name in GAMES else "")
            for name, seconds in ready_after().items()
        ]
    publish("first-hint", markdown(["for", "ready after", "the first hint then takes"], rows), trial=trial)


if __name__ == "__main__":
    main()
