"""A move, and how to read one from its line in a record."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from .errors import IllegalMove, nearest, quoted

# What follows each verb.
_BARE = ("high", "middle", "low", "pass", "done")
_NUMBERS = ("deal", "cheques", "play", "flip", "bid", "roll", "draw", "convert", "money", "resources")
_CARDS = ("startups", "row", "use", "rerun", "upgrade")
_NAMES = ("capitalists",)
VERBS = _BARE + _NUMBERS + _CARDS + _NAMES


class Move(NamedTuple):
    """One line of a record: `Move("bid", (3, 2))` is `bid 3 on 2`."""

    verb: str
    numbers: tuple[int, ...] = ()
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.verb == "bid" and len(self.numbers) == 2:
            return "bid {} on {}".format(*self.numbers)
        return " ".join([self.verb, *map(str, self.numbers), *self.names])

    def __repr__(self) -> str:
        return f"<Move {self}>"


def read_move(text: str) -> Move:
    """Read a move as a person might type it."""
    line = unicodedata.normalize("NFKC", text).casefold()
    verb, *words = re.findall(r"[^\s,]+", line) or [""]
    if verb not in VERBS:
        raise IllegalMove(f"{quoted(text.strip())} is not a move.{nearest(verb, VERBS)}")
    if verb in _CARDS:
        return Move(verb, names=tuple(word.upper() for word in words))
    if verb not in _NUMBERS:
        return Move(verb, names=tuple(words))
    if verb == "bid" and len(words) == 3 and words[1] == "on":
        del words[1]
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise IllegalMove(f"{quoted(text.strip())} is not a move: {quoted(word)} is not a whole number.")
    return Move(verb, tuple(map(int, words)))
