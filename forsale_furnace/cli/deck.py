"""The command `deck`."""

import argparse
import io
import os
import stat
import sys

from ..rules.errors import DeckError, quoted
from ..rules.language import tr
from ..storage.csv_text import for_excel
from ..storage.decks import load_deck, write_deck


def run(args: argparse.Namespace) -> None:
    """Check a Furnace deck and print it as clean CSV. Without a file, print the built-in deck, to edit."""
    text = write_deck(load_deck(args.file, lambda sentence: print(sentence, file=sys.stderr)))
    if args.output:
        try:
            with open(os.path.expanduser(args.output), "xb") as file:
                file.write(for_excel(text))
        except FileExistsError:
            raise DeckError(tr("{file} exists already. Choose another name.", file=quoted(args.output, 300))) from None
    elif sys.stdout.isatty() or not isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.write(text)
    else:
        # Windows PowerShell saves what we print as UTF-16, which Excel splits at tabs unless told otherwise.
        sys.stdout.buffer.write(for_excel(f"sep=,\n{text}" if _piped_on_windows() else text))


def _piped_on_windows() -> bool:
    """Return whether standard output is a pipe on Windows. PowerShell's `>` makes a pipe, and cmd's makes a file."""
    return sys.platform == "win32" and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
