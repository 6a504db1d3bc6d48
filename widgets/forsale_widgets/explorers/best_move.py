"""Puzzles in which the coach has found that one move is clearly the best."""

from html import escape
from typing import Any

from forsale_furnace.rules.arguments import one_of, whole
from forsale_furnace.rules.games import SOLO
from forsale_furnace.rules.language import tr
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies.puzzles import SEARCHES, find

from ..common.panel import MOST_SEED
from ..lessons.sheet import still_html
from ..practice.puzzle_panel import ASKED, LOOKING, Puzzles
from ..table.choices import Choices


class puzzles(Puzzles):
    """Show puzzles in which one move is clearly the best, for `forsale-solo`, `forsale-duel` or `furnace-solo`.

    `options` are the game's own. One seed always gives the same run of puzzles.

    >>> import forsale_widgets as fw
    >>> fw.explore.puzzles("forsale-solo", seed=1)
    <Puzzle: For Sale solo>
    """

    def __init__(self, game: str = SOLO, *, seed: int = 1, **options: Any) -> None:
        game, seed = one_of(tr("game"), game, SEARCHES), whole("seed", seed, 0, MOST_SEED)
        self._options = vars(simulated_game(game, options).options)
        first = find(game, seed, **self._options)
        super().__init__()
        self._game, self._seed = game, seed
        self.begin(first)

    def another(self) -> None:
        self._seed += 1
        self.table.show(self.table.scene, Choices(LOOKING))
        try:
            self.puzzle = find(self._game, self._seed, **self._options)
        finally:
            self.begin(self.puzzle)

    def summary(self) -> str:
        return tr("Puzzle: {title}", title=self.puzzle.view.title)

    def still(self) -> str:
        return still_html(f"<p><b>{escape(ASKED)}</b></p>", self.table.scene)
