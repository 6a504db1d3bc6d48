"""Dealing the start-ups and the capitalists."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..event import NOTHING
from ..state import tell
from .pieces import PLAYER

if TYPE_CHECKING:
    from .state import Furnace


def deal_startups(state: Furnace, cards: tuple[str, ...]) -> Furnace:
    for seat, card in zip(state.seats, cards, strict=True):
        on_real_table = seat == PLAYER and state.options.production == "table"
        start = NOTHING if on_real_table else state.deck[card].start
        state = state._changed(seat, cards=(card,))._trade("furnace.setup", "startup", seat, gained=start, card=card)
    if state.options.capitalists == "none":
        return replace(state, phase="auction", awaits="row")
    return replace(state, awaits="capitalists")


def deal_capitalists(state: Furnace, names: tuple[str, ...]) -> Furnace:
    for seat, name in zip(state.seats, names, strict=False):
        state = tell(state._changed(seat, capitalist=name), f"capitalist.{name}", "capitalist", seat, card=name)
    return replace(state, phase="auction", awaits="row")
