"""From a click on a board to its painted answer, in real JupyterLab, over whole games with autosave on."""

import random
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from figures import markdown, publish
from lab import running_lab

OPEN = '.ff-cloth .ff-piece.ff-choice:not([aria-disabled]):not([data-key^="disc:"])'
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
GAMES_EACH = 3


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for game in ("forsale-solo", "forsale-duel", "forsale-base", "furnace-solo"):
            times, rng = [], random.Random(1)
            for seed in range(GAMES_EACH):
                page = lab.run(f"import forsale_widgets as fw\nfw.board({game!r}, seed={seed})").page
                page.wait_for_selector(OPEN)
                while count := page.locator(OPEN).count():
                    page.wait_for_timeout(250)  # a quick player's pause
                    times.append(page.locator(OPEN).nth(rng.randrange(count)).evaluate(TIMED_CLICK))
                lab.clear()
            figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
            rows.append((game, len(times), *(f"{ms:.0f} ms" for ms in figures)))
    publish("clicks", markdown(["board", "clicks", "median", "95th percentile", "slowest"], rows))


if __name__ == "__main__":
    main()
