"""A move, and how to read one from its line in a record."""

import re
import unicodedata
from typing import NamedTuple

from .errors import IllegalMove, nearest, quoted
from .spelling import fold, words

# What follows each verb.
_BARE = ("high", "middle", "low", "pass", "done")
_NUMBERS = ("deal", "cheques", "play", "flip", "bid", "roll", "draw", "convert", "money", "resources")
_CARDS = ("startups", "row", "use", "rerun", "upgrade")
_NAMES = ("capitalists",)
VERBS = _BARE + _NUMBERS + _CARDS + _NAMES

_LONGEST = 500
# For Sale prints its money in thousands: 7 is also $7,000, 7.000 €, 7000 or 7k.
_THOUSANDS = re.compile(r"(?<![0-9.])([0-9]{1,2})(?:[,.'’ ]?000(?:[.,]00)?|\.00| ?k)(?![0-9a-z])")
_CURRENCY = re.compile(r"(?:us)?[$€£¥\\]|usd|dollars?|ドル")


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


def card_id(word: str) -> str:
    """The one spelling of a Furnace card's id."""
    return unicodedata.normalize("NFC", fold(word)[:_LONGEST].upper())


def read_move(text: str) -> Move:
    """Read a move as a person might type it."""
    line = fold(text)
    verb = re.split("[^a-z]", line, maxsplit=1)[0]
    if verb not in VERBS or len(line) > _LONGEST:
        first = "".join(words(line)[:1])
        hint = " It is far too long." if verb in VERBS else nearest(first, VERBS)
        raise IllegalMove(f"{quoted(text.strip())} is not a move.{hint}")
    if not line.isprintable():
        raise IllegalMove(f"{quoted(text.strip())} is not a move: it has a control character where ? stands.")
    rest = line.removeprefix(verb)
    if verb in _CARDS:
        return Move(verb, names=tuple(map(card_id, words(rest))))
    if verb not in _NUMBERS:
        return Move(verb, names=tuple(words(rest.replace("_", "-"))))
    return Move(verb, _numbers(verb, rest, text.strip()))


def _numbers(verb: str, rest: str, typed: str) -> tuple[int, ...]:
    if verb == "bid" and (placing := re.fullmatch(r"[ ,:]*([0-9]+)[ ,]*on[ ,]*([0-9]+)[ ,;]*", rest)):
        rest = " ".join(placing.groups())
    elif verb in ("cheques", "bid"):
        rest = _THOUSANDS.sub(r"\1 ", _CURRENCY.sub(" ", rest))
        if odd := re.search(r"[0-9]+[,.]?[0-9]{3}(?![0-9])", rest):
            raise IllegalMove(
                f"{quoted(typed)} is not a move: {quoted(odd[0])} is not a whole number of thousands, "
                'as in "7" or "$7,000".'
            )
    elif verb == "money":
        rest = _CURRENCY.sub(" ", rest)
    for word in words(rest):
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise IllegalMove(f"{quoted(typed)} is not a move: {quoted(word)} is not a whole number of up to 9 digits.")
    return tuple(map(int, words(rest)))
