"""The commands `simulate`, `compare` and `tournament`, which play many games between bots."""

from __future__ import annotations

import argparse
import json
import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..rules.errors import GameError, OptionError, quoted, with_accepted
from ..rules.games import game_named
from ..rules.language import tr, tr_n
from ..rules.wording import span
from ..storage.csv_text import table_file
from ..storage.disk import write_atomically
from ..storage.new_game import new_game, read_options

if TYPE_CHECKING:
    import pandas as pd

    from ..analysis.simulation import Simulation

_RATE = "{win_rate:.1%} ({win_low:.1%} to {win_high:.1%})"


def simulate(args: argparse.Namespace) -> None:
    """Play many games between bots, and give win rates with intervals."""
    options = _options_in(args.game, args.set, "--set")
    target = None if args.csv is None else _writable(args.csv)

    from ..analysis.simulation import simulation

    played = simulation(args.game, args.bot, args.games, args.seed, cores=args.cores, **options)
    facts = _facts(played) | {"seats": _json_rows(played.summary)}
    print(json.dumps(facts, indent=2, default=str) if args.json else _win_rates(played, facts["seats"]), flush=True)
    if target:
        _save(_plain_csv(played.games), target)


def compare(args: argparse.Namespace) -> None:
    """Play the same games with and without a change of options, and give the differences with intervals."""
    options, changes = _options_in(args.game, args.set, "--set"), _options_in(args.game, args.change, "--change")
    target = None if args.csv is None else _writable(args.csv)

    from ..analysis.comparison import pairs

    played = pairs(args.game, args.bot, changes, options, games=args.games, seed=args.seed, cores=args.cores)
    table = played.outcomes()
    named = {name.replace("_", "-"): value for name, value in changes.items()}
    facts = _facts(played.before, changes=named) | {"measures": _json_rows(table.drop(columns="games"))}
    print(json.dumps(facts, indent=2, default=str) if args.json else _differences(facts), flush=True)
    if target:
        _save(_plain_csv(table), target)


def tournament(args: argparse.Namespace) -> None:
    """Have the bots in a folder play each other. This runs their code with your rights, and there is no sandbox: it
    can read, change or send any file that you can. Read the files first."""
    options, folder = _options_in(args.game, args.set, "--set"), Path(os.path.expanduser(args.folder))
    target = None if args.csv is None else _writable(args.csv)
    files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".py" and path.name[0] not in "._")
    if not files:
        raise GameError(
            tr("There is no bot in {folder}. Each needs a file whose name ends in .py.", folder=quoted(folder, 300))
        )
    if records := args.records and Path(os.path.expanduser(args.records)):
        records.mkdir(parents=True, exist_ok=True)
    print(
        tr("Running the code in {folder} with your rights. There is no sandbox.", folder=quoted(folder, 300)),
        file=sys.stderr,
    )

    from ..analysis.tournaments.standings import tournament

    bots = [*files, *args.bot]
    table = tournament(args.game, bots, args.games, args.seed, seconds=args.seconds, cores=args.cores, **options)
    start = new_game(args.game, **options)
    facts: dict[str, Any] = {"game": start.game, "options": start.options.named()}
    facts |= {"games": args.games, "seed": args.seed, "bots": _json_rows(table)}
    print(json.dumps(facts, indent=2, default=str) if args.json else _standings(facts), flush=True)
    if target:
        _save(table_file(table), target)
    for name, record in zip(table["bot"], table["record"], strict=True):
        if records and record:
            _save(record.encode(), records / f"{name}-fault.txt")


def _standings(facts: dict[str, Any]) -> str:
    rows = [("place", "bot", "games", tr("win rate (95% interval)"), "faults")]
    for row in facts["bots"]:
        rate, places = _RATE.format(**row), span(row["best_place"], row["worst_place"])
        rows.append((places, row["bot"], f"{row['games']:,}", rate, f"{row['faults']:,}"))
    deals = tr_n("{n} deal", "{n} deals", facts["games"])
    lines = [f"{facts['game']} ({in_words(facts['options'])}): {deals}, seed {facts['seed']}", "", *_aligned(rows)]
    return "\n".join([*lines, *(f"\n{row['first_fault']}" for row in facts["bots"] if row["first_fault"])])


