"""A game as text: a header, perhaps with a position to start from, then one move a line."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from ..rules.arguments import flag, key_of, record_seed
from ..rules.errors import DeckError, GameError, PositionError, RecordError, did_you_mean, quoted, with_accepted
from ..rules.furnace.card_text import JAPANESE_GOODS
from ..rules.furnace.cards import CUSTOM, Deck
from ..rules.furnace.deck import STANDARD, standard_deck
from ..rules.games import GAMES, game_named
from ..rules.language import tr
from ..rules.move import BARE_VERBS, VERBS
from ..rules.position import POSITIONS, root_position, started_from, without_history
from ..rules.position_lines import KEYWORDS, Position, read_line, write_lines
from ..rules.spelling import words, words_from
from ..rules.state import SECRET_PLAY, State
from ..rules.wording import sentences
from .csv_text import SEPARATORS, read_row
from .decks import DeckRow, card_rows, checked_deck, deck_from_rows
from .text import Source, decode, parse_file, unwrapped

FORMAT = 2  # the newest. Only a record that starts from a position needs it

Game = State | Source | os.PathLike[str]

_HEADER = {
    "format": "format 1",
    "game": "game forsale-solo",
    "set": "set bid-floor 1",
    "seed": "seed 7",
    "card": "card C37,,2 coal,1 iron,1 oil -> 4 money x2," + tr("my note"),
}
_ABOVE_MOVES = (*_HEADER, *KEYWORDS)
_NAME_WORDS = 3  # in an option's name, at most
_COMMENT = "#＃"
_BEFORE_COMMENT = re.compile(rf"[^{_COMMENT}\n]*")
_FIRST_WORD = re.compile(rf"\s*[^\s:{SEPARATORS}]*[\s:{SEPARATORS}]?[ ]*")
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_OURS = re.compile(
    rf"game f(or|ur)\S+|set \S+ \S*[0-9]|card \S+ ([0-9]|{JAPANESE_GOODS}).*|{'|'.join(BARE_VERBS)}"
    rf"|(format|seed|{'|'.join(VERBS)})( [^ 0-9]*[0-9]\S*| on)+"
)
_STAGE = re.compile(r"position\b.{,20}(buying|selling|auction|production)", re.IGNORECASE)
_OURS_WITH_POSITION = re.compile(
    rf"{_OURS.pattern}|({'|'.join(KEYWORDS)})( [a-z]+)?"
    r"( [^ 0-9]*[0-9]\S*| on| round| \?| coal| iron| oil| tokens?| money)+"
)


class Record(NamedTuple):
    state: State
    seed: int | None  # for the chance still to come


class _TextLine(NamedTuple):
    number: int
    text: str
    keyword: str
    values: list[str]  # the other words, or a card's cells
    whole: str  # with its comment, and any further lines of a note


def read_record(text: Source) -> State:
    r"""Return the state at the end of a record, which is given as text or as the bytes of a file.

    A line that cannot be read or played raises a `RecordError`, which names it.

    >>> import forsale_furnace as ff
    >>> state = ff.read_record("game forsale-solo\ndeal 4 17 28")
    >>> state.properties
    (4, 17, 28)
    """
    return parse_record(text).state


def write_record(state: State, seed: int | None = None, *, history: bool = True) -> str:
    """Return a game as text, with every option, any deck of your own, and the moves that led to `state`.

    A board that opens the record draws the chance still to come from `seed`. A view's record stops before a secret.
    With `history=False`, it starts from the last position at which there was a decision, and has only the moves since.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
    >>> ff.write_record(state, seed=7).splitlines()[-3:]
    ['seed 7', 'deal 4 17 28', 'high']
    >>> ff.write_record(state, history=False).splitlines()[-5:]
    ['position buying round 1', 'player coins 16', 'dummy bid 3', 'offer 4 17 28', 'high']
    """
    if not isinstance(state, State):
        problem = tr("Only a game's state has a record, not {type} {value}.")
        raise RecordError(problem.format(type=type(state).__name__, value=quoted(state)))
    state = state if flag("history", history) else without_history(state)
    options, cards = state.options.named(), []
    if "deck" in options and options["deck"] != standard_deck():
        options["deck"], cards = CUSTOM, [f"card {row}" for row in card_rows(options["deck"])]
    lines = [f"format {FORMAT if state.is_from_position else 1}", f"game {state.game}"]
    lines += [f"set {name} {value}" for name, value in options.items()]
    if seed is not None:
        lines.append(f"seed {record_seed(seed, RecordError)}")
    moves = takewhile(lambda move: move != SECRET_PLAY, (turn.move for turn in state.history))
    return "\n".join([*lines, *cards, *write_lines(root_position(state)), *map(str, moves), ""])


def load_record(path: str | os.PathLike[str]) -> Record:
    """Return the record in a file. An error names the file."""
    return parse_file(path, parse_record, RecordError)


def record_of(game: Game) -> Record:
    """Return the record of a game that is given as a state, a path, text or bytes."""
    if isinstance(game, State):
        return Record(game, None)
    if isinstance(game, os.PathLike):
        return load_record(game)
    if not isinstance(game, Source):
        problem = tr("A game is needed here, not {type} {value}.", type=type(game).__name__, value=quoted(game))
        raise RecordError(with_accepted(problem, tr("a state, or a record's text or Path")))
    return parse_record(game)


def parse_record(source: Source) -> Record:
    """Return the state at the end of a record, and the seed in its header."""
    text = decode(source, RecordError)
    ours = _OURS_WITH_POSITION if _STAGE.search(text) else _OURS  # elsewhere, "Turn 3" is only talk
    lines = list(_lines(unwrapped(text, partial(_is_of_a_record, ours), RecordError)))
    _check_format(lines)
    header = list(takewhile(lambda line: line.keyword in _ABOVE_MOVES, lines))
    moves = lines[len(header) :]
    start = _set_up(header, moves)
    if late := next((line for line in moves if line.keyword in _ABOVE_MOVES), None):
        problem = tr("{text} belongs in the header, above the first move (line {number}).")
        is_offer = late.keyword in KEYWORDS and moves[0].keyword in ("row", "deal", "cheques")
        advice = tr('In a position, the cards face up follow "offer".') if is_offer else tr("A file holds one game.")
        raise _refusal(late, problem.format(text=quoted(late.text), number=moves[0].number), advice)
    state, seed = _root(start, header), None
    if seeded := _only(header, "seed"):
        with _at(seeded):
            seed = record_seed(seeded.values[0])
    for line in moves:
        with _at(line):
            state = state.play(line.text)
    return Record(state, seed)


def _is_of_a_record(ours: re.Pattern[str], line: str) -> bool:
    """Return whether a whole line looks like a record's line, and not like chat that begins with the same word."""
    return bool(ours.fullmatch(" ".join(words(re.split(f"[{_COMMENT}]", line, maxsplit=1)[0][:200]))))


