"""Tests the rules of thumb of "Playing well", and rewrites their part of the results file.

python benchmarks/rules_of_thumb.py [--quick]

A full run takes a few minutes of one core; `--quick` plays a twentieth of the games and writes nothing.
"""

import argparse
from functools import partial

import pandas as pd
from recording import record

import forsale_furnace as ff
from forsale_furnace.analysis import intervals
from forsale_furnace.bots.seasoned.furnace import advise
from forsale_furnace.studies.furnace import starving
from forsale_furnace.studies.results import RULES_OF_THUMB
from forsale_furnace.studies.trials import STUDIES, trial

SEED = 1001  # the rules were chosen on other deals


def card_with_expert_production(games: int, seed: int) -> pd.DataFrame:
    player = starving.ExpertProducer(lambda view: advise(view).move)
    wins = (ff.simulate("furnace-solo", player.choose, games, seed, progress=False).winner == "player").sum()
    value, low, high, _ = intervals.win_rate(wins, games)
    return pd.DataFrame([{"games": games, "seed": seed, "win_rate": value, "low": low, "high": high}])


TABLES = {
    "furnace-solo": (partial(trial, STUDIES["furnace-solo"]), 20_000),
    "furnace-bids": (card_with_expert_production, 5000),
    "forsale-solo": (partial(trial, STUDIES["forsale-solo"]), 3000),
    "forsale-duel": (partial(trial, STUDIES["forsale-duel"]), 1200),
    "duel-mixing": (partial(trial, STUDIES["duel-mixing"]), 1200),
    "starving": (starving.with_expert_production, 300),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    quick, part = parser.parse_args().quick, {}
    for name, (play, games) in TABLES.items():
        table = play(games // 20 if quick else games, SEED)
        print(f"\n{name}\n{table.round(3).to_string(index=False)}", flush=True)
        part[name] = table.to_dict("records")
    if not quick:
        record(RULES_OF_THUMB, part)


if __name__ == "__main__":
    main()
