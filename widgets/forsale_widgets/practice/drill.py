"""A drill for each principle of the Furnace card."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from html import escape
from typing import cast

from forsale_furnace.art.furnace.faces import cards_named, face
from forsale_furnace.art.palette import SLATE_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.svg import Art, text
from forsale_furnace.bots.seasoned.furnace import CARD, STARS, TERMS, TIES
from forsale_furnace.kernels.seasoned_numbers import stars_of
from forsale_furnace.rules.arguments import one_of, record_seed
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences
from forsale_furnace.studies.furnace.drills import find
from forsale_furnace.studies.results import RULES_OF_THUMB, read_results

from ..lessons.sheet import titled
from ..table.choices import Choice, Choices
from .puzzle_panel import LOOKING, Puzzles

PRINCIPLES = {line.key: line for line in CARD.lines}
_PICK = tr("Drill a principle of Furnace")
_ABOUT = tr("Each has fresh positions in which it decides the move, and the expert agrees.")
_ASKED = tr("This principle decides the move. Find it.")
# For a chance to win, then for a lead in money.
_WITHOUT = (
    tr("Without this principle, the card goes wrong by {move}, which wins {figure} instead of {best}."),
    tr("Without this principle, the card goes wrong by {move}, for a lead of {figure} instead of {best}."),
)
_COST = tr(
    "Dropping this principle takes the card's wins from {whole:.0%} to {win_rate:.0%} "
    "({win_rate_low:.0%} to {win_rate_high:.0%}), in {games:,} recorded games."
)


@cache
def _cost_of_dropping(principle: str) -> str:
    rows = {row["tip"]: row for row in read_results(RULES_OF_THUMB, FURNACE)}
    return _COST.format(whole=rows["start"]["win_rate"], **rows[principle])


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
            entries[piece] = Choice(partial(self.pick, line.key), line.title, tip=line.words)
        scene = Scene(SLATE_CLOTH, _PICK, (), ((Zone("principles", "", tuple((piece,) for piece in entries)),),))
        pieces = {piece.key: choice for piece, choice in entries.items()}
        self.table.show(scene, Choices(tr("Pick one."), _ABOUT, pieces, lines=[STARS, TERMS, TIES]))

    def another(self) -> None:
        search, self._seed = find(str(self.principle), self._seed), self._seed + 1
        self._say(Choices(LOOKING))
        failed = partial(self._say, Choices(buttons={"another": Choice(self.another, tr("Another one"))}))
        self.background.run(self, lambda _: search, partial(self.begin, asked=_ASKED), failed)

    def _say(self, choices: Choices) -> None:
        self.table.show(Scene(SLATE_CLOTH, tr("Drill"), (), ()), self.amended(choices))

    def amended(self, choices: Choices) -> Choices:
        line, back = PRINCIPLES[str(self.principle)], Choice(partial(self.pick, None), tr("Principles"))
        return replace(
            choices.with_buttons({"principles": back}),
            pieces={key: self._graded(key, choice) for key, choice in choices.pieces.items()},
            lead=choices.lead or tr("{title}. {words}", title=line.title, words=sentences(line.words, line.reason)),
            lines=[*choices.lines, _cost_of_dropping(line.key)],
        )

    def _graded(self, key: str, choice: Choice) -> Choice:
        """Return a choice with its company's stars in the caption, if it is one to bid on."""
        view, (kind, _, slot) = cast(Furnace, self.puzzle.view), key.partition(":")
        if kind != "slot" or view.awaits != "bid":
            return choice
        stars = stars_of(view.deck[view.row[int(slot) - 1].card])
        return replace(choice, caption=f"{'★' * stars or '☆'} · {choice.caption}")

    def _solution(self) -> Choices:
        told, dropped = super()._solution(), self.puzzle.verdicts[1]
        by_lead = self._goes_by_lead(dropped)
        figure, best = self._figure(dropped, by_lead), self._figure(self._best, by_lead)
        without = _WITHOUT[by_lead].format(move=self._in_words(dropped), figure=figure, best=best)
        return replace(told, lead=PRINCIPLES[str(self.principle)].title, lines=[*told.lines, without])

    def summary(self) -> str:
        return tr("Drill: {title}", title=PRINCIPLES[self.principle].title) if self.principle else _PICK

    def still(self) -> str:
        """Return the list, or else a principle with one position in words. Eight pictures would not fit a notebook."""
        if not self.principle:
            return f"<p><b>{_PICK}</b></p><ol>{''.join(f'<li>{line.title}</li>' for line in CARD.lines)}</ol>"
        self.background.wait()
        line, example = PRINCIPLES[self.principle], list[str]()
        if hasattr(self, "puzzle"):
            said = self._solution().lines
            example = [*said, *map(face, cards_named(self.puzzle.view, *said))]
        items = "".join(f"<li>{escape(words)}</li>" for words in example)
        words = titled(line.title, escape(line.words), escape(line.reason))
        return f"<p>{words}</p><ul>{items}</ul><p>{_cost_of_dropping(line.key)}</p>"


def drill(principle: str | None = None, *, seed: int | None = None) -> Drill:
    """Return fresh Furnace positions in which one principle of the strategy card decides the move.

    `principle` is its key; without one, you pick from a list. A `seed` repeats the positions.

    >>> import forsale_widgets as fw
    >>> fw.drill(seed=1)
    <Drill a principle of Furnace>
    """
    key, seed = None if principle is None else one_of("principle", principle, PRINCIPLES), record_seed(seed)
    return Drill(key, secrets.randbelow(10**6) if seed is None else seed)