def _lines(text: str) -> Iterator[_TextLine]:
    """Yield the lines that say something. A card's quoted note may hold a # and run over several lines."""
    number, start = 1, 0
    while start < len(text):
        found = _BEFORE_COMMENT.match(text, start)
        assert found
        end = text.find("\n", start) + 1 or len(text)
        if said := words(found[0]):
            keyword, *values = said
            if keyword == "card":
                first_word = _FIRST_WORD.match(found[0])
                assert first_word
                separator = _SEPARATOR.search(found[0], first_word.end())
                values, end = read_row(text, start + first_word.end(), separator[0] if separator else ",", _COMMENT)
            yield _TextLine(number, found[0].strip(), keyword, values, text[start:end])
        number, start = number + text.count("\n", start, end), end


def _refusal(line: _TextLine, *said: object) -> RecordError:
    """Return the error for a line, from whole sentences."""
    message = sentences(*map(str, said))
    return RecordError(tr("Line {number}: {message}", number=line.number, message=message))


@contextmanager
def _at(line: _TextLine) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise _refusal(line, error) from None


def _only(lines: list[_TextLine], keyword: str) -> _TextLine | None:
    """Return the line with a keyword that takes one value. It may be repeated, but not contradicted."""
    found = [line for line in lines if line.keyword == keyword]
    for line in found:
        if len(line.values) != 1:
            hint = did_you_mean("-".join(line.values), GAMES) if keyword == "game" else ""
            problem = tr('"{keyword}" takes one value, as in "{example}".', keyword=keyword, example=_HEADER[keyword])
            raise _refusal(line, problem, hint)
        if line.values != found[0].values:
            problem = tr("{text} contradicts line {number}.", text=quoted(line.text), number=found[0].number)
            raise _refusal(line, problem, tr("A file holds one game."))
    return found[0] if found else None


def _check_format(lines: list[_TextLine]) -> None:
    """Refuse any other format. This comes first, since a newer format may hold lines that mean nothing to us."""
    for line in (line for line in lines if line.keyword == "format"):
        named = " ".join(line.values)
        version = re.match(r"[0-9]{1,9}(\.[0-9]+)?", named)
        if version and float(version[0]) > FORMAT:
            problem = tr("This record has format {found}, and this version of the kit reads up to {known}.")
            advice = tr("Upgrade forsale-furnace to open it.")
            raise _refusal(line, problem.format(found=quoted(named), known=FORMAT), advice)
        if not version or float(version[0]) not in (1, FORMAT) or version[0] != named:
            raise _refusal(line, with_accepted(tr("There is no format {name}.", name=quoted(named)), [1, FORMAT]))


