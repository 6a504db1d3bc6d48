"""Placing discs: the limits, the order, and how the dummy and the automa bid."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..state import Objection, tell
from . import resolution
from .pieces import AUTOMA, BIDDING_ORDER, DUMMY, PLAYER, SLOTS, Disc, Lot

if TYPE_CHECKING:
    from .state import Furnace


def clash(state: Furnace, seat: str, disc: int, slot: int) -> Disc | None:
    """The disc that bars a placement: one of the seat's own, or one of the same value."""
    if state.firm(seat).capitalist == "unbound":
        return None
    return next((there for there in state.row[slot - 1].discs if there.seat == seat or there.value == disc), None)


def fitting(state: Furnace, seat: str, slot: int) -> tuple[int, ...]:
    """The seat's discs that are legal on a slot, lowest first."""
    return tuple(disc for disc in state.discs(seat) if not clash(state, seat, disc, slot))


def object_to_placing(state: Furnace, seat: str, disc: int, slot: int) -> Objection | None:
    if slot not in SLOTS:
        return Objection("furnace.bid", "the slots run from 1 to 6")
    if disc not in state.discs(seat):
        return Objection("furnace.bid", f"you have no disc {disc} to place")
    if there := clash(state, seat, disc, slot):
        barring = "a disc of your own" if there.seat == seat else f"a {disc}"
        return Objection("furnace.bid", f"card {slot} already holds {barring}")
    return None


def lay_row(state: Furnace, cards: tuple[str, ...]) -> Furnace:
    state = replace(state, row=tuple(map(Lot, cards)), dealt=state.dealt | set(cards))
    return _turn_after(tell(state, "furnace.bid", "row", cards=cards), PLAYER)


def place(state: Furnace, rule: str, disc: int, slot: int) -> Furnace:
    seat, lot = state.turn, state.row[slot - 1]
    row = (*state.row[: slot - 1], Lot(lot.card, (*lot.discs, Disc(seat, disc))), *state.row[slot:])
    state = tell(replace(state, row=row, slot=None), rule, "place", seat, card=lot.card, slot=slot, disc=disc)
    return _turn_after(state, seat)


def _turn_after(state: Furnace, last: str) -> Furnace:
    """The next seat that can place does; when none can, the cards are resolved."""
    after = BIDDING_ORDER.index(last) + 1
    for seat in BIDDING_ORDER[after:] + BIDDING_ORDER[:after]:
        if any(fitting(state, seat, slot) for slot in SLOTS):
            return replace(state, turn=seat, awaits="bid" if seat == PLAYER else "roll")
        if state.discs(seat):
            state = tell(state, "furnace.bid", "skip", seat, disc=state.discs(seat)[0])
    return resolution.begin(state)


def roll(state: Furnace, slot: int) -> Furnace:
    seat = state.turn
    state = tell(replace(state, slot=slot), state.rule, "roll", seat, slot=slot)
    if seat == DUMMY:
        state, slot = _move_right(state, "dummy.move-right")
        return place(state, "dummy.place", fitting(state, DUMMY, slot)[0], slot)
    if state.options.automa_clash == "redraw":
        state, slot = _move_right(state, "automa.clash")
    return replace(state, awaits="draw")


def drawable(state: Furnace) -> tuple[int, ...]:
    """The discs among which the automa draws; two 2s are two discs."""
    slots = (state.slot or 1,) if state.options.automa_clash == "redraw" else SLOTS
    return tuple(disc for disc in state.discs(AUTOMA) if any(not clash(state, AUTOMA, disc, slot) for slot in slots))


def object_to_draw(state: Furnace, disc: int) -> Objection | None:
    if disc not in state.discs(AUTOMA):
        return Objection("automa.place", f"the automa has no disc {disc} to place")
    if disc not in drawable(state):
        where = f"on card {state.slot}" if state.options.automa_clash == "redraw" else "anywhere"
        return Objection("automa.clash", f"the automa's {disc} is not legal {where}, so it is left out of the draw")
    return None


def draw(state: Furnace, disc: int) -> Furnace:
    pool = drawable(state)
    rule = "automa.place" if pool == state.discs(AUTOMA) else "automa.clash"
    state = tell(state, rule, "draw", AUTOMA, disc=disc, cards=pool)
    state, slot = _move_right(state, "automa.clash", disc)
    return place(state, "automa.place", disc, slot)


def _move_right(state: Furnace, rule: str, disc: int | None = None) -> tuple[Furnace, int]:
    """From the die's slot on to the first where this disc fits, or any disc if none is named."""
    seat, slot = state.turn, state.slot or 1
    while not any(disc in (None, fits) for fits in fitting(state, seat, slot)):
        blocked, slot = slot, slot % len(SLOTS) + 1
        state = tell(replace(state, slot=slot), rule, "move-right", seat, slot=slot, disc=disc, amount=blocked)
    return state, slot
