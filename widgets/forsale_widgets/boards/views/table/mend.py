"""The screens of a mend: a round's entries, the one that is replaced, and any later move that must be made again."""

from dataclasses import replace
from functools import partial
from typing import Any

from forsale_furnace import State
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import columns

from ....games import CHOICES, COMPANIONS
from ....games.real_table import key_art
from ....table.choices import Choice, Choices, Picked
from ...mending import Mending, items_of, moves_of, round_name
from ...model import BoardModel

_ROUNDS = {"buying": tr("Buying round"), "selling": tr("Selling round"), "": tr("Round")}
_TITLES = {
    "deal": tr("Properties"),
    "cheques": tr("Cheques"),
    "startups": tr("Start-ups: yours, the automa's"),
    "capitalists": tr("Capitalists: yours, the automa's"),
    "row": tr("Companies, from the left"),
}


def mend_screen(model: BoardModel, mending: Mending, scene: Scene) -> tuple[Scene, Choices]:
    if mending.ply is None:
        return _entries(model, mending.page, scene)
    companion = COMPANIONS[model.line.state.game]
    made, former, lead = moves_of(model.line.session)[mending.ply], Picked(), ""
    state = mending.position_to_answer(model.line.session)
    shown = state if mending.replay else made.state
    if mending.replay:
        lead = tr("After your mend, this move of {round} must be made again. Your later moves are waiting.")
    elif made.move.verb in companion.cards:
        former = items_of(made.move)
    else:
        lead = tr("In {round} you entered “{entry}”. Enter what it should be.")
    names = model.line.session.names
    picker = companion.picker(state, model.screen.picked, former)
    rows, choices = picker or ((), CHOICES[state.game](state, names, model.screen.picked))
    buttons = {key: button for key, button in choices.buttons.items() if not isinstance(button.value, list)}
    if "cancel" not in buttons:  # a detour has its own, and its own prompt
        buttons["cancel"] = Choice(partial(model.mend, mending.page), tr("Cancel"))
        choices = replace(choices, prompt=tr("Tap the card that it should be.") if former else choices.prompt)
    scene, lead = scene_of(shown, names), lead.format(round=round_name(shown), entry=made.name)
    return scene._replace(rows=rows or scene.rows), replace(choices, buttons=buttons, lead=lead, on_top=True)


def _page(state: State) -> tuple[str, int]:
    """Return the kind of round, which is "" unless its phases are counted apart, and its number."""
    return state.phase * (state.phase in _ROUNDS), 0 if state.phase == "setup" else state.round


def _entries(model: BoardModel, page: int, scene: Scene) -> tuple[Scene, Choices]:
    """Return the screen with a key for each round, and the cards and moves that were entered in one of them."""
    companion, line, choices = COMPANIONS[model.line.state.game], moves_of(model.line.session), dict[str, Choice]()
    entries = [
        ply for ply, made in enumerate(line) if made.move.verb in companion.cards or model.line.session.is_stop(ply)
    ]
    here, rounds = _page(line[page].state), dict[str, dict[int, Piece]]()
    cards, moves = list[Zone](), list[Piece]()

    def key(name: str, art: Art, *mend: Any, look: str = "") -> Piece:
        choices[name] = Choice(partial(model.mend, *mend), look=look)
        return Piece(name, art)

    for ply in entries:
        (state, move), (kind, number) = line[ply], _page(line[ply].state)
        is_here, items = (kind, number) == here, items_of(move)
        if number not in rounds.setdefault(kind, {}):
            art = key_art(number or tr("Set-up"), 46 if number else 62, label=round_name(state))
            rounds[kind][number] = key(f"round:{ply}", art, ply, look="picked" * is_here)
        if is_here and move.verb in companion.cards:
            pieces = (
                key(f"mend:{ply}:{n}", companion.card(state, item), page, ply, (*items[:n], None, *items[n + 1 :]))
                for n, item in enumerate(items)
            )
            cards.append(Zone(f"cards:{move.verb}", _TITLES[move.verb], (tuple(pieces),), depth=170))
        elif is_here:
            moves.append(key(f"move:{ply}", key_art(line[ply].name, 16 + 6.6 * columns(line[ply].name)), page, ply))
    zones = [
        Zone(f"rounds:{n}", _ROUNDS[kind], (tuple(keys.values()),), depth=70 if len(keys) <= 7 else 114)
        for n, (kind, keys) in enumerate(rounds.items())
    ] + cards
    if moves:
        zones.append(Zone("moves", tr("Moves"), (tuple(moves),), depth=70 + 48 * min(5, (len(moves) - 1) // 3)))
    back = {"cancel": Choice(partial(model.mend, None), tr("Back to the game"))}
    prompt = tr("Tap the card or the move that is wrong.")
    return scene._replace(rows=tuple((zone,) for zone in zones)), Choices(prompt, "", choices, back, on_top=True)
