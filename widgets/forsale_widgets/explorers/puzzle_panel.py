"""A position with one clearly best move, played on the board and judged by the coach."""

from __future__ import annotations

from dataclasses import replace
from html import escape
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.rules.arguments import one_of, whole
from forsale_furnace.rules.games import SOLO
from forsale_furnace.rules.wording import capital, counted
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies.puzzles import SEARCHES, find

from ..common.panel import Panel
from ..games import CHOICES
from ..lessons.layout import NAMES
from ..lessons.sheet import still_html
from ..table.choices import Choice, Choices, Pick
from ..table.widget import Table
from .explorer import MOST_SEED

ASKED = "One move is clearly the best. Find it."


class PuzzlePanel(Panel):
    """Puzzles for `forsale-solo`, `forsale-duel` or `furnace-solo`. One seed always gives the same run of them."""

    def __init__(self, game: str = SOLO, *, seed: int = 1, **options: Any) -> None:
        game, seed = one_of("game", game, SEARCHES), whole("seed", seed, 0, MOST_SEED)
        self._options = vars(simulated_game(game, options).options)
        first = find(game, seed, **self._options)
        super().__init__()
        self._game, self._seed, self.puzzle = game, seed, first
        self.first_tries: list[bool] = []  # for each puzzle tried, whether it was solved at once
        self.table = Table(self.on_click(self._clicked), framed=True)
        self.add_class("ff-board").arrange(self.table)
        self._begin()

    def another(self) -> None:
        self._seed += 1
        self.table.show(self.table.scene, Choices("The coach is looking for a position…"))
        try:
            self.puzzle = find(self._game, self._seed, **self._options)
        finally:
            self._begin()

    def _begin(self) -> None:
        self._verdicts: dict[str, Any] = {str(row.move): row for row in self.puzzle.verdicts.itertuples()}
        self._solution = next(iter(self._verdicts))
        self._tried: list[str] = []
        self._picked: tuple[Any, ...] = ()
        self._shown = False
        self._draw()

    def _clicked(self, choice: Choice) -> None:
        if isinstance(choice.value, Pick):
            self._picked = choice.value.items
        elif not isinstance(choice.value, Move):
            choice.value()
            return
        elif not self._shown:
            if not self._tried:
                self.first_tries.append(str(choice.value) == self._solution)
            self._tried.append(str(choice.value))
            self._shown = self._tried[-1] == self._solution
        self._draw(same_turn=isinstance(choice.value, Pick))

    def _give_up(self) -> None:
        best = next(move for move in self.puzzle.view.legal_moves() if str(move) == self._solution)
        self._picked, self._shown = best.numbers[:1], True
        self._draw()

    def _draw(self, same_turn: bool = False) -> None:
        view = self.puzzle.view
        choices = CHOICES[view.game](view, NAMES, self._picked).each(self._marked)
        more = {"show": Choice(self._give_up, "Show me")} if self._tried and not self._shown else {}
        more["another"] = Choice(self.another, "Another one", look="primary" * self._shown)
        told = self._solved() if self._shown else self._asking(choices)
        choices = replace(told, pieces=choices.pieces, buttons={**choices.buttons, **more})
        self.table.show(scene_of(view, NAMES), choices, same_turn=same_turn)

    def _marked(self, choice: Choice) -> Choice:
        move = str(choice.value)
        if move not in self._verdicts or not (self._shown or move in self._tried):
            return choice
        verdict, look = (
            self._verdicts[move],
            "right best" if move == self._solution else "wrong" * (move in self._tried),
        )
        tip = capital(verdict.why) if self._shown else choice.tip
        return replace(choice, badge=f"{verdict.win_chance:.0%}", look=look, tip=tip)

    def _asking(self, choices: Choices) -> Choices:
        if not self._tried:
            return Choices(choices.prompt, choices.note, lines=[ASKED])
        # The reason for a wrong move names the best one, so it waits until that is found.
        chance, best = (self._verdicts[move].win_chance for move in (self._tried[-1], self._solution))
        miss = f"✗ Not quite: after “{self._tried[-1]}” you win {chance:.0%} of games. There is a move for {best:.0%}."
        return Choices(choices.prompt, choices.note, lines=[miss])

    def _solved(self) -> Choices:
        def line(mark: str, move: str) -> str:
            verdict = self._verdicts[move]
            return f"{mark} {capital(move)} wins {verdict.win_chance:.0%}. {capital(verdict.why)}"

        wrong = [move for move in dict.fromkeys(self._tried) if move != self._solution]
        lines = [line("✓", self._solution), *(line("✗", move) for move in wrong[-2:])]
        tally = f"Solved at the first try: {sum(self.first_tries)} of {counted(len(self.first_tries), 'puzzle')}."
        note = (
            f"{tally} Each move shows its chance to win if you play on as the expert does; point at it for the reason."
        )
        return Choices("Right!" if self._solution in self._tried else "That is the move.", note, lines=lines)

    def summary(self) -> str:
        return f"Puzzle: {self.puzzle.view.title}"

    def still(self) -> str:
        return still_html(f"<p><b>{escape(ASKED)}</b></p>", self.table.scene)
