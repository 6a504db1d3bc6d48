"""Explorers with a choice of who plays: one of the kit's bots, or the user's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

import ipywidgets as widgets

from forsale_furnace.analysis.progress import Progress
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Chooser, Entrant, Player, name_or_entrant
from forsale_furnace.kernels.batch import BOTS as FAST_BOTS
from forsale_furnace.rules.arguments import one_of, whole
from forsale_furnace.rules.furnace.pieces import FurnaceOptions
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.rules.language import tr
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies.forsale import economics
from forsale_furnace.studies.furnace.income import Sample

from ..common.panel import choice, close_all, row
from .explorer import MOST_GAMES, SIZES, SLOW_SIZES, Explorer, bot_name, slider_stops

_LONGEST_NAME = 30  # on a button, and in a title
_MOST_BUTTONS = 5


class BotExplorer(Explorer):
    """An explorer with a control, `who`, that chooses the bot. `games` is for the bot that it starts with.

    The expert and a user's bot are slow, so they have a number of games of their own, which the slider then shows.
    """

    default_games = 5000, 100  # for a fast bot, and for a slow one
    fewest_games = 2

    def __init__(
        self, bot: Player, bots: Sequence[str], games: int | None, seed: int, label: str = tr("Player")
    ) -> None:
        found, self._guest, self._seated = name_or_entrant(bot), None, 0
        if isinstance(found, Entrant):
            guest = replace(found, name=found.name[:_LONGEST_NAME]).with_unique_name([*BOTS, *bots])
            self._guest = self._with_progress(guest)
            bots, found = [*bots, self._guest.name], self._guest.name
        name = one_of(tr("bot for this explorer called"), found, bots)
        self._was_slow, self._counts = self._is_slow(name), list(self.default_games)
        if games is not None:
            self._counts[self._was_slow] = whole("games", games, self.fewest_games, MOST_GAMES)
        super().__init__(self._counts[self._was_slow], seed, self._sizes)
        many, shown = len(bots) > _MOST_BUTTONS, [(bot_name(each), each) for each in bots]
        self.who = (
            widgets.Dropdown(description=label, options=shown, value=name) if many else choice(label, shown, name)
        )
        self.who.observe(lambda _: self._resize(), "value")  # before `start` watches it

    @property
    def player(self) -> str | Entrant:
        return self._guest if self._guest and self.who.value == self._guest.name else str(self.who.value)

    @property
    def bot_name(self) -> str:
        return bot_name(self.who.value)

    def _is_slow(self, name: str) -> bool:
        return name == "expert" or bool(self._guest and name == self._guest.name)

    @property
    def _sizes(self) -> list[int]:
        return [size for size in (SLOW_SIZES if self._was_slow else SIZES) if size >= self.fewest_games]

    def _resize(self) -> None:
        if self._is_slow(self.who.value) != self._was_slow:
            self._counts[self._was_slow], self._was_slow = self.games, not self._was_slow
            with self.paused(), self._games.hold_sync():
                self._games.options = slider_stops(self._sizes, self._counts[self._was_slow])
                self._games.value = self._counts[self._was_slow]

    def _with_progress(self, guest: Entrant) -> Entrant:
        """Return the user's bot, made to move the bar each time that it sits down to a game."""

        def seated(seed: str) -> Chooser:
            self._bar.description, self._bar.layout.display = tr("Your bot is playing"), None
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


class ForSaleExplorer(BotExplorer):
    default_games = 5000, 50

    def play(self, game: str, **options: Any) -> economics.Ledgers:
        """Play the chosen bot's games under the chosen options, and these others."""
        with self.waiting_for(str(self.player)) as progress:
            return economics.play(game, self.player, self.games, self.seed, progress, **self.chosen, **options)


class FurnaceExplorer(BotExplorer):
    """Base class of the Furnace explorers. `options` are the game's; controls made by `offer` override them."""

    fewest_games = 100  # so that each card and capitalist turns up often enough for an interval

    def __init__(
        self, bot: Player, games: int | None, seed: int, options: dict[str, Any], more_bots: Sequence[str] = ()
    ) -> None:
        self.options = furnace_options(options)
        super().__init__(bot, [*FAST_BOTS, *more_bots], games, seed)

    def sample(self, bot: str | None = None) -> Sample:
        return Sample(self.options, bot or self.player, self.games, self.seed).under(**self.chosen)

    def expert_row(self, label: str, play: Callable[[Progress], None]) -> widgets.HBox:
        """Return a row with the button `ask_expert`, which runs `play` and then answers again."""
        note = widgets.Label().add_class("ff-note")

        def report(done: int, total: int) -> None:
            note.value = tr("The expert is thinking: {done} of {total} games played.", done=done, total=total)

        def pressed() -> None:
            self.ask_expert.disabled = True
            try:
                play(report)
            finally:
                self.ask_expert.disabled, note.value = False, ""
            self.refresh()

        self.ask_expert = self.button(label, pressed, "play")
        return row(self.ask_expert, note)


class OneBotExplorer(FurnaceExplorer):
    """A Furnace explorer whose only controls choose the bot, and the options named in `offered`."""

    offered: tuple[str, ...] = ("capitalists",)

    def __init__(self, *, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, games, seed, options)
        self.start(bot=self.who, **(self.offer(self.options, *self.offered) if self.offered else {}))


def furnace_options(given: dict[str, Any]) -> FurnaceOptions:
    return cast(FurnaceOptions, simulated_game(FURNACE, given).options)
