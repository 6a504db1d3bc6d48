"""The experts' results that are too slow to compute in a notebook. The strength benchmarks write them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..rules.errors import GameError
from ..rules.games import game_named
from ..storage.disk import write_atomically

RESULTS = Path(__file__).with_name("results.json")
THUMB = "rules-of-thumb"  # the one part that is not a game's
Part = dict[str, list[dict[str, Any]]]  # named tables, each a list of flat rows


def _part_named(name: str) -> str:
    return name if name == THUMB else game_named(name).game


def _parts(path: Path) -> dict[str, Part]:
    parts: dict[str, Part] = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return parts


def read_results(game: str, path: Path = RESULTS) -> Part:
    """One game's tables; `pandas.DataFrame` takes any of them as it is."""
    name = _part_named(game)
    if name not in (parts := _parts(path)):
        raise GameError(f"There are no expert results for {name} in {path.name}. The strength benchmarks write them.")
    return parts[name]


def write_results(game: str, part: Mapping[str, list[dict[str, Any]]], path: Path = RESULTS) -> None:
    """Replace one game's part and keep the others. Every row must record its `seed` and its number of `games`."""
    for table, rows in part.items():
        if any("seed" not in row or "games" not in row for row in rows):
            raise GameError(f"Every row of the table {table} needs a seed and a number of games.")
    parts = {**_parts(path), _part_named(game): dict(part)}
    write_atomically(path, _laid_out(parts).encode())


def _laid_out(parts: dict[str, Part]) -> str:
    """JSON with a row on each line, so that a rebuild reads well as a diff."""

    def table(name: str, rows: list[dict[str, Any]]) -> str:
        lines = ",\n".join(f"   {json.dumps(_plain(row), allow_nan=False)}" for row in rows)
        return f"  {json.dumps(name)}: [\n{lines}\n  ]"

    def game(name: str) -> str:
        return f" {json.dumps(name)}: {{\n" + ",\n".join(table(*item) for item in parts[name].items()) + "\n }"

    return "{\n" + ",\n".join(map(game, sorted(parts))) + "\n}\n"


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    values = {name: value.item() if hasattr(value, "item") else value for name, value in row.items()}
    return {name: round(value, 4) if isinstance(value, float) else value for name, value in values.items()}
