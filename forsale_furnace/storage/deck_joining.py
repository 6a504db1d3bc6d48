"""Two copies of a user's deck as one: card by card, and the same whichever of them is uploaded to the other."""

from __future__ import annotations

from datetime import datetime
from typing import Any, NamedTuple

from ..rules.furnace.card_text import card_cells
from ..rules.furnace.cards import CUSTOM, Card, Deck
from ..rules.furnace.deck import standard_deck
from ..rules.furnace.notes import ticked
from .profile import NEVER, time_in


class Dated(NamedTuple):
    """A deck with the times of its changes, as far as they are known."""

    deck: Deck
    changed: dict[str, str]  # by a card's id
    in_use: bool | None = None  # None until the user has chosen
    chosen: str = ""

    @classmethod
    def read(cls, deck: Deck, section: dict[str, Any]) -> Dated:
        """From the profile's section, which may have been edited."""
        times = section["changed"] if isinstance(section.get("changed"), dict) else {}
        changed = {card.id: times[card.id] for card in deck.cards if time_in(times.get(card.id)) > NEVER}
        in_use = section["in-use"] is not False if "in-use" in section else None
        return cls(deck, changed, in_use, section["chosen"] if time_in(section.get("chosen")) > NEVER else "")


def has_same_ids(one: Deck, other: Deck) -> bool:
    return (set(one.startups), set(one.companies)) == (set(other.startups), set(other.companies))


def _touch(card: Card) -> int:
    """0 for a built-in card, 1 for one with a tick or a note, and 2 for a mend or a card of the user's own."""
    ours = next((each for each in standard_deck().cards if each.id == card.id), None)
    return 2 if ours is None or card._replace(note=ours.note) != ours else int(card != ours)


def _card_rank(copy: Dated, name: str) -> tuple[datetime, int, list[str]]:
    """The text comes last, only so that a tie goes the same way on both devices."""
    return time_in(copy.changed.get(name)), _touch(copy.deck[name]), card_cells(copy.deck[name])


def _choice_rank(copy: Dated) -> tuple[datetime, int]:
    return time_in(copy.chosen), (None, False, True).index(copy.in_use)


def _deck_rank(copy: Dated) -> tuple[Any, ...]:
    latest = max(map(time_in, [copy.chosen, *copy.changed.values()]))
    return latest, copy.in_use is not False, sum(map(_touch, copy.deck.cards)), list(map(card_cells, copy.deck.cards))


def joined(one: Dated, other: Dated) -> Dated:
    """Each card as it was last changed. Decks of other cards cannot be mixed, so there the later deck stays whole."""
    if not has_same_ids(one.deck, other.deck):
        return max(one, other, key=_deck_rank)
    order = min([card.id for card in copy.deck.cards] for copy in (one, other))
    sources = {name: max(one, other, key=lambda copy: _card_rank(copy, name)) for name in order}
    return max(one, other, key=_choice_rank)._replace(
        deck=Deck(CUSTOM, tuple(copy.deck[name] for name, copy in sources.items())),
        changed={name: copy.changed[name] for name, copy in sources.items() if name in copy.changed},
    )


def conflicts(copy: Dated, both: Dated, dated_too: bool) -> list[str]:
    """The cards on which this copy loses a mend or a note. Without `dated_too`, only those that have no time."""
    if not has_same_ids(copy.deck, both.deck):
        return [card.id for card in copy.deck.cards]
    unticked = (ticked(card, False) for card in copy.deck.cards if dated_too or card.id not in copy.changed)
    return [card.id for card in unticked if _touch(card) and card != ticked(both.deck[card.id], False)]
