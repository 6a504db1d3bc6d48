"""The end of a round and of the game."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..event import Goods
from ..state import finish
from .pieces import AUTOMA, DUMMY, PLAYER, ROUNDS

if TYPE_CHECKING:
    from .state import Furnace


def end_round(state: Furnace) -> Furnace:
    if state.round < ROUNDS:
        return replace(state, round=state.round + 1, phase="auction", awaits="row", turn=DUMMY)
    if state.options.production == "table":
        return replace(state, awaits="money", turn=PLAYER)
    return _score(state)


def enter(state: Furnace, what: str, amount: int) -> Furnace:
    """Take the money that the player counted at a real table, and their resources if the tie-break needs them."""
    if what == "resources":
        return _score(state._trade("furnace.score", "count", PLAYER, gained=Goods(mixed=amount)))
    state = state._trade("furnace.score", "count", PLAYER, gained=Goods(money=amount))
    if _rank(state, PLAYER)[:2] == _rank(state, AUTOMA)[:2]:
        return replace(state, awaits="resources")
    return _score(state)


def _rank(state: Furnace, seat: str) -> tuple[int, ...]:
    firm = state.firm(seat)
    return firm.stock.money, len(firm.cards), firm.stock.resources


def _score(state: Furnace) -> Furnace:
    return finish(state, {seat: _rank(state, seat) for seat in state.seats}, ("tie-cards", "tie-resources"))
