"""What a board asks of the coach, and what it has been told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from forsale_furnace import Move
from forsale_furnace.bots.seasoned.card import Advised
from forsale_furnace.rules.event import NOTHING, Goods


@dataclass(eq=False)
class Question:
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
