"""A panel that sets the mistakes of the user's own games as puzzles."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.coach import report
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.reviews import remembered_review
from forsale_furnace.rules.games import game_named
from forsale_furnace.studies.puzzles import Puzzle

from ..boards.results import results, reviewable
from ..common.background import Background, Steps
from ..table.choices import Choice, Choices
from .puzzle_panel import Puzzles
from .solved import Solved, digest

MOST_GAMES = 20
_NONE = "There is no mistake left to practise. Finish a game on a board, and its mistakes will come back here."
_SEARCHING = "The coach is going through your games…"
_REVIEWING = "Moves judged in this game: {judged} of {total}."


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
