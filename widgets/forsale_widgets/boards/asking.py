"""What a board asks of the coach, and what it has been told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from forsale_furnace import Move
from forsale_furnace.bots.seasoned.card import Advised
from forsale_furnace.rules.event import NOTHING, Goods
from forsale_furnace.rules.furnace import production
from forsale_furnace.rules.furnace.pieces import PLAYER
from forsale_furnace.rules.furnace.state import Furnace


@dataclass(eq=False)
class CoachRequest:
    """For the coach: a hint, or the tutor's word on a `move`, or a whole `production`."""

    move: Move | None = None
    production: bool = False


class Advice(NamedTuple):
    """What the coach has said of the present position."""

    verdicts: Mapping[str, Any] = {}  # a hint's rows by move, best first
    doubt: tuple[Move, Any, Any] | None = None  # the tutor's: a move, its row and the best row
    production: Sequence[Move] = ()
    by_rule: Sequence[Advised] = ()  # where there is no judge: seasoned's move, or its whole production
    counting: bool = False  # it first needs to hear what lies on the real table


class Counted(NamedTuple):
    """What a player who produces at a real table last said that their firm holds."""

    stock: Goods = NOTHING
    upgraded: frozenset[str] = frozenset()


# A position for the coach, when the player keeps their firm on a real table and says only what it holds.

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
