"""A move, and how to read one from its line in a record."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from .arguments import as_whole
from .errors import IllegalMove, did_you_mean, quoted
from .language import tr
from .spelling import fold, with_hyphens, words
from .wording import sentences

# What follows each verb.
BARE_VERBS = ("high", "middle", "low", "pass", "done")
_NUMBERS = ("deal", "cheques", "play", "flip", "bid", "roll", "draw", "convert", "money", "resources")
_CARDS = ("startups", "row", "use", "rerun", "upgrade")
_NAMES = ("capitalists",)
VERBS = BARE_VERBS + _NUMBERS + _CARDS + _NAMES

_LONGEST = 500
# For Sale prints its money in thousands: 7 is also $7,000, 7.000 €, 7000 or 7k.
_THOUSANDS = re.compile(r"(?<![0-9.])([0-9]{1,2})(?:[,.'’ ]?000(?:[.,]00)?|\.00| ?k)(?![0-9a-z])")
_ODD_THOUSANDS = re.compile(r"[0-9]+[,.]?[0-9]{3}(?![0-9])|[0-9]*\.[0-9]+ ?k")
_CURRENCY = re.compile(r"(?:us)?[$€£¥\\]|usd|dollars?|ドル")
# Between a Furnace disc and its place. Before an id such as C06, the word may be left out.
_ON = re.compile(r"(?<![a-z])on(?![a-z])(?: (?:slot|card|company) )?|(?<=[0-9])[ ,]+(?=[a-z]+[0-9]+$)")
_WHOLE = re.compile(r"-?[0-9]{1,9}")


class Move(NamedTuple):
    """A verb with its numbers or names. As text it is one line of a record.

    >>> import forsale_furnace as ff
    >>> str(ff.Move("bid", (3, 2))), str(ff.Move("use", names=("C17",)))
    ('bid 3 on 2', 'use C17')
    """

    verb: str
    numbers: tuple[int, ...] = ()
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [*map(str, self.numbers), *map(str, self.names)]
        if self.verb == "bid" and len(parts) == 2:
            return f"bid {parts[0]} on {parts[1]}"
        return " ".join([str(self.verb), *parts])

    def __repr__(self) -> str:
        return f"<Move {self}>"


def card_id(word: str) -> str:
    """Return the one spelling of a Furnace card's id."""
    return unicodedata.normalize("NFC", fold(word)[:_LONGEST].upper())


def normalised(move: Move) -> Move:
    """Return a move that a program has built, with Python's own integers and each word in its one spelling."""
    for number in move.numbers:
        if type(number) is not int:
            numbers = tuple(each if (exact := as_whole(each)) is None else exact for each in move.numbers)
            return read_move(str(move._replace(numbers=numbers)))
    return move if move.verb in VERBS and not move.names else read_move(str(move))


@lru_cache(maxsize=4096)  # every card that is used comes through here
def read_move(text: str) -> Move:
    """Return the move in a line as a person might type it, or raise IllegalMove."""
    line = fold(text)
    verb = re.split("[^a-z]", line, maxsplit=1)[0]
    if verb not in VERBS or len(line) > _LONGEST:
        problem = tr("{text} is not a move.", text=quoted(text.strip()))
        if verb in VERBS:
            raise IllegalMove(sentences(problem, tr("It is far too long.")))
        raise IllegalMove(sentences(problem, did_you_mean("".join(words(line)[:1]), VERBS)))
    if not line.isprintable():
        raise _not_a_move(text, tr("it has a control character where ? stands"))
    rest = line.removeprefix(verb)
    if verb in _CARDS:
        return Move(verb, names=tuple(map(card_id, words(rest))))
    if verb not in _NUMBERS:
        return Move(verb, names=tuple(words(with_hyphens(rest))))
    try:
        if verb == "bid" and len(sides := _ON.split(rest, maxsplit=1)) == 2:
            return _disc_bid(*map(words, sides))
        return Move(verb, numbers_after(verb, rest))
    except IllegalMove as cause:
        raise _not_a_move(text, str(cause)) from None


def _not_a_move(text: str, reason: str) -> IllegalMove:
    return IllegalMove(tr("{text} is not a move: {reason}.", text=quoted(text.strip()), reason=reason))


def numbers_after(verb: str, rest: str) -> tuple[int, ...]:
    """Return the numbers in the folded text that follows a verb. Where they are money, they may be typed as such."""
    return _numbers(words(_without_money(verb, rest)))


def _disc_bid(disc: list[str], place: list[str]) -> Move:
    """Return a Furnace bid. A company's id stays a name until a state finds its slot."""
    if len(disc) != 1 or len(place) != 1:
        raise IllegalMove(tr('it takes one disc before "on", and one slot or company after it'))
    if place[0].isalnum() and not place[0].isdigit():
        return Move("bid", _numbers(disc), (card_id(place[0]),))
    return Move("bid", _numbers(disc + place))


def _without_money(verb: str, rest: str) -> str:
    if verb in ("money", "cheques", "bid"):
        rest = _CURRENCY.sub(" ", rest)
    if verb not in ("cheques", "bid"):
        return rest
    bare, amounts = _THOUSANDS.subn(r"\1 ", rest)
    odd = _ODD_THOUSANDS.findall(bare)
    if verb == "bid" and amounts and sum(word.isdigit() for word in words(bare)) > 1:
        odd = [rest.strip()]  # "1,5k" is one amount, where "1,5" may be a disc and a slot
    if odd:
        raise IllegalMove(
            tr('{text} is not a whole number of thousands up to 99, as in "7" or "$7,000"', text=quoted(odd[0]))
        )
    return bare


def _numbers(typed: list[str]) -> tuple[int, ...]:
    for word in typed:
        if not _WHOLE.fullmatch(word):
            raise IllegalMove(tr("{word} is not a whole number of up to 9 digits", word=quoted(word)))
    return tuple(map(int, typed))
