"""A position as lines of text, and the checks on its cards that all games share."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .errors import GameError, did_you_mean, quoted, with_accepted
from .event import Goods
from .language import tr
from .move import numbers_after
from .names import NAMES
from .spelling import fold, words, words_from
from .wording import capital, sentences

# Each line's value, under its entry: the word or two that begin it, such as "offer" or "player cards".
Position = dict[str, Any]
Reader = Callable[[str], Any]  # makes a value of the rest of a line

KEYWORDS = ("position", "offer", "gone", "marker", "turn", "player", "automa", "dummy", *(f"p{n}" for n in range(1, 7)))
FORGOTTEN = "?"  # in place of a card
_LONGEST = 1000
_PLACES = {
    "cards": tr("{whose} cards"),
    "properties": tr("{whose} properties"),
    "cheques": tr("{whose} cheques"),
    "offer": tr("the cards on offer"),
    "gone": tr("the discarded cards"),
}


class PhaseAndRound(NamedTuple):
    phase: str
    round: int

    def __str__(self) -> str:
        return f"{self.phase} round {self.round}"


class Fault(NamedTuple):
    """Why a position is impossible or not yet whole, and the entry to change."""

    entry: str
    words: str


def read_line(text: str, readers: Mapping[str, Reader]) -> tuple[str, Any]:
    """Return the entry and the value of one line."""
    said = words(text[:_LONGEST])
    size = 1 if said[0] in readers else 2
    if (entry := " ".join(said[:size])) not in readers:
        problem = tr("A position of this game has no line {entry}.", entry=quoted(entry))
        raise GameError(with_accepted(sentences(problem, did_you_mean(entry, readers)), readers))
    try:
        if len(text) > _LONGEST or not fold(text).isprintable():
            raise GameError(tr("it is far too long, or has a control character"))
        return entry, readers[entry](words_from(text, size) if said[size:] else "")
    except GameError as cause:
        raise GameError(tr("{text} cannot be read: {reason}.", text=quoted(text), reason=cause)) from None


def write_lines(position: Position) -> list[str]:
    """Return a line for each entry that holds something."""
    filled = {entry: value for entry, value in position.items() if value not in (None, ()) and value is not False}
    return [f"{entry} {_written(value)}".strip() for entry, value in filled.items()]


def written_name(kind: str, amount: int) -> str:
    """Return the noun after an amount of goods in a position's line, which is English in every language."""
    noun = "resource" if kind == "mixed" else kind
    return f"{noun}s" if kind in ("token", "mixed") and amount != 1 else noun


def _written(value: object) -> str:
    if isinstance(value, Goods):
        return ", ".join(f"{amount} {written_name(kind, amount)}" for kind, amount in value.items()) or "nothing"
    if type(value) is tuple:
        return (", " if isinstance(value[0], tuple) else " ").join(map(str, value))
    return "" if value is True else str(value)


def stage_reader(phases: Sequence[str], rounds: int) -> Reader:
    """Return the reader of the "position" line, which has a phase and a round."""
    stages = {frozenset((phase, str(n))): PhaseAndRound(phase, n) for phase in phases for n in range(1, rounds + 1)}

    def read(rest: str) -> PhaseAndRound:
        if (said := frozenset(words(rest)) - {"round"}) not in stages:
            reason = tr('it takes "{first}" or "{second}", and a round from 1 to {rounds}')
            raise GameError(reason.format(first=phases[0], second=phases[1], rounds=rounds))
        return stages[said]

    return read


def numbers_reader(verb: str) -> Reader:
    """Return a reader of numbers as they may be typed after that verb, and of forgotten cards."""
    return lambda rest: (*numbers_after(verb, rest.replace(FORGOTTEN, " ")), *FORGOTTEN * rest.count(FORGOTTEN))


def single(read: Reader) -> Reader:
    """Return a reader of one value, from a reader of several."""

    def read_one(rest: str) -> Any:
        if len(values := read(rest)) != 1 or values[0] == FORGOTTEN:
            raise GameError(tr("it takes one value"))
        return values[0]

    return read_one


def named(position: Position, entry: str) -> tuple[Any, ...]:
    """Return an entry's cards, without the forgotten ones."""
    return tuple(card for card in position.get(entry, ()) if card != FORGOTTEN)


def with_forgotten(cards: Sequence[Any], number: int) -> tuple[Any, ...]:
    """Return the cards, and as many forgotten ones as make up the number."""
    return (*cards, *FORGOTTEN * (number - len(cards)))


def fault(entry: str, template: str, **fields: object) -> Fault:
    """Return a fault whose template may name the entry's seat as `{whose}`, and its cards as `{place}`."""
    return Fault(entry, capital(template.format(whose=_whose(entry), place=place_of(entry), **fields)))


def place_of(entry: str) -> str:
    """Return an entry's cards in words, as in "your properties"."""
    return _PLACES.get(entry.rpartition(" ")[2], "").format(whose=_whose(entry))


def _whose(entry: str) -> str:
    seat = entry.rpartition(" ")[0]
    return NAMES.whose(seat) if seat else ""


def misplaced(position: Position, entries: Sequence[str], deck: Sequence[Any], naming: str) -> Iterator[Fault]:
    """Yield a fault for each card of these entries that the deck lacks, or has fewer of. `naming` has `{card}`."""
    copies, seen, first = Counter(deck), Counter[Any](), dict[Any, str]()
    for entry in entries:
        for card in named(position, entry):
            seen[card] += 1
            other, name = first.setdefault(card, entry), naming.format(card=str(card)[:30])
            if seen[card] <= copies[card]:
                continue
            if not copies[card]:
                problem = tr("There is no {name}.")
            elif copies[card] > 1:
                problem = tr("{name} is named too often: the deck has {copies}.")
            elif other == entry:
                problem = tr("{name} is named twice among {place}.")
            else:
                problem = tr("{name} is in two places: {other}, and {place}.")
            yield fault(entry, problem, name=name, copies=copies[card], other=place_of(other))


def miscounted(position: Position, wanted: Mapping[str, int]) -> Iterator[Fault]:
    """Yield a fault for each entry that has another number of cards than `wanted`. Only discards may be forgotten."""
    for entry, number in wanted.items():
        given = len(position.get(entry, ()) if entry == "gone" else named(position, entry))
        if given != number:
            problem = tr("{place} should number {number} in round {round}, not {given}.")
            if given < number and entry == "gone":
                problem = sentences(problem, tr("If the round is right, put a ? for each that is forgotten."))
            elif len(position.get(entry, ())) == number:
                problem = tr("{place} must all be named. Only a discard may be forgotten.")
            yield fault(entry, problem, number=number, given=given, round=position["position"].round)
