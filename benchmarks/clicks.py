"""In real JupyterLab: from a click on a board to its painted answer, and from a mishap to the word of it.

The boards have autosave on and their default opponents.
"""

import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from figures import markdown, publish
from lab import running_lab
from wire import Wire

OPEN = '.ff-board .ff-cloth .ff-piece.ff-choice:not([aria-disabled]):not([data-key^="disc:"])'
# A task queued from a frame's callback runs once that frame is painted.
TIMED_CLICK = """piece => new Promise(resolve => {
    const start = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(piece.closest(".ff-table"), { attributeFilter: ["data-turn"] });
    piece.click();
})"""
GAMES_EACH, MISHAPS_EACH = 3, 5
LAPTOP = {"width": 1366, "height": 768}


def spread(times):
    return [f"{ms:.0f} ms" for ms in (statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))]


def kill_the_kernel(_wire):
    [kernel] = [child for child in psutil.Process().children(recursive=True) if "ipykernel_launcher" in child.cmdline()]
    kernel.kill()


def seconds_to_notice(lab, mishap, pause):
    with closing(Wire(urlsplit(lab.url).port)) as wire:
        page = lab.run("import forsale_widgets as fw\nfw.board(seed=1)", url=wire.url, **LAPTOP).page
        page.wait_for_selector(OPEN)
        page.wait_for_timeout(pause)
        start = time.perf_counter()
        mishap(wire)
        page.wait_for_function("document.querySelector('.ff-cut-off')")
        seconds = time.perf_counter() - start
    lab.clear()
    return seconds


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for game in ("forsale-solo", "forsale-duel", "forsale-base", "furnace-solo"):
            times, rng = [], random.Random(1)
            for seed in range(GAMES_EACH):
                page = lab.run(f"import forsale_widgets as fw\nfw.board({game!r}, seed={seed})", **LAPTOP).page
                page.wait_for_selector(OPEN)
                while count := page.locator(OPEN).count():
                    page.wait_for_timeout(250)  # a quick player's pause
                    times.append(page.locator(OPEN).nth(rng.randrange(count)).evaluate(TIMED_CLICK))
                lab.clear()
            rows.append((game, len(times), *spread(times)))
        publish("clicks", markdown(["board", "clicks", "median", "95th percentile", "slowest"], rows))
        mishaps = {
            "the connection is closed": Wire.cut,
            "it falls silent": Wire.stall,
            "the kernel is killed": kill_the_kernel,
        }
        rows = []
        for name, mishap in mishaps.items():
            times = [seconds_to_notice(lab, mishap, 1000 + 600 * n) for n in range(MISHAPS_EACH)]
            rows.append((name, f"{statistics.median(times):.1f} s", f"{max(times):.1f} s"))
        publish("mishaps", markdown(["mishap", f"median of {MISHAPS_EACH}", "slowest"], rows))


if __name__ == "__main__":
    main()
