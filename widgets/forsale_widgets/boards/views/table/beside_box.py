"""A companion's screens: first the steps for the real pieces, then what can be tapped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from forsale_furnace import State
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.svg import Art

from ....games import COMPANIONS
from ....games.real_table import SHORT, Step
from ....table.choices import Choice, Choices
from ...line import Notice
from ...model import BoardModel

_PUT_BACK = "Put the table right, wherever it differs."


def beside_the_box(model: BoardModel, scene: Scene, asked: Callable[[], Choices]) -> tuple[Scene, Choices]:
    """`asked` is what a board would ask here."""
    steps, state = model.screen.steps, model.line.state
    lines = [step.words for step in steps.shown(model.screen.short).values()]
    if steps.fill_the_screen(model.screen.short) and not (model.coach.advice.verdicts or model.coach.advice.by_rule):
        choices = replace(_checklist(model), lines=lines)
    else:
        entry, choices = COMPANIONS[state.game].picker(state, model.screen.picked, ()) or ((), asked())
        scene = scene._replace(rows=entry) if entry else scene  # all else is on the real table
        if choices.on_top:  # it needs all the room
            return scene, choices
        if lines and steps.is_done:
            again = partial(model.screen.follow, is_done=False, is_recalled=True)
            choices = choices.with_buttons({"steps": Choice(again, "Steps again")})
        elif lines and not choices.lines:
            choices = replace(choices, lines=lines, numbered=not steps.puts_back, lead=_PUT_BACK * steps.puts_back)
    mend = Choice(partial(model.mend, model.line.session.stop_before(model.line.session.at) or 0), "Mend")
    corner = replace(mend, tip="Replace a wrong card or move, of this round or an earlier one.")
    return scene, replace(choices, on_top=True, corner=corner if model.line.session.can_undo else None)


def _checklist(model: BoardModel) -> Choices:
    steps = model.screen.steps
    ticks = [
        Choice(
            partial(model.screen.follow, ticked=steps.ticked ^ {n}),
            step.words,
            look="picked" * (n in steps.ticked),
            art=_picture(model.line.state, step),
            repeats=True,
        )
        for n, step in steps.shown(model.screen.short).items()
    ]
    buttons = {"go-on": Choice(partial(model.screen.follow, is_done=True, is_recalled=False), "Done", look="primary")}
    if not (model.screen.short or steps.puts_back) and any(step.way == SHORT for step in steps.listed):
        buttons["short"] = Choice(partial(_shorten, model), "Only bids and totals")
    prompt = _PUT_BACK if steps.puts_back else "Carry these out on the table."
    if steps.is_recalled:
        prompt = "These are the last steps again."
    return Choices(prompt, buttons=buttons, ticks=ticks, roomy=True)


def _picture(state: State, step: Step) -> Art | None:
    deck = state.options.named().get("deck")
    return company_tile(deck[step.card], on_offer=True) if deck and step.card in deck.companies else None


def _shorten(model: BoardModel) -> None:
    model.prefer(model.screen.pace, model.coach.tutor, short=True)
    model.line.propose(
        Notice("The kit now keeps the automa's cards and resources for you. Settings brings all steps back.")
    )
