"""A panel that asks for the best move in a position."""

from dataclasses import replace
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.coach.judging import MISTAKE
from forsale_furnace.coach.verdict import Verdict, is_ranked_by_lead
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import capital, percent, sentences, signed
from forsale_furnace.studies.puzzles import Puzzle

from ..common.background import Background
from ..common.panel import Panel
from ..games import CHOICES
from ..table.choices import Choice, Choices, Pick
from ..table.widget import Table

ASKED = tr("One move is clearly the best. Find it.")
LOOKING = tr("The coach is looking for a position…")
# Each pair has the sentence for a chance to win, then the one for a lead in money.
_MISS = (
    tr("✗ Not quite: after {move}, expert play wins {figure} of games. There is a move for {best}."),
    tr("✗ Not quite: after {move}, expert play gives a lead of {figure}. There is a move for {best}."),
)
_WORTH = tr("{move} wins {figure} with expert play."), tr("{move} gives a lead of {figure} with expert play.")
_NOTE = (
    tr("Each move shows its chance to win if you play on as the expert does; point at it for the reason."),
    tr("Each move shows the lead to expect if you play on as the expert does; point at it for the reason."),
)


class Puzzles(Panel):
    """A table on which any move as good as the best is right. A subclass gives `another`, which calls `begin`."""

    def __init__(self) -> None:
        super().__init__()
        self.background = Background(self.guard)  # in which a subclass may look for a puzzle
        self.first_tries: list[bool] = []  # for each puzzle tried, whether it was solved at once
        self.table = Table(self.on_click(self._clicked), framed=True)
        self.add_class("ff-board").add_class("ff-practice").arrange(self.table)

    def another(self) -> None:
        raise NotImplementedError

    def tried_first(self, is_right: bool) -> None:
        """Note how the first try at a puzzle went, in a subclass that remembers such things."""

    def amended(self, choices: Choices) -> Choices:
        """Return what the table is about to say and offer, with anything that a subclass adds."""
        return choices

    def close(self) -> None:
        if hasattr(self, "background"):  # a subclass may refuse its arguments first
            self.background.close()
        super().close()

    def begin(self, puzzle: Puzzle, asked: str = ASKED) -> None:
        self.puzzle, self._asked = puzzle, asked
        self._verdicts = {row.move: row for row in puzzle.verdicts}
        self._best = next(iter(self._verdicts.values()))
        self._by_lead = is_ranked_by_lead(self._best)
        self._tried: list[Move] = []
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
            self._shown = self._verdicts[choice.value].equal
            if not self._tried:
                self.first_tries.append(self._shown)
                self.tried_first(self._shown)
            self._tried.append(choice.value)
        self._draw(same_turn=isinstance(choice.value, Pick))

    def _give_up(self) -> None:
        best = self._best.move
        self._picked, self._shown = best.numbers[:1] * (len(best.numbers) == 2), True
        self._draw()

    def _draw(self, same_turn: bool = False) -> None:
        view = self.puzzle.view
        names = Names(you=(view.turn,))
        choices = CHOICES[view.game](view, names, self._picked).each(self._marked)
        buttons = {key: button for key, button in choices.buttons.items() if not isinstance(button.value, list)}
        if self._tried and not self._shown:
            buttons["show"] = Choice(self._give_up, tr("Show me"))
        buttons["another"] = Choice(self.another, tr("Another one"), look="primary" * self._shown)
        told = self._solution() if self._shown else self._asking(choices)
        choices = self.amended(replace(told, pieces=choices.pieces, buttons=buttons))
        self.table.show(scene_of(view, names, view.turn), choices, same_turn=same_turn)

    def _in_words(self, verdict: Verdict) -> str:
        return move_in_words(self.puzzle.view, verdict.move)

    def _figure(self, verdict: Verdict, by_lead: bool) -> str:
        return signed(verdict.margin) if by_lead else percent(verdict.win_chance)

    def _goes_by_lead(self, verdict: Verdict) -> bool:
        """Return whether to speak of the lead. Where a won game is thrown away, the chance to win tells more."""
        return self._by_lead and not self._best.win_chance - verdict.win_chance >= MISTAKE

    def _marked(self, choice: Choice) -> Choice:
        move = choice.value
        if not isinstance(move, Move) or move not in self._verdicts or not (self._shown or move in self._tried):
            return choice
        verdict = self._verdicts[move]
        look = "right best" if verdict.equal else "wrong" * (move in self._tried)
        tip = capital(verdict.why) if self._shown else choice.tip
        return replace(choice, badge=self._figure(verdict, self._by_lead), look=look, tip=tip)

    def _asking(self, choices: Choices) -> Choices:
        if not self._tried:
            return Choices(choices.prompt, choices.note, lines=[self._asked])
        # The reason for a wrong move names the best one, so it waits until that is found.
        tried = self._verdicts[self._tried[-1]]
        by_lead = self._goes_by_lead(tried)
        figure, best = self._figure(tried, by_lead), self._figure(self._best, by_lead)
        miss = _MISS[by_lead].format(move=self._in_words(tried), figure=figure, best=best)
        return Choices(choices.prompt, choices.note, lines=[miss])

    def _solution(self) -> Choices:
        def line(verdict: Verdict) -> str:
            mark, by_lead = "✓" if verdict.equal else "✗", self._goes_by_lead(verdict)
            worth = _WORTH[by_lead].format(move=capital(self._in_words(verdict)), figure=self._figure(verdict, by_lead))
            return f"{mark} {sentences(worth, capital(verdict.why))}"

        tried = [self._verdicts[move] for move in dict.fromkeys(self._tried)]
        right = next((verdict for verdict in tried if verdict.equal), None)
        lines = list(map(line, [right or self._best, *[verdict for verdict in tried if not verdict.equal][-2:]]))
        puzzles = tr_n("{n} puzzle", "{n} puzzles", len(self.first_tries))
        tally = tr("Solved at the first try: {solved} of {puzzles}.", solved=sum(self.first_tries), puzzles=puzzles)
        note = sentences(tally, _NOTE[self._by_lead])
        return Choices(tr("Right!") if right else tr("That is the move."), note, lines=lines)
