"""The user's own Furnace deck, which their profile keeps as the rows of a deck file.

Two copies of it are joined card by card, with the same result whichever is uploaded to the other.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from ..rules.errors import DeckError, SaveError
from ..rules.furnace.card_text import card_cells
from ..rules.furnace.cards import CUSTOM, Card, Deck
from ..rules.furnace.deck import standard_deck
from ..rules.furnace.notes import ticked
from ..rules.language import tr, tr_in
from ..rules.wording import listed, sentences
from .csv_text import for_excel
from .decks import deck_file, read_deck, write_deck
from .disk import file_name
from .profile import (
    NEVER,
    as_dict,
    aside_path,
    editing,
    keep_aside,
    profile_lock,
    profile_path,
    remembered,
    stamp_after,
    time_in,
)

_SECTION = "deck"
_ASIDE = "deck-replaced.csv"
_read = lru_cache(maxsize=1)(read_deck)  # a gallery asks at each tap
_MOST_NAMED = 8
# Where the two decks have the same ids, and where they have not.
_OURS_ASIDE = (
    tr(
        "Both decks had changed {cards}. You now have the uploaded version, and your deck as it was is the file {file}."
    ),
    tr("The uploaded deck has other cards, and is now your deck. The one that you had before is the file {file}."),
)
_THEIRS_ASIDE = (
    tr("Both decks had changed {cards}. Your version stays, and the uploaded deck is kept as the file {file}."),
    tr("The uploaded deck has other cards. Yours stays, and the uploaded one is kept as the file {file}."),
)


class KeptDeck(NamedTuple):
    deck: Deck | None = None
    in_use: bool = False  # or else the user has gone back to the built-in deck
    problem: str = ""  # why it does not open

    @property
    def chosen(self) -> Deck:
        """The deck that the user plays with. Even the built-in one has their notes and ticks."""
        if self.deck and self.in_use:
            return self.deck
        noted = {_values(card): card for card in (self.deck.cards if self.deck else ())}
        cards = tuple(noted.get(_values(card), card) for card in standard_deck().cards)
        return standard_deck() if cards == standard_deck().cards else Deck(CUSTOM, cards)

    def for_a_game(self, otherwise: Deck) -> Deck:
        """Return the deck for a new game, or `otherwise` if the user has never had a deck of their own."""
        return built_in_if_same(self.chosen) if self.deck else otherwise


class DatedDeck(NamedTuple):
    """A deck with the times of its changes, as far as they are known."""

    deck: Deck
    changed: dict[str, str]  # by a card's id
    in_use: bool | None = None  # None until the user has chosen
    chosen: str = ""

    @classmethod
    def read(cls, deck: Deck, section: dict[str, Any]) -> DatedDeck:
        """Return the deck with the times in the profile's section, which may have been edited."""
        times = as_dict(section.get("changed"))
        changed = {card.id: times[card.id] for card in deck.cards if time_in(times.get(card.id)) > NEVER}
        in_use = section["in-use"] is not False if "in-use" in section else None
        return cls(deck, changed, in_use, section["chosen"] if time_in(section.get("chosen")) > NEVER else "")


def built_in_if_same(deck: Deck) -> Deck:
    """Return the deck, or the built-in one if they differ only in notes and ticks."""
    return standard_deck() if same_values(deck, standard_deck()) else deck


def _values(card: Card) -> Card:
    return card._replace(note="")


def is_alike(one: Card, other: Card | None) -> bool:
    return other is not None and _values(one) == _values(other)


def same_values(one: Deck, other: Deck) -> bool:
    return len(one.cards) == len(other.cards) and all(map(is_alike, one.cards, other.cards))


def kept_deck() -> KeptDeck:
    """Return the user's deck. It never fails, so that a game can begin whatever has happened to the profile."""
    try:
        section = remembered(_SECTION)
        rows = _rows(section)
        return KeptDeck(_read(rows), section.get("in-use") is not False) if rows else KeptDeck()
    except SaveError as error:
        return KeptDeck(problem=str(error))
    except DeckError as error:
        problem = tr("Your deck in {file} does not open, so the built-in deck is used.", file=file_name(profile_path()))
        return KeptDeck(problem=sentences(problem, str(error)))


