"""With many games saved: the time that a new board takes, that a move takes, and that an upload takes.

A new board looks for a game to resume. It is timed with 200 plain records of whole Furnace games in the games folder.

The moves are those of a solo game with Save and load open, without a browser. The last one looks for a run of wins.

The upload is a zip of plain records of whole Furnace games without seeds, to a folder with a third as many others.

Moves and uploads are measured at three sizes. All are printed, and the largest goes into the page.
"""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median

from figures import markdown, publish

import forsale_furnace as ff
from forsale_furnace.storage.saves import write_save
from forsale_furnace.storage.summaries import summary_of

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
MOVES = """
import time, forsale_widgets as fw
from forsale_widgets.boards.screen import Drawer
board = fw.board("forsale-solo", seed=1)
board.model.screen.open(Drawer.FILES)
while board.state.to_move:
    start = time.perf_counter()
    board.play(board.state.legal_moves()[-1])
    print(time.perf_counter() - start)
"""
UPLOAD = """
import os, time, psutil
from forsale_furnace.storage import backup
content, process = open(os.environ["FORSALE_FURNACE_DATA"] + "/all.zip", "rb").read(), psutil.Process()
start, memory = time.perf_counter(), []
backup.upload(content, lambda share: memory.append(process.memory_info().rss))
print(time.perf_counter() - start, max(memory) / 2**20)
"""


def measured(code: str, folder: Path) -> list[float]:
    """What the code prints, in a Python of its own with this data folder."""
    env = os.environ | {"FORSALE_FURNACE_DATA": str(folder), "FORSALE_FURNACE_CACHE": str(folder / "cache")}
    return list(map(float, subprocess.check_output([sys.executable, "-c", code], env=env).split()))


def two_boards(folder: Path) -> list[float]:
    return measured(TWO_BOARDS, folder)


def moves() -> None:
    record, rows = ff.simulation("forsale-solo", "steady", 1, progress=False).record(0), []
    state = ff.read_record(record)
    for saves in 0, 1000, 10_000:
        with tempfile.TemporaryDirectory() as name:
            for number in range(saves):
                write_save(Path(name, "games"), summary_of(state), record, {"id": str(number)}, 1.7e9 + 60 * number)
            times = measured(MOVES, Path(name))
        rows.append((f"{saves:,}", f"{1000 * median(times):.0f} ms", f"{1000 * times[-1]:.0f} ms"))
    print(markdown(["saves", "median move", "last move"], rows), end="\n\n")
    saves, usual, last = rows[-1]
    publish("moves", f"With {saves} saves, the median move of a solo game takes {usual}, and its last move {last}.")


def uploads() -> None:
    played, rows = ff.simulation("furnace-solo", "steady", 4000, seed=1, progress=False), []
    records = [played.record(game) for game in range(4000)]
    for count in 750, 1500, 3000:
        with tempfile.TemporaryDirectory() as name:
            (folder := Path(name, "games")).mkdir()
            for number, record in enumerate(records[-count // 3 :]):
                write_save(folder, summary_of(ff.read_record(record)), record, {"id": str(number)}, 1.7e9)
            with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("forsale-furnace.json", "{}")
                for number, record in enumerate(records[:count]):
                    archive.writestr(f"games/{number}.txt", record)
            Path(name, "all.zip").write_bytes(stream.getvalue())
            seconds, memory = measured(UPLOAD, Path(name))
        rows.append((f"{count:,}", f"{seconds:.1f} s", f"{1000 * seconds / count:.1f} ms", f"{memory:.0f} MB"))
    print(markdown(["records", "upload", "a record", "peak memory"], rows), end="\n\n")
    count, seconds, _, memory = rows[-1]
    publish("uploads", f"Uploading a zip of {count} Furnace records takes {seconds}, and {memory} at its peak.")


def new_boards() -> None:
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
    new_boards()
    moves()
    uploads()
