"""The automa's production: upgrade, extract, sell."""

from ..event import Goods
from ..state import emit
from .pieces import AUTOMA, pooled
from .state import Furnace


def produce(state: Furnace) -> Furnace:
    return sell(extract(upgrade(state.but(turn=AUTOMA))))


def upgrade(state: Furnace) -> Furnace:
    """Step 1: upgrade the two nearest companies if the automa can pay for two, or else one."""
    firm = state.automa
    for number, price in state.options.upgrade_prices.items():
        if len(firm.upgradable) >= number and firm.stock.resources >= price:
            cards = firm.upgradable[:number]
            state = state.with_firm(AUTOMA, upgraded=firm.upgraded | set(cards))
            return state.trade("automa.upgrade", "upgrade", AUTOMA, paid=Goods(mixed=price), cards=cards)
    return emit(state, "automa.upgrade", "no-upgrade", AUTOMA, cards=firm.upgradable)


def extract(state: Furnace) -> Furnace:
    """Step 2: take every extraction, from the start-up on."""
    for card in state.automa.cards:
        for effect in state.effects(AUTOMA, card):
            if effect.is_extraction:
                state = state.trade("automa.extract", "extract", AUTOMA, gained=effect.gives, card=card)
    return state


def selling_order(state: Furnace) -> tuple[str, ...]:
    """Return the automa's cards in the order of selling: from the marker on, and round past the start-up."""
    cards = state.automa.cards
    first = cards.index(state.marker) + (state.options.marker == "after") if state.marker else 0
    return cards[first:] + cards[:first]


def sell(state: Furnace) -> Furnace:
    """Step 3: make the sales, paying with any resources. Then put the marker on the last card that sold."""
    order = selling_order(state)
    sales = [(card, effect) for card in order for effect in state.effects(AUTOMA, card) if effect.is_sale]
    state = emit(state, "automa.marker", "start-selling", AUTOMA, card=order[0], amount=state.automa.stock.resources)
    last_sold = None
    for card, sale in sales:
        price = pooled(sale.takes)
        number = min(sale.limit, state.automa.stock.pays_for(price))
        if number:
            rule = "automa.sell"
            state = state.trade(rule, "sale", AUTOMA, price * number, sale.gives * number, card=card, amount=number)
            last_sold = card
        if number < sale.limit:
            stops = state.options.shortfall == "stop"
            state = emit(state, "automa.shortfall", "stop" if stops else "go-on", AUTOMA, card=card, amount=number)
            if stops:
                break
    if last_sold is None:
        return emit(state, "automa.marker", "marker-stays", AUTOMA, card=state.marker)
    return emit(state.but(marker=last_sold), "automa.marker", "marker", AUTOMA, card=last_sold)
