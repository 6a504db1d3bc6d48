"""Entering the cards that came up in a real game of For Sale solo."""

from typing import Any

from forsale_furnace.art.forsale import property_card
from forsale_furnace.art.money import cheque
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import PAPER, Art
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES, ForSale
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import listed

from ...table.choices import Choice, Choices, Picked
from ..real_table import CardEntry, Picker, key_art

_PROMPTS = {
    "deal": tr("Turn up {n} properties, and tap what you see."),
    "cheques": tr("Turn up {n} cheques, and tap what you see."),
    "flip": tr("Flip the dummy's top {n} cards, and tap what you see."),
}
_SEEN = {
    "deal": tr("Property {number} has come up already, in buying round {rounds}. If that entry is wrong, tap Mend."),
    "cheques": tr(
        "Both cheques of {number} have come up already, in selling round {rounds}. If an entry is wrong, tap Mend."
    ),
}
_SEEN_AT_ROOT = {
    "deal": tr("Property {number} had come up already in the position that this game started from."),
    "cheques": tr("Both cheques of {number} have come up already, counting the position that this game started from."),
}


def solo_card(state: ForSale, number: int) -> Art:
    return cheque(number) if state.awaits == "cheques" else property_card(number)


def solo_picker(state: ForSale, picked: Picked, former: Picked = ()) -> Picker | None:
    if state.to_move != CHANCE:
        return None
    entry, (pool, wanted) = CardEntry(state, picked, former), state.chance_pool()
    numbers = {"deal": PROPERTIES, "cheques": tuple(dict.fromkeys(CHEQUES))}.get(state.awaits, pool)
    label, paper = (tr("Cheque {n}"), "#E3F1DF") if state.awaits == "cheques" else (tr("Property {n}"), PAPER)
    left, (so_far, choices) = entry.left, entry.so_far(lambda n: solo_card(state, n).scaled(0.6), depth=38)
    pieces = tuple(
        Piece(f"enter:{n}", key_art(n, paper=paper, label=label.format(n=n)), look="" if left[n] else "spent")
        for n in numbers
    )
    choices |= {f"enter:{n}": entry.tap(n) if left[n] else Choice(None, refusal=_seen(entry, n)) for n in numbers}
    prompt = _PROMPTS[state.awaits].format(n=wanted) if wanted > 1 else tr("Flip the dummy's last card, and tap it.")
    return ((Zone(f"picker:{state.awaits}", tr("Which came up?"), (pieces,)),), (so_far,)), Choices(prompt, "", choices)


def _seen(entry: CardEntry, number: int) -> str:
    state: Any = entry.state
    rounds = [e.round for e in state.log if e.kind == state.awaits and number in e.cards]
    if number in entry.items and (state.awaits != "cheques" or not rounds):
        return tr("You have just entered {number}. To replace it, tap it below.", number=number)
    root = state.root
    if number not in root.unseen_properties if state.awaits == "deal" else root.unseen_cheques.count(number) < 2:
        return _SEEN_AT_ROOT[state.awaits].format(number=number)
    rounds += [state.round] * (number in entry.items)
    return _SEEN[state.awaits].format(number=number, rounds=listed(rounds))
