"""Reading and writing a deck as CSV."""

from __future__ import annotations

import csv
import io
import re
from functools import cache
from pathlib import Path

from ..events import Goods
from .cards import Card, Deck, Effect

STANDARD = "standard-1"


def _goods(text: str) -> Goods:
    return Goods(**{kind: int(n) for n, kind in re.findall(r"(\d+) (\w+)", text)})


def _effects(text: str) -> tuple[Effect, ...]:
    effects = []
    for part in filter(None, text.split(" then ")):
        part, _, limit = part.partition(" x")
        takes, _, gives = part.rpartition("->")
        effects.append(Effect(_goods(takes), _goods(gives), int(limit or 1)))
    return tuple(effects)


def read_deck(text: str, name: str = "custom") -> Deck:
    cards = []
    for row in csv.DictReader(io.StringIO(text)):
        compensation = next(iter(_effects(row["compensation"])), None)
        basic, upgraded = _effects(row["basic"]), _effects(row["upgraded"])
        cards.append(Card(row["id"], basic, _goods(row["start"]), compensation, upgraded, row["note"]))
    return Deck(name, tuple(cards))


@cache
def standard_deck() -> Deck:
    return read_deck(Path(__file__).with_name(f"{STANDARD}.csv").read_text(encoding="utf-8"), STANDARD)


def load_deck(source: Deck | str | Path) -> Deck:
    """The deck that an option names: a `Deck`, `standard-1` or the path of a file."""
    if isinstance(source, Deck):
        return source
    return standard_deck() if source == STANDARD else read_deck(Path(source).read_text(encoding="utf-8"))
