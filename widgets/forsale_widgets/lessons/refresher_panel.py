"""A short quiz on the rules that a learner needs most."""

from datetime import UTC, datetime, timedelta
from functools import partial

from forsale_furnace.art.covers import COVERS, tile
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.rules.games import GAMES
from forsale_furnace.storage.progress import QUIZZES, when

from ..table.choices import Choice, Choices
from .quiz_panel import Quizzing
from .sheet import still_html
from .standing import sitting_key, to_refresh
from .syllabus import PATHS

_QUESTIONS = 8  # about five minutes
_ONE_EVENING = timedelta(hours=12)


class Refresher(Quizzing):
    """Made by `refresher`. Without a game, it first asks for one."""

    def __init__(self, game: str | None, seed: int | None) -> None:
        super().__init__("", seed)
        self._asked, self._call = game, partial(sitting_key, seed=seed)
        self._afresh = self.button("Start afresh", self._choose, "random", "A new refresher, on fresh positions")
        self._lay_out(self._afresh)
        quizzes = self._progress.read()[QUIZZES]
        kept = [(quizzes[key], each) for each in ([game] if game else PATHS) if (key := self._key_for(each)) in quizzes]
        entry, self._game = max(kept, key=lambda each: when(each[0]), default=({}, ""))
        self._key = self._key_for(self._game)
        self._progress.take_up(QUIZZES, self._key)
        # On another evening, other rules are due.
        if not (entry and datetime.now(UTC) - when(entry) < _ONE_EVENING and self._resume(entry)):
            self._choose()

    def _key_for(self, game: str) -> str:
        return f"refresher {self._call(game)}"

    def _choose(self) -> None:
        if self._asked:
            return self._refresh(self._asked)
        self._clear()
        self.tally.html, self._afresh.layout.display = "", "none"
        choices = {f"variant:{game}": Choice(partial(self._refresh, game), GAMES[game].title) for game in PATHS}
        return self.exercise.table.show(_games(), Choices("Which game is it tonight?", pieces=choices))

    def _refresh(self, game: str) -> None:
        self._game, self._key, self._afresh.layout.display = game, self._key_for(game), None
        self._progress.take_up(QUIZZES, self._key)
        self._begin(to_refresh(self._progress.read(), game)[:_QUESTIONS])

    def still(self) -> str:
        return still_html("", _games())

    def summary(self) -> str:
        return f"Refresher: {GAMES[self._asked].title}" if self._asked else "Refresher"


def _games() -> Scene:
    pieces = tuple(Piece(f"variant:{game}", tile(COVERS[game]), GAMES[game].title) for game in PATHS)
    return Scene(GREEN_CLOTH, "", (), ((Zone("variants", "The variants", (pieces,)),),))
