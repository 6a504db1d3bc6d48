"""The mistakes of the user's own games, as puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from forsale_furnace import State
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.bots import has_expert
from forsale_furnace.coach import report
from forsale_furnace.coach.hints import hint
from forsale_furnace.rules.games import GAMES, game_named
from forsale_furnace.rules.wording import listed
from forsale_furnace.studies.puzzles import Puzzle

from ..boards.results import results, reviews
from ..common.background import Background
from ..table.choices import Choice, Choices
from .puzzle_panel import Puzzles
from .solved import Solved, digest

MOST_GAMES = 20
_NONE = "There is no mistake left to practise. Finish a game on a board, and its mistakes will come back here."
_ONLY = "Here the coach reviews only {games}. Other games need the full kit."


class Mistakes(Puzzles):
    """Made by `mistakes`."""

    def __init__(self, game: str | None) -> None:
        super().__init__()
        self._game, self._solved, self.background = game, Solved(self.warn), Background(self.guard)
        self._seen: set[str] = set()  # in this round of them
        self._open: set[str] = set()  # those that were set, and missed or skipped
        self.another()

    def _positions(self, checkpoint: Callable[[], None]) -> Iterator[tuple[State, str]]:
        """The latest game first, and its costliest mistake first. One that was missed here comes again at the end."""
        solved = set(self._solved.mistakes)
        for state, rows in islice(reviews(results(self._game), checkpoint), MOST_GAMES):
            positions = state.positions()
            for made in report.mistakes(rows):
                if digest(positions[made.ply]) not in solved | self._seen:
                    yield positions[made.ply], made.move_in_words

    def _find(self, checkpoint: Callable[[], None]) -> tuple[str, str, Puzzle] | None:
        for state, played in self._positions(checkpoint):
            self._seen.add(digest(state))
            return digest(state), played, Puzzle(state.view(state.to_move), hint(state))
        return None

    def another(self) -> None:
        self._say(Choices("The coach is going through your games…"))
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
        self._say(
            Choices(
                "That was the last one. Those that you missed or skipped will come again." if missed else _NONE,
                buttons=again,
            )
        )

    def _say(self, choices: Choices) -> None:
        judged = [kind.title for game, kind in GAMES.items() if has_expert(game)]
        note = _ONLY.format(games=listed(judged)) * (len(judged) < len(GAMES))
        self.table.show(Scene(GREEN_CLOTH, "My mistakes", (), ()), replace(choices, note=note))

    def solved_at_once(self) -> None:
        self._open.discard(self._key)
        self._solved.put_right(self._key)

    def summary(self) -> str:
        return "Your mistakes, as puzzles"

    def still(self) -> str:
        return "<p>The mistakes of the games that you finish on the boards come back here, as puzzles.</p>"

    def close(self) -> None:
        if hasattr(self, "background"):
            self.background.close()
        super().close()


def mistakes(game: str | None = None) -> Mistakes:
    """The mistakes of your latest finished games, as puzzles. One that you put right at the first try is done with."""
    return Mistakes(None if game is None else game_named(game).game)
