"""Entering the cards that came up in a real game of For Sale solo."""

from forsale_furnace.art.forsale.properties import property_card
from forsale_furnace.art.money import cheque
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import INK, PAPER, Art, rect, text
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES, ForSale, without
from forsale_furnace.rules.state import CHANCE

from ...table.choices import Choice, Choices, Picked
from ..real_table import Picker, entered_so_far, tap


def _key(label: str, number: int, paper: str = PAPER) -> Art:
    return Art(rect(0, 0, 46, 46, paper, 9) + text(23, 31, number, 22, INK), 46, 46, f"{label} {number}")


def solo_picker(state: ForSale, picked: Picked) -> Picker | None:
    if state.to_move != CHANCE:
        return None
    pool, wanted = state.chance_pool()
    left, cheques = without(pool, picked), state.awaits == "cheques"
    numbers = {"deal": PROPERTIES, "cheques": tuple(dict.fromkeys(CHEQUES))}.get(state.awaits, pool)
    pieces = tuple(
        Piece(f"enter:{n}", _key("Cheque", n, "#E3F1DF") if cheques else _key("Property", n)) for n in numbers
    )
    choices = {
        f"enter:{n}": tap(state, picked, n) if n in left else Choice(None, refusal=f"Every {n} has come up already.")
        for n in numbers
    }
    so_far = entered_so_far(picked, lambda n: (cheque(n) if cheques else property_card(n)).scaled(0.6), choices)
    action = {
        "deal": f"Turn up {wanted} properties",
        "cheques": f"Turn up {wanted} cheques",
        "flip": "Flip the dummy's last card" if wanted == 1 else "Flip the dummy's top two cards",
    }[state.awaits]
    note = f"{len(picked)} of {wanted} entered, in any order."
    return ((Zone("picker", "Which came up?", (pieces,)),), *so_far), Choices(
        f"{action}, and tap what you see.", note, choices
    )
