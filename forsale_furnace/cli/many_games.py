"""What the commands that play many games share: their arguments, and their tables on screen and in a file."""

from __future__ import annotations

import argparse
import math
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..bots import BOTS
from ..rules.arguments import whole
from ..rules.errors import GameError, OptionError, accepting, quoted
from ..rules.games import GAMES, game_named
from ..rules.wording import listed
from ..storage.disk import write_atomically
from ..storage.new_game import read_options

# Whole numbers as people type them in a shell.


def number(text: str) -> int:
    """Such as 10000, 10,000 or 1e4. argparse's message uses this function's name."""
    if re.fullmatch(r"[0-9.]+[eE][0-9]+", text):
        return whole(text, float(text), 0)
    return int(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)


if TYPE_CHECKING:
    import pandas as pd

SEVERAL: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}


def add_match(parser: argparse.ArgumentParser, saved: str) -> None:
    parser.add_argument("game", metavar="GAME", help=listed(GAMES, "or"))
    parser.add_argument(
        "--bot", **SEVERAL, required=True, metavar="NAME", help=f"one for each seat: {listed(BOTS, 'or')}"
    )
    parser.add_argument("--games", type=number, default=1000, metavar="N", help="how many (default: 1000)")
    parser.add_argument("--seed", type=number, default=0, metavar="N", help="one seed, one result (default: 0)")
    parser.add_argument("--set", **SEVERAL, metavar="OPTION=VALUE", help="an option of the game, as in refund=up")
    parser.add_argument("--cores", type=number, metavar="N", help="how many to use (default: all)")
    parser.add_argument("--csv", metavar="FILE", help=f"also write {saved} to this file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def options_in(game: str, settings: list[str], flag: str = "--set") -> dict[str, Any]:
    """Checked here, so that no option's name can be taken for one of `simulation`'s own arguments."""
    for setting in settings:
        if "=" not in setting:
            raise OptionError(accepting(f"{flag} {quoted(setting)} has no value.", "OPTION=VALUE, without spaces"))
    return read_options(game_named(game).options_type, (setting.partition("=")[::2] for setting in settings))


def writable(name: str) -> Path:
    """Fail before a long run, not after it."""
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise GameError(f"Cannot write {quoted(name)}: it is a folder.")
    if not os.path.isdir(path.parent):
        raise GameError(f"Cannot write {quoted(name)}: there is no folder {quoted(path.parent)}.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise GameError(f"Cannot write {quoted(name)}: it is read-only.")
    return path


def save(table: pd.DataFrame, path: Path) -> None:
    # Every cell is a number or a name of ours, so none can be a formula.
    content = table.to_csv(index=False, lineterminator="\n").encode()
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(content)
        else:
            write_atomically(path.resolve(), content)
    except OSError as error:
        raise GameError(f"Cannot write {quoted(path)}: {error.strerror}.") from None


def plain(options: dict[str, Any]) -> dict[str, int | str]:
    return {name: value if isinstance(value, int) else str(value) for name, value in options.items()}


def json_rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """One game has no interval, and JSON no NaN."""
    return [
        {name: None if isinstance(value, float) and math.isnan(value) else value for name, value in row.items()}
        for row in table.to_dict("records")
    ]


def in_words(options: dict[str, Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in options.items())


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
