"""What the companions' steps share: a step, and finding the one for an event."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from forsale_furnace import Event

Dice = Literal["kit", "own"]  # beside a real box, who rolls, draws and flips for the opponent
FULL, SHORT = "full", "short"  # the opponent's pieces are all kept on the real table, or only its bids are


class Step(NamedTuple):
    """Something to do with the real pieces."""

    words: str
    card: str = ""  # a Furnace card to picture beside them
    way: str = ""  # FULL or SHORT, if it belongs to only one


def template(steps: Mapping[str, str], event: Event, case: str | None = None) -> str:
    """By the event's kind; "kind/case" comes first, where the case is the seat unless given. Some need no hands."""
    return steps.get(f"{event.kind}/{case or event.seat}", steps.get(event.kind, ""))
