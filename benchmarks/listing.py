"""The time that a new board takes with many plain records in the games folder, which it looks through."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from figures import markdown, publish

import forsale_furnace as ff

RECORDS, RUNS = 200, 5
# The first board of a process imports its modules, so an empty folder is timed for comparison.
TWO_BOARDS = """
import time, forsale_widgets as fw
fw.board
for _ in range(2):
    start = time.perf_counter()
    fw.board("furnace-solo")
    print(time.perf_counter() - start)
"""


def two_boards(folder: Path) -> list[float]:
    env = os.environ | {"FORSALE_FURNACE_DATA": str(folder), "FORSALE_FURNACE_CACHE": str(folder / "cache")}
    return list(map(float, subprocess.check_output([sys.executable, "-c", TWO_BOARDS], env=env).split()))


def main() -> None:
    played = ff.simulation("furnace-solo", "steady", RECORDS, seed=1, progress=False)
    records, runs = [played.record(game) for game in range(RECORDS)], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as name:
            empty, _ = two_boards(folder := Path(name))
            (folder / "games").mkdir()
            for number, record in enumerate(records):
                (folder / "games" / f"game {number}.txt").write_text(record, encoding="utf-8")
            runs.append((empty, *two_boards(folder), two_boards(folder)[0]))
    cases = "an empty folder", "the first time", "again, in the same kernel", "again, in a new kernel"
    rows = [(case, f"{median(t):.2f} s", f"{max(t):.2f} s") for case, *t in zip(cases, *runs, strict=True)]
    publish("listing", markdown(["a new board", f"median of {RUNS}", "slowest"], rows))


if __name__ == "__main__":
    main()
