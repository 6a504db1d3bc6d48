"""What each game adds to a table: its choices, and beside a real box its pickers and steps."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from forsale_furnace import Event, State
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.names import Names

from ..table.choices import Choices, Picked
from .forsale.choices import auction_choices, solo_choices
from .forsale.pickers import solo_picker
from .forsale.steps import solo_step
from .furnace.choices import furnace_choices
from .furnace.pickers import furnace_picker
from .furnace.steps import furnace_step
from .real_table import Picker

Dice = Literal["kit", "own"]  # beside a real box, who rolls, draws and flips for the opponent


class Companion(NamedTuple):
    cards: tuple[str, ...]  # the chance moves that always come from the real box
    dice: tuple[str, ...]  # and those that may
    picker: Callable[[Any, Picked], Picker | None]  # what to tap, if the game waits for news from the real table
    step: Callable[[Any, Event], str]  # what to do with the real pieces, if anything
    options: Mapping[str, str] = {}  # unless the user gives others

    def entered(self, dice: Dice) -> tuple[str, ...]:
        return self.cards + self.dice if dice == "own" else self.cards

    def steps(self, states: Sequence[State]) -> list[str]:
        """What takes the real table from the first of these states to the last."""
        reached = states[1:] or [state for state in states if not state.history]
        return [step for state in reached for event in state.events if (step := self.step(state, event))]


CHOICES: ByGame[Callable[[Any, Names, Picked], Choices]] = ByGame(
    "board", {SOLO: solo_choices, DUEL: auction_choices, BASE: auction_choices, FURNACE: furnace_choices}
)
COMPANIONS = ByGame(
    "companion",
    {
        FURNACE: Companion(
            ("startups", "capitalists", "row"), ("roll", "draw"), furnace_picker, furnace_step, {"production": "table"}
        ),
        SOLO: Companion(("deal", "cheques"), ("flip",), solo_picker, solo_step),
    },
)
