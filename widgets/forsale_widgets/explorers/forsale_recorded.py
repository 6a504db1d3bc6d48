"""The expert's win rates that are too slow to play on the spot, from the results file."""

from __future__ import annotations

from typing import Any, NamedTuple

from forsale_furnace.analysis.intervals import Estimate


class Recorded(NamedTuple):
    options: dict[str, Any]
    rate: Estimate
    seed: int


def recorded(game: str, **match: Any) -> list[Recorded]:
    return []
