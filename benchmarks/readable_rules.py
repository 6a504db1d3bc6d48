"""The speed of the readable rules, with a bot that chooses at random among the legal moves of its view.

python benchmarks/readable_rules.py [--quick]
"""

import argparse
import random
import time
from collections.abc import Callable
from statistics import median

from figures import markdown, publish

import forsale_furnace as ff

GAMES = {"forsale-solo": 40, "forsale-duel": 40, "furnace-solo": 10}  # in each run


def anything(view, rng):
    return rng.choice(view.legal_moves())


def by_hand(game: str, games: int) -> None:
    rng = random.Random(1)
    for _ in range(games):
        state = ff.new_game(game)
        while seat := state.to_move:
            state = state.play(state.sample_chance(rng) if seat == "chance" else anything(state.view(seat), rng))


def simulated(game: str, games: int) -> None:
    ff.simulate(game, [anything] * len(ff.new_game(game).deciders), games, seed=1, progress=False)


def games_a_second(play: Callable[[str, int], None], game: str) -> float:
    start = time.process_time()
    play(game, GAMES[game])
    return GAMES[game] / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="5 runs in place of 21, and write nothing")
    quick, rows = parser.parse_args().quick, []
    for game in GAMES:
        rates = []
        for play in by_hand, simulated:
            play(game, GAMES[game])  # the first run imports and compiles
            rates.append(median(games_a_second(play, game) for _ in range(5 if quick else 21)))
        rows.append((game, *(f"{rate:,.0f}" for rate in rates)))
    publish("readable_rules", markdown(["games a second", "`state.play`", "`ff.simulate`"], rows), trial=quick)


if __name__ == "__main__":
    main()
