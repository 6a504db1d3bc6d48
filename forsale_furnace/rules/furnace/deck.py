"""The built-in deck, and how large a deck may be. `storage/decks.py` reads a user's own."""

import csv
from functools import cache
from pathlib import Path

from .card_text import read_card
from .cards import Deck

STANDARD = "standard-1"
MOST_CARDS = 500
FEWEST_STARTUPS = 2
FEWEST_COMPANIES = 24


@cache
def standard_deck() -> Deck:
    with Path(__file__).with_name(f"{STANDARD}.csv").open(encoding="utf-8", newline="") as file:
        return Deck(STANDARD, tuple(read_card(row, STANDARD) for row in csv.DictReader(file)))
