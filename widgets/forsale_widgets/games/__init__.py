"""What each game adds to a table: its choices, and beside a real box its pickers and steps."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from forsale_furnace.art.svg import Art
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.names import Names

from ..table.choices import Choices, Picked
from .forsale.choices import auction_choices, solo_choices
from .forsale.pickers import solo_card, solo_picker
from .forsale.steps import solo_moment, solo_put_back, solo_steps
from .furnace.choices import furnace_choices
from .furnace.pickers import furnace_card, furnace_picker
from .furnace.steps import furnace_moment, furnace_put_back, furnace_steps
from .real_table import Dice, Picker, Step


class Companion(NamedTuple):
    cards: Mapping[str, tuple[str, ...]]  # the chance moves from the real box, each with the moves that name its cards
    dice: tuple[str, ...]  # the chance moves that may come from it
    picker: Callable[[Any, Picked, Picked], Picker | None]  # what to tap, if the game waits for news from the table
    card: Callable[[Any, Any], Art]  # a card of the entry that a state waits for
    steps: Callable[[Sequence[Any], Dice], list[Step]]  # what to do with the real pieces, as these states are reached
    put_back: Callable[[Sequence[Any], Any], list[Step]]  # what takes them from any of some positions to another
    moment: Callable[[Any], tuple[int, ...]]  # puts the rounds and phases in order
    options: Mapping[str, str] = {}  # unless the user gives others

    def entered(self, dice: Dice) -> tuple[str, ...]:
        return (*self.cards, *self.dice) if dice == "own" else tuple(self.cards)


CHOICES: ByGame[Callable[[Any, Names, Picked], Choices]] = ByGame(
    "board", {SOLO: solo_choices, DUEL: auction_choices, BASE: auction_choices, FURNACE: furnace_choices}
)
COMPANIONS = ByGame(
    "companion",
    {
        FURNACE: Companion(
            {"startups": ("use",), "capitalists": (), "row": ("use", "rerun", "upgrade")},
            ("roll", "draw"),
            furnace_picker,
            furnace_card,
            furnace_steps,
            furnace_put_back,
            furnace_moment,
            {"production": "table"},
        ),
        SOLO: Companion(
            {"deal": ("play", "flip"), "cheques": ()},
            ("flip",),
            solo_picker,
            solo_card,
            solo_steps,
            solo_put_back,
            solo_moment,
        ),
    },
)
