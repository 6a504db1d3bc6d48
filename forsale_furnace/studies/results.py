"""Games that are too slow to play in a notebook. `make results` plays them, through `benchmarks/recording.py`."""

import json
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).with_name("results.json")
THUMB = "rules-of-thumb"  # the one part that is not a game's


def read_results(part: str, table: str) -> list[dict[str, Any]]:
    """Flat rows, each with its seed and its number of games; none if that table was not recorded."""
    rows: list[dict[str, Any]] = json.loads(RESULTS.read_text(encoding="utf-8")).get(part, {}).get(table, [])
    return rows
