"""The player's production: each card once, in any order, with upgrades and the rerun."""

from ..errors import did_you_mean
from ..event import Goods
from ..language import tr
from ..move import Move
from ..state import Objection, emit
from ..wording import sentences, times
from . import automa, scoring
from .pieces import PLAYER, OpenConversion
from .state import Furnace

UPGRADE_PRICE = Goods(coal=1, token=1)
IRON_UPGRADE_PRICE = Goods(coal=1, iron=1)
RERUN_PRICE = Goods(coal=2)
DONE = Move("done")


def upgrade_price(state: Furnace) -> Goods:
    with_iron = state.player.capitalist == "iron-upgrade" and not state.player.stock.token
    return IRON_UPGRADE_PRICE if with_iron else UPGRADE_PRICE


def unused(state: Furnace) -> tuple[str, ...]:
    return tuple([card for card in state.player.cards if card not in state.used])


def upgrade_counts_now(state: Furnace, card: str) -> bool:
    """Return whether a company, if upgraded now, gives its new side in this production. A used one does not."""
    return card not in state.used


def needs_no_decision(state: Furnace, card: str) -> bool:
    """Return whether using a card only extracts. The start-up needs a decision, since it ends in the upgrades."""
    return not state.deck[card].is_startup and all(effect.is_extraction for effect in state.effects(PLAYER, card))


def candidates(state: Furnace) -> list[Move]:
    if state.awaits == "upgrade":
        return [*[Move("upgrade", (), (card,)) for card in state.player.upgradable], DONE]
    again = state.player.cards if state.player.capitalist == "rerun" else ()
    return [
        *[Move("use", (), (card,)) for card in unused(state)],
        *[Move("rerun", (), (card,)) for card in again],
        DONE,
    ]


def object_to_converting(state: Furnace, number: int) -> Objection | None:
    assert state.offer
    effect = state.offer.effect
    if not 0 <= number <= effect.limit:
        reason = tr("this conversion may be done at most {times}, or not at all", times=times(effect.limit))
        return Objection(state.rule, reason)
    if number > effect.most_with(state.player.stock):
        return Objection(state.rule, tr("that takes {takes}, more than you have", takes=effect.takes * number))
    return None


def object_to_done(state: Furnace) -> Objection | None:
    if state.awaits == "use" and unused(state):
        reason = tr("every card is used once, and {card} is still to come", card=unused(state)[0])
        return Objection("furnace.produce", reason)
    return None


def _not_owned(state: Furnace, card: str) -> Objection:
    reason = tr("you do not own {card}.", card=card[:30])
    return Objection(state.rule, sentences(reason, did_you_mean(card, state.player.cards)))


def object_to_use(state: Furnace, card: str) -> Objection | None:
    if card not in state.player.cards:
        return _not_owned(state, card)
    if card in state.used:
        return Objection("furnace.produce", tr("{card} was already used this round", card=card))
    return None


def object_to_upgrade(state: Furnace, card: str) -> Objection | None:
    if card not in state.player.cards:
        return _not_owned(state, card)
    if card in state.player.upgraded:
        return Objection("furnace.upgrade", tr("{card} is already upgraded", card=card))
    if card not in state.player.upgradable:
        return Objection("furnace.upgrade", tr("a start-up is never upgraded"))
    if not state.player.stock.pays_for(upgrade_price(state)):
        return Objection("furnace.upgrade", tr("an upgrade costs {price}", price=upgrade_price(state)))
    return None


def object_to_rerun(state: Furnace, card: str) -> Objection | None:
    if card not in state.player.cards:
        return _not_owned(state, card)
    if state.player.capitalist != "rerun":
        reason = tr("only the Rerun capitalist may use a card again")
    elif state.has_rerun:
        reason = tr("there is one rerun in each production, and it is spent")
    elif state.deck[card].is_startup:
        reason = tr("the start-up cannot be rerun")
    elif card not in state.used:
        reason = tr("{card} has not been used yet", card=card)
    elif not state.player.stock.pays_for(RERUN_PRICE):
        reason = tr("a rerun costs {price}", price=RERUN_PRICE)
    else:
        return None
    return Objection("capitalist.rerun", reason)


def begin(state: Furnace) -> Furnace:
    state = state.but(phase="production", turn=PLAYER, awaits="use")
    if state.produces_at_table:
        return _end(emit(state, "furnace.produce", "produce-at-table", PLAYER))
    return state


def use(state: Furnace, card: str) -> Furnace:
    state = state.but(used=(*state.used, card), running=card, pending=state.effects(PLAYER, card))
    return run_card(emit(state, "furnace.produce", "use", PLAYER, card=card))


def rerun(state: Furnace, card: str) -> Furnace:
    state = state.but(has_rerun=True, running=card, pending=state.effects(PLAYER, card))
    return run_card(state.trade("capitalist.rerun", "rerun", PLAYER, paid=RERUN_PRICE, card=card))


def run_card(state: Furnace) -> Furnace:
    """Apply the remaining effects of the card in use, and return the state at the next decision or the card's end."""
    card = state.running
    assert card
    for effect in state.pending:
        state = state.but(pending=state.pending[1:])
        if effect.is_extraction:
            state = state.trade("furnace.produce", "extract", PLAYER, gained=effect.gives, card=card)
        elif state.player.stock.pays_for(effect.takes):
            return state.but(awaits="convert", offer=OpenConversion("furnace.produce", card, effect))
        else:
            state = emit(state, "furnace.produce", "cannot-pay", PLAYER, card=card)
    return _offer_upgrade(state) if state.deck[card].is_startup else _next_card(state)


def convert(state: Furnace, number: int) -> Furnace:
    """Make the conversion on offer `number` times, in production or as compensation."""
    assert state.offer
    rule, card, effect, slot, disc = state.offer
    kind = "compensate" if disc else "sale" if effect.is_sale else "convert"
    paid, gained = effect.takes * number, effect.gives * number
    return state.but(offer=None).trade(rule, kind, PLAYER, paid, gained, card=card, slot=slot, disc=disc, amount=number)


def upgrade(state: Furnace, card: str) -> Furnace:
    price = upgrade_price(state)
    rule = "furnace.upgrade" if price == UPGRADE_PRICE else "capitalist.iron-upgrade"
    state = state.with_firm(PLAYER, upgraded=state.player.upgraded | {card})
    return _offer_upgrade(state.trade(rule, "upgrade", PLAYER, paid=price, cards=(card,)))


def done(state: Furnace) -> Furnace:
    if state.awaits == "upgrade":
        return _next_card(emit(state, "furnace.upgrade", "no-more-upgrades", PLAYER))
    return _end(emit(state, "capitalist.rerun", "no-rerun", PLAYER))


def _offer_upgrade(state: Furnace) -> Furnace:
    if any(object_to_upgrade(state, card) is None for card in state.player.upgradable):
        return state.but(awaits="upgrade")
    return _next_card(state)


def _next_card(state: Furnace) -> Furnace:
    state = state.but(running=None, awaits="use")
    if unused(state) or any(object_to_rerun(state, card) is None for card in state.used):
        return state
    return _end(state)


def _end(state: Furnace) -> Furnace:
    return scoring.end_round(automa.produce(state.but(used=(), has_rerun=False)))