def deck_name(deck: Deck) -> str:
    if deck == standard_deck():
        return tr("Built-in deck")
    return tr("Your deck") if (own := kept_deck().deck) and same_values(own, deck) else tr("Custom deck")


def use_own_deck(in_use: bool) -> None:
    with editing() as profile:
        section = as_dict(profile.get(_SECTION))
        profile[_SECTION] = section | {"in-use": in_use, "chosen": stamp_after(section.get("chosen"))}


def keep_deck(deck: Deck) -> str:
    """Make it the user's deck. If they had another, put that aside and return a sentence that names its file."""
    old = notice = ""
    with profile_lock():
        with suppress(SaveError):  # a damaged profile is put aside as a whole
            old = _rows(remembered(_SECTION))
        if old and kept_deck().deck != deck:
            notice = tr("The deck that you had before is now the file {file}.", file=keep_aside(_ASIDE, for_excel(old)))
        _write(deck, puts_in_use=True)
    return notice


def keep_card(card: Card, within: Deck) -> str:
    """Save one card, edited or checked in the deck `within`, to the user's deck. New values put that deck in use.

    Return a sentence on what was done.
    """
    mended = within.with_card(card)
    is_only_ticked = same_values(mended, within)
    with profile_lock():
        kept, in_use, problem = kept_deck()
        if kept is None and not problem and is_only_ticked and built_in_if_same(within) == standard_deck():
            _write(mended, puts_in_use=False)
        elif kept is None or not has_same_ids(kept, within):
            if in_use:
                return tr("Card {id} is changed only here, since your own deck is one of other cards.", id=card.id)
            return sentences(tr("Card {id} is kept in your deck, which new games use.", id=card.id), keep_deck(mended))
        else:
            _write(kept.with_card(card), puts_in_use=not is_only_ticked)
    if in_use or is_only_ticked:
        return tr("Card {id} is kept in your deck.", id=card.id)
    return tr(
        "Card {id} is kept in your deck, which new games now use again, with all that you mended before.", id=card.id
    )


def join_deck(section: dict[str, Any]) -> list[str]:
    """Join the deck of an uploaded profile to the user's. Return sentences on what was done."""
    if not _rows(section):
        return []
    theirs = DatedDeck.read(read_deck(_rows(section)), section)
    with profile_lock():
        kept = kept_deck()
        if kept.deck is None:
            notice = keep_deck(theirs.deck)
            _store(theirs)
            return [tr("The uploaded deck is now your deck."), notice]
        ours = DatedDeck.read(kept.deck, remembered(_SECTION))
        both, words = _joined(ours, theirs), []
        for loser, (of_cards, of_decks) in (ours, _OURS_ASIDE), (theirs, _THEIRS_ASIDE):
            cards, content = _conflicts(loser, both, dated_too=loser is ours), deck_file(loser.deck)
            if cards and (loser is ours or not aside_path(_ASIDE, content).exists()):
                said = of_cards if has_same_ids(ours.deck, theirs.deck) else of_decks
                words.append(said.format(cards=_named(cards), file=keep_aside(_ASIDE, content)))
        if both != ours:
            _store(both)
    taken = [card.id for card in both.deck.cards if card not in ours.deck.cards]
    if taken and has_same_ids(ours.deck, both.deck):
        words.insert(0, tr("Cards of your deck that the upload changed: {cards}.", cards=_named(taken)))
    if (in_use := both.in_use is not False) != kept.in_use:
        words.append(tr("New games now use your deck.") if in_use else tr("New games now use the built-in deck."))
    return words


def _named(cards: list[str]) -> str:
    more = tr_in("cards", "{n} more", n=len(cards) - _MOST_NAMED)
    return listed(cards if len(cards) <= _MOST_NAMED else [*cards[:_MOST_NAMED], more])