def _facts(played: Simulation, **more: object) -> dict[str, Any]:
    options = played.options.named()
    return {"game": played.game, "options": options, **more, "games": len(played.games), "seed": played.seed}


def _win_rates(played: Simulation, seats: list[dict[str, Any]]) -> str:
    rows = [("seat", "bot", "wins", tr("win rate (95% interval)"), tr("mean score (95% interval)"))]
    for seat in seats:
        rate = _RATE.format(**seat)
        score = "{score:.1f}" if seat["score_low"] is None else "{score:.1f} ({score_low:.1f} to {score_high:.1f})"
        rows.append((seat["seat"], played.bots.get(seat["seat"], "-"), f"{seat['wins']:,}", rate, score.format(**seat)))
    games = tr_n("{n} game", "{n} games", len(played.games))
    lines = [f"{played.game} ({in_words(played.options.named())}): {games}, seed {played.seed}", "", *_aligned(rows)]
    if draws := seats[0]["draws"]:
        lines += ["", tr("Drawn: {games}.", games=tr_n("{n} game", "{n} games", draws))]
    return "\n".join(lines)


def _differences(facts: dict[str, Any]) -> str:
    rows = [["measure", "before", "after", tr("difference (95% interval)")]]
    for row in facts["measures"]:
        form, scale, unit = (".1%", 100, " points") if row["measure"].startswith("win_") else (".1f", 1, "")
        difference, *ends = (
            f"{scale * row[key]:+z.1f}" for key in ("difference", "low", "high") if row[key] is not None
        )
        interval = " ({} to {})".format(*ends) if ends else ""
        rows.append([row["measure"], f"{row['before']:{form}}", f"{row['after']:{form}}", difference + unit + interval])
    pairs = tr_n("{n} pair", "{n} pairs", facts["games"])
    heading = f"{facts['game']} ({in_words(facts['options'])}): {pairs}, seed {facts['seed']}"
    return "\n".join([heading, tr("After: {in_words}", in_words=in_words(facts["changes"])), "", *_aligned(rows)])


def _options_in(game: str, settings: list[str], flag: str) -> dict[str, Any]:
    """Return the options, checked here so that no name can be taken for one of `simulation`'s own arguments."""
    for setting in settings:
        if "=" not in setting:
            raise OptionError(
                with_accepted(
                    tr("{flag} {setting} has no value.", flag=flag, setting=quoted(setting)),
                    tr("OPTION=VALUE, without spaces"),
                )
            )
    return read_options(game_named(game).options_type, (setting.partition("=")[::2] for setting in settings))


def _writable(name: str) -> Path:
    """Return the path if it can be written, so as to fail before a long run and not after it."""
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise GameError(tr("Cannot write {name}: it is a folder.", name=quoted(name)))
    if not os.path.isdir(path.parent):
        raise GameError(
            tr("Cannot write {name}: there is no folder {parent}.", name=quoted(name), parent=quoted(path.parent))
        )
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise GameError(tr("Cannot write {name}: it is read-only.", name=quoted(name)))
    return path


def _plain_csv(table: pd.DataFrame) -> bytes:
    """For a table of numbers and our own names, in which no cell can be a formula."""
    return table.to_csv(index=False, lineterminator="\n").encode()


def _save(content: bytes, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(content)
        else:
            write_atomically(path.resolve(), content)
    except OSError as error:
        raise GameError(tr("Cannot write {path}: {strerror}.", path=quoted(path), strerror=error.strerror)) from None


def _json_rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """Return the rows with None for NaN, which JSON lacks. A single game has no interval."""
    return [
        {name: None if isinstance(value, float) and math.isnan(value) else value for name, value in row.items()}
        for row in table.to_dict("records")
    ]


def in_words(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
