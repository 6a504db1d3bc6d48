"""Tests the rules of thumb of "Playing well", and rewrites their part of the results file.

python benchmarks/rules_of_thumb.py [TABLE...] [--quick]

A full run takes about seven minutes of one core; `--quick` plays a twentieth of the games and writes nothing.
"""

from __future__ import annotations

import argparse
from functools import partial

from forsale_furnace.studies.furnace import starving
from forsale_furnace.studies.results import THUMB, write_results
from forsale_furnace.studies.trials import STUDIES, recorded, trial

SEED = 1001  # the rules were chosen on other deals
TABLES = {
    "forsale-solo": (partial(trial, STUDIES["forsale-solo"]), 3000),
    "forsale-duel": (partial(trial, STUDIES["forsale-duel"]), 1200),
    "duel-mixing": (partial(trial, STUDIES["duel-mixing"]), 1200),
    "starving": (starving.with_expert_production, 300),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"{', '.join(TABLES)} (default: all)")
    parser.add_argument("--quick", action="store_true")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    for name in args.tables or TABLES:
        play, games = TABLES[name]
        table = play(games // 20 if args.quick else games, SEED)
        print(f"\n{name}\n{table.round(3).to_string(index=False)}", flush=True)
        if not args.quick:
            part = {other: table if other == name else recorded(other) for other in TABLES}
            write_results(THUMB, {other: rows.to_dict("records") for other, rows in part.items() if rows is not None})


if __name__ == "__main__":
    main()
