"""A panel that asks for the best move in a position, and one that takes its positions from the user's mistakes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art import scene_of
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.coach import report
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.judging import MISTAKE
from forsale_furnace.coach.reviews import remembered_review
from forsale_furnace.coach.verdict import Verdict, is_ranked_by_lead
from forsale_furnace.rules.games import game_named
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import capital, counted, percent, signed
from forsale_furnace.studies.puzzles import Puzzle

from ..boards.results import results, reviewable
from ..common.background import Background, Steps
from ..common.panel import Panel
from ..games import CHOICES
from ..table.choices import Choice, Choices, Pick
from ..table.widget import Table
from .solved import Solved, digest

ASKED = "One move is clearly the best. Find it."
LOOKING = "The coach is looking for a position…"
MOST_GAMES = 20
_NONE = "There is no mistake left to practise. Finish a game on a board, and its mistakes will come back here."
_SEARCHING = "The coach is going through your games…"
_REVIEWING = "Moves judged in this game: {judged} of {total}."
# Each pair has the sentence for a chance to win, then the one for a lead in money.
_MISS = (
    "✗ Not quite: after {move}, expert play wins {figure} of games. There is a move for {best}.",
    "✗ Not quite: after {move}, expert play gives a lead of {figure}. There is a move for {best}.",
)
_WORTH = (
    "{mark} {move} wins {figure} with expert play. {why}",
    "{mark} {move} gives a lead of {figure} with expert play. {why}",
)
_NOTE = (
    "Solved at the first try: {solved} of {puzzles}. Each move shows its chance to win if you play on as the expert "
    "does; point at it for the reason.",
    "Solved at the first try: {solved} of {puzzles}. Each move shows the lead to expect if you play on as the expert "
    "does; point at it for the reason.",
)


class Puzzles(Panel):
    """A table on which any move as good as the best is right. A subclass gives `another`, which calls `begin`."""

    def __init__(self) -> None:
        super().__init__()
        self.first_tries: list[bool] = []  # for each puzzle tried, whether it was solved at once
        self.table = Table(self.on_click(self._clicked), framed=True)
        self.add_class("ff-board").add_class("ff-practice").arrange(self.table)

    def another(self) -> None:
        raise NotImplementedError

    def solved_at_once(self) -> None:
        """Note that the puzzle was solved at the first try, in a subclass that remembers such things."""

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
                if self._shown:
                    self.solved_at_once()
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
            buttons["show"] = Choice(self._give_up, "Show me")
        buttons["another"] = Choice(self.another, "Another one", look="primary" * self._shown)
        told = self._solution() if self._shown else self._asking(choices)
        choices = replace(told, pieces=choices.pieces, buttons=buttons)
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
            figure, why = self._figure(verdict, by_lead), capital(verdict.why)
            return _WORTH[by_lead].format(mark=mark, move=capital(self._in_words(verdict)), figure=figure, why=why)

        tried = [self._verdicts[move] for move in dict.fromkeys(self._tried)]
        right = next((verdict for verdict in tried if verdict.equal), None)
        lines = list(map(line, [right or self._best, *[verdict for verdict in tried if not verdict.equal][-2:]]))
        puzzles = counted(len(self.first_tries), "puzzle", "puzzles")
        note = _NOTE[self._by_lead].format(solved=sum(self.first_tries), puzzles=puzzles)
        return Choices("Right!" if right else "That is the move.", note, lines=lines)


class Mistakes(Puzzles):
    """Puzzles from the mistakes in the user's finished games."""

    def __init__(self, game: str | None) -> None:
        super().__init__()
        self._game, self._solved, self.background = game, Solved(self.warn), Background(self.guard)
        self._seen: set[str] = set()  # in this round of them
        self._open: set[str] = set()  # those that were set, and missed or skipped
        self.another()

    def _find(self, checkpoint: Callable[[], None]) -> Steps[tuple[str, str, Puzzle] | None]:
        """Return the next mistake's key, the move played and the puzzle: latest game first, costliest mistake first."""
        done = self._seen.union(self._solved.mistakes)

        def advance(judged: int, total: int) -> None:
            checkpoint()
            self._say(Choices(_SEARCHING, _REVIEWING.format(judged=judged, total=total)))

        for game, seat in islice(reviewable(results(self._game)), MOST_GAMES):
            review, positions = (yield from remembered_review(game, advance)), game.positions()
            for made in report.mistakes([made for made in review if made.seat == seat]):
                state = positions[made.ply]
                if (key := digest(state)) not in done:
                    self._seen.add(key)
                    return key, made.move_in_words, Puzzle(state.view(state.to_move), hint(state))
        return None

    def another(self) -> None:
        self._say(Choices(_SEARCHING))
        self.background.run(self, self._find, self._found, partial(self._found, None))

    def _found(self, found: tuple[str, str, Puzzle] | None) -> None:
        (self.remove_class if found else self.add_class)("ff-no-puzzle")
        if found:
            self._key, played, puzzle = found
            self._open.add(self._key)
            self.begin(puzzle, f"In one of your games, {played} was a mistake here. Find the best move.")
            return
        missed, self._seen, self._open = bool(self._open), set(), set()
        again = {"another": Choice(self.another, "Go round again" if missed else "Look again")}
        prompt = "That was the last one. Those that you missed or skipped will come again." if missed else _NONE
        self._say(Choices(prompt, buttons=again))

    def _say(self, choices: Choices) -> None:
        self.table.show(Scene(GREEN_CLOTH, "My mistakes", (), ()), choices)

    def solved_at_once(self) -> None:
        self._open.discard(self._key)
        self._solved.put_right(self._key)

    def summary(self) -> str:
        return "Your mistakes, as puzzles"

    def still(self) -> str:
        return "<p>The mistakes of the games that you finish on the boards come back here, as puzzles.</p>"

    def close(self) -> None:
        self.background.close()
        super().close()


def mistakes(game: str | None = None) -> Mistakes:
    """Return puzzles made of the mistakes in your last 20 finished games, or only in those of one `game`.

    A mistake that you put right at the first try does not come again.

    >>> import forsale_widgets as fw
    >>> fw.mistakes("forsale-solo")
    <Your mistakes, as puzzles>
    """
    return Mistakes(None if game is None else game_named(game).game)
