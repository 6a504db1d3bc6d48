"""Steps a second of `ff.env` beside PettingZoo's own `connect_four`, with random legal actions.

python benchmarks/environments.py [--quick]

A step is one decision with its observation. Resets and the steps that only retire an agent take time, and do not count.
Each is made as its manual says, and their runs alternate. The status is 1 if For Sale solo or the duel is
slower.
"""

import argparse
import random
import sys
import time
from importlib.metadata import version
from statistics import median

from figures import markdown, publish
from pettingzoo import AECEnv
from pettingzoo.classic.connect_four import connect_four

import forsale_furnace as ff
from forsale_furnace.rules.games import DUEL, GAMES, SOLO

STEPS = 4000  # in each run


def steps_of_a_game(env, rng: random.Random) -> int:
    def action(observation):
        return rng.choice(observation["action_mask"].nonzero()[0])

    steps, begun = 0, env.reset(seed=rng.getrandbits(32))
    if isinstance(env, AECEnv):
        for _ in env.agent_iter():
            observation, _, is_over, _, _ = env.last()
            env.step(None if is_over else action(observation))
            steps += not is_over
        return steps
    observation, is_over = begun[0], False
    while not is_over:
        observation, _, is_over, _, _ = env.step(action(observation))
        steps += 1
    return steps


def steps_a_second(env, seed: int) -> float:
    rng, steps, start = random.Random(seed), 0, time.process_time()
    while steps < STEPS:
        steps += steps_of_a_game(env, rng)
    return steps / (time.process_time() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="5 runs in place of 21, and write nothing")
    quick = parser.parse_args().quick
    envs = {"connect_four": connect_four.env()} | {game: ff.env(game) for game in GAMES}
    runs = [{name: steps_a_second(env, seed) for name, env in envs.items()} for seed in range(5 if quick else 21)]
    rates = [f"{round(median(run[name] for run in runs), -2):,.0f}" for name in envs]
    # Run by run, since a machine's speed drifts.
    ratios = {name: median(run[name] / run["connect_four"] for run in runs) for name in envs}
    table = markdown([f"`{name}`" for name in envs], [rates, [f"{ratio:.2f}×" for ratio in ratios.values()]])
    publish("environments", table, f"With PettingZoo {version('pettingzoo')}.", trial=quick)
    return int(min(ratios[SOLO], ratios[DUEL]) < 1)


if __name__ == "__main__":
    sys.exit(main())
