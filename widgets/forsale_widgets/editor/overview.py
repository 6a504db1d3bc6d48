"""What the editor says of a whole draft: the list of its steps, what is missing, and the ways to go on."""

import random
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any

from forsale_furnace import State
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.position import faults, started_from
from forsale_furnace.rules.position_lines import FORGOTTEN
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import sentences

from ..games import COMPANIONS
from ..games.real_table import Picker, key_art
from ..table.choices import Choice, Choices
from . import forsale, furnace
from .steps import Draft, EditorStep

EDITORS: ByGame[Any] = ByGame("editor", {SOLO: forsale, DUEL: forsale, BASE: forsale, FURNACE: furnace})
_MOST_FAULTS = 2  # listed at once
_WHERE = tr("All steps marks them all. Check the round too.")
_GUESSED = tr("The hidden cards that you have not named are drawn at random.")
_WHOLE = tr("The position is whole, and it is {whose} turn.")
_NOT_YOURS = tr("A hint is for your own turn, and it is {whose}. Is one of its discs missing?")
_UNDEALT = tr("The position is whole, and the round's cards are still to be dealt.")
_NEEDS_DUMMY = tr("The companion needs the dummy's real cards. Look through its deck, enter them, and shuffle it.")


class Way(Enum):
    """How the user goes on from a position."""

    HINT = auto()
    PLAY = auto()
    COMPANION = auto()


def steps_of(draft: Draft) -> list[EditorStep]:
    return list(EDITORS[draft.start.game].steps(draft))


def _completed(draft: Draft, seed: int | None) -> Draft:
    """Return the draft with all that the user need not know."""
    completed: Draft = EDITORS[draft.start.game].completed(draft, random.Random(str(seed)))  # one table, one draw
    return completed.with_discards_made_up()


def has_guesses(draft: Draft) -> bool:
    """Return whether a rival's hidden cards are drawn at random to complete the draft."""
    return draft.with_discards_made_up().position != _completed(draft, 0).position


def contents(draft: Draft, open_step: Callable[[str], object]) -> Picker:
    """Return the list of steps, with a mark on each that has a fault."""
    wrong, pieces, choices = {fault.entry for fault in faults(*_completed(draft, 0))}, [], {}
    for step in steps_of(draft):
        key, mark = f"step:{step.entries[0]}", "✗" if wrong.intersection(step.entries) else ""
        pieces.append(Piece(key, key_art(step.title, 230)))
        choices[key] = Choice(partial(open_step, step.entries[0]), badge=mark, look="wrong" * bool(mark))
    note = tr("✗ marks what is missing, or does not fit.") * bool(wrong)
    zone = Zone("picker:steps", tr("All steps"), (tuple(pieces),))
    return ((zone,),), Choices(tr("Tap what to change."), note, choices)


def whole_table(
    draft: Draft,
    scene: Scene,
    seed: int | None,
    open_step: Callable[[str], object],
    go_on: Callable[[State, Way], object],
) -> Choices:
    """Return what is missing, or else the ways to go on. A tap on a piece of the scene opens its step."""
    steps, whole = steps_of(draft), _completed(draft, seed)
    keys = [piece.key for zones in scene.rows for zone in zones for group in zone.groups for piece in group]
    opens = {key: step.entries[0] for key in keys for step in steps if key.startswith(step.pieces)}
    pieces = {key: Choice(partial(open_step, entry)) for key, entry in opens.items()}
    companion = _companion(draft, go_on)
    if wrong := list(faults(*whole)):
        entry = next((step.entries[0] for step in steps if wrong[0].entry in step.entries), "position")
        buttons = {"mend": Choice(partial(open_step, entry), tr("Put it right"), look="primary")}
        buttons |= {key: button for key, button in companion.items() if not button.refusal}
        lines = [fault.words for fault in wrong[:_MOST_FAULTS]]
        prompt = tr_n("{n} thing is missing or does not fit.", "{n} things are missing or do not fit.", len(wrong))
        return Choices(prompt, _WHERE, pieces, buttons, lines)
    state = started_from(*whole)
    prompt, refusal = _WHOLE.format(whose=NAMES.whose(state.turn)), ""
    if state.awaits == "roll":
        refusal = _NOT_YOURS.format(whose=NAMES.whose(state.turn))
    elif state.to_move == CHANCE:
        prompt, refusal = _UNDEALT, tr("A hint needs the cards on offer.")
    buttons = {
        "hint": Choice(partial(go_on, state, Way.HINT), tr("Hint"), refusal=refusal, look="primary"),
        "play": Choice(partial(go_on, state, Way.PLAY), tr("Play from here")),
    }
    return Choices(prompt, _drawn_at_random(draft, whole), pieces, buttons | companion)


def _companion(draft: Draft, go_on: Callable[[State, Way], object]) -> dict[str, Choice]:
    """Return the button that carries on beside the real box, if the game has a companion."""
    if draft.start.game not in COMPANIONS:
        return {}
    at_table = EDITORS[draft.start.game].beside_box(draft.with_discards_made_up())
    if any(faults(*at_table)):
        return {"companion": Choice(None, tr("Companion"), refusal=_NEEDS_DUMMY)}
    return {"companion": Choice(partial(go_on, started_from(*at_table), Way.COMPANION), tr("Companion"))}


def _drawn_at_random(draft: Draft, whole: Draft) -> str:
    """Return a sentence on the discards, and one on the rivals' cards, if any of those are not known."""
    number = whole.position["gone"].count(FORGOTTEN)
    forgotten = tr_n(
        "{n} forgotten discard is drawn at random from the cards left.",
        "{n} forgotten discards are drawn at random from the cards left.",
        number,
    )
    return sentences(forgotten * bool(number), _GUESSED * has_guesses(draft))
