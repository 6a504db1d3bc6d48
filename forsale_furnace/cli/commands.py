"""The program's commands, their arguments, and its exit status."""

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
from ..rules.errors import GameError, cause_of
from ..rules.furnace.deck import STANDARD
from ..rules.games import GAMES
from ..rules.language import catalogue, tr, tr_in
from ..rules.wording import capital, listed, wrapped
from . import course, deck, many_games, one_game, play

PROGRAM = "forsale-furnace"
# Each with its line in the list of commands, and the words that open its own help.
COMMANDS = {
    "course": (
        course.run,
        tr("open the course in JupyterLab (the default)"),
        tr(
            "Copy the course to a folder of yours and open it in JupyterLab. A notebook that you edited is never "
            "replaced."
        ),
    ),
    "play": (
        play.run,
        tr("serve the course, the boards and the companion as an app"),
        tr("Serve the course, the boards and the table companion as an app without code cells."),
    ),
    "replay": (
        one_game.replay,
        tr("tell a recorded game move by move"),
        tr("Check a record and tell its game move by move, with the rule behind each step."),
    ),
    "review": (
        one_game.review,
        tr("review a recorded game with the coach"),
        tr("Print the coach's report on a record: the story of the game, and every mistake, with its reason."),
    ),
    "simulate": (
        many_games.simulate,
        tr("play many games between bots, and give win rates with intervals"),
        tr("Play many games between bots, and give win rates with intervals."),
    ),
    "compare": (
        many_games.compare,
        tr("play the same games with and without a change, and give the differences"),
        tr("Play the same games with and without a change of options, and give the differences with intervals."),
    ),
    "tournament": (
        many_games.tournament,
        tr("run a folder of bots, with your rights, and give their standings"),
        tr(
            "Have the bots in a folder play each other. This runs their code with your rights, and there is no "
            "sandbox: it can read, change or send any file that you can. Read the files first."
        ),
    ),
    "deck": (
        deck.run,
        tr("check a Furnace deck and print it as clean CSV"),
        tr("Check a Furnace deck and print it as clean CSV. Without a file, print the built-in deck, to edit."),
    ),
}
_SEVERAL: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
_ALONE = ("-h", "--help", "--version")

_ABOUT = tr("""Learn, play and analyse the solo and two-player variants of For Sale and Furnace.
With no command, it opens the course in JupyterLab.""")
_EXAMPLES = f"""{tr("examples:")}
  {PROGRAM}
  {PROGRAM} play --network
  {PROGRAM} replay my-game.txt
  {PROGRAM} simulate furnace-solo --bot steady --games 10000
  {PROGRAM} compare furnace-solo --bot steady --change upgrade-price=4
  {PROGRAM} deck > my.csv

""" + tr('"{program} COMMAND --help" lists a command\'s options.', program=PROGRAM)
# argparse asks gettext for its own words, and Python has no catalogue of them. This puts them in ours.
vars(argparse)["_"] = catalogue().gettext
_OF_ARGPARSE = (
    tr("usage: "),
    tr("options"),
    tr("positional arguments"),
    tr("show this help message and exit"),
    tr("argument %(argument_name)s: %(message)s"),
    tr("the following arguments are required: %s"),
    tr("unrecognized arguments: %s"),
    tr("ambiguous option: %(option)s could match %(matches)s"),
    tr("expected one argument"),
    tr("expected at least one argument"),
    tr("ignored explicit argument %r"),
    tr("invalid %(type)s value: %(value)r"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        problem = capital(message).rstrip(".")
        raise GameError(tr('{problem}. See "{command} --help".', problem=problem, command=self.prog))


class _Help(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in wrapped(text, width))


def number(text: str) -> int:
    """Read a whole number such as 10000, 10,000 or 1e4. argparse's message uses this function's name."""
    if re.fullmatch(r"[0-9.]+[eE][0-9]+", text):
        return whole(text, float(text), 0)
    return int(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(PROGRAM, description=_ABOUT, epilog=_EXAMPLES, formatter_class=argparse.RawTextHelpFormatter)
    show_version = tr("show program's version number and exit")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}", help=show_version)
    commands = parser.add_subparsers(title=tr("commands"), metavar="COMMAND", required=True)
    for name, (action, summary, about) in COMMANDS.items():
        commands.add_parser(name, help=summary, description=about, formatter_class=_Help).set_defaults(run=action)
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

    for command, csv, games in (
        ("simulate", tr("also write a row per game to this file"), 1000),
        ("compare", tr("also write the table to this file"), 1000),
        ("tournament", tr("also write the standings to this file"), 200),
    ):
        add, deals = add_to[command], tr("how many deals (default: {games})", games=games)
        add("game", metavar="GAME", help=listed(GAMES, "or"))
        add("--games", type=number, default=games, metavar="N", help=deals)
        add("--seed", type=number, default=0, metavar="N", help=tr("one seed, one result (default: 0)"))
        add("--set", **_SEVERAL, metavar="OPTION=VALUE", help=tr("an option of the game, as in refund=up"))
        add("--cores", type=number, metavar="N", help=tr("how many to use (default: all)"))
        add("--csv", metavar="FILE", help=csv)
        add("--json", action="store_true", help=tr("print JSON"))
    for add in add_to["simulate"], add_to["compare"]:
        seats = tr("one for each seat: {bots}", bots=listed(BOTS, "or"))
        add("--bot", **_SEVERAL, required=True, metavar="NAME", help=seats)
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
    return [one_of(tr("command"), argv[0], (*COMMANDS, *_ALONE)), *argv[1:]]


def run(argv: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's id or a file's name may have letters that the terminal's code page lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser().parse_args(_with_command(argv))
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
        message = tr_in("full stop", "{words}.", words=capital(cause_of(error)))
        message = tr("{file}: {problem}", file=error.filename, problem=message) if error.filename else message
    print(f"{PROGRAM}: {message}", file=sys.stderr)
    return 2
