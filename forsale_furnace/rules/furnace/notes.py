"""Reads a card's note: its first words may say how sure the card's values are, and the rest is the user's text."""

import re
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from ..errors import DeckError
from ..spelling import fold
from .card_text import COLUMNS, LONGEST_NOTE, card_cells, read_card, read_effect
from .cards import Card, Effect


class Sureness(Enum):
    """How sure a card's values are. Each value is the words with which such a note begins."""

    DISPUTED = "disputed"
    ONE_SOURCE = "one source"
    TWO_SOURCES = "two sources"
    CHECKED = "checked"  # by the user, against their box


class Note(NamedTuple):
    sureness: Sureness | None
    remark: str  # the rest, as it was typed


_WORDS = re.compile(r"(\w+)(\s+\w+)?")
_COLUMN = "(?:start|compensation|basic|upgraded)"
_DOUBT = re.compile(rf"({_COLUMN}) may be (.+?)(?=(?: and|[,;、 ])+{_COLUMN} may be|[.;(。]|, (?![0-9]|then)|$)")


def read_note(card: Card) -> Note:
    found = _WORDS.match(card.note)
    for end in (found.end(1), found.end()) if found else ():
        with suppress(ValueError):
            return Note(Sureness(fold(card.note[:end])), card.note[end:].lstrip(" \n:：,;.-–—"))
    return Note(None, card.note)


def is_checked(card: Card) -> bool:
    return read_note(card).sureness is Sureness.CHECKED


def ticked(card: Card, checked: bool) -> Card:
    """Return the card with "checked" put before its note, or taken off again."""
    note = read_note(card).remark if is_checked(card) else card.note
    return card._replace(note=": ".join(filter(None, [Sureness.CHECKED.value * checked, note]))[:LONGEST_NOTE])


def only_doubts(remark: str) -> list[tuple[str, Effect]]:
    """Return each column and effect of a remark that has nothing but parts such as "basic may be 1 iron"."""
    with suppress(DeckError):
        if not _DOUBT.sub("", remark).replace(" and ", ""):
            return [(column, read_effect(text)) for column, text in _DOUBT.findall(remark)]
    return []


def other_reading(card: Card) -> Card | None:
    """Return the other card that a note such as "disputed: basic may be 1 iron" describes, or None."""
    sureness, remark = read_note(card)
    if sureness is Sureness.DISPUTED:
        doubts = dict(doubt for line in remark.split("\n") for doubt in _DOUBT.findall(fold(line)))
        with suppress(DeckError):  # it is free text
            other = read_card(dict(zip(COLUMNS, card_cells(card), strict=True)) | doubts, card.id)
            return other if other != card else None
    return None
