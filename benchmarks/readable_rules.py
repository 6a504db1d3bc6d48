"""The speed of the readable rules, beside that of the first release in the same run. It needs the git history.

python benchmarks/readable_rules.py [--quick]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from figures import markdown, publish

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "4c3de4f"
GAMES = {"forsale-solo": 40, "forsale-duel": 40, "furnace-solo": 10}  # in each turn
WAYS = {"by_hand": "`state.play`", "simulated": "`ff.simulate`"}

# It uses only public names, so that any release can run it. Each line read asks for one turn.
PLAYER = """
import random, sys, time, forsale_furnace as ff

def anything(view, rng):
    return rng.choice(view.legal_moves())

def by_hand(game, games):
    rng = random.Random(1)
    for _ in range(games):
        state = ff.new_game(game)
        while seat := state.to_move:
            state = state.play(state.sample_chance(rng) if seat == "chance" else anything(state.view(seat), rng))

def simulated(game, games):
    ff.simulate(game, [anything] * len(ff.new_game(game).deciders), games, seed=1, progress=False)

for way, game, games in map(str.split, sys.stdin):
    start = time.process_time()
    globals()[way](game, int(games))
    print(int(games) / (time.process_time() - start), flush=True)
"""


def player(folder: str | Path) -> subprocess.Popen:
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, stdin=-1, stdout=-1, text=True)


def rate(process: subprocess.Popen, way: str, game: str) -> float:
    print(way, game, GAMES[game], file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="5 turns in place of 21, and write nothing")
    quick, rows = parser.parse_args().quick, []
    with tempfile.TemporaryDirectory() as release:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, release], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=release, check=True)
        with player(ROOT) as now, player(release) as then:
            for game, way in ((game, way) for game in GAMES for way in WAYS):
                # They take turns, so that a busy moment falls on both. The first turn compiles.
                _, *turns = [(rate(now, way, game), rate(then, way, game)) for _ in range(6 if quick else 22)]
                gain = median(new / old for new, old in turns)
                rows.append((game, WAYS[way], f"{median(new for new, _ in turns):,.0f}", f"{gain:.1f}×"))
    publish(
        "readable_rules", markdown(["game", "through", "games a second", f"against `{RELEASE}`"], rows), trial=quick
    )


if __name__ == "__main__":
    main()
