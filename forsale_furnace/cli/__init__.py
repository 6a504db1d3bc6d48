"""The `forsale-furnace` program. It settles the language before it imports anything that has words."""

import sys
from collections.abc import Sequence

from ..rules import language


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return the exit status: 2 for bad input, with one message on standard error."""
    argv = sys.argv[1:] if argv is None else argv
    if not any(word.startswith("--j") for word in argv):  # a program reads JSON, which must not vary with the system
        language.prefer(language.of_system())
    try:
        language.current()
    except ValueError as error:
        print(f"forsale-furnace: {error}", file=sys.stderr)
        return 2
    from .commands import run

    return run(argv)
