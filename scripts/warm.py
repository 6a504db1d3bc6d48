"""Compile every kernel and build the experts' lookups, so that no notebook or test has to wait for them."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.coach import judging
from forsale_furnace.coach.furnace import judge as furnace
from forsale_furnace.rules.games import GAMES
from forsale_widgets.charts import vega


def simulations() -> None:
    for game in GAMES:
        seats = len(ff.new_game(game).deciders)
        played = ff.simulation(game, ["steady"] * seats, games=2, seed=0)
        _ = played.rounds, played.cards, played.flows, played.record(0)
        # A user's bot and the expert play on the readable rules, with dice from a kernel of their own.
        ff.simulate(game, [ff.bot("random", 0).choose] * seats, games=1, seed=0)


def experiments() -> None:
    vega.bundle()
    for explorer in "equal_resources", "devil_cards", "disc_odds", "disc_fates", "starving":
        getattr(fw.explore, explorer)().summary()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=2, help="1 takes longer and less memory")
    started = time.perf_counter()
    with ProcessPoolExecutor(parser.parse_args().processes, max_tasks_per_child=1) as pool:
        # The coach comes to Furnace last, and by then finds it in the cache.
        for job in [pool.submit(work) for work in (furnace.warm, judging.warm, simulations, experiments)]:
            job.result()
    print(f"The kernels and lookups are ready ({time.perf_counter() - started:.0f} s).")


if __name__ == "__main__":
    main()
