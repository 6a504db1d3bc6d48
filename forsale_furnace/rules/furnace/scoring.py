"""The end of a round and of the game."""

from ..event import Goods
from ..language import tr
from ..state import Objection, finish
from .pieces import AUTOMA, DUMMY, PLAYER, ROUNDS
from .state import Furnace

MOST_ENTERED = 9999  # of money or resources counted at a real table


def end_round(state: Furnace) -> Furnace:
    if state.round < ROUNDS:
        return state.but(round=state.round + 1, phase="auction", awaits="row", turn=DUMMY)
    if state.produces_at_table:
        return state.but(awaits="money", turn=PLAYER)
    return _score(state)


def object_to_count(state: Furnace, amount: int) -> Objection | None:
    if 0 <= amount <= MOST_ENTERED:
        return None
    return Objection("furnace.score", tr("the number runs from 0 to {most}", most=MOST_ENTERED))


def count_resources(state: Furnace, amount: int) -> Furnace:
    return _score(state.trade("furnace.score", "count", PLAYER, gained=Goods(mixed=amount)))


def count_money(state: Furnace, amount: int) -> Furnace:
    """Take the money that the player counted at a real table. Ask for their resources if a tie needs them."""
    state = state.trade("furnace.score", "count", PLAYER, gained=Goods(money=amount))
    if _rank(state, PLAYER)[:2] == _rank(state, AUTOMA)[:2]:
        return state.but(awaits="resources")
    return _score(state)


def _rank(state: Furnace, seat: str) -> tuple[int, ...]:
    firm = state.firm(seat)
    return firm.stock.money, len(firm.cards), firm.stock.resources


def _score(state: Furnace) -> Furnace:
    return finish(state, {seat: _rank(state, seat) for seat in state.seats}, ("tie-cards", "tie-resources"))
