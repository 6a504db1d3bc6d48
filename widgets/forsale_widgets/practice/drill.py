"""A drill for each principle of the Furnace card."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

from forsale_furnace.art.palette import SLATE_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.svg import Art, text
from forsale_furnace.bots.seasoned.furnace import CARD
from forsale_furnace.rules.arguments import one_of, record_seed
from forsale_furnace.studies.furnace.drills import find

from ..table.choices import Choice, Choices
from .puzzle_panel import LOOKING, Puzzles

PRINCIPLES = {line.key: line for line in CARD.lines}
_PICK = "Drill a principle of Furnace"
_ABOUT = "Each has fresh positions in which it decides the move, and the expert agrees."
# For a chance to win, then for a lead in money.
_WITHOUT = (
    "Without this principle, the card goes wrong by {move}, which wins {figure}.",
    "Without this principle, the card goes wrong by {move}, which gives a lead of {figure}.",
)


class Drill(Puzzles):
    """Shows the list of principles, or else fresh positions for the one whose key is `principle`."""

    def __init__(self, principle: str | None, seed: int) -> None:
        super().__init__()
        self.moved: Callable[[], object] = lambda: None  # called when `principle` has changed
        self._seed = seed
        self.add_class("ff-drill").pick(principle)

    def pick(self, principle: str | None) -> None:
        self.principle, self.first_tries = principle, []
        self.background.drop(self)
        (self.another if principle else self._list)()
        self.moved()

    def _list(self) -> None:
        entries = {}
        for number, line in enumerate(CARD.lines, 1):
            piece = Piece(f"entry:{line.key}", Art(text(14, 22, str(number), 20, "#F4F1E8"), 28, 30))
            entries[piece] = Choice(partial(self.pick, line.key), line.title, tip=line.reason)
        scene = Scene(SLATE_CLOTH, _PICK, (), ((Zone("principles", "", tuple((piece,) for piece in entries)),),))
        self.table.show(scene, Choices("Pick one.", _ABOUT, {piece.key: choice for piece, choice in entries.items()}))

    def another(self) -> None:
        search, self._seed = find(str(self.principle), self._seed), self._seed + 1
        self._say(Choices(LOOKING))
        begin = partial(self.begin, asked=PRINCIPLES[str(self.principle)].reason)
        failed = partial(self._say, Choices(buttons={"another": Choice(self.another, "Another one")}))
        self.background.run(self, lambda _: search, begin, failed)

    def _say(self, choices: Choices) -> None:
        self.table.show(Scene(SLATE_CLOTH, "Drill", (), ()), self.amended(choices))

    def amended(self, choices: Choices) -> Choices:
        line, back = PRINCIPLES[str(self.principle)], Choice(partial(self.pick, None), "Principles")
        return replace(choices.with_buttons({"principles": back}), lead=choices.lead or f"{line.title}. {line.words}")

    def _solution(self) -> Choices:
        told, dropped = super()._solution(), self.puzzle.verdicts[1]
        by_lead = self._goes_by_lead(dropped)
        without = _WITHOUT[by_lead].format(move=self._in_words(dropped), figure=self._figure(dropped, by_lead))
        line = PRINCIPLES[str(self.principle)]
        return replace(told, lead=f"{line.title}. {line.reason}", lines=[*told.lines, without])

    def summary(self) -> str:
        return f"Drill: {PRINCIPLES[self.principle].title}" if self.principle else _PICK

    def still(self) -> str:
        lines = (line for key, line in PRINCIPLES.items() if self.principle in (None, key))
        return "".join(f"<p><b>{escape(line.title)}.</b> {escape(line.reason)}</p>" for line in lines)


def drill(principle: str | None = None, *, seed: int | None = None) -> Drill:
    """Return fresh Furnace positions in which one principle of the strategy card decides the move.

    `principle` is its key; without one, you pick from a list. A `seed` repeats the positions.

    >>> import forsale_widgets as fw
    >>> fw.drill(seed=1)
    <Drill a principle of Furnace>
    """
    key, seed = None if principle is None else one_of("principle", principle, PRINCIPLES), record_seed(seed)
    return Drill(key, secrets.randbelow(10**6) if seed is None else seed)
