"""Tune the whole numbers of Furnace's strategy card, and print its tables for `kernels/seasoned_numbers.py`.

python scripts/fit_furnace_card.py [SWEEPS]

Each number in turn is moved by 1 each way. A move is kept if, on the same deals and dice, it raises the mean lead by
more than two standard errors. Every number meets fresh games. A sweep takes a few minutes.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np

from forsale_furnace.kernels import seasoned_numbers as card
from forsale_furnace.kernels.furnace.layout import packed_rules
from forsale_furnace.kernels.furnace.play.batch import results_of
from forsale_furnace.kernels.furnace.play.game import run_of
from forsale_furnace.kernels.rng import seed_key
from forsale_furnace.rules.furnace.pieces import FurnaceOptions

SEED = 7  # the figures in the manual come from seed 1001
GAMES = 40_000
MOST = 12  # a person must be able to add them up
TABLES = {"BASIC": card.BASIC, "UPGRADED": card.UPGRADED, "COMPENSATION": card.COMPENSATION, "DISCS": card.DISCS}


def rules_with(table: card.NumbersByCard, name: str, row: tuple[int, ...]):
    table[name] = row
    card.points_of.cache_clear()
    return packed_rules.__wrapped__(FurnaceOptions())


def tune(table: card.NumbersByCard, name: str, column: int, first: int) -> bool:
    def leads(rules):
        return results_of(rules, run_of("seasoned"), seed_key(SEED), first, GAMES).scores @ (1, -1)

    old = table[name]
    numbers = [number for number in (old[column], old[column] - 1, old[column] + 1) if abs(number) <= MOST]
    rows = [(*old[:column], number, *old[column + 1 :]) for number in numbers]
    with ThreadPoolExecutor() as pool:
        usual, *others = pool.map(leads, [rules_with(table, name, row) for row in rows])
    sure_gains = [0, *((other - usual).mean() - 2 * (other - usual).std() / GAMES**0.5 for other in others)]
    table[name] = rows[int(np.argmax(sure_gains))]
    return table[name] != old


if __name__ == "__main__":
    firsts = count(0, GAMES)
    places = [
        (table, name, column) for table in TABLES.values() for name in table for column in range(len(table[name]))
    ]
    for _ in range(int(sys.argv[1]) if sys.argv[1:] else 1):
        print(f"{sum(tune(*place, next(firsts)) for place in places)} of {len(places)} numbers moved.", file=sys.stderr)
    for title, table in TABLES.items():
        print(f"{title}: Table = {table}")
