"""The user's own Furnace deck, which their profile keeps as the rows of a deck file."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from ..rules.errors import DeckError, SaveError
from ..rules.furnace.cards import CUSTOM, Card, Deck
from ..rules.furnace.deck import standard_deck
from .decks import read_deck, write_deck
from .profile import aside_path, keep_aside, profile_path, remember, remembered
from .saves import file_name

_SECTION = "deck"
_ASIDE = "deck-replaced.csv"
_read = lru_cache(maxsize=1)(read_deck)  # a gallery asks at each tap


class Kept(NamedTuple):
    deck: Deck | None = None
    in_use: bool = False  # or else the user has gone back to the built-in deck
    problem: str = ""  # why it does not open

    @property
    def chosen(self) -> Deck:
        """With the user's notes and ticks."""
        if self.deck and self.in_use:
            return self.deck
        noted = {_values(card): card for card in (self.deck.cards if self.deck else ())}
        cards = tuple(noted.get(_values(card), card) for card in standard_deck().cards)
        return standard_deck() if cards == standard_deck().cards else Deck(CUSTOM, cards)

    def for_a_game(self, otherwise: Deck) -> Deck:
        """`otherwise` is for a user who has never had a deck of their own."""
        return as_dealt(self.chosen) if self.deck else otherwise


def as_dealt(deck: Deck) -> Deck:
    """Notes and ticks alone make no new deck."""
    return standard_deck() if same_values(deck, standard_deck()) else deck


def _values(card: Card) -> Card:
    return card._replace(note="")


def is_alike(one: Card, other: Card | None) -> bool:
    return other is not None and _values(one) == _values(other)


def same_values(one: Deck, other: Deck) -> bool:
    return len(one.cards) == len(other.cards) and all(map(is_alike, one.cards, other.cards))


def kept_deck() -> Kept:
    """It never fails, so that a game can begin whatever has happened to the profile."""
    try:
        section = remembered(_SECTION)
        rows = _rows(section)
        return Kept(_read(rows), section.get("in-use") is not False) if rows else Kept()
    except SaveError as error:
        return Kept(problem=str(error))
    except DeckError as error:
        profile = file_name(profile_path())
        return Kept(problem=f"Your deck in {profile} does not open, so the built-in deck is used. {error}")


def deck_name(deck: Deck) -> str:
    if deck == standard_deck():
        return "Built-in deck"
    return "Your deck" if (own := kept_deck().deck) and same_values(own, deck) else "Custom deck"


def use_own_deck(in_use: bool) -> None:
    remember(_SECTION, **{"in-use": in_use})


def keep_deck(deck: Deck) -> str:
    """Make it the user's deck. Another that they had is put aside as a file; gives a word about that, if so."""
    old = word = ""
    with suppress(SaveError):  # a damaged profile is put aside as a whole
        old = _rows(remembered(_SECTION))
    if old and kept_deck().deck != deck:
        word = f"The deck that you had before is now the file {keep_aside(_ASIDE, _file(old))}."
    _write(deck)
    return word


def join_deck(section: dict[str, Any]) -> str:
    """Take the deck of an uploaded profile. One that is not in use there, or was put aside here, displaces none.

    Gives a word on what was done, if anything was.
    """
    if not (rows := _rows(section)):
        return ""
    theirs, in_use, ours = read_deck(rows), section.get("in-use") is not False, kept_deck().deck
    if theirs == ours or (ours and aside_path(_ASIDE, _file(rows)).exists()):
        return ""
    if ours and not in_use:
        file = keep_aside(_ASIDE, _file(rows))
        return f"Your deck stays. The uploaded one, which was not in use, is now the file {file}."
    word = keep_deck(theirs)
    use_own_deck(in_use)
    return f"The uploaded deck is now your deck. {word}".strip()


def keep_card(card: Card, within: Deck) -> str:
    """Mend or tick one card of the user's deck, as it is seen `within` a deck. A mend puts their deck in use.

    Gives a word on what was done.
    """
    kept, in_use, _ = kept_deck()
    if kept is None or (kept.startups, kept.companies) != (within.startups, within.companies):
        if in_use:
            return f"Card {card.id} is changed only here, since your own deck is one of other cards."
        return f"Card {card.id} is kept in your deck, which new games use. {keep_deck(within.with_card(card))}".strip()
    is_only_ticked = same_values(within.with_card(card), within)
    _write(kept.with_card(card), in_use or not is_only_ticked)
    if in_use or is_only_ticked:
        return f"Card {card.id} is kept in your deck."
    return f"Card {card.id} is kept in your deck, which new games now use again, with all that you mended before."


def _rows(section: dict[str, Any]) -> str:
    rows = section.get("rows") or ""
    return "\n".join(map(str, rows)) if isinstance(rows, list) else str(rows)


def _file(rows: str) -> bytes:
    return rows.encode("utf-8-sig", "replace")


def _write(deck: Deck, in_use: bool = True) -> None:
    remember(_SECTION, **{"in-use": in_use, "rows": write_deck(deck).rstrip("\n").split("\n")})
