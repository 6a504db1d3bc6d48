"""Writes the results that are too slow for a notebook, each part with a fingerprint of what played it.

make restamp [ARGS=PART]

After any edit to a part's sources, a test calls it stale. If the edit was meant to change no move, run this: it plays a
sample of games, and renews the fingerprint only if they go as they did. Otherwise run `make results`.
"""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from figures import machine

import forsale_furnace as ff
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO
from forsale_furnace.rules.levels import LEVELS
from forsale_furnace.storage.disk import write_atomically
from forsale_furnace.studies.results import EXPERT_LEVELS, FAST_LEVELS, RESULTS, RULES_OF_THUMB

KIT = Path(ff.__file__).parent
_ANY_GAME = (
    "rules/state.py",
    "bots/__init__.py",
    "kernels/rng.py",
    "kernels/steady_numbers.py",
    "analysis/simulation.py",
)
_FOR_SALE = (*_ANY_GAME, "rules/forsale/*", "bots/steady.py", "bots/expert/forsale.py", "kernels/forsale/**/*")
_FURNACE = (*_ANY_GAME, "rules/furnace/*", "bots/steady.py", "bots/*/furnace.py", "kernels/furnace/**/*")
_ADVICE = ("tips.py", "trials.py", "forsale/solo.py", "forsale/duel.py", "furnace/advice.py", "furnace/starving.py")
_CARDS = (*_FOR_SALE, *_FURNACE, "kernels/seasoned_numbers.py", "bots/seasoned/*")


class Maker(NamedTuple):
    sources: tuple[str, ...]  # patterns within the package
    sample: Callable[[], Iterable[str]]


def _moves(game: str, bots: list, games: int, **options: int) -> Iterable[str]:
    """Without the options, so that a new one changes no sample."""
    for record in map(ff.simulation(game, bots, games, progress=False, **options).record, range(games)):
        yield "\n".join(line for line in record.splitlines() if not line.startswith("set "))


def _levels(bot: str, games: int) -> Iterable[str]:
    for level in (level for levels in LEVELS.values() for level in levels):
        yield from (f"{level.key} {level.options}", *_moves(level.game, [bot], games, **level.options))


def _games(game: str, expert_games: int) -> Iterable[str]:
    rivals = ["steady"] * (len(ff.new_game(game).deciders) - 1)
    # By name `steady` plays on the kernels, and as a function on the readable rules.
    for bot, games in ("expert", expert_games), ("steady", 100), (ff.bot("steady").choose, 100):
        yield from _moves(game, [bot, *rivals], games)


def _advice() -> Iterable[str]:
    from forsale_furnace.studies.furnace import starving
    from forsale_furnace.studies.trials import STUDIES, trial

    yield from (trial(advice, 40, 0).round(3).to_csv() for advice in STUDIES.values())
    yield starving.with_expert_production(6, 0).round(3).to_csv()


MAKERS = {
    SOLO: Maker(_FOR_SALE, lambda: _games(SOLO, 200)),
    DUEL: Maker(_FOR_SALE, lambda: _games(DUEL, 200)),
    BASE: Maker(_FOR_SALE, lambda: _games(BASE, 30)),
    FURNACE: Maker(_FURNACE, lambda: _games(FURNACE, 12)),
    RULES_OF_THUMB: Maker((*_CARDS, *(f"studies/{name}" for name in _ADVICE)), _advice),
    FAST_LEVELS: Maker((*_CARDS, "rules/levels.py"), lambda: [*_levels("steady", 20), *_levels("seasoned", 50)]),
    EXPERT_LEVELS: Maker((*_FOR_SALE, *_FURNACE, "rules/levels.py", "studies/habits.py"), lambda: _levels("expert", 2)),
}


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def sources_of(part: str, kit: Path = KIT) -> str:
    paths = {path for pattern in MAKERS[part].sources for path in kit.glob(pattern)}
    return _digest(sorted(path.read_text("utf-8") for path in paths if path.suffix in (".py", ".json", ".csv")))


def _read() -> dict:
    return json.loads(RESULTS.read_text(encoding="utf-8"))


def made_by(part: str) -> dict:
    return _read()[part]["made_by"][0]


def stale(kit: Path = KIT) -> list[str]:
    return [part for part in MAKERS if made_by(part)["sources"] != sources_of(part, kit)]


def record(part: str, tables: dict[str, list[dict]]) -> None:
    """Replace one part and keep the others."""
    for name, rows in tables.items():
        if any("seed" not in row or "games" not in row for row in rows):
            raise ValueError(f"Every row of the table {name} needs a seed and a number of games.")
    stamp = {"sources": sources_of(part), "sample": _digest(MAKERS[part].sample()), "machine": machine()}
    _write(part, {"made_by": [stamp]} | tables)


def renew(part: str) -> bool:
    """While the sources are unedited, a sample that goes another way is this CPU's, and is noted beside the others."""
    stamp, sample = made_by(part), _digest(MAKERS[part].sample())
    samples = stamp["sample"].split()
    if sample not in samples and part in stale():
        return False
    stamp |= {"sources": sources_of(part), "sample": " ".join(dict.fromkeys([*samples, sample]))}
    _write(part, _read()[part] | {"made_by": [stamp]})
    return True


def _write(part: str, tables: dict[str, list[dict]]) -> None:
    """JSON with a row on each line, so that a rebuild reads well as a diff."""

    def plain(value: object) -> object:
        value = value.item() if hasattr(value, "item") else value
        return round(value, 4) if isinstance(value, float) else value

    def table(name: str, rows: list[dict]) -> str:
        lines = (json.dumps({key: plain(value) for key, value in row.items()}, allow_nan=False) for row in rows)
        return f'  "{name}": [\n   ' + ",\n   ".join(lines) + "\n  ]"

    parts = (
        f' "{name}": {{\n' + ",\n".join(table(*item) for item in each.items()) + "\n }"
        for name, each in sorted((_read() | {part: tables}).items())
    )
    write_atomically(RESULTS, ("{\n" + ",\n".join(parts) + "\n}\n").encode())


if __name__ == "__main__":
    changed = [part for part in sys.argv[1:] or stale() if not renew(part)]
    sys.exit(f"The sample games of {', '.join(changed)} go differently now. Run `make results`." if changed else 0)
