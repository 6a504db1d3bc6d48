"""What follows each verb of a Furnace move, and how an error says so. No rule is here."""

from ..move import Move
from ..state import Objection
from ..wording import listed
from .state import Furnace

DEALS = ("startups", "capitalists", "row")

# How many numbers and how many names follow a verb, and the same in words.
_NUMBER, _CARD = (1, 0, "one number"), (0, 1, "one card")
_SHAPES = {
    **dict.fromkeys(("roll", "draw", "convert", "money", "resources"), _NUMBER),
    **dict.fromkeys(("use", "rerun", "upgrade"), _CARD),
    "bid": (2, 0, "a disc and a slot"),
    "done": (0, 0, "nothing"),
}
_WANTED = {
    "startups": "{number} different start-ups",
    "capitalists": "{number} of {pool}",
    "row": "{number} companies not dealt before",
    "roll": "a number from 1 to 6",
    "draw": "{number} of {pool}",
}


def with_slot(state: Furnace, bid: Move) -> Move:
    """A bid that names a company of the row, as the bid on its slot."""
    for slot, lot in enumerate(state.row, 1):
        if bid.names == (lot.card,):
            return Move("bid", (*bid.numbers, slot))
    return bid


def misspelt(state: Furnace, move: Move) -> Objection | None:
    if move.verb == "bid" and len(move.numbers) == len(move.names) == 1:
        row = listed(lot.card for lot in state.row)
        return Objection(state.rule, f"{move.names[0][:30]} is not in the row, which holds {row}")
    if move.verb in DEALS:
        numbers, names = 0, state.chance_pool()[1]
        reason = f"it must name {names}, not {len(move.names)}"
    else:
        numbers, names, words = _SHAPES[move.verb]
        reason = f'"{move.verb}" is followed by {words}'
    return None if (len(move.numbers), len(move.names)) == (numbers, names) else Objection(state.rule, reason)


def chance_wanted(state: Furnace) -> str:
    pool, number = state.chance_pool()
    return _WANTED[state.awaits].format(number=number, pool=listed(dict.fromkeys(pool), "or"))
