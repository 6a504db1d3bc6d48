"""What the companions share: the steps to carry out with real pieces, and entering the cards that came up."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from forsale_furnace import Event, State
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import INK, PAPER, Art, line, rect, text
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import columns

from ..table.choices import Choice, Choices, Pick, Picked, tapped

Dice = Literal["kit", "own"]  # beside a real box, who rolls, draws and flips for the opponent
Picker = tuple[tuple[tuple[Zone, ...], ...], Choices]  # rows of pieces to tap, and their choices
FULL, SHORT = "full", "short"  # the opponent's pieces are all kept on the real table, or only its bids are


class Step(NamedTuple):
    """Something to do with the real pieces."""

    words: str
    card: str = ""  # a Furnace card to picture beside them
    way: str = ""  # FULL or SHORT, if it belongs to only one


def template(steps: Mapping[str, str], event: Event, case: str | None = None) -> str:
    """Return an event's template: under "kind/case", or else "kind", or else none. The case is the seat by default."""
    return steps.get(f"{event.kind}/{case or event.seat}", steps.get(event.kind, ""))


@dataclass(frozen=True)
class CardEntry:
    """The cards tapped so far for one deal on a real table. Removing one leaves the others in their places."""

    state: State  # its pool is on offer
    picked: Picked
    former: Picked = ()  # what it was, if it is being mended

    @property
    def items(self) -> Picked:
        wanted = self.state.chance_pool()[1]
        return (*tapped(self.picked), *[None] * wanted)[:wanted]

    @property
    def place(self) -> int:
        """Where the next card goes."""
        return self.items.index(None)

    @property
    def detour(self) -> Any:
        """The stage of the "None of these" search, or the `CardDraft` being edited, or None if neither is open."""
        return next(iter(self.picked[len(tapped(self.picked)) :]), None)

    @property
    def left(self) -> Counter[Any]:
        return Counter(self.state.chance_pool()[0]) - Counter(self.items)

    def _with(self, place: int, item: object) -> Picked:
        return (*self.items[:place], item, *self.items[place + 1 :])

    def tap(self, item: int | str) -> Choice:
        """Return the choice that enters a card. The last one makes the move."""
        items, twins = self._with(self.place, item), self.state.awaits == "cheques"  # two quick taps may well be meant
        return Choice(Pick(items) if None in items else self.state.chance_move(items), repeats=twins)

    def take_back(self, place: int) -> Choice:
        return Choice(Pick(self._with(place, None)), tip=tr("Tap to replace it."))

    def pick_via(self, detour: object) -> Pick:
        return Pick(self.items if detour is None else (*self.items, detour))

    def so_far(self, draw: Callable[[Any], Art], depth: int) -> tuple[Zone, dict[str, Choice]]:
        size, pieces, choices = draw(self.state.chance_pool()[0][0]), [], {}
        for place, item in enumerate(self.items):
            if item is not None:
                choices[f"entered:{place}"] = self.take_back(place)
            art = open_place(place + 1 if self.state.awaits == "row" else "?", size) if item is None else draw(item)
            pieces.append(Piece(f"entered:{place}", art, look="lit" * (place == self.place)))
        title = tr("Entered so far (tap one to replace it)") if choices else tr("Entered so far")
        return Zone(f"entered:{self.state.awaits}", title, (tuple(pieces),), depth=depth), choices


def open_place(mark: int | str, size: Art) -> Art:
    width, height = size.width, size.height
    frame = rect(1, 1, width - 2, height - 2, "#00000030", 6, line("#FFFFFF66", 1.5, "5 4"))
    return Art(frame + text(width / 2, height * 0.65, mark, height * 0.4, "#FFFFFF99"), width, height, tr("Open place"))


def key_art(face: Art | object, width: float = 46, paper: str = PAPER, label: str = "") -> Art:
    """Return a key to tap, with a drawing or a few words on it."""
    if not isinstance(face, Art):
        size = 22 if isinstance(face, int) else 13
        wide = 0.56 * size * columns(str(face))
        face = Art(text(wide / 2, size * 0.86, face, size, INK), wide, size, str(face))
    return Art(
        rect(0, 0, width, 46, paper, 9) + face.centred(width / 2, 23, width - 6, 42), width, 46, label or face.label
    )
