"""The speed of `ff.simulate`, beside OpenSpiel's Goofspiel in the same run.

python benchmarks/speed.py [--quick]

Making the table of results is timed too, and compiling is not.

Each time is the median of several turns. The things compared take turns, so that a busy moment falls on both.

OpenSpiel plays 13-card Goofspiel for two, 24 decisions a game, with its C++ uniform random bots through
`evaluate_bots`. A game of For Sale solo has 20 decisions.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from statistics import median
from typing import NamedTuple

import pyspiel
from figures import markdown, publish

import forsale_furnace as ff
from forsale_furnace.analysis.workers import usable_cores

GOOFSPIEL_DECISIONS = 24  # the thirteenth cards are played for the bots
SOLO_DECISIONS = 20
SOLO, DUEL = ("forsale-solo", ["random"]), ("forsale-duel", ["steady", "steady"])
FURNACE = ("furnace-solo", ["steady"])

MEMORY = """
import sys, psutil, forsale_furnace as ff
assert len(ff.simulate(sys.argv[1], sys.argv[2:], games=1_000_000, progress=False)) == 1_000_000
if sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset)
elif sys.platform == "linux":  # where getrusage would count the parent's peak too
    print(1024 * int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]))
else:
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


class Row(NamedTuple):
    work: str
    measured: str
    floor: str = ""  # what the kit promises; the status is 1 unless it holds
    holds: bool = True


def seconds(turns: int, *jobs: Callable[[], object]) -> list[float]:
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(turns):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def simulating(match: tuple[str, list[str]], games: int, cores: int = 1) -> Callable[[], object]:
    ff.simulate(*match, games=2)  # compiling is not timed
    return lambda: ff.simulate(*match, games=games, seed=1, cores=cores, progress=False)


def goofspiel(games: int) -> Callable[[], object]:
    game = pyspiel.load_game("goofspiel", {"num_cards": 13, "players": 2})
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(2)]
    return lambda: [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed) for seed in range(games)]


def one_core(turns: int) -> list[Row]:
    counts = 20_000, 1_000_000, 1_000_000, 50_000
    jobs = goofspiel(counts[0]), *map(simulating, (SOLO, DUEL, FURNACE), counts[1:])
    theirs, solo, duel, furnace = (games / taken for games, taken in zip(counts, seconds(turns, *jobs), strict=True))
    ratio = solo * SOLO_DECISIONS / (theirs * GOOFSPIEL_DECISIONS)
    return [
        Row(
            "OpenSpiel's Goofspiel, random bots, one core",
            f"{round(theirs, -2):,.0f} games/s; {theirs * GOOFSPIEL_DECISIONS / 1e6:.2f} million decisions/s",
        ),
        Row(
            "For Sale solo, `random`, one core",
            f"{solo * SOLO_DECISIONS / 1e6:.1f} million decisions/s; {ratio:.0f}× OpenSpiel",
            "20× OpenSpiel",
            ratio >= 20,
        ),
        Row("Duel, `steady`, one core", f"{duel / 1e6:.2f} million games/s"),
        Row(
            "Furnace, `steady`, one core",
            f"{round(furnace, -2):,.0f} games/s; {furnace / theirs:.2f}× OpenSpiel",
            "40,000; 0.25× OpenSpiel",
            furnace >= max(40_000, theirs / 4),
        ),
    ]


def pairs(turns: int) -> list[Row]:
    def comparing(bot: str) -> Callable[[], object]:
        return lambda: ff.compare(FURNACE[0], bot, {"upgrade_price": 4}, games=5000, seed=1, cores=1, progress=False)

    bots = "steady", "seasoned"
    comparing(bots[0])()  # importing is not timed
    taken = dict(zip(bots, seconds(turns, *map(comparing, bots)), strict=True))
    return [
        Row(
            "`ff.compare`, 5,000 pairs of Furnace, one core",
            each(taken, "{:.2f} s"),
            "0.5 s",
            max(taken.values()) < 0.5,
        )
    ]


def tables(turns: int) -> list[Row]:
    def reading(match: tuple[str, list[str]], name: str) -> Callable[[], object]:
        # A table is kept once read, so each turn has a simulation of its own, and one more is for compiling.
        unread = [ff.simulation(*match, games=20_000, seed=1, progress=False) for _ in range(turns + 1)]
        getattr(unread.pop(), name)
        return lambda: getattr(unread.pop(), name)

    names, rows = ("flows", "bids", "ledger"), []
    for game, match in ("For Sale solo", SOLO), ("the duel", DUEL), ("Furnace", FURNACE):
        taken = seconds(turns, *(reading(match, name) for name in names))
        figures = {f"`{name}`": figure for name, figure in zip(names, taken, strict=True)}
        rows.append(Row(f"A table of 20,000 games of {game}, all cores", each(figures, "{:.2f} s")))
    return rows


def two_cores(turns: int) -> list[Row]:
    if usable_cores() < 2:
        return [Row("Two cores", "not measured: this machine has one")]
    gains = {}
    for name, match, games in ("solo", SOLO, 2_000_000), ("Furnace", FURNACE, 100_000):
        one, two = seconds(turns, simulating(match, games, 1), simulating(match, games, 2))
        gains[name] = one / two
    return [Row("Two cores against one", each(gains, "{:.2f}×"), "1.7×", min(gains.values()) >= 1.7)]


def growth(turns: int) -> list[Row]:
    ratios, peaks = {}, {}
    for name, match, games in ("solo", SOLO, 100_000), ("Furnace", FURNACE, 20_000):
        few, many = seconds(turns, simulating(match, games), simulating(match, 10 * games))
        ratios[name] = many / few
        peaks[name] = int(subprocess.check_output([sys.executable, "-c", MEMORY, match[0], *match[1]])) / 1e6
    return [
        Row("Time for ten times the games", each(ratios, "{:.1f}×"), "at most 11×", max(ratios.values()) <= 11),
        Row("Peak memory of a million games", each(peaks, "{:.0f} MB"), "500 MB", max(peaks.values()) < 500),
    ]


def each(figures: dict[str, float], form: str) -> str:
    return "; ".join(f"{name} {form.format(figure)}" for name, figure in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="one turn in place of five")
    quick = parser.parse_args().quick
    rows = [row for measure in (one_core, pairs, tables, two_cores, growth) for row in measure(1 if quick else 5)]
    versions = f"With numba {version('numba')} and OpenSpiel {version('open_spiel')}."
    publish("speed", markdown(["work", "measured"], [row[:2] for row in rows]), versions, trial=quick)
    missed = [f"{row.work}: {row.floor}" for row in rows if not row.holds]
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()
