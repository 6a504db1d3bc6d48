"""What a Furnace card does, in one line of text. Its id is the kit's own, and is printed on no real card."""

import re
from collections.abc import Iterable

from ...rules.furnace.cards import Card, Effect
from ...rules.furnace.state import Furnace
from ...rules.language import tr
from ...rules.state import State

_STARTUP = tr("{id}: starts with {start}; production {basic}, then upgrades.")
_COMPANY = tr("{id}: compensation {compensation}; production {basic}; once upgraded, also {upgraded}.")


def in_signs(effects: Iterable[Effect], between: str = ", then ") -> str:
    """Return effects as in "1 token, then 2 coal → 2 money ×2"."""
    return between.join(map(str, effects)).replace("->", "→").replace(" x", " ×") or "nothing"


def face(card: Card) -> str:
    """Return a card's id and all that is printed on it."""
    basic, upgraded = in_signs(card.basic), in_signs(card.upgraded)
    if card.compensation is None:
        return _STARTUP.format(id=card.id, start=card.start, basic=basic)
    return _COMPANY.format(id=card.id, compensation=in_signs([card.compensation]), basic=basic, upgraded=upgraded)


def sales_of(card: Card) -> str:
    """Return a card's sales as in "1 token → 5 ×2", or "" if it sells nothing."""
    sales = [effect for effect in card.effects(True) if effect.is_sale]
    return in_signs(sales, ", ").replace(" money", "") if sales else ""


def in_brief(card: Card) -> str:
    """Return a card's id with its sales, or with its production if it sells nothing."""
    return f"{card.id} ({sales_of(card) or in_signs(card.effects(True), ', ')})"


def cards_named(state: State, *phrases: str) -> list[Card]:
    """Return the cards of the row and of the player's firm that the phrases name, each once. For Sale has none."""
    if not isinstance(state, Furnace):
        return []
    in_sight = {*(lot.card for lot in state.row), *state.player.cards}  # since an id such as 12 may be any figure
    words = dict.fromkeys(re.findall(r"\w+", " ".join(phrases)))
    return [state.deck[word] for word in words if word in in_sight]
