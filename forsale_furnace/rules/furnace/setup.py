"""Dealing: what may come up, the start-ups and the capitalists."""

from ..errors import did_you_mean
from ..event import NOTHING, Goods
from ..language import tr
from ..state import Objection, emit
from ..wording import sentences
from .pieces import EXTRA_DISC, PLAYER
from .state import Furnace

_UNKNOWN = {
    "startups": tr("there is no start-up {name}."),
    "capitalists": tr("there is no capitalist {name}."),
    "row": tr("there is no company {name}."),
}


def object_to_deal(state: Furnace, names: tuple[str, ...]) -> Objection | None:
    pool, _ = state.chance_pool()
    for name in names:
        if name in state.dealt:
            return Objection(state.rule, tr("{name} was dealt before", name=name))
        if name not in pool:
            return Objection(
                state.rule, sentences(_UNKNOWN[state.awaits].format(name=name[:30]), did_you_mean(name, pool))
            )
        if names.count(name) > 1:
            return Objection(state.rule, tr("{name} is named twice", name=name))
    return None


def deal_startups(state: Furnace, cards: tuple[str, ...]) -> Furnace:
    for seat, card in zip(state.seats, cards, strict=True):
        on_real_table = seat == PLAYER and state.produces_at_table
        start = NOTHING if on_real_table else state.deck[card].start
        state = state.with_firm(seat, cards=(card,)).trade("furnace.setup", "startup", seat, gained=start, card=card)
        if money := state.options.starting_money[seat]:
            gained = NOTHING if on_real_table else Goods(money=money)  # real coins are counted at the end
            state = state.trade("furnace.setup", "head-start", seat, gained=gained, amount=money)
    if state.options.capitalists == "none":
        return state.but(phase="auction", awaits="row")
    return state.but(awaits="capitalists")


def deal_capitalists(state: Furnace, names: tuple[str, ...]) -> Furnace:
    for seat, name in zip(state.seats, names, strict=False):
        state = emit(state.with_firm(seat, capitalist=name), f"capitalist.{name}", "capitalist", seat, card=name)
        if name == "extra-disc":
            state = emit(state, "capitalist.extra-disc", "extra-disc", seat, disc=EXTRA_DISC)
    return state.but(phase="auction", awaits="row")
