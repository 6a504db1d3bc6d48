"""An explorer with a choice of who plays: one of the kit's bots, or the user's own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import ipywidgets as widgets

from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Chooser, Entrant, Player, name_or_guest
from forsale_furnace.rules.arguments import one_of, whole

from ..common.panel import choice, close_all
from .explorer import MOST_GAMES, SIZES, SLOW_SIZES, SlowExplorer, steps

_LONGEST_NAME = 30  # on a button, and in a title
_MOST_BUTTONS = 5


class BotExplorer(SlowExplorer):
    """The expert and a user's bot are slow, so they have a number of games of their own, which the slider then shows.

    `games` is for the bot that is given. `usual` has the defaults, for a fast bot and for a slow one.
    """

    usual = 5000, 100
    fewest = 2

    def __init__(self, bot: Player, bots: Sequence[str], games: int | None, seed: int, label: str = "Player") -> None:
        found, self._guest, self._seated = name_or_guest(bot), None, 0
        if isinstance(found, Entrant):
            self._guest = self._counted(replace(found, name=found.name[:_LONGEST_NAME]).apart_from([*BOTS, *bots]))
            bots, found = [*bots, self._guest.name], self._guest.name
        name = one_of("bot for this explorer called", found, bots)
        self._was_slow, self._counts = self._is_slow(name), list(self.usual)
        if games is not None:
            self._counts[self._was_slow] = whole("games", games, self.fewest, MOST_GAMES)
        super().__init__(self._counts[self._was_slow], seed, self._sizes)
        many = len(bots) > _MOST_BUTTONS
        self.who = widgets.Dropdown(description=label, options=bots, value=name) if many else choice(label, bots, name)
        self.who.observe(lambda _: self._resize(), "value")  # before `start` watches it

    @property
    def player(self) -> str | Entrant:
        return self._guest if self._guest and self.who.value == self._guest.name else str(self.who.value)

    def _is_slow(self, name: str) -> bool:
        return name == "expert" or bool(self._guest and name == self._guest.name)

    @property
    def _sizes(self) -> list[int]:
        return [size for size in (SLOW_SIZES if self._was_slow else SIZES) if size >= self.fewest]

    def _resize(self) -> None:
        if self._is_slow(self.who.value) != self._was_slow:
            self._counts[self._was_slow], self._was_slow = self.games, not self._was_slow
            with self.held(), self._games.hold_sync():
                self._games.options = steps(self._sizes, self._counts[self._was_slow])
                self._games.value = self._counts[self._was_slow]

    def _counted(self, guest: Entrant) -> Entrant:
        """It is seated once for each game, which serves as progress however many runs an answer takes."""

        def seated(seed: str) -> Chooser:
            self._bar.description, self._bar.layout.display = "Your bot is playing", None
            self._seated = self._seated % self.games + 1
            self._bar.value = 100 * self._seated // self.games
            return guest.seated(seed)

        return replace(guest, seated=seated)

    def refresh(self) -> None:
        for control in self.controls.values():
            if isinstance(control, widgets.IntSlider):
                control.continuous_update = not self._was_slow
        try:
            super().refresh()
        finally:
            self._seated, self._bar.layout.display = 0, "none"

    def close(self) -> None:
        close_all([self.who] if hasattr(self, "who") else [])  # not every explorer lays it out
        super().close()
