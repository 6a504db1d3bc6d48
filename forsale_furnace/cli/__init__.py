"""The `forsale-furnace` command. Each module named in `COMMANDS` has `HELP`, `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from ..rules.arguments import one_of
from ..rules.errors import GameError
from ..rules.wording import capital

PROGRAM = "forsale-furnace"
COMMANDS = ("course", "play", "replay", "review", "simulate", "compare", "deck")
_ALONE = ("-h", "--help", "--version")

_ABOUT = """Learn, play and analyse the solo and two-player variants of For Sale and Furnace.
With no command, it opens the course in JupyterLab."""
_EXAMPLES = f"""examples:
  {PROGRAM}
  {PROGRAM} play --network
  {PROGRAM} replay my-game.txt
  {PROGRAM} simulate furnace-solo --bot steady --games 10000
  {PROGRAM} compare furnace-solo --bot steady --change upgrade-price=4
  {PROGRAM} deck > my.csv

"{PROGRAM} COMMAND --help" lists a command's options."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GameError(f'{capital(message).rstrip(".")}. See "{self.prog} --help".')


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(PROGRAM, description=_ABOUT, epilog=_EXAMPLES, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f".{name}", __name__)
        command = commands.add_parser(name, help=module.HELP, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _with_command(argv: Sequence[str]) -> list[str]:
    if not argv or (argv[0].startswith("-") and argv[0] not in _ALONE):
        return ["course", *argv]
    return [one_of("command", argv[0], (*COMMANDS, *_ALONE)), *argv[1:]]


def main(argv: Sequence[str] | None = None) -> int:
    """Gives the exit status: 2 for bad input, with one message on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's id or a file's name may have letters that the terminal's code page lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser().parse_args(_with_command(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
        return status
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