def _set_up(header: list[_TextLine], moves: list[_TextLine]) -> State:
    game = _only(header, "game")
    # A misspelt header line would pass for the first move, and hide the rest of the header.
    if moves and moves[0].keyword not in VERBS and (not game or any(line.keyword in _ABOVE_MOVES for line in moves)):
        hint = did_you_mean(moves[0].keyword, [*_ABOVE_MOVES, *VERBS])
        if game or hint or any(line.keyword == "game" for line in moves):
            problem = tr("{text} is not a line of a record.", text=quoted(moves[0].text))
            raise _refusal(moves[0], problem, hint or tr("A comment starts with #."))
    if not game:
        need = with_accepted(tr('A record names its game before any move, as in "game forsale-solo".'), GAMES)
        if moves:
            raise _refusal(moves[0], tr("{text} comes before a game is named.", text=quoted(moves[0].text)), need)
        raise RecordError(sentences(tr("Line 1: No game is named."), need))
    with _at(game):
        kind = game_named(game.values[0])
    options = _options(kind, header)
    # Options may clash with each other, which shows once the last is known.
    with _at(next((line for line in reversed(header) if line.keyword == "set"), game)):
        return kind.set_up(kind.options_type(**options))


def _root(start: State, header: list[_TextLine]) -> State:
    """Return the state at the header's position, or the set-up if it has none."""
    position, lines, readers = Position(), dict[str, _TextLine](), POSITIONS[start.game].readers(start)
    for line in (line for line in header if line.keyword in KEYWORDS):
        with _at(line):
            entry, value = read_line(line.text, readers)
        if position.setdefault(entry, value) != value:
            raise _refusal(
                line, tr("{text} contradicts line {number}.", text=quoted(line.text), number=lines[entry].number)
            )
        lines.setdefault(entry, line)
    try:
        return started_from(start, position) if position else start
    except PositionError as error:
        if error.entry in lines:
            raise _refusal(lines[error.entry], error) from None
        raise _refusal(lines["position"], error, tr('No line begins with "{entry}".', entry=error.entry)) from None


def _options(kind: type[State], header: list[_TextLine]) -> dict[str, Any]:
    cards = [line for line in header if line.keyword == "card"]
    settings: dict[str, tuple[int, str]] = {}  # the line's number, and the value
    options: dict[str, Any] = {}
    for line in (line for line in header if line.keyword == "set"):
        if len(line.values) < 2:
            raise _refusal(line, tr('"set" takes an option and its value, as in "{example}".', example=_HEADER["set"]))
        name, value = _setting(line, kind.options_type.described())
        if name in settings:
            if settings[name][1] != value:
                problem = tr("Option {name} was given another value on line {number}.")
                raise _refusal(line, problem.format(name=name, number=settings[name][0]))
            continue
        settings[name] = line.number, value
        if name == "deck" and name in kind.options_type.described():
            options[name] = _deck(line, value, cards)
        else:
            with _at(line):
                options.update([kind.options_type.read_one(name, value)])
    if cards and ("deck" not in options or options["deck"].name == STANDARD):
        raise _refusal(cards[0], tr('"card" lines belong in a game of furnace-solo with "set deck custom".'))
    return options


def _setting(line: _TextLine, known: Collection[str]) -> tuple[str, str]:
    """Return an option's name and value. In "set bid floor 1" the name has two words, and in "set coins 1,5" one."""
    names = [key_of("-".join(line.values[:count])) for count in range(1, min(len(line.values), _NAME_WORDS + 1))]
    count = next((count for count, name in enumerate(names, 1) if name in known), len(names))
    return names[count - 1], words_from(line.text, count + 1)


def _deck(line: _TextLine, value: str, cards: list[_TextLine]) -> Deck:
    """Return the deck that a line sets. It is never a file: a record must open anywhere, and may come from anyone."""
    name = key_of(value)
    if name == STANDARD:
        return standard_deck()
    if name != CUSTOM:
        newer = re.fullmatch("standard-[0-9]+", name)
        hint = tr("Upgrade forsale-furnace to get newer decks.") if newer else did_you_mean(name, [STANDARD, CUSTOM])
        decks = tr('{standard}, or {custom} with a "card" line for each card', standard=STANDARD, custom=CUSTOM)
        problem = sentences(tr("There is no deck {name}.", name=quoted(value)), hint)
        raise _refusal(line, with_accepted(problem, decks))
    if not cards:
        raise _refusal(
            line, tr('A custom deck needs a line for each card, as in "{example}".', example=_HEADER["card"])
        )
    try:
        deck = deck_from_rows(map(_row, cards))
    except DeckError as error:
        raise RecordError(error) from None
    with _at(line):
        return checked_deck(deck)


def _row(card: _TextLine) -> DeckRow:
    """Return a record's "card" line as a DeckRow. Its text keeps only the "card" lines, to find lost cards."""
    lines = [line for line in card.whole.split("\n") if words(line)[:1] == ["card"]]
    text = "\n".join(_FIRST_WORD.sub("", line, count=1) for line in lines)
    return DeckRow(tr("line {number}", number=card.number), card.values, text)
