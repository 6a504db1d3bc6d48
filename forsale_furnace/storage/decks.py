"""Reading and writing a deck as CSV."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from pathlib import Path
from typing import NamedTuple

from ..rules.arguments import bad_argument, key_of
from ..rules.errors import DeckError, did_you_mean, quoted, with_accepted
from ..rules.furnace.card_text import (
    COLUMN_NAMES,
    COLUMNS,
    JAPANESE_GOODS,
    LONGEST_NOTE,
    card_cells,
    read_card,
    tidy_note,
)
from ..rules.furnace.cards import CUSTOM, Card, Deck
from ..rules.furnace.deck import FEWEST_COMPANIES, FEWEST_STARTUPS, MOST_CARDS, STANDARD, standard_deck
from ..rules.language import tr, tr_n
from ..rules.move import card_id
from ..rules.spelling import fold
from ..rules.wording import capital, listed, sentences
from .csv_text import SEPARATORS, escape_formulas, for_excel, read_row, read_rows, unescape_formulas, write_row
from .text import MOST_BYTES, Source, Warn, decode, parse_file, unwrapped

_NEEDED = COLUMNS[:-1]
_DECKS = tr("{standard} or the path of a CSV file", standard=STANDARD)
_HEADINGS = {  # of each column, the first that a header has
    "id": ("id", "カードid", "カード番号", "番号"),
    "start": ("start", "初期資源", "開始資源"),
    "compensation": ("compensation", "補償", "補償効果"),
    "basic": ("basic", "通常面", "通常効果", "通常", "基本効果"),
    "upgraded": ("upgraded", "改善面", "改善効果", "改善後", "改善"),
    "note": ("note", "notes", "備考", "メモ"),
}
_TITLE_ROWS = 100
_ROOM_FOR_MOVES = 50_000  # a record carries its deck, and has the same limit on its size
_GOODS = re.compile(f"[0-9]+ ?(?:[a-z]|[個つ枚]?の?{JAPANESE_GOODS})|{JAPANESE_GOODS} ?[x×*]? ?[0-9]")
_CELLS_OR_COMMENT = re.compile(f"[{SEPARATORS}#]")
_CARD_INSIDE_QUOTE = tr(
    "{place}: a double quote here runs on over other rows, and would hide card {card}. "
    "Remove the stray quote. If that line is part of a note, put # before it."
)
_CARD_OUTSIDE_TABLE = tr(
    "{place}: card {card} would be left out. Put it below the header and between the same separators, "
    "or put # before it if it is no card."
)
_BEYOND_COLUMNS = tr(
    "{place}, column {number}: {text} lies beyond the last column. "
    'Put double quotes round a note that holds a comma, and "+" between goods.'
)


class DeckRow(NamedTuple):
    place: str  # such as "row 7"
    cells: list[str]
    text: str  # as in the file, to find the cards that reading the cells would lose


def read_deck(source: Source, warn: Warn | None = None) -> Deck:
    """Return the deck in the text or the bytes of a CSV file. `warn` is told the encoding, if that is not Unicode."""
    lines = unwrapped(decode(source, DeckError, warn), _is_of_a_deck, DeckError).split("\n")
    above, separator, wrapped = _find_header(lines)
    rows = read_rows("\n".join(lines[above:]), separator)
    if wrapped:
        rows = ((read_row(cells[0], 0, wrapped)[0], "\n".join(cells)) for cells, _ in rows)
    below = (DeckRow(tr("row {number}", number=number), *row) for number, row in enumerate(rows, above + 1))
    titles = (DeckRow(tr("row {number}", number=number), [], line) for number, line in enumerate(lines[:above], 1))
    return checked_deck(deck_from_rows(chain([next(below)], titles, below)))


def write_deck(deck: Deck) -> str:
    """Return the deck as clean CSV, in which no cell is a formula."""
    return "\n".join([write_row(COLUMNS), *card_rows(deck), ""])


def deck_file(deck: Deck) -> bytes:
    return for_excel(write_deck(deck))


def card_rows(deck: Deck) -> list[str]:
    return [write_row(card_cells(card._replace(note=escape_formulas(card.note)))) for card in deck.cards]


def load_deck(source: Deck | str | os.PathLike[str], warn: Warn = warnings.warn) -> Deck:
    """Return the deck that an option names: a `Deck`, `standard-1` or the path of a file."""
    if isinstance(source, Deck):
        return source
    if isinstance(source, str) and key_of(source) == STANDARD:
        return standard_deck()
    if not isinstance(source, str | os.PathLike) or not str(source).strip() or "\n" in str(source):
        raise bad_argument("deck", source, _DECKS, DeckError)
    if (hint := did_you_mean(source, [STANDARD])) and not Path(source).suffix and not os.path.exists(source):
        problem = sentences(tr("There is no deck {name}.", name=quoted(source)), hint)
        raise DeckError(with_accepted(problem, _DECKS))
    return parse_file(source, lambda content: read_deck(content, warn), DeckError)


def deck_from_rows(rows: Iterable[DeckRow]) -> Deck:
    """Return the deck with the cards in these rows. Until a header says otherwise, the columns are `COLUMNS`."""
    header = list(COLUMNS)
    columns = _columns(header, "")
    cards: dict[str, tuple[Card, str]] = {}
    doubtful: list[tuple[DeckRow, str]] = []  # rows that hold more than was read, each with the id of such a card
    for where, row, text in rows:
        place = capital(where)
        is_read = any(fold(row[index]) for column, index in columns.items() if column in _NEEDED and index < len(row))
        if not is_read or "\n" in text.strip():
            doubtful += [(DeckRow(place, row, text), name) for name in _ids_within(text, columns)]
        filled = [cell for cell in row if fold(cell)]
        if not filled or (len(filled) == 1 and fold(filled[0]).startswith("#")):
            continue
        if _is_header(row):
            header, columns = row, _columns(row, place)
            continue
        if beyond := [cell for cell in row[len(header) :] if fold(cell)]:
            raise DeckError(_BEYOND_COLUMNS.format(place=place, number=len(header) + 1, text=quoted(beyond[0].strip())))
        if not is_read:
            continue
        cells = _by_column(row, columns)
        card = read_card(cells | {"note": unescape_formulas(tidy_note(cells.get("note", "")))}, place)
        headed = enumerate(zip(header, row, strict=False))
        card = _with_own_columns(card, [pair for index, pair in headed if index not in columns.values()])
        if card.id in cards:
            problem = tr("{place}, column id: {card} is also in {other}. Ids must differ.")
            raise DeckError(problem.format(place=place, card=card.id, other=cards[card.id][1]))
        if len(cards) == MOST_CARDS:
            raise DeckError(tr("{place}: a deck has at most {most} cards.", place=place, most=MOST_CARDS))
        cards[card.id] = card, where
    for (place, _, text), name in doubtful:
        if name not in cards:
            problem = _CARD_INSIDE_QUOTE if "\n" in text.strip() else _CARD_OUTSIDE_TABLE
            raise DeckError(problem.format(place=place, card=quoted(name)))
    return Deck(CUSTOM, tuple(card for card, _ in cards.values()))


def _with_own_columns(card: Card, cells: list[tuple[str, str]]) -> Card:
    """Return the card with the user's own cells added to its note, except a row's number under no heading."""
    filled = [(tidy_note(heading), tidy_note(cell)) for heading, cell in cells if fold(cell)]
    own = [
        f"({heading}: {cell})" if heading else f"({cell})" for heading, cell in filled if heading or not cell.isdigit()
    ]
    note = tidy_note(" ".join([card.note, *own]))
    return card._replace(note=note if len(note) <= LONGEST_NOTE else f"{note[: LONGEST_NOTE - 1]}…")


def _by_column(row: list[str], columns: dict[str, int]) -> dict[str, str]:
    return {column: row[index] for column, index in columns.items() if index < len(row)}


def _ids_within(text: str, columns: dict[str, int]) -> Iterator[str]:
    """Yield the ids of lines in `text` that look like cards, or nothing if its last line has no separator and no #."""
    lines = text.strip().split("\n")
    if not _CELLS_OR_COMMENT.search(lines[-1]):
        return
    for line in (line for line in lines if _GOODS.search(fold(line)) and not fold(line).startswith("#")):
        for separator in SEPARATORS:
            cells = defaultdict(str, _by_column([*map(fold, read_row(line, 0, separator)[0])], columns))
            if cells["id"] and _GOODS.match(cells["basic"]) and bool(cells["start"]) != bool(cells["compensation"]):
                yield card_id(cells["id"].split()[-1])  # a note may say "was: C02,,2 coal,..."