def _rows(section: dict[str, Any]) -> str:
    rows = section.get("rows") or ""
    return "\n".join(map(str, rows)) if isinstance(rows, list) else str(rows)


def _write(deck: Deck, puts_in_use: bool) -> None:
    """Store the user's deck, with the present time on each card that this changes."""
    kept = kept_deck().deck
    old = DatedDeck.read(kept, remembered(_SECTION)) if kept else DatedDeck(standard_deck(), {})
    before, changed = {card.id: card for card in old.deck.cards}, {}
    for card in (card for card in deck.cards if card.id in before):
        if card != before[card.id]:
            changed[card.id] = stamp_after(old.changed.get(card.id))
        elif card.id in old.changed:
            changed[card.id] = old.changed[card.id]
    _store(
        DatedDeck(deck, changed, True, stamp_after(old.chosen))
        if puts_in_use
        else old._replace(deck=deck, changed=changed)
    )


def _store(dated: DatedDeck) -> None:
    rows = write_deck(dated.deck).rstrip("\n").split("\n")
    ours = {"in-use": dated.in_use, "rows": rows, "chosen": dated.chosen or None, "changed": dated.changed or None}
    with editing() as profile:
        entries = as_dict(profile.get(_SECTION)) | ours
        profile[_SECTION] = {name: value for name, value in entries.items() if value is not None}


def has_same_ids(one: Deck, other: Deck) -> bool:
    return (set(one.startups), set(one.companies)) == (set(other.startups), set(other.companies))


def _how_changed(card: Card) -> int:
    """Return 0 for an unchanged built-in card, 1 if only its note differs, and 2 if its values differ or it is new."""
    ours = next((each for each in standard_deck().cards if each.id == card.id), None)
    return 2 if ours is None or card._replace(note=ours.note) != ours else int(card != ours)


def _card_rank(copy: DatedDeck, name: str) -> tuple[datetime, int, list[str]]:
    """Return the key by which one copy's card beats the other's. Its text breaks a tie alike on both devices."""
    return time_in(copy.changed.get(name)), _how_changed(copy.deck[name]), card_cells(copy.deck[name])


def _choice_rank(copy: DatedDeck) -> tuple[datetime, int]:
    return time_in(copy.chosen), (None, False, True).index(copy.in_use)


def _deck_rank(copy: DatedDeck) -> tuple[Any, ...]:
    latest = max(map(time_in, [copy.chosen, *copy.changed.values()]))
    return (
        latest,
        copy.in_use is not False,
        sum(map(_how_changed, copy.deck.cards)),
        list(map(card_cells, copy.deck.cards)),
    )


def _joined(one: DatedDeck, other: DatedDeck) -> DatedDeck:
    """Return a deck with each card as it was last changed. Of two decks with different ids, the later stays whole."""
    if not has_same_ids(one.deck, other.deck):
        return max(one, other, key=_deck_rank)
    order = min([card.id for card in copy.deck.cards] for copy in (one, other))
    sources = {name: max(one, other, key=lambda copy: _card_rank(copy, name)) for name in order}
    return max(one, other, key=_choice_rank)._replace(
        deck=Deck(CUSTOM, tuple(copy.deck[name] for name, copy in sources.items())),
        changed={name: copy.changed[name] for name, copy in sources.items() if name in copy.changed},
    )


def _conflicts(copy: DatedDeck, both: DatedDeck, dated_too: bool) -> list[str]:
    """Return the ids of cards whose edits in `copy` are lost in `both`. Dated edits count only with `dated_too`."""
    if not has_same_ids(copy.deck, both.deck):
        return [card.id for card in copy.deck.cards]
    unticked = (ticked(card, False) for card in copy.deck.cards if dated_too or card.id not in copy.changed)
    return [card.id for card in unticked if _how_changed(card) and card != ticked(both.deck[card.id], False)]
