"""The player's production: each card once, in any order, with upgrades and the rerun."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import nearest
from ..event import Goods
from ..move import Move
from ..state import Objection, tell
from . import automa, scoring
from .pieces import PLAYER, Offer

if TYPE_CHECKING:
    from .state import Furnace

UPGRADE_PRICE = Goods(coal=1, token=1)
IRON_UPGRADE_PRICE = Goods(coal=1, iron=1)
RERUN_PRICE = Goods(coal=2)


def upgrade_price(state: Furnace) -> Goods:
    with_iron = state.player.capitalist == "iron-upgrade" and not state.player.stock.token
    return IRON_UPGRADE_PRICE if with_iron else UPGRADE_PRICE


def unused(state: Furnace) -> tuple[str, ...]:
    return tuple(card for card in state.player.cards if card not in state.used)


def object_to(state: Furnace, move: Move) -> Objection | None:
    if move.verb == "done":
        if state.awaits == "use" and unused(state):
            return Objection("furnace.produce", f"every card is used once, and {unused(state)[0]} is still to come")
        return None
    card = move.names[0]
    if card not in state.player.cards:
        return Objection(state.rule, f"you do not own {card[:30]}.{nearest(card, state.player.cards)}")
    if move.verb == "use":
        return Objection("furnace.produce", f"{card} was already used this round") if card in state.used else None
    return _object_to_upgrade(state, card) if move.verb == "upgrade" else _object_to_rerun(state, card)


def _object_to_upgrade(state: Furnace, card: str) -> Objection | None:
    if card not in state.player.upgradable:
        reason = f"{card} is already upgraded" if card in state.player.upgraded else "a start-up is never upgraded"
        return Objection("furnace.upgrade", reason)
    if not state.player.stock.pays_for(upgrade_price(state)):
        return Objection("furnace.upgrade", f"an upgrade costs {upgrade_price(state)}")
    return None


def _object_to_rerun(state: Furnace, card: str) -> Objection | None:
    if state.player.capitalist != "rerun":
        reason = "only the Rerun capitalist may use a card again"
    elif state.has_rerun:
        reason = "there is one rerun in each production, and it is spent"
    elif state.deck[card].is_startup:
        reason = "the start-up cannot be rerun"
    elif card not in state.used:
        reason = f"{card} has not been used yet"
    elif not state.player.stock.pays_for(RERUN_PRICE):
        reason = f"a rerun costs {RERUN_PRICE}"
    else:
        return None
    return Objection("capitalist.rerun", reason)


def begin(state: Furnace) -> Furnace:
    state = replace(state, phase="production", turn=PLAYER, awaits="use")
    if state.options.production == "table":
        return _end(tell(state, "furnace.produce", "produce-at-table", PLAYER))
    return state


def use(state: Furnace, card: str) -> Furnace:
    state = replace(state, used=(*state.used, card), running=card, pending=state.effects(PLAYER, card))
    return run_card(tell(state, "furnace.produce", "use", PLAYER, card=card))


def rerun(state: Furnace, card: str) -> Furnace:
    state = replace(state, has_rerun=True, running=card, pending=state.effects(PLAYER, card))
    return run_card(state._trade("capitalist.rerun", "rerun", PLAYER, paid=RERUN_PRICE, card=card))


def run_card(state: Furnace) -> Furnace:
    """Go on down the card in use, until the player must decide or the card is finished."""
    card = state.running
    assert card
    for effect in state.pending:
        state = replace(state, pending=state.pending[1:])
        if effect.is_extraction:
            state = state._trade("furnace.produce", "extract", PLAYER, gained=effect.gives, card=card)
        elif state.player.stock.pays_for(effect.takes):
            return replace(state, awaits="convert", offer=Offer("furnace.produce", card, effect))
        else:
            state = tell(state, "furnace.produce", "cannot-pay", PLAYER, card=card)
    return _offer_upgrade(state) if state.deck[card].is_startup else _next_card(state)


def upgrade(state: Furnace, card: str) -> Furnace:
    price = upgrade_price(state)
    rule = "furnace.upgrade" if price == UPGRADE_PRICE else "capitalist.iron-upgrade"
    state = state._changed(PLAYER, upgraded=state.player.upgraded | {card})
    return _offer_upgrade(state._trade(rule, "upgrade", PLAYER, paid=price, cards=(card,)))


def done(state: Furnace) -> Furnace:
    if state.awaits == "upgrade":
        return _next_card(tell(state, "furnace.upgrade", "no-more-upgrades", PLAYER))
    return _end(tell(state, "capitalist.rerun", "no-rerun", PLAYER))


def _offer_upgrade(state: Furnace) -> Furnace:
    if any(_object_to_upgrade(state, card) is None for card in state.player.upgradable):
        return replace(state, awaits="upgrade")
    return _next_card(state)


def _next_card(state: Furnace) -> Furnace:
    state = replace(state, running=None, awaits="use")
    if unused(state) or any(_object_to_rerun(state, card) is None for card in state.used):
        return state
    return _end(state)


def _end(state: Furnace) -> Furnace:
    return scoring.end_round(automa.produce(replace(state, used=(), has_rerun=False)))