def _is_of_a_deck(line: str) -> bool:
    rows = (read_row(line, 0, separator)[0] for separator in SEPARATORS if line.count(separator) > 2)
    return any(_is_header(row) or ("" in row and _GOODS.search(fold(line))) for row in rows)


def checked_deck(deck: Deck) -> Deck:
    """Return the deck, if it has enough cards for a game and fits in a record."""
    if len(deck.startups) < FEWEST_STARTUPS or len(deck.companies) < FEWEST_COMPANIES:
        raise DeckError(
            tr(
                "The deck has {startups} and {companies}. It needs at least {fewest_startups} start-ups (rule "
                "furnace.setup) and {fewest_companies} companies (rule furnace.bid).",
                startups=tr_n("{n} start-up", "{n} start-ups", len(deck.startups)),
                companies=tr_n("{n} company", "{n} companies", len(deck.companies)),
                fewest_startups=FEWEST_STARTUPS,
                fewest_companies=FEWEST_COMPANIES,
            )
        )
    if len(write_deck(deck).encode()) > MOST_BYTES - _ROOM_FOR_MOVES:
        raise DeckError(tr("A record with this deck would pass the limit of 1 MB. Shorten the notes."))
    return deck


def _column_names(row: list[str]) -> list[str]:
    names = list(map(fold, row))
    ours = {next((name for name in known if name in names), None): column for column, known in _HEADINGS.items()}
    return [ours.get(name, name) for name in names]


