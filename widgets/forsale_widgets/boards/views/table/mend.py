"""The screens of a mend: a round's entries, the one that is replaced, and any later move that must be made again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from forsale_furnace import State
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.rules.state import CHANCE

from ....games import CHOICES, COMPANIONS
from ....games.entries import key_art
from ....table.choices import Choice, Choices, Picked
from ...mending import Made, Mending, items_of, made_in, round_name
from ...model import BoardModel

_ROUNDS = {"buying": "Buying round", "selling": "Selling round"}
_TITLES = {
    "deal": "Properties",
    "cheques": "Cheques",
    "startups": "Start-ups: yours, the automa's",
    "capitalists": "Capitalists: yours, the automa's",
    "row": "Companies, from the left",
}


def mend_screen(model: BoardModel, mending: Mending, scene: Scene) -> tuple[Scene, Choices]:
    if mending.ply is None:
        return _entries(model, mending.page, scene)
    made, former = made_in(model.session)[mending.ply], Picked()
    state = made.state
    if mending.replay:
        state = mending.replay.draft.state
        lead = "After your mend, this move of {round} must be made again. Your later moves are waiting."
    elif state.to_move == CHANCE and state.awaits in COMPANIONS[state.game].cards:
        # Any card of the deck may be the right one, also one that was entered elsewhere by a slip.
        first = next(other.state for other in made_in(model.session) if other.move.verb == made.move.verb)
        state, former = first.but(options=mending.options), items_of(made.move)
        lead = ""
    else:
        lead = "In {round} you entered “{entry}”. Enter what it should be."
    shown = mending.replay.draft.state if mending.replay else made.state
    scene = scene_of(shown, model.session.names)
    picker = COMPANIONS[state.game].picker(state, model.picked, former)
    rows, choices = picker or ((), CHOICES[state.game](state, model.session.names, model.picked))
    if former and "cancel" not in choices.buttons:
        choices = replace(choices, prompt="Tap the card that it should be.")
    cancel = {"cancel": Choice(partial(model.mend, mending.page), "Cancel")}
    buttons = {key: button for key, button in choices.buttons.items() if not isinstance(button.value, list)}
    lead = lead.format(round=round_name(shown), entry=made.name)
    choices = replace(
        choices, buttons=buttons | {"cancel": buttons.get("cancel", cancel["cancel"])}, lead=lead, on_top=True
    )
    return scene._replace(rows=rows or scene.rows), choices


def _page(state: State) -> tuple[str, int]:
    if state.phase == "setup":
        return "Round", 0
    return _ROUNDS.get(state.phase, "Round"), state.round


def _entries(model: BoardModel, page: int, scene: Scene) -> tuple[Scene, Choices]:
    session, choices = model.session, dict[str, Choice]()
    cards, line = COMPANIONS[model.state.game].cards, made_in(session)
    entries = {ply: made for ply, made in enumerate(line) if made.move.verb in cards or session.is_stop(ply)}
    pages = {_page(made.state): ply for ply, made in reversed(entries.items())}
    here, rows = _page(line[page].state), list[tuple[Zone]]()

    def key(name: str, piece: Piece, value: object, look: str = "") -> Piece:
        choices[name] = Choice(value, look=look)
        return piece._replace(key=name)

    for title in dict.fromkeys(title for title, _ in reversed(pages)):
        keys = tuple(
            key(
                f"round:{ply}",
                Piece("", key_art(number or "Set-up", 46 if number else 62, label=round_name(line[ply].state))),
                partial(model.mend, ply),
                "picked" * ((title, number) == here),
            )
            for (other, number), ply in reversed(pages.items())
            if other == title
        )
        rows.append((Zone(f"rounds:{len(rows)}", title, (keys,), depth=66 if len(keys) <= 7 else 114),))
    moves = []
    for ply, made in ((ply, made) for ply, made in entries.items() if _page(made.state) == here):
        if made.move.verb in cards:
            pieces = tuple(
                key(name, piece, partial(model.mend, page, ply, picked)) for name, piece, picked in _cards(ply, made)
            )
            rows.append((Zone(f"cards:{ply}", _TITLES[made.move.verb], (pieces,), depth=170),))
        else:
            art = key_art(made.name, 16 + 6.6 * len(made.name))
            moves.append(key(f"move:{ply}", Piece("", art), partial(model.mend, page, ply)))
    if moves:
        rows.append((Zone("moves", "Moves", (tuple(moves),), depth=66 + 48 * min(4, (len(moves) - 1) // 3)),))
    back = {"cancel": Choice(partial(model.mend, None), "Back to the game")}
    return scene._replace(rows=tuple(rows)), Choices(
        "Tap the card or the move that is wrong.", "", choices, back, on_top=True
    )


def _cards(ply: int, made: Made) -> Iterator[tuple[str, Piece, Picked]]:
    """Each card of an entry, with the entry as it is once that card is taken out."""
    items = items_of(made.move)
    for place, item in enumerate(items):
        art = COMPANIONS[made.state.game].card(made.state, item)
        yield f"mend:{ply}:{place}", Piece("", art), (*items[:place], None, *items[place + 1 :])
