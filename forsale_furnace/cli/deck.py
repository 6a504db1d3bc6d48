"""Check a Furnace deck and print it as clean CSV. Without a file, print the built-in deck, to edit as your own."""

import argparse
import io
import os
import stat
import sys

from ..rules.errors import DeckError, quoted
from ..rules.furnace.deck import STANDARD
from ..storage.decks import load_deck, write_deck

HELP = "check a Furnace deck and print it as clean CSV"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", default=STANDARD, help="a deck of your own, as CSV")
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this new file, in the form that Excel opens")


def run(args: argparse.Namespace) -> int:
    text = write_deck(load_deck(args.file, lambda sentence: print(sentence, file=sys.stderr)))
    # Excel needs the byte order mark for anything but ASCII, and some shells garble it, so it comes only then.
    encoding = "ascii" if text.isascii() else "utf-8-sig"
    if args.output:
        try:
            with open(os.path.expanduser(args.output), "xb") as file:
                file.write(text.encode(encoding))
        except FileExistsError:
            raise DeckError(f"{quoted(args.output, 300)} exists already. Choose another name.") from None
    elif sys.stdout.isatty() or not isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.write(text)
    else:
        # Windows PowerShell saves what we print as UTF-16, which Excel splits at tabs unless told otherwise.
        sys.stdout.buffer.write((("sep=,\n" if _piped_on_windows() else "") + text).encode(encoding))
    return 0


def _piped_on_windows() -> bool:
    """PowerShell's `>` is a pipe, where cmd's is a file."""
    return sys.platform == "win32" and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
