"""What the companions share: entering what came up on a real table, and finding the step for an event."""

from collections.abc import Callable, Mapping
from typing import Any

from forsale_furnace import Event, State
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import Art

from ..table.choices import Choice, Choices, Pick, Picked

Picker = tuple[tuple[tuple[Zone, ...], ...], Choices]  # rows of pieces to tap, and their choices


def tap(state: State, picked: Picked, item: int | str) -> Choice:
    """The last tap of an entry makes the move."""
    items, wanted = (*picked, item), state.chance_pool()[1]
    twins = state.awaits == "cheques"  # two quick taps may well be meant
    return Choice(Pick(items) if len(items) < wanted else state.chance_move(items), repeats=twins)


def entered_so_far(picked: Picked, draw: Callable[[Any], Art], choices: dict[str, Choice]) -> tuple[tuple[Zone], ...]:
    for n in range(len(picked)):
        choices[f"entered:{n}"] = Choice(Pick(picked[:n] + picked[n + 1 :]), tip="Tap to take it back.")
    pieces = tuple(Piece(f"entered:{n}", draw(item)) for n, item in enumerate(picked))
    title = "Entered so far (tap one to take it back)" if picked else "Entered so far"
    return ((Zone("entered", title, (pieces,), depth=34),),)


def template(steps: Mapping[str, str], event: Event) -> str:
    """By the event's kind; "kind/seat" comes first where the seats differ. What needs no hands has no step."""
    return steps.get(f"{event.kind}/{event.seat}") or steps.get(event.kind, "")
