"""A hint beside a real box: the player says what their firm holds, and for a production is shown a plan."""

from dataclasses import replace
from functools import partial

from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.scene import Piece, Scene, Zone, stage
from forsale_furnace.art.svg import Art, circle, text
from forsale_furnace.rules.event import RESOURCES, Goods
from forsale_furnace.rules.furnace.state import Furnace

from ....table.choices import Choice, Choices
from ...coaching import CoachRequest, Counted
from ...model import BoardModel
from .advice import THINKING, proposed

_MOST = 99  # of one resource
_ASKS = {
    "bid": "Set the resources that you hold, and tap each company that is upgraded.",
    "production": "Before you produce: set your resources, compensation included, and tap each upgraded company.",
}


def counting_screen(model: BoardModel, scene: Scene) -> tuple[Scene, Choices]:
    state, counted = model.line.state, model.coach.counted
    assert isinstance(state, Furnace)
    firm, choices = _firm(model, state, counted)
    scene = scene._replace(stage=stage(model.coach.position, model.line.session.names))
    if model.coach.advice.production:
        buttons = {"close": Choice(model.coach.drop_advice, "Back to the game", look="primary")}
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
        "ask": Choice(lambda: model.coach.ask(CoachRequest()), "Ask the coach", look="primary"),
        "close": Choice(model.coach.drop_advice, "Cancel"),
    }
    rows = (Zone("counts", "Your resources", tuple(groups), depth=130),), (firm,)
    prompt = _ASKS["bid" if state.awaits == "bid" else "production"]
    return scene._replace(rows=rows), Choices(
        prompt, THINKING * bool(model.coach.question), choices, buttons, on_top=True
    )


def _sign(kind: str, step: int) -> Art:
    body = circle(22, 22, 19, "#FFFFFF26") + text(22, 31, "+" if step > 0 else "−", 26, "#FFFFFF")
    return Art(body, 44, 44, ("One {} more" if step > 0 else "One {} less").format(kind))


def _firm(model: BoardModel, state: Furnace, counted: Counted) -> tuple[Zone, dict[str, Choice]]:
    pieces, choices = [], {}
    for card in state.player.cards:
        is_upgraded = card in counted.upgraded
        caption = "Start-up" if state.deck[card].is_startup else "★ Upgraded" if is_upgraded else "Basic"
        pieces.append(Piece(f"own:{card}", company_tile(state.deck[card], is_upgraded), caption))
        if card in state.player.upgradable:
            turn = partial(model.coach.count, counted._replace(upgraded=counted.upgraded ^ {card}))
            choices[f"own:{card}"] = Choice(turn, caption, repeats=True)
    return Zone("own", "Your cards", (tuple(pieces),), depth=300), choices
