"""A companion's screens: the steps for the real pieces, what can be tapped, and counting one's firm for a hint."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from forsale_furnace import State
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.scene import Piece, Scene, Zone, stage
from forsale_furnace.art.svg import Art, circle, text
from forsale_furnace.rules.event import RESOURCES, Goods, goods_name
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr

from ....games import COMPANIONS
from ....games.real_table import SHORT, Step
from ....table.choices import Choice, Choices
from ...coaching import CoachRequest, CountedFirm
from ...line import Notice
from ...model import BoardModel
from .advice import THINKING, proposed

_PUT_BACK = tr("Put the table right, wherever it differs.")
_SHORTENED = tr("The kit now keeps the automa's cards and resources for you. Settings brings all steps back.")
_MOST = 99  # of one resource
_ASKS = {
    "bid": tr("Set the resources that you hold, and tap each company that is upgraded."),
    "production": tr("Before you produce: set your resources, compensation included, and tap each upgraded company."),
}


def beside_the_box(model: BoardModel, scene: Scene, asked: Callable[[], Choices]) -> tuple[Scene, Choices]:
    """Return the screen for the present. `asked` gives what a board without a real box would ask here."""
    steps, state = model.screen.steps, model.line.state
    lines = [step.words for step in steps.shown(model.screen.short).values()]
    if steps.needs_own_screen(model.screen.short) and not model.coach.advice.verdicts:
        choices = replace(_checklist(model), lines=lines)
    else:
        entry, choices = COMPANIONS[state.game].picker(state, model.screen.picked, ()) or ((), asked())
        scene = scene._replace(rows=entry) if entry else scene  # all else is on the real table
        if choices.on_top:  # it needs all the room
            return scene, choices
        if lines and steps.is_done:
            again = partial(model.screen.follow, is_done=False, is_recalled=True)
            choices = choices.with_buttons({"steps": Choice(again, tr("Steps again"))})
        elif lines and not choices.lines:
            choices = replace(choices, lines=lines, numbered=not steps.puts_back, lead=_PUT_BACK * steps.puts_back)
    tip = tr("Replace a wrong card or move, of this round or an earlier one.")
    mend = Choice(partial(model.mend, model.line.session.last_stop), tr("Mend"), tip=tip)
    return scene, replace(choices, on_top=True, corner=mend if model.line.session.can_undo else None)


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
    finish = partial(model.screen.follow, is_done=True, is_recalled=False)
    buttons = {"go-on": Choice(finish, tr("Done"), look="primary")}
    if not (model.screen.short or steps.puts_back) and any(step.way == SHORT for step in steps.listed):
        buttons["short"] = Choice(partial(_shorten, model), tr("Only bids and totals"))
    prompt = _PUT_BACK if steps.puts_back else tr("Carry these out on the table.")
    if steps.is_recalled:
        prompt = tr("These are the last steps again.")
    return Choices(prompt, buttons=buttons, ticks=ticks, roomy=True)


def _picture(state: State, step: Step) -> Art | None:
    deck = state.options.named().get("deck")
    return company_tile(deck[step.card], on_offer=True) if deck and step.card in deck.companies else None


def _shorten(model: BoardModel) -> None:
    model.prefer(model.screen.pace, model.coach.tutor, short=True)
    model.line.propose(Notice(_SHORTENED))


def counting_screen(model: BoardModel, scene: Scene) -> tuple[Scene, Choices]:
    """Return the screen on which the player says what their firm holds, or the plan for its production."""
    state, counted = model.line.state, model.coach.counted
    assert isinstance(state, Furnace)
    firm, choices = _firm(model, state, counted)
    scene = scene._replace(stage=stage(model.coach.position, model.line.session.names))
    if model.coach.advice.production:
        buttons = {"close": Choice(model.coach.drop_advice, tr("Back to the game"), look="primary")}
        told = replace(proposed(model.coach.position, model.coach.advice), buttons=buttons)
        return scene._replace(rows=((firm,),)), replace(told, on_top=True)
    groups = []
    for kind in RESOURCES:
        amount = getattr(counted.stock, kind)
        less, more = (Piece(f"count:{kind}:{step}", _sign(kind, step)) for step in (-1, 1))
        groups.append(
            (less, Piece(f"count:{kind}", icons.stock_tile(kind, amount), brief=icons.stock_chip(kind, amount)), more)
        )
        for piece, step in (less, -1), (more, 1):
            stock = counted.stock + Goods(**{kind: step if 0 <= amount + step <= _MOST else 0})
            choices[piece.key] = Choice(partial(model.coach.count, counted._replace(stock=stock)), repeats=True)
    buttons = {
        "ask": Choice(lambda: model.coach.ask(CoachRequest()), tr("Ask the coach"), look="primary"),
        "close": Choice(model.coach.drop_advice, tr("Cancel")),
    }
    rows = (Zone("counts", tr("Your resources"), tuple(groups), depth=130),), (firm,)
    prompt = _ASKS["bid" if state.awaits == "bid" else "production"]
    note = THINKING if model.coach.question else ""
    return scene._replace(rows=rows), Choices(prompt, note, choices, buttons, on_top=True)


def _sign(kind: str, step: int) -> Art:
    body = circle(22, 22, 19, "#FFFFFF26") + text(22, 31, "+" if step > 0 else "−", 26, "#FFFFFF")
    label = tr("One {resource} more") if step > 0 else tr("One {resource} less")
    return Art(body, 44, 44, label.format(resource=goods_name(kind, 1)))


def _firm(model: BoardModel, state: Furnace, counted: CountedFirm) -> tuple[Zone, dict[str, Choice]]:
    pieces, choices = [], {}
    for card in state.player.cards:
        is_upgraded = card in counted.upgraded | state.player.upgraded  # a position may name some
        caption = tr("Start-up") if state.deck[card].is_startup else tr("★ Upgraded") if is_upgraded else tr("Basic")
        pieces.append(Piece(f"own:{card}", company_tile(state.deck[card], is_upgraded), caption))
        if card in state.player.upgradable:
            turn = partial(model.coach.count, counted._replace(upgraded=counted.upgraded ^ {card}))
            choices[f"own:{card}"] = Choice(turn, caption, repeats=True)
    return Zone("own", tr("Your cards"), (tuple(pieces),), depth=300), choices
