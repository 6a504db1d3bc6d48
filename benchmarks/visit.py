"""The browser's edition in headless Chromium: from a link to a first move, and from a click to its painted answer.

The site is served on loopback, compressed as GitHub Pages would, to a window of 1366 by 768. A first visit has an empty
profile: it chooses For Sale solo while Python starts, and plays the first card. Bare Pyodide is npm's package,
unchanged. Clicks are timed as in `clicks.py`, over three games on each board. A fourth game asks for a hint at every
move, and then for a chart and a review.

The status is 1 past 2.5 times bare Pyodide's start, past 15 MB, or past 200 ms at a board's 95th percentile.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from clicks import GAMES_EACH, LAPTOP, OPEN, TIMED_CLICK, spread
from figures import markdown, publish
from hosting import hosted
from lab import chromium

ROOT = Path(__file__).parents[1]
VISITS = 5
MOST_TIMES_BARE, MOST_MEGABYTES, MOST_MS = 2.5, 15, 200
BARE = b"""<script type="module">
import { loadPyodide } from "./pyodide.mjs";
window.ready = loadPyodide().then((python) => python.runPython("1") && performance.now());
</script>"""
FIRST_MOVE = f"""async () => {{
    document.querySelector('#waiting [data-key="board:forsale-solo"]').click();
    let piece;
    while (!(piece = document.querySelector('{OPEN}'))) await new Promise(requestAnimationFrame);
    await ({TIMED_CLICK})(piece);
    return [performance.getEntriesByName("first-contentful-paint")[0].startTime, performance.now()];
}}"""


def megabytes(host) -> float:
    return sum(size for _, size in host.sent) / 1e6


def visits(browser, site: Path) -> dict[str, float]:
    """Each with a new profile, so with nothing cached."""
    with hosted(ROOT / "browser/node_modules/pyodide") as host:
        host.changed["index.html"] = BARE
        with browser.new_context() as context:
            (page := context.new_page()).goto(host.url)
            found = {"bare": page.evaluate("ready") / 1000, "bare MB": megabytes(host)}
    with hosted(site) as host, browser.new_context(viewport=LAPTOP) as context:
        for visit in "first", "second":
            (page := context.new_page()).goto(f"{host.url}play/")
            painted, moved = page.evaluate(FIRST_MOVE)
            # The rest of the app is fetched for offline use as soon as Python is there.
            before = host.sent[: next(n for n, (name, _) in enumerate([*host.sent, ("sw.js", 0)]) if name == "sw.js")]
            found |= {f"{visit} paint": painted / 1000, visit: moved / 1000, "MB": sum(n for _, n in before) / 1e6}
            page.wait_for_selector("html[data-offline]", state="attached")
            page.close()
        found["all MB"] = megabytes(host)
        (page := context.new_page()).goto(f"{host.url}lite/lab/index.html?path=02-for-sale-basics.ipynb")
        page.wait_for_selector(".ff-lesson .ff-choice", timeout=120_000)
        found["lite"] = page.evaluate("performance.now()") / 1000
        page.wait_for_selector("html[data-offline]", state="attached", timeout=120_000)
        return found | {"lite MB": megabytes(host) - found["all MB"]}


def seconds(page, caption: str, shown: str) -> float:
    start = time.perf_counter()
    page.get_by_role("button", name=caption).first.click()
    # At each frame: waiting for a selector looks only twice a second.
    page.wait_for_function("(shown) => document.querySelector(shown)?.checkVisibility()", arg=shown, timeout=120_000)
    return time.perf_counter() - start


def games(browser, url: str, game: str) -> tuple[list[float], list[str]]:
    """The milliseconds of each click, and how long the slower things take."""
    times, hints, rng = [], [], random.Random(1)
    with browser.new_context(viewport=LAPTOP) as context:
        (page := context.new_page()).goto(f"{url}play/")
        page.wait_for_selector("html[data-offline]", state="attached")
        for seed in range(GAMES_EACH + 1):
            page.click(f'[data-key="board:{game}"]')
            page.get_by_role("button", name="Settings").click()
            page.get_by_role("textbox", name="Seed").fill(str(seed))
            page.get_by_role("button", name="Start a game with these").click()
            page.wait_for_selector(".ff-drawer", state="detached")
            while count := page.locator(OPEN).count():
                page.wait_for_timeout(250)  # a quick player's pause
                if seed == GAMES_EACH:
                    hints.append(seconds(page, "Hint", ".ff-best"))
                    page.wait_for_timeout(100)
                    count = page.locator(OPEN).count()
                ms = page.locator(OPEN).nth(rng.randrange(count)).evaluate(TIMED_CLICK)
                times += [ms] * (seed < GAMES_EACH)
            if seed < GAMES_EACH:
                page.get_by_role("button", name="Menu").click()
        chart = seconds(page, "Charts", ".ff-chart svg")
        review = seconds(page, "Review", ".ff-mistake")
    slower = [hints[0], statistics.median(hints), max(hints[1:]), chart, review]
    return times, [f"{each:.1f} s" for each in slower]


@contextmanager
def asked_site(description: str) -> Iterator[tuple[Path, bool]]:
    """Yield the site that the command line names, or else a new build, and whether the run is a trial."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--site", type=Path, help="one that is built already")
    parser.add_argument("--trial", action="store_true", help="only print the figures")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not (site := args.site):
            subprocess.run([sys.executable, ROOT / "scripts/site/build.py", site := Path(folder)], check=True)
        yield site, args.trial


def main() -> int:
    with asked_site(__doc__) as (site, is_trial), chromium() as browser:
        runs = [visits(browser, site) for _ in range(VISITS + 1)][1:]  # in the first, the server compresses its files
        m = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
        with hosted(site) as host:
            played = {
                game: games(browser, host.url, game)
                for game in ("forsale-solo", "forsale-duel", "forsale-base", "furnace-solo")
            }
    starts = [
        ("bare Pyodide, until Python answers", "", f"{m['bare']:.1f} s", "1", f"{m['bare MB']:.1f} MB"),
        *(
            (name, f"{m[f'{visit} paint']:.1f} s", f"{m[visit]:.1f} s", f"{m[visit] / m['bare']:.2f}", size)
            for visit, name, size in [
                (
                    "first",
                    "the app, first visit, until a move is painted",
                    f"{m['MB']:.1f} MB; {m['all MB']:.1f} MB with all for offline use",
                ),
                ("second", "the app, second visit", ""),
            ]
        ),
        (
            "then JupyterLite, until a lesson is live",
            "",
            f"{m['lite']:.1f} s",
            f"{m['lite'] / m['bare']:.2f}",
            f"{m['lite MB']:.1f} MB more",
        ),
    ]
    head = ["board", "clicks", "median", "95th percentile", "slowest"]
    slow = ["board", "first hint", "median hint", "slowest other hint", "first chart", "review"]
    publish(
        "visit",
        markdown([f"median of {VISITS}", "menu shown", "ready", "times bare Pyodide", "downloaded"], starts),
        markdown(head, [(game, len(times), *spread(times)) for game, (times, _) in played.items()]),
        markdown(slow, [(game, *slower) for game, (_, slower) in played.items()]),
        trial=is_trial,
    )
    clicks = max(statistics.quantiles(times, n=20)[-1] for times, _ in played.values())
    return int(m["first"] > MOST_TIMES_BARE * m["bare"] or m["MB"] > MOST_MEGABYTES or clicks > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
