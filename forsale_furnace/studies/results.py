"""Games that are too slow to play in a notebook. `make results` plays them, through `benchmarks/recording.py`."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from ..analysis.intervals import Estimate
from ..rules.levels import Level
from ..storage.new_game import new_game

RESULTS = Path(__file__).with_name("results.json")
# The parts of that file that are not one game's.
RULES_OF_THUMB, FAST_LEVELS, EXPERT_LEVELS = "rules-of-thumb", "levels", "expert-levels"


def read_results(part: str, table: str) -> list[dict[str, Any]]:
    """Return a recorded table's rows, each with its seed and its number of games; none if it was not recorded."""
    rows: list[dict[str, Any]] = json.loads(RESULTS.read_text(encoding="utf-8")).get(part, {}).get(table, [])
    return rows


def level_rates(level: Level) -> list[dict[str, Any]]:
    """Return each bot's win rate at a level, weakest first, under the default rulings and with the built-in deck."""
    rows = (row for part in (FAST_LEVELS, EXPERT_LEVELS) for row in read_results(part, "rates"))
    return [row for row in rows if (row["game"], row["level"]) == (level.game, level.key)]


class RecordedRate(NamedTuple):
    options: dict[str, Any]
    rate: Estimate
    seed: int


def expert_rates(game: str, rival: str = "steady", **options: Any) -> list[RecordedRate]:
    """Return the expert's win rate, from its largest sample, under each set of options that agrees with those given."""
    start, found = new_game(game), {}
    for result in sorted(read_results(game, "rates"), key=lambda result: result["games"]):
        if result.get("deck") == "custom" or result.get("capitalist"):
            continue  # a deck or a capitalist that no option names
        played = {name: result.get(name, usual) for name, usual in vars(start.options).items()}
        agrees = all(str(played[name]) == str(value) for name, value in options.items())
        if agrees and (len(start.deciders) == 1 or result["opponent"] == rival):
            rate = Estimate(result["win_rate"], result["low"], result["high"], result["games"])
            found[tuple(map(str, played.values()))] = RecordedRate(played, rate, result["seed"])
    return list(found.values())
