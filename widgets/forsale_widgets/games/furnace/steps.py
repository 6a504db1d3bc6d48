"""Furnace's events as steps to carry out with real pieces. Cards go by place, since our ids are not printed on them."""

from __future__ import annotations

from forsale_furnace import Event
from forsale_furnace.art.furnace.icons import earning_in_words
from forsale_furnace.rules.furnace import resolution
from forsale_furnace.rules.furnace.pieces import PLAYER, Disc
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.wording import capital, counted, listed, ordinal

from ..real_table import template

_STEPS = {
    "startup/player": "Take the resources shown on your start-up, and discs 1 to 4.",
    "startup/automa": "Give the automa {gained}. It and the dummy get discs 1 to 4.",
    "extra-disc/player": "Take a second disc of value {disc}.",
    "extra-disc/automa": "Give the automa a second disc of value {disc}.",
    "place/player": "Put your {disc} on the {slot} card.",
    "place": "Put the {seat}'s {disc} on the {slot} card.",
    "skip/player": "Your {disc} has no legal place: keep it.",
    "skip": "The {seat}'s {disc} has no legal place: leave it.",
    "compensate/automa": "{Slot} card: give the automa {gained}.",
    "compensate/player": "{Slot} card: {exchange}.",
    "compensate-at-table": "{Slot} card: your {disc} lost, so {compensation}.",
    "no-bids": "{Slot} card: discard it.",
    "win-company/player": "{Slot} card: it is yours.",
    "win-company/automa": "{Slot} card: put it at the end of the automa's line.",
    "win-company/dummy": "{Slot} card: the dummy won it, so discard it.",
    "produce-at-table": "Give the discs back, and run your own production.",
    "extract/player": "On {own}, take {gained}.",
    "convert/player": "On {own}, {exchange}.",
    "sale/player": "On {own}, {exchange}.",
    "rerun": "Pay {paid} to use {own} again.",
    "upgrade/player": "Pay {paid}, and turn over {owns}.",
    "upgrade/automa": "Take any {paid} from the automa, and turn over {owns}.",
    "extract/automa": "Give the automa {gained}, for {own}.",
    "sale/automa": "Take any {paid} from the automa and give it {gained}, for {own}.",
    "marker": "Put the marker on {own}. The automa now has {automa_stock}.",
    "marker-stays": "The automa sells nothing, and now has {automa_stock}.",
}


def furnace_step(state: Furnace, event: Event) -> str:
    if event.kind in ("convert", "sale") and not event.amount:
        return ""
    line, whose = state.firm(event.seat).cards if event.seat else (), "your" if event.seat == PLAYER else "its"

    def placed(card: object) -> str:
        place = line.index(str(card)) if card in line else 0
        return f"{whose} {ordinal(place)} company" if place else f"{whose} start-up"

    stock = state.automa.stock
    phrases = {
        "slot": ordinal(event.slot or 1),
        "Slot": capital(ordinal(event.slot or 1)),
        "exchange": f"pay {event.paid} and take {event.gained}" if event.paid else f"take {event.gained}",
        "automa_stock": f"{stock.money} money and {counted(stock.resources, 'resource')}",
        "own": placed(event.card),
        "owns": listed(map(placed, event.cards)),
    }
    if event.kind == "compensate-at-table":
        earned = resolution.compensation(state, str(event.card), Disc(PLAYER, event.disc or 0))
        phrases["compensation"] = earning_in_words(earned)
    return template(_STEPS, event).format_map(event._asdict() | phrases)
