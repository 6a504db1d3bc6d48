"""A position in the making, and the kinds of step that fill it in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from forsale_furnace import State
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import PHASE_NAMES
from forsale_furnace.rules.position import POSITIONS
from forsale_furnace.rules.position_lines import FORGOTTEN, PhaseAndRound, Position, named, place_of, with_forgotten
from forsale_furnace.rules.wording import capital

from ..games.real_table import Picker, key_art, open_place
from ..table.choices import Choice, Choices, Picked

ASK_FOR_DISCARDS = (
    tr("Tap the discards that you can see or remember."),
    tr("The others are drawn at random from those left."),
)


class Draft(NamedTuple):
    """A position that may not be whole yet."""

    start: Any  # the set-up of its game, which has the options
    position: Position

    def with_entries(self, changes: Position) -> "Draft":
        """Return the draft with other values. None takes an entry out."""
        position = {entry: value for entry, value in (self.position | changes).items() if value is not None}
        return self._replace(position=position)

    @property
    def stage(self) -> PhaseAndRound:
        stage: PhaseAndRound = self.position["position"]
        return stage

    @property
    def wanted(self) -> dict[str, int]:
        return dict(POSITIONS[self.start.game].wanted(self.start, self.position))

    @property
    def table(self) -> Any:
        """A state with the pieces so far, only to be looked at."""
        return POSITIONS[self.start.game].arranged(self.start, self.position)

    def with_discards_made_up(self) -> "Draft":
        """Return the draft with as many discards as its stage has. Those that it does not name are forgotten."""
        number = self.wanted["gone"]
        return self.with_entries({"gone": with_forgotten(named(self.position, "gone")[:number], number)})


class StepDone(NamedTuple):
    """The value of a choice that ends its step."""

    draft: Draft


class Typed(NamedTuple):
    """The value of a key, after which the typing goes on."""

    draft: Draft
    picked: Picked


class EditorStep(NamedTuple):
    """One screen of the editor. Its choices are worth a `Draft`, a `StepDone`, a `Typed` or a `Pick`."""

    entries: tuple[str, ...]  # those that it sets; the first is its key
    title: str
    screen: Callable[[Draft, Picked], Picker]
    pieces: tuple[str, ...] = ()  # how the keys of its pieces on the table begin


def blank(start: State) -> Draft:
    return Draft(start, {"position": PhaseAndRound(POSITIONS[start.game].PHASES[0], 1)})


def answers(name: str, now: object, options: Sequence[tuple[Art, Any, Draft]], prompt: str) -> Picker:
    """Return a screen of which one tap is the answer. Each option has its art, its value and the draft with it."""
    pieces = tuple(Piece(f"enter:{name}:{value}", art) for art, value, _ in options)
    choices = {
        f"enter:{name}:{value}": Choice(StepDone(draft), look="picked" * (value == now)) for _, value, draft in options
    }
    return ((Zone(f"picker:{name}", "", (pieces,)),),), Choices(prompt, "", choices)


def _stage_screen(draft: Draft, _picked: Picked) -> Picker:
    rows, choices, old = [], dict[str, Choice](), draft.stage
    for phase in POSITIONS[draft.start.game].PHASES:
        # The cards on offer, the bids and what has been won mean something else in another phase.
        of_phase = ("offer", "discs", "bid", "passed", "turn", "cheques", *["gone"] * (phase in ("buying", "selling")))
        stale = {entry: None for entry in draft.position if entry.endswith(of_phase) and phase != old.phase}
        options = []
        for number in range(1, draft.start.rounds + 1):
            stage = PhaseAndRound(phase, number)
            label = tr("{phase} round {round}", phase=capital(PHASE_NAMES[phase]), round=number)
            options.append((key_art(number, label=label), stage, draft.with_entries(stale | {"position": stage})))
        [row], asked = answers(phase, old, options, "")
        rows.append((row[0]._replace(key=f"stage:{phase}", title=capital(PHASE_NAMES[phase])),))
        choices |= asked.pieces
    return tuple(rows), Choices(tr("Which round is it, and which part of it?"), "", choices)


STAGE = EditorStep(("position",), tr("The round"), _stage_screen)


def card_choices(
    draft: Draft, entry: str, deck: Sequence[Any], places: Sequence[str], most: int | None = None
) -> dict[Any, Choice]:
    """Return what a tap on each card of the deck does: it joins the entry, or leaves it if no other copy is left.

    `places` are the entries that share the deck. The card that makes up `most` ends the step.
    """
    position, choices = draft.position, {}
    others = [other for other in places if other not in (entry, "gone")]
    for card in dict.fromkeys(deck):
        here = named(position, entry)
        elsewhere = [other for other in others for c in named(position, other) if c == card]
        is_full, free = most is not None and len(here) >= most, deck.count(card) - len(elsewhere) - here.count(card)
        if card in here and (is_full or free <= 0):
            choices[card] = Choice(without_card(draft, entry, card), look="picked", badge="✓")
        elif free <= 0:
            refusal = tr("That card is among {place}. Take it out there.", place=place_of(elsewhere[0]))
            choices[card] = Choice(None, refusal=refusal)
        elif is_full:
            choices[card] = Choice(None, refusal=tr("There is no room for another. Tap one below to take it out."))
        else:
            is_gone = entry != "gone" and named(position, "gone").count(card) >= free
            joined = _with_card(without_card(draft, "gone", card) if is_gone else draft, entry, card)
            value = StepDone(joined) if len(here) + 1 == most else joined
            choices[card] = Choice(value, look="picked" * (card in here), repeats=deck.count(card) > 1)
    return choices


def _with_card(draft: Draft, entry: str, card: Any) -> Draft:
    cards = [*draft.position.get(entry, ()), FORGOTTEN]
    cards[cards.index(FORGOTTEN)] = card
    return draft.with_entries({entry: _without_last_gaps(cards)})


def without_card(draft: Draft, entry: str, card: Any) -> Draft:
    """Return the draft with a gap in that card's place, so that the others keep theirs."""
    cards, upgraded = list(draft.position[entry]), entry.replace(" cards", " upgraded")
    cards[cards.index(card)] = FORGOTTEN
    changes = {upgraded: tuple(other for other in named(draft.position, upgraded) if other != card)}
    return draft.with_entries(changes | {entry: _without_last_gaps(cards)})


