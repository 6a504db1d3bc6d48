"""One card as a row of cells: how effects are spelt, and which cards a deck may hold."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from ..errors import DeckError, did_you_mean, quoted, with_accepted
from ..event import RESOURCES, Goods
from ..language import tr
from ..move import card_id
from ..spelling import fold
from .cards import Card, Effect

COLUMNS = ("id", "start", "compensation", "basic", "upgraded", "note")

# The kernels keep cards in fixed arrays of small integers.
MOST_AMOUNT = 99
MOST_LIMIT = 9
MOST_EFFECTS = 4
LONGEST_ID = 16
LONGEST_NOTE = 1000

_KINDS = (*RESOURCES, "money")
_ARROW = re.compile(r"[-=ー]{1,3} ?>|[→⇒⟶➔➜➝➞➡⇨]\ufe0f?")
_LIMIT = re.compile(r"\(?[x×✕✖*] ?([0-9]+)\)?$")
_TERM = re.compile(r"(-?[0-9][0-9.,]*)? ?(.*)")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")

T = TypeVar("T")


def read_card(cells: Mapping[str, str], place: str) -> Card:
    """Return the card in a row, whose cells are given by column. An error starts with `place`, such as "Row 7"."""

    def read(column: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(cells.get(column, ""))
        except DeckError as error:
            raise DeckError(f"{place}, column {column}: {error}") from None

    name, note = read("id", _id), read("note", _note)
    if not fold(cells.get("start", "")):
        compensation = read("compensation", _compensation)
        return Card(name, read("basic", _side), compensation=compensation, upgraded=read("upgraded", _side), note=note)
    start = read("start", _start)
    read("compensation", _empty_on_a_startup)
    read("upgraded", _empty_on_a_startup)
    return Card(name, read("basic", _side), start, note=note)


def card_cells(card: Card) -> list[str]:
    """Return a card as the cells of a row, in the order of `COLUMNS`."""
    start = Effect(Goods(), card.start)
    basic, upgraded = (" then ".join(map(str, side)) for side in (card.basic, card.upgraded))
    return [card.id, str(start), str(card.compensation or ""), basic, upgraded, card.note]


def _id(cell: str) -> str:
    name = card_id(cell)
    if not name:
        raise DeckError(tr('the card has no id. Give it letters and digits, such as "C37".'))
    if not name.isalnum() or len(name) > LONGEST_ID or card_id(name) != name:
        mended = re.sub("[^A-Z0-9]", "", name)[:LONGEST_ID]
        hint = tr(' Did you mean "{mended}"?', mended=mended) if mended else ""
        raise DeckError(
            tr(
                "{strip} is not an id, which is up to {longest_id} letters and digits.{hint}",
                strip=quoted(cell.strip()),
                longest_id=LONGEST_ID,
                hint=hint,
            )
        )
    return name


def tidy_note(cell: str) -> str:
    lines = (" ".join(line.split()) for line in _UNPRINTABLE.sub("", cell).split("\n"))
    return "\n".join(filter(None, lines))


def _note(cell: str) -> str:
    note = tidy_note(cell)
    if len(note) > LONGEST_NOTE:
        raise DeckError(
            tr(
                "the note has {note:,} characters, and the limit is {longest_note:,}.",
                note=len(note),
                longest_note=LONGEST_NOTE,
            )
        )
    return note


def _empty_on_a_startup(cell: str) -> None:
    if fold(cell):
        raise DeckError(
            tr(
                "a row with start is a start-up, which has no compensation and no upgraded side. "
                "Empty this cell, or empty start to make a company."
            )
        )


def _start(cell: str) -> Goods:
    text = fold(cell)
    if _ARROW.search(text) or _LIMIT.search(text) or "then" in text or (goods := _goods(text)).money:
        raise DeckError(
            tr('{text} is not a start, which is resources alone, such as "1 coal + 1 iron".', text=quoted(text))
        )
    return goods


def _compensation(cell: str) -> Effect:
    text = fold(cell)
    if not text:
        raise DeckError(tr('a company needs a compensation, such as "2 coal", and a start-up needs a start.'))
    effect, *others = _side(text)
    if others:
        fault = tr("is one effect")
    elif effect.is_sale:
        fault = tr("gives no money")
    elif _LIMIT.search(text):
        fault = tr(
            'has no limit, since the disc sets it. Did you mean "{_replace}"?', _replace=effect._replace(limit=1)
        )
    elif effect.takes and len(effect.gives.items()) > 1:
        fault = tr("that converts has one kind of output")
    else:
        return effect
    raise DeckError(
        tr(
            "{text} is not allowed: a compensation {fault}{value}",
            text=quoted(text),
            fault=fault,
            value="" if fault.endswith("?") else ".",
        )
    )


def _side(cell: str) -> tuple[Effect, ...]:
    text = fold(cell)
    if not text:
        raise DeckError(tr('the card needs an effect here, such as "2 coal" or "1 oil -> 4 money x2".'))
    parts = text.split("then")
    if len(parts) > MOST_EFFECTS:
        raise DeckError(
            tr(
                "there are {parts} effects, and the limit is {most_effects} on each side of a card.",
                parts=len(parts),
                most_effects=MOST_EFFECTS,
            )
        )
    if not all(part.strip(" ,;") for part in parts):
        raise DeckError(tr('{text} lacks an effect before or after "then".', text=quoted(text)))
    return tuple(read_effect(part.strip(" ,;")) for part in parts)


def read_effect(text: str) -> Effect:
    limit = _LIMIT.search(text)
    *before, after = _ARROW.split(text[: limit.start()] if limit else text)
    if len(before) > 1:
        raise DeckError(tr('{text} has more than one arrow. Put "then" between two effects.', text=quoted(text)))
    if not all(side.strip() for side in (*before, after)):
        raise DeckError(
            tr('{text} lacks goods on one side. A conversion is written "2 coal -> 1 oil x2".', text=quoted(text))
        )
    effect = Effect(_goods(before[0]) if before else Goods(), _goods(after))
    if effect.takes.money or (effect.is_sale and (effect.is_extraction or effect.gives.resources)):
        raise DeckError(
            tr(
                '{text} is not allowed: money is only the sole output of a sale, as in "1 oil -> 4 money".',
                text=quoted(text),
            )
        )
    if limit and effect.is_extraction:
        raise DeckError(
            tr(
                '{text} is not allowed: only a conversion has a limit. Did you mean "{effect}"?',
                text=quoted(text),
                effect=effect,
            )
        )
    return effect._replace(limit=_number(limit[1], "a limit", MOST_LIMIT)) if limit else effect


def _goods(text: str) -> Goods:
    amounts: dict[str, int] = {}
    for term in re.split(r"\+|&| and ", text):
        found = _TERM.fullmatch(term.strip())
        assert found
        number, kind = found[1], found[2].removesuffix("s")
        if not found[2]:
            raise DeckError(tr('{strip} lacks an amount and a kind, such as "2 coal".', strip=quoted(text.strip())))
        if kind not in _KINDS:
            raise DeckError(_unknown_kind(term.strip(), found[2]))
        if not number:
            raise DeckError(tr('{kind} has no amount. Did you mean "1 {kind2}"?', kind=quoted(kind), kind2=kind))
        if kind in amounts:
            raise DeckError(
                tr(
                    "{strip} names {kind} twice. Write it once, with the whole amount.",
                    strip=quoted(text.strip()),
                    kind=kind,
                )
            )
        amounts[kind] = _number(number, tr("an amount"), MOST_AMOUNT)
    return Goods(**amounts)


def _unknown_kind(term: str, kind: str) -> str:
    if re.search("[0-9]", kind):
        return tr(
            'cannot read {term}. Put "+" between goods, "->" in a conversion and "then" between effects, as in "1 '
            'token then 1 coal + 1 iron -> 4 money x2".',
            term=quoted(term),
        )
    return with_accepted(
        tr(
            "there are no goods called {kind}.{did_you_mean}",
            kind=quoted(kind),
            did_you_mean=did_you_mean(kind, _KINDS),
        ),
        _KINDS,
    )


def _number(digits: str, what: str, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", digits) or not 1 <= int(digits) <= most:
        raise DeckError(
            tr("{what} is a whole number from 1 to {most}, not {digits}.", what=what, most=most, digits=quoted(digits))
        )
    return int(digits)
