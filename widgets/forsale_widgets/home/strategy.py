"""The three strategy cards on one page of the app."""

import ipywidgets as widgets

from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.rules.games import FURNACE, GAMES

from ..common.panel import Panel, choice, close_all, row
from ..lessons import strategy_card


class StrategyCards(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.game = self.watch(choice("", [(GAMES[game].title, game) for game in CARDS], FURNACE), self._show)
        self._card = widgets.VBox()
        self.arrange(row(self.game), self._card)
        self._show()

    def _show(self) -> None:
        close_all(self._card.children)
        self._card.children = [strategy_card(self.game.value)]
