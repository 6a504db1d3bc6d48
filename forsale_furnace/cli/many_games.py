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

from ..bots.entrants import SEATS
from ..rules.errors import GameError, OptionError, cause_of, quoted, with_accepted
from ..rules.games import game_named
from ..rules.language import ENGLISH, current, tr, tr_in, tr_n
from ..rules.wording import capital, columns, span, with_commas, wrapped
from ..storage.csv_text import table_file
from ..storage.disk import write_atomically
from ..storage.new_game import new_game, read_options

if TYPE_CHECKING:
    import pandas as pd

    from ..analysis.simulation import Simulation

WIDTH = 100
_RATE = tr("{win_rate:.1%} ({win_low:.1%} to {win_high:.1%})")
_BOT, _WIN_RATE = tr_in("column", "bot"), tr("win rate (95% interval)")
_SCORE = tr("{score:.1f} ({score_low:.1f} to {score_high:.1f})")


def simulate(args: argparse.Namespace) -> None:
    """Play many games between bots, and give win rates with intervals."""
    options = _options_in(args.game, args.set, "--set")
    target = None if args.csv is None else _writable(args.csv)

    from ..analysis.simulation import simulation

    played = simulation(args.game, args.bot, args.games, args.seed, cores=args.cores, **options)
    facts = _facts(played) | {"seats": _json_rows(played.summary)}
    print(json.dumps(facts, indent=2, default=str) if args.json else _win_rates(played, facts), flush=True)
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
    warning = tr("Running the code in {folder} with your rights. There is no sandbox.", folder=quoted(folder, 300))
    print(warning, file=sys.stderr)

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
    rows = [[tr_in("column", "place"), _BOT, tr_in("column", "games"), _WIN_RATE, tr_in("column", "faults")]]
    for row in facts["bots"]:
        rate, places = _RATE.format(**row), span(row["best_place"], row["worst_place"])
        rows.append([places, row["bot"], f"{row['games']:,}", rate, f"{row['faults']:,}"])
    lines = [_title(facts, tr_n("{n} deal", "{n} deals", facts["games"])), "", *_aligned(rows)]
    return "\n".join([*lines, *(f"\n{folded(row['first_fault'])}" for row in facts["bots"] if row["first_fault"])])


def _facts(played: Simulation, **more: object) -> dict[str, Any]:
    options = played.options.named()
    return {"game": played.game, "options": options, **more, "games": len(played.games), "seed": played.seed}


def _title(facts: dict[str, Any], count: str) -> str:
    title = tr("{game} ({options}): {count}, seed {seed}")
    return folded(title.format(game=facts["game"], options=in_words(facts["options"]), count=count, seed=facts["seed"]))


def _win_rates(played: Simulation, facts: dict[str, Any]) -> str:
    rows = [[tr_in("column", "seat"), _BOT, tr_in("column", "wins"), _WIN_RATE, tr("mean score (95% interval)")]]
    for row in facts["seats"]:
        seat, score = row["seat"], ("{score:.1f}" if row["score_low"] is None else _SCORE).format(**row)
        rows.append([SEATS[seat], played.bots.get(seat, "-"), f"{row['wins']:,}", _RATE.format(**row), score])
    lines = [_title(facts, tr_n("{n} game", "{n} games", facts["games"])), "", *_aligned(rows)]
    if draws := facts["seats"][0]["draws"]:
        lines += ["", tr_n("Drawn: {n} game.", "Drawn: {n} games.", draws)]
    return "\n".join(lines)


def _differences(facts: dict[str, Any]) -> str:
    before, after = tr_in("a change", "before"), tr_in("a change", "after")
    rows = [[tr_in("column", "measure"), before, after, tr("difference (95% interval)")]]
    for row in facts["measures"]:
        kind, _, seat = row["measure"].partition("_")
        name, form, scale = (tr("win_{seat}"), ".1%", 100) if kind == "win" else (tr("score_{seat}"), ".1f", 1)
        change, *ends = (f"{scale * row[key]:+z.1f}" for key in ("difference", "low", "high") if row[key] is not None)
        change = tr_in("of a chance", "{n} points", n=change) if kind == "win" else change
        change = tr("{value} ({low} to {high})", value=change, low=ends[0], high=ends[1]) if ends else change
        rows.append([name.format(seat=SEATS[seat]), f"{row['before']:{form}}", f"{row['after']:{form}}", change])
    title = _title(facts, tr_n("{n} pair", "{n} pairs", facts["games"]))
    return "\n".join([title, tr("After: {changes}", changes=in_words(facts["changes"])), "", *_aligned(rows)])


def _options_in(game: str, settings: list[str], flag: str) -> dict[str, Any]:
    """Return the options, checked here so that no name can be taken for one of `simulation`'s own arguments."""
    for setting in settings:
        if "=" not in setting:
            problem = tr("{flag} {setting} has no value.", flag=flag, setting=quoted(setting))
            raise OptionError(with_accepted(problem, tr("OPTION=VALUE, without spaces")))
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
        raise GameError(
            tr("Cannot write {name}: {cause}.", name=quoted(path), cause=capital(cause_of(error)))
        ) from None


def _json_rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """Return the rows with None for NaN, which JSON lacks. A single game has no interval."""
    return [
        {name: None if isinstance(value, float) and math.isnan(value) else value for name, value in row.items()}
        for row in table.to_dict("records")
    ]


def in_words(values: dict[str, Any]) -> str:
    return with_commas(f"{name} {value}" for name, value in values.items())


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]


def folded(text: str, margin: int = 0) -> str:
    """Return a text that starts at `margin`, wrapped if it is Japanese, whose lines are longer."""
    return text if current() == ENGLISH else ("\n" + " " * margin).join(wrapped(text, WIDTH - margin))


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))
