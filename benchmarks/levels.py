"""Each bot's win rate at each level, and the habits of the Furnace expert. Rewrites their parts of the results file.

python benchmarks/levels.py [levels] [expert-levels]

The first part takes seconds, and the second about half an hour on two cores.
"""

import sys
from collections.abc import Iterator

import pandas as pd
import strength_furnace
from recording import record

import forsale_furnace as ff
from forsale_furnace.analysis import intervals
from forsale_furnace.kernels.batch import BOTS
from forsale_furnace.rules.games import FURNACE, SOLO
from forsale_furnace.rules.levels import LEVELS, Level
from forsale_furnace.studies import habits
from forsale_furnace.studies.results import EXPERT_LEVELS, FAST_LEVELS

SEED = 1001  # the cards were tuned, and the levels chosen, on other deals
GAMES = 20_000


def rate(level: Level, bot: str, won: pd.Series) -> dict:
    value, low, high, games = intervals.win_rate(sum(won), len(won))
    row = {"game": level.game, "level": level.key, "bot": bot, "games": games, "seed": SEED}
    return row | {"win_rate": value, "low": low, "high": high}


def simulated(level: Level, bot: str) -> dict:
    played = ff.simulate(level.game, bot, GAMES, SEED, progress=False, **level.options)
    return rate(level, bot, played.winner == "player")


def fast_bots() -> Iterator[tuple[str, list[dict]]]:
    yield "rates", [simulated(level, bot) for levels in LEVELS.values() for level in levels for bot in BOTS]


def expert() -> Iterator[tuple[str, list[dict]]]:
    """In Furnace, on the deals of its strength under the default options."""
    rows, usual = [simulated(level, "expert") for level in LEVELS[SOLO]], strength_furnace.settings()[1]
    for level in LEVELS[FURNACE]:
        setting = usual._replace(label=level.key, options=level.options)
        ends = [game.end for game in strength_furnace.play_all(setting, "expert")]
        rows.append(rate(level, "expert", pd.Series([end.winner == "player" for end in ends])))
        if level.is_published:
            yield "habits", habits.in_furnace(ends).assign(seed=SEED).to_dict("records")
    yield "rates", rows


if __name__ == "__main__":
    parts = {FAST_LEVELS: fast_bots, EXPERT_LEVELS: expert}
    for part in sys.argv[1:] or parts:
        record(part, dict(parts[part]()))
