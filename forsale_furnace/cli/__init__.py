"""The `forsale-furnace` program: its commands, their arguments, and its exit status."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from ..bots import BOTS
from ..rules.arguments import one_of, whole
from ..rules.errors import GameError
from ..rules.furnace.deck import STANDARD
from ..rules.games import GAMES
from ..rules.language import tr
from ..rules.wording import capital, listed
from . import course, deck, many_games, one_game, play

PROGRAM = "forsale-furnace"
# Each with its line in the list of commands. A function's docstring opens the command's own help.
COMMANDS = {
    "course": (course.run, tr("open the course in JupyterLab (the default)")),
    "play": (play.run, tr("serve the course, the boards and the companion as an app")),
    "replay": (one_game.replay, tr("tell a recorded game move by move")),
    "review": (one_game.review, tr("review a recorded game with the coach")),
    "simulate": (many_games.simulate, tr("play many games between bots, and give win rates with intervals")),
    "compare": (many_games.compare, tr("play the same games with and without a change, and give the differences")),
    "tournament": (many_games.tournament, tr("run a folder of bots, with your rights, and give their standings")),
    "deck": (deck.run, tr("check a Furnace deck and print it as clean CSV")),
}
_SEVERAL: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
_ALONE = ("-h", "--help", "--version")

_ABOUT = tr("""Learn, play and analyse the solo and two-player variants of For Sale and Furnace.
With no command, it opens the course in JupyterLab.""")
_EXAMPLES = tr(
    "examples:\n  {program}\n  {program} play --network\n  {program} replay my-game.txt\n  {program} simulate "
    "furnace-solo --bot steady --games 10000\n  {program} compare furnace-solo --bot steady --change "
    'upgrade-price=4\n  {program} deck > my.csv\n\n"{program} COMMAND --help" lists a command\'s options.',
    program=PROGRAM,
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GameError(tr('{rstrip}. See "{prog} --help".', rstrip=capital(message).rstrip("."), prog=self.prog))


def number(text: str) -> int:
    """Read a whole number such as 10000, 10,000 or 1e4. argparse's message uses this function's name."""
    if re.fullmatch(r"[0-9.]+[eE][0-9]+", text):
        return whole(text, float(text), 0)
    return int(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(PROGRAM, description=_ABOUT, epilog=_EXAMPLES, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (run, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary, description=run.__doc__).set_defaults(run=run)
    add_to = {name: command.add_argument for name, command in commands.choices.items()}

    add_to["course"]("--folder", metavar="FOLDER", help=tr('default: "For Sale and Furnace" in your Documents'))
    add_to["course"]("--copy-only", action="store_true", help=tr("copy or update the notebooks, and stop"))
    add_to["play"]("--network", action="store_true", help=tr("also serve phones on your home network, with a token"))
    add_to["play"]("--dark", action="store_true", help=tr("use the dark theme"))
    add_to["play"]("--new-token", action="store_true", help=tr("renew the token, which signs every device out"))
    for add, port in (add_to["course"], course.PORT), (add_to["play"], play.PORT):
        add("--port", type=int, metavar="N", help=tr("default: the first free port from {port}", port=port))
        add("--no-browser", action="store_true", help=tr("print the address, and open no browser"))

    for add in add_to["replay"], add_to["review"]:
        add("file", metavar="FILE", help=tr("a record, such as one downloaded from a board"))
    add_to["replay"]("--json", action="store_true", help=tr("print the game, to_move, scores and winner as JSON"))
    add_to["review"]("--seed", type=number, default=0, metavar="N", help=tr("one seed, one report (default: 0)"))
    add_to["review"]("--json", action="store_true", help=tr("print JSON, with every decision"))

    for command, table, games in (
        ("simulate", tr("a row per game"), 1000),
        ("compare", tr("the table"), 1000),
        ("tournament", tr("the standings"), 200),
    ):
        add = add_to[command]
        add("game", metavar="GAME", help=listed(GAMES, "or"))
        add(
            "--games",
            type=number,
            default=games,
            metavar="N",
            help=tr("how many deals (default: {games})", games=games),
        )
        add("--seed", type=number, default=0, metavar="N", help=tr("one seed, one result (default: 0)"))
        add("--set", **_SEVERAL, metavar="OPTION=VALUE", help=tr("an option of the game, as in refund=up"))
        add("--cores", type=number, metavar="N", help=tr("how many to use (default: all)"))
        add("--csv", metavar="FILE", help=tr("also write {table} to this file", table=table))
        add("--json", action="store_true", help="print JSON")
    for add in add_to["simulate"], add_to["compare"]:
        add(
            "--bot",
            **_SEVERAL,
            required=True,
            metavar="NAME",
            help=tr("one for each seat: {bots}", bots=listed(BOTS, "or")),
        )
    add = add_to["tournament"]
    add("folder", metavar="FOLDER", help=tr("with a .py file for each bot, which defines choose(view)"))
    add("--bot", **_SEVERAL, metavar="NAME", help=tr("also enter {bots}", bots=listed(BOTS, "or")))
    add("--seconds", type=float, default=1.0, metavar="S", help=tr("the limit for one move (default: 1)"))
    add("--records", metavar="FOLDER", help=tr("write the record of each bot's first fault there, for a board"))
    add_to["compare"]("--change", **_SEVERAL, required=True, metavar="OPTION=VALUE", help=tr("as in upgrade-price=4"))

    add_to["deck"]("file", metavar="FILE", nargs="?", default=STANDARD, help=tr("a deck of your own, as CSV"))
    add_to["deck"]("-o", "--output", metavar="FILE", help=tr("write to this new file, in the form that Excel opens"))
    return parser


def _with_command(argv: Sequence[str]) -> list[str]:
    if not argv or (argv[0].startswith("-") and argv[0] not in _ALONE):
        return ["course", *argv]
    return [one_of("command", argv[0], (*COMMANDS, *_ALONE)), *argv[1:]]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return the exit status: 2 for bad input, with one message on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's id or a file's name may have letters that the terminal's code page lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser().parse_args(_with_command(sys.argv[1:] if argv is None else argv))
        args.run(args)
        sys.stdout.flush()
        return 0
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except GameError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: " * bool(error.filename) + f"{error.strerror or error}."
    print(f"{PROGRAM}: {message}", file=sys.stderr)
    return 2
