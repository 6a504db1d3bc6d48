"""The coach in headless Chromium beside the full kit's, on the same games, each on one core.

For each game a fresh Python asks for a hint at every decision of three games of `seasoned`, and then reviews them. The
first hint includes loading the kernels. The status is 1 if a hint or a review takes over a second in the browser, and
over three times as long as in the full kit.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from figures import markdown, publish
from hosting import hosted, run_in_edition
from lab import chromium
from visit import asked_site

import forsale_furnace as ff
from forsale_furnace.rules.games import GAMES

GAMES_EACH, MOST_TIMES, QUICK = 3, 3, 1.0
TIMING = """
import json, time
import forsale_furnace as ff
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.reviews import judged_moves

def timed(work, state):
    start = time.perf_counter()
    answer = work(state)
    return time.perf_counter() - start, answer

ends = [ff.read_record(record) for record in %r]
hints = [timed(hint, state) for end in ends for state in end.positions() if state.to_move not in ("chance", None)]
found = json.dumps({
    "hints": [seconds for seconds, _ in hints],
    "equal": [[str(verdict.move) for verdict in verdicts if verdict.equal] for _, verdicts in hints],
    "reviews": [timed(judged_moves, end)[0] for end in ends],
})
"""


def compared(browser, host, game: str) -> tuple[list[object], bool]:
    """Return a game's row, and whether the browser was fast enough."""
    played = ff.simulation(game, ["seasoned"] * len(ff.new_game(game).deciders), GAMES_EACH, seed=1, progress=False)
    code = TIMING % [played.record(number) for number in range(GAMES_EACH)]
    kit = json.loads(subprocess.run([sys.executable, "-c", f"{code}print(found)"], capture_output=True).stdout)
    with browser.new_page() as page:
        edition = json.loads(run_in_edition(page, host, f"{code}found"))
    figures = (
        lambda run: run["hints"][0],
        lambda run: statistics.median(run["hints"]),
        lambda run: max(run["hints"][1:]),
        lambda run: statistics.mean(run["reviews"]),
    )
    pairs = zip(edition["hints"] + edition["reviews"], kit["hints"] + kit["reviews"], strict=True)
    worst = max((there / here for there, here in pairs if there > QUICK), default=0)
    agreed = sum(there[0] in here for there, here in zip(edition["equal"], kit["equal"], strict=True))
    times = [f"{figure(edition):.3f} / {figure(kit):.3f}" for figure in figures]
    row = [game, *times, f"{worst:.1f}" if worst else "", f"{agreed} of {len(kit['equal'])}"]
    return row, worst <= MOST_TIMES


def main() -> int:
    with asked_site(__doc__) as (site, is_trial), chromium() as browser, hosted(site) as host:
        rows, are_fast = zip(*(compared(browser, host, game) for game in GAMES), strict=True)
    head = ["seconds, browser / full kit", "first hint", "median hint", "slowest other hint", "mean review"]
    head += ["worst ratio above 1 s", "best move is `equal` in the full kit"]
    publish("browser-coach", markdown(head, rows), trial=is_trial)
    return int(not all(are_fast))


if __name__ == "__main__":
    sys.exit(main())
