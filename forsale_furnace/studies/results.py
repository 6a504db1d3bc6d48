"""Games that are too slow to play in a notebook. `make results` plays them, through `benchmarks/recording.py`."""

import json
from pathlib import Path
from typing import Any

from ..rules.levels import Level

RESULTS = Path(__file__).with_name("results.json")
THUMB, FAST_LEVELS, EXPERT_LEVELS = "rules-of-thumb", "levels", "expert-levels"  # the parts that are not a game's


def read_results(part: str, table: str) -> list[dict[str, Any]]:
    """Flat rows, each with its seed and its number of games; none if that table was not recorded."""
    rows: list[dict[str, Any]] = json.loads(RESULTS.read_text(encoding="utf-8")).get(part, {}).get(table, [])
    return rows


def level_rates(level: Level) -> list[dict[str, Any]]:
    """A row for each bot, weakest first, under the default rulings and with the built-in deck."""
    rows = (row for part in (FAST_LEVELS, EXPERT_LEVELS) for row in read_results(part, "rates"))
    return [row for row in rows if (row["game"], row["level"]) == (level.game, level.key)]
