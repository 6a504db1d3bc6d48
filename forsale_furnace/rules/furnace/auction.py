"""Placing discs: the limits, the order, and how the dummy and the automa bid."""

from typing import Literal

from ..language import tr
from ..state import Objection, emit
from . import resolution
from .pieces import AUTOMA, BIDDING_ORDER, DUMMY, PLAYER, SLOTS, Disc, Lot
from .state import Furnace


def clash(state: Furnace, seat: str, disc: int, slot: int) -> Disc | None:
    """Return the disc that bars a placement, if any: one of the seat's own, or one of the same value."""
    for there in state.row[slot - 1].discs:
        if there.seat == seat or there.value == disc:
            return None if state.firm(seat).capitalist == "unbound" else there
    return None


def legal_discs(state: Furnace, seat: str, slot: int) -> tuple[int, ...]:
    """Return the seat's discs that are legal on a slot, lowest first."""
    return tuple([disc for disc in state.discs(seat) if not clash(state, seat, disc, slot)])


def object_to_bid(state: Furnace, disc: int, slot: int) -> Objection | None:
    if slot not in SLOTS:
        return Objection("furnace.bid", tr("the slots run from 1 to 6"))
    if disc not in state.discs(PLAYER):
        return Objection("furnace.bid", tr("you have no disc {disc} to place", disc=disc))
    if there := clash(state, PLAYER, disc, slot):
        if there.seat == PLAYER:
            return Objection("furnace.bid", tr("card {slot} already holds a disc of your own", slot=slot))
        return Objection("furnace.bid", tr("card {slot} already holds a {disc}", slot=slot, disc=disc))
    return None


def lay_row(state: Furnace, cards: tuple[str, ...]) -> Furnace:
    state = state.but(row=tuple(map(Lot, cards)), dealt=state.dealt | set(cards))
    return turn_after(emit(state, "furnace.bid", "row", cards=cards), PLAYER)


def bid(state: Furnace, disc: int, slot: int) -> Furnace:
    return place(state, "furnace.bid", disc, slot)


def place(state: Furnace, rule: str, disc: int, slot: int) -> Furnace:
    """Put a disc of the seat whose turn it is on a slot, and pass the turn on."""
    seat, card = state.turn, state.row[slot - 1].card
    state = with_disc(state, Disc(seat, disc), slot)
    return turn_after(emit(state, rule, "place", seat, card=card, slot=slot, disc=disc), seat)


def with_disc(state: Furnace, disc: Disc, slot: int) -> Furnace:
    lot = state.row[slot - 1]
    row = (*state.row[: slot - 1], Lot(lot.card, (*lot.discs, disc)), *state.row[slot:])
    return state.but(row=row, slot=None)


def placeable_discs(state: Furnace, slot: int) -> list[Disc]:
    """Return the unplaced discs, of every seat, that may legally go on `slot`. An illegal disc never becomes legal."""
    return [Disc(seat, value) for seat in BIDDING_ORDER for value in legal_discs(state, seat, slot)]


def standing(state: Furnace, disc: Disc, slot: int) -> Literal["loses", "leads", "wins"]:
    """Return whether a disc on a card loses, wins, or only leads because a rival's disc could still beat it."""
    lot = state.row[slot - 1]
    if resolution.winning_disc(state, lot) != disc:
        return "loses"
    rivals = (rival for rival in placeable_discs(state, slot) if rival.seat != disc.seat)
    beaten = any(resolution.winning_disc(state, Lot(lot.card, (*lot.discs, rival))) != disc for rival in rivals)
    return "leads" if beaten else "wins"


def can_place(state: Furnace, seat: str) -> bool:
    return any(not clash(state, seat, disc, slot) for disc in state.discs(seat) for slot in SLOTS)


def turn_after(state: Furnace, last: str) -> Furnace:
    """Give the turn to the next seat that can place a disc. If none can, resolve the row."""
    after = BIDDING_ORDER.index(last) + 1
    for seat in BIDDING_ORDER[after:] + BIDDING_ORDER[:after]:
        if can_place(state, seat):
            return state.but(turn=seat, awaits="bid" if seat == PLAYER else "roll")
        if held := state.discs(seat):
            state = emit(state, "furnace.bid", "skip", seat, disc=held[0])
    return resolution.begin(state)


def object_to_roll(state: Furnace, slot: int) -> Objection | None:
    return None if slot in SLOTS else Objection(state.rule, tr("the die shows 1 to 6"))


def roll(state: Furnace, slot: int) -> Furnace:
    seat = state.turn
    state = emit(state.but(slot=slot), state.rule, "roll", seat, slot=slot)
    if seat == DUMMY:
        state, slot = _move_right(state, "dummy.move-right")
        return place(state, "dummy.place", legal_discs(state, DUMMY, slot)[0], slot)
    if state.options.automa_clash == "redraw":
        state, slot = _move_right(state, "automa.clash")
    return state.but(awaits="draw")


def drawable(state: Furnace) -> tuple[int, ...]:
    """Return the discs among which the automa draws. Two 2s are two discs."""
    if state.options.automa_clash == "redraw":
        return legal_discs(state, AUTOMA, state.slot or 1)
    return tuple(disc for disc in state.discs(AUTOMA) if any(not clash(state, AUTOMA, disc, slot) for slot in SLOTS))


def object_to_draw(state: Furnace, disc: int) -> Objection | None:
    if disc not in state.discs(AUTOMA):
        return Objection("automa.place", tr("the automa has no disc {disc} to place", disc=disc))
    if disc not in drawable(state):
        reason = tr("the automa's {disc} is not legal anywhere, so it is left out of the draw")
        if state.options.automa_clash == "redraw":
            reason = tr("the automa's {disc} is not legal on card {slot}, so it is left out of the draw")
        return Objection("automa.clash", reason.format(disc=disc, slot=state.slot))
    return None


def draw(state: Furnace, disc: int) -> Furnace:
    pool = drawable(state)
    rule = "automa.place" if pool == state.discs(AUTOMA) else "automa.clash"
    state = emit(state, rule, "draw", AUTOMA, disc=disc, cards=pool)
    state, slot = _move_right(state, "automa.clash", disc)
    return place(state, "automa.place", disc, slot)


def _move_right(state: Furnace, rule: str, disc: int | None = None) -> tuple[Furnace, int]:
    """Move right from the die's slot until `disc` fits, or any disc if it is None. Return the state and that slot."""
    seat, slot = state.turn, state.slot or 1
    while not (fits := legal_discs(state, seat, slot)) or disc not in (None, *fits):
        blocked, slot = slot, slot % len(SLOTS) + 1
        state = emit(state.but(slot=slot), rule, "move-right", seat, slot=slot, disc=disc, amount=blocked)
    return state, slot
