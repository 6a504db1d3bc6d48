"""The card editor, for a card of a variant that is being designed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from forsale_furnace.art.palette import SLATE_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.furnace.cards import Card

from ...common.panel import Panel
from ...games.furnace.card_editor import Draft, editor
from ...table.widget import Table


class CardPage(Panel):
    """`done` is given the card as it was saved, or as it was."""

    def __init__(self, card: Card, done: Callable[[Card], object]) -> None:
        super().__init__()
        self._card, self._done = card, done
        self.table = Table(self.on_click(lambda choice: choice.value()), framed=True)
        self.add_class("ff-board").add_class("ff-gallery")
        self.arrange(self.table)
        self._draw(Draft.of(card))

    def _draw(self, draft: Draft | None) -> None:
        if draft is None:
            self._done(self._card)
            return
        rows, choices = editor(draft, partial(partial, self._draw), partial(partial, self._done))
        buttons = {key: button for key, button in choices.buttons.items() if key != "tick"}  # there is no box to check
        choices = replace(choices, prompt="Tap a line, an amount on it, and a new number.", buttons=buttons)
        self.table.show(Scene(SLATE_CLOTH, "Your variant's card", (), rows), choices)
