"""`forsale-furnace simulate`: win rates with intervals."""

from __future__ import annotations

import argparse
import json
import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..bots import BOTS
from ..rules.errors import GameError, OptionError, accepting, quoted
from ..rules.games import GAMES, game_named
from ..rules.wording import counted, listed
from ..storage.disk import write_atomically
from ..storage.new_game import read_options
from .numbers import number

if TYPE_CHECKING:
    from ..analysis.simulation import Simulation

HELP = "play many games between bots, and give win rates with intervals"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=listed(GAMES, "or"))
    several: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    parser.add_argument(
        "--bot", **several, required=True, metavar="NAME", help=f"one for each seat: {listed(BOTS, 'or')}"
    )
    parser.add_argument("--games", type=number, default=1000, metavar="N", help="how many (default: 1000)")
    parser.add_argument("--seed", type=number, default=0, metavar="N", help="one seed, one result (default: 0)")
    parser.add_argument("--set", **several, metavar="OPTION=VALUE", help="an option of the game, as in refund=up")
    parser.add_argument("--cores", type=number, metavar="N", help="how many to use (default: all)")
    parser.add_argument("--csv", metavar="FILE", help="also write a row per game to this file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    options = _options(args.game, args.set)
    target = None if args.csv is None else _writable(args.csv)

    from ..analysis.simulation import simulation

    played = simulation(args.game, args.bot, args.games, args.seed, cores=args.cores, **options)
    print(json.dumps(_facts(played), indent=2) if args.json else _report(played), flush=True)
    if target:
        _save(played, target)
    return 0


def _options(game: str, settings: list[str]) -> dict[str, Any]:
    """Checked here, so that no option's name can be taken for one of `simulation`'s own arguments."""
    for setting in settings:
        if "=" not in setting:
            raise OptionError(accepting(f"--set {quoted(setting)} has no value.", "OPTION=VALUE, without spaces"))
    return read_options(game_named(game).options_type, (setting.partition("=")[::2] for setting in settings))


def _writable(name: str) -> Path:
    """Fail before a long run, not after it."""
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise GameError(f"Cannot write {quoted(name)}: it is a folder.")
    if not os.path.isdir(path.parent):
        raise GameError(f"Cannot write {quoted(name)}: there is no folder {quoted(path.parent)}.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise GameError(f"Cannot write {quoted(name)}: it is read-only.")
    return path


def _save(played: Simulation, path: Path) -> None:
    # Every cell is a number or a seat's name, so none can be a formula.
    content = played.games.to_csv(index=False, lineterminator="\n").encode()
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(content)
        else:
            write_atomically(path.resolve(), content)
    except OSError as error:
        raise GameError(f"Cannot write {quoted(path)}: {error.strerror}.") from None


def _facts(played: Simulation) -> dict[str, Any]:
    options = {name: value if isinstance(value, int) else str(value) for name, value in played.options.named().items()}
    seats = [
        {name: None if isinstance(value, float) and math.isnan(value) else value for name, value in row.items()}
        for row in played.summary.to_dict("records")
    ]
    return {"game": played.game, "options": options, "games": len(played.games), "seed": played.seed, "seats": seats}


def _report(played: Simulation) -> str:
    facts = _facts(played)
    rows = [("seat", "bot", "wins", "win rate (95% interval)", "mean score (95% interval)")]
    for seat in facts["seats"]:
        rate = "{win_rate:.1%} ({win_low:.1%} to {win_high:.1%})".format(**seat)
        score = "{score:.1f}" if seat["score_low"] is None else "{score:.1f} ({score_low:.1f} to {score_high:.1f})"
        rows.append((seat["seat"], played.bots.get(seat["seat"], "-"), f"{seat['wins']:,}", rate, score.format(**seat)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    options = ", ".join(f"{name} {value}" for name, value in facts["options"].items())
    draws = facts["seats"][0]["draws"]
    heading = f"{played.game} ({options}): {counted(facts['games'], 'game')}, seed {played.seed}"
    return "\n".join([heading, "", *table, *(["", f"Drawn: {counted(draws, 'game')}."] if draws else [])])