def _is_header(row: list[str]) -> bool:
    """Return whether a row names three columns. Two could be a card's id and note."""
    return len(set(_column_names(row)).intersection(COLUMNS)) >= 3


def _find_header(lines: list[str]) -> tuple[int, str, str]:
    """Return the number of lines above the header, its separator, and the inner one if all is in one column."""
    top = list(islice(((above, line) for above, line in enumerate(lines) if fold(line).strip(SEPARATORS)), _TITLE_ROWS))
    for above, line in top:
        rows = {separator: read_row(line, 0, separator)[0] for separator in SEPARATORS}
        for separator, row in rows.items():
            if _is_header(row):
                return above, separator, ""
        # A spreadsheet that expects another separator puts each whole row in one cell, and saves it so.
        for (separator, row), inner in product(rows.items(), SEPARATORS):
            if _is_header(read_row(row[0], 0, inner)[0]):
                return above, separator, inner
    cause = tr("The file is empty.")
    if top:
        cause = tr("Row {number}: {text} is not a header.", number=top[0][0] + 1, text=quoted(top[0][1].strip()))
    need = tr("Within its first {n} rows a deck needs the header {header}.", n=_TITLE_ROWS, header=write_row(COLUMNS))
    raise DeckError(sentences(cause, need))


def _columns(header: list[str], place: str) -> dict[str, int]:
    """Return where each of our columns stands. Any others are the user's own."""
    names = _column_names(header)
    for column, shown in COLUMN_NAMES.items():
        if names.count(column) > 1:
            problem = tr("{place}, column {column}: two columns have this name. Rename or remove one.")
            raise DeckError(problem.format(place=place, column=shown))
        if column in _NEEDED and column not in names:
            others = (name for name in names[:100] if name not in COLUMNS)
            alike = next((name for name in others if did_you_mean(name, _HEADINGS[column][:2])), None)
            problem = tr("{place}: there is no column {column}.", place=place, column=shown)
            hint = tr('Did you mean "{column}" for {alike}?', column=shown, alike=quoted(alike)) if alike else ""
            need = tr("A deck needs {columns}.", columns=listed(map(COLUMN_NAMES.get, _NEEDED)))
            raise DeckError(sentences(problem, hint, need))
    return {column: names.index(column) for column in COLUMNS if column in names}
