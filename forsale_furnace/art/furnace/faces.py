"""What a Furnace card does, in one line of text. Its id is the kit's own, and is printed on no real card."""

import re
from collections.abc import Iterable

from ...rules.event import Goods, goods_name
from ...rules.furnace.card_text import COLUMN_NAMES
from ...rules.furnace.cards import Card, Effect
from ...rules.furnace.notes import Sureness, only_doubts, read_note, ticked
from ...rules.furnace.state import Furnace
from ...rules.language import ENGLISH, current, tr, tr_in
from ...rules.state import State
from ...rules.wording import with_commas
from .icons import THEN

_STARTUP = tr("{id}: starts with {start}; production {basic}, then upgrades.")
_COMPANY = tr("{id}: compensation {compensation}; production {basic}; once upgraded, also {upgraded}.")
_SURENESS = {
    Sureness.DISPUTED: tr_in("note", "disputed"),
    Sureness.ONE_SOURCE: tr_in("note", "one source"),
    Sureness.TWO_SOURCES: tr_in("note", "two sources"),
    Sureness.CHECKED: tr_in("note", "checked"),
}


def _terms(goods: Goods) -> str:
    term = tr_in("goods", "{amount} {kind}")
    return " + ".join(term.format(amount=amount, kind=goods_name(kind, 1)) for kind, amount in goods.items())


def _signs(effect: Effect, gives: object) -> str:
    limit = f" ×{effect.limit}" if effect.limit > 1 else ""
    return str(gives) if effect.is_extraction else f"{_terms(effect.takes)} → {gives}{limit}"


def in_signs(effects: Iterable[Effect], between: str = THEN) -> str:
    """Return effects as in "1 token, then 2 coal → 2 money ×2"."""
    return between.join(_signs(effect, _terms(effect.gives)) for effect in effects) or tr_in("goods", "nothing")


def face(card: Card) -> str:
    """Return a card's id and all that is printed on it."""
    basic, upgraded = in_signs(card.basic), in_signs(card.upgraded)
    if card.compensation is None:
        return _STARTUP.format(id=card.id, start=card.start, basic=basic)
    return _COMPANY.format(id=card.id, compensation=in_signs([card.compensation]), basic=basic, upgraded=upgraded)


def sales_of(card: Card) -> str:
    """Return a card's sales as in "1 token → 5 ×2", or "" if it sells nothing."""
    return with_commas(_signs(effect, effect.gives.money) for effect in card.effects(True) if effect.is_sale)


def in_brief(card: Card) -> str:
    """Return a card's id with its sales, or with its production if it sells nothing."""
    effects = sales_of(card) or with_commas(in_signs([effect]) for effect in card.effects(True))
    return tr("{card} ({effects})", card=card.id, effects=effects)


def note_in_words(card: Card, with_sureness: bool = True) -> str:
    """Return a card's note to be shown. How sure it is, and another reading, are put in the user's language."""
    sureness, remark = read_note(card)
    if current() == ENGLISH:
        return card.note if with_sureness else remark
    if sureness is Sureness.CHECKED:
        remark = note_in_words(ticked(card, False))
    elif doubts := only_doubts(remark):
        may_be = tr("{part} may be {effects}")
        remark = with_commas(
            may_be.format(part=COLUMN_NAMES[part], effects=in_signs([effect])) for part, effect in doubts
        )
    said = [_SURENESS[sureness]] if sureness and with_sureness else []
    return tr_in("note", ": ").join([*said, *filter(None, [remark])])


def cards_named(state: State, *phrases: str) -> list[Card]:
    """Return the cards of the row and of the player's firm that the phrases name, each once. For Sale has none."""
    if not isinstance(state, Furnace):
        return []
    in_sight = {*(lot.card for lot in state.row), *state.player.cards}  # since an id such as 12 may be any figure
    ids = "|".join(map(re.escape, sorted(in_sight, key=len, reverse=True)))
    # Only Latin letters and digits can lengthen an id, since Japanese leaves no space around one.
    words = dict.fromkeys(re.findall(rf"(?<!\w)(?:{ids})(?!\w)", " ".join(phrases), re.ASCII))
    return [state.deck[word] for word in words if word in in_sight]
