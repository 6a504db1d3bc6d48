"""What the explorers of Furnace share: a deck, the game's options and a bot for the player."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, cast

import ipywidgets as widgets

from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.kernels.batch import BOTS
from forsale_furnace.rules.furnace.pieces import FurnaceOptions
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies.furnace.income import Sample

from ..bot_explorer import BotExplorer
from ..explorer import option_control

MONEY_COLOURS = {"Automa's money": SEAT_COLOURS["automa"], "Player's money": SEAT_COLOURS["player"]}


class FurnaceExplorer(BotExplorer):
    """`options` are those of the game, `deck` among them. A control named after one overrides it."""

    fewest = 100  # so that each card and capitalist turns up often enough for an interval

    def __init__(
        self, bot: Player, games: int | None, seed: int, options: dict[str, Any], more_bots: Sequence[str] = ()
    ) -> None:
        self.options = furnace_options(options)
        super().__init__(bot, [*BOTS, *more_bots], games, seed)

    @cached_property
    def progress(self) -> widgets.Label:
        """For an explorer with slow work to lay out beside the button that starts it."""
        return widgets.Label().add_class("ff-note")

    @contextmanager
    def working(self, button: widgets.Button) -> Iterator[Callable[[int, int], None]]:
        def report(done: int, total: int) -> None:
            self.progress.value = f"The expert is thinking: {done} of {total} games played."

        button.disabled = True
        try:
            yield report
        finally:
            button.disabled, self.progress.value = False, ""

    def option(self, name: str) -> Any:
        return option_control(FURNACE, name, getattr(self.options, name))

    def sample(self, bot: str | None = None) -> Sample:
        chosen = {name: control.value for name, control in self.controls.items() if hasattr(self.options, name)}
        return Sample(self.options, bot or self.player, self.games, self.seed).under(**chosen)


def furnace_options(given: dict[str, Any]) -> FurnaceOptions:
    return cast(FurnaceOptions, simulated_game(FURNACE, given).options)


def estimate_in(row: Any) -> Estimate:
    """From a table's row."""
    return Estimate(row["value"], row["low"], row["high"], int(row["games"]))
