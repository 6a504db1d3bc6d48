"""A position for the coach, when the player keeps their firm on a real table and says only what it holds."""

from dataclasses import replace

from ...rules.event import Goods
from ...rules.furnace import production
from ...rules.furnace.pieces import PLAYER
from ...rules.furnace.state import Furnace

_OUT_OF_REACH = 100_000  # the player's money is not known. With this much the game is settled, so only the lead counts


def has_a_question(state: Furnace) -> bool:
    """A bid; or the production, which goes on at the table until the next row or the final count is entered."""
    return state.awaits in ("bid", "money") or (state.awaits == "row" and state.round > 1)


def as_counted(state: Furnace, stock: Goods, upgraded: frozenset[str]) -> Furnace:
    kept = state.but(options=replace(state.options, production="kit")).with_firm(
        PLAYER, stock=replace(stock, money=_OUT_OF_REACH), upgraded=upgraded.intersection(state.player.cards[1:])
    )
    # The automa has produced already, but the player's best plan does not depend on that.
    return kept if state.awaits == "bid" else production.begin(kept.but(round=state.round - (state.awaits == "row")))
