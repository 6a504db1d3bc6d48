"""Resolving the row, left to right: compensation for the losing discs, then the card to the highest."""

from ..event import NOTHING
from ..state import emit
from . import production
from .cards import Effect
from .pieces import AUTOMA, DUMMY, PLAYER, SLOTS, Disc, Lot, OpenConversion
from .state import Furnace


def winning_disc(state: Furnace, lot: Lot) -> Disc | None:
    """Return the highest disc on a company. Only an unbound seat can tie for it, and then its rival wins."""
    return max(lot.discs, key=lambda d: (d.value, state.firm(d.seat).capitalist != "unbound"), default=None)


def worth(state: Furnace, disc: Disc) -> int:
    """Return what a disc counts for in compensation."""
    return disc.value + (state.firm(disc.seat).capitalist == "bonus")


def compensation(state: Furnace, card: str, disc: Disc) -> Effect:
    """Return what a losing disc earns on a card: an extraction, or for the player perhaps a conversion."""
    printed, points = state.deck[card].compensation, worth(state, disc)
    assert printed
    if disc.seat == AUTOMA:
        return Effect(NOTHING, state.options.automa_gets(printed) * points)
    return Effect(NOTHING, printed.gives * points) if printed.is_extraction else printed._replace(limit=points)


def _losers(lot: Lot, winner: Disc | None) -> list[Disc]:
    """Return the discs that are compensated, in the order placed."""
    return [disc for disc in lot.discs if disc != winner and disc.seat != DUMMY]


def compensation_due(state: Furnace) -> list[Effect]:
    """Return what the player's discs have still to earn, after the conversion on offer."""
    lots = state.row[(state.slot or 1) - 1 :]
    waiting = [(lot.card, disc) for lot in lots for disc in _losers(lot, winning_disc(state, lot))]
    return [compensation(state, card, disc) for card, disc in waiting[state.compensated :] if disc.seat == PLAYER]


def begin(state: Furnace) -> Furnace:
    return resolve(state.but(phase="resolution", turn=PLAYER, slot=1, compensated=0))


def resolve(state: Furnace) -> Furnace:
    """Resolve the row from the current slot, and return the state at the player's next decision or after the row."""
    for slot in SLOTS[(state.slot or 1) - 1 :]:
        winner = winning_disc(state, state.row[slot - 1])
        for disc in _losers(state.row[slot - 1], winner)[state.compensated :]:
            state = _compensate(state.but(slot=slot, compensated=state.compensated + 1), slot, disc)
            if state.offer:
                return state.but(awaits="convert")
        state = _award(state.but(slot=slot, compensated=0), slot, winner)
    return production.begin(state.but(row=(), slot=None))


def _compensate(state: Furnace, slot: int, disc: Disc) -> Furnace:
    seat, card, points = disc.seat, state.row[slot - 1].card, worth(state, disc)
    effect, printed = compensation(state, card, disc), state.deck[card].compensation
    rule = "furnace.compensation"
    if seat == AUTOMA:
        rule = "automa.resolve" if printed and printed.is_extraction else "automa.compensation"
    if points > disc.value:
        state = emit(state, "capitalist.bonus", "bonus", seat, card=card, slot=slot, disc=disc.value, amount=points)
    if seat == PLAYER and state.produces_at_table:
        return emit(state, rule, "compensate-at-table", seat, card=card, slot=slot, disc=disc.value, amount=points)
    if effect.is_extraction:
        return state.trade(
            rule, "compensate", seat, gained=effect.gives, card=card, slot=slot, disc=disc.value, amount=points
        )
    if state.player.stock.pays_for(effect.takes):
        return state.but(offer=OpenConversion(rule, card, effect, slot, disc.value))
    return emit(state, rule, "cannot-pay", seat, card=card, slot=slot, disc=disc.value)


def _award(state: Furnace, slot: int, winner: Disc | None) -> Furnace:
    lot = state.row[slot - 1]
    if winner is None:
        return emit(state, "furnace.resolve", "no-bids", card=lot.card, slot=slot)
    for disc in lot.discs:
        if disc != winner and disc.value == winner.value:
            state = emit(state, "capitalist.unbound", "tied", disc.seat, card=lot.card, slot=slot, disc=disc.value)
    if winner.seat != DUMMY:
        state = state.with_firm(winner.seat, cards=(*state.firm(winner.seat).cards, lot.card))
    rule = {PLAYER: "furnace.resolve", AUTOMA: "automa.resolve", DUMMY: "dummy.discard"}[winner.seat]
    return emit(state, rule, "win-company", winner.seat, card=lot.card, slot=slot, disc=winner.value)