def _without_last_gaps(cards: list[Any]) -> tuple[Any, ...]:
    return _without_last_gaps(cards[:-1]) if cards[-1:] == [FORGOTTEN] else tuple(cards)


def picker(
    key: str, title: str, arts: Mapping[Any, Art], taps: Mapping[Any, Choice], depth: int = 450
) -> tuple[Zone, dict[str, Choice]]:
    """Return a zone of cards to tap, and their choices. A card that cannot be added looks spent."""
    pieces = tuple(Piece(f"enter:{card}", art, look="spent" * bool(taps[card].refusal)) for card, art in arts.items())
    return Zone(key, title, (pieces,), depth=depth), {f"enter:{card}": taps[card] for card in arts}


def so_far(draft: Draft, entry: str, draw: Callable[[Any], Art], size: Art) -> tuple[Zone, dict[str, Choice]]:
    """Return the zone of an entry's cards, with a place for each that is lacking. A tap takes a card out."""
    cards, pieces, choices = with_forgotten(draft.position.get(entry, ()), draft.wanted[entry]), [], {}
    for place, card in enumerate(cards):
        if card != FORGOTTEN:
            choices[f"entered:{place}"] = Choice(without_card(draft, entry, card), tip=tr("Tap to take it out."))
        pieces.append(Piece(f"entered:{place}", open_place("?", size) if card == FORGOTTEN else draw(card)))
    return Zone("entered", capital(place_of(entry)), (tuple(pieces),), depth=60), choices
