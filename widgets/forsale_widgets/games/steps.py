"""Events as steps to carry out with real pieces. Cards are named by place, since our ids are not printed on them."""

from __future__ import annotations

from collections.abc import Sequence

from forsale_furnace import Event, State
from forsale_furnace.art.furnace.icons import earning_in_words
from forsale_furnace.rules.furnace import resolution
from forsale_furnace.rules.furnace.pieces import Disc
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.wording import capital, counted, listed, ordinal

# By an event's kind; "kind/seat" comes first where the seats differ. What needs no hands has no step.
_STEPS = {
    "coins": "Shuffle the properties and the cheques into two decks, and take {gained_coins}.",
    "opening-bid": "Put {amount_coins} aside as the dummy's bid.",
    "buy": "Take property {card}, and pay {paid_coins}.",
    "take": "Give the dummy property {card}.",
    "discard": "Discard property {card}.",
    "bid-rises": "Add a coin from the supply to the dummy's bid, making {amount}.",
    "bid-falls": "Take a coin off the dummy's bid, leaving {amount}.",
    "bid-floor": "Leave the dummy's bid at {amount}: it can go no lower.",
    "flip": "The dummy's cards are {cards}: have them face up beside yours.",
    "sell/player": "Take cheque {amount}.",
    "sell/dummy": "Give the dummy cheque {amount}.",
    "discard-cheque": "Discard cheque {amount}.",
    "return": "Shuffle property {card} into the dummy's deck.",
    "startup/player": "Take the resources shown on your start-up, and discs 1 to 4.",
    "startup/automa": "Give the automa {gained}. It and the dummy get discs 1 to 4.",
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


def instructions(states: Sequence[State]) -> list[str]:
    """The steps that take the table from the first of these states to the last."""
    steps = []
    for state in states[1:] or [state for state in states if not state.history]:
        for event in state.events:
            template = _STEPS.get(f"{event.kind}/{event.seat}") or _STEPS.get(event.kind)
            if template and not (event.kind in ("convert", "sale") and not event.amount):
                steps.append(template.format_map(event._asdict() | _phrases(state, event)))
            if event.kind == "capitalist" and event.card == "extra-disc":
                steps.append(f"{'Take' if event.seat == 'player' else 'Give the automa'} a second disc of value 2.")
        if state.phase == "selling" and (state.round, state.awaits) == (1, "cheques") and len(states) > 1:
            steps.append("Shuffle the dummy's properties into a face-down deck.")
    return steps


def _phrases(state: State, event: Event) -> dict[str, str]:
    exchange = f"pay {event.paid} and take {event.gained}" if event.paid else f"take {event.gained}"
    phrases = {
        "cards": listed(event.cards),
        "slot": ordinal(event.slot or 1),
        "Slot": capital(ordinal(event.slot or 1)),
        "exchange": exchange,
        "gained_coins": counted(event.gained.money, "coin"),
        "amount_coins": counted(event.amount or 0, "coin"),
        "paid_coins": counted(event.paid.money, "coin") if event.paid else "nothing",
    }
    if not isinstance(state, Furnace) or event.seat is None:
        return phrases
    line, whose = state.firm(event.seat).cards, "your" if event.seat == "player" else "its"

    def placed(card: object) -> str:
        place = line.index(str(card)) if card in line else 0
        return f"{whose} {ordinal(place)} company" if place else f"{whose} start-up"

    if event.kind == "compensate-at-table":
        earned = resolution.compensation(state, str(event.card), Disc(event.seat, event.disc or 0))
        phrases["compensation"] = earning_in_words(earned)
    stock = state.automa.stock
    phrases["automa_stock"] = f"{stock.money} money and {counted(stock.resources, 'resource')}"
    return phrases | {"own": placed(event.card), "owns": listed(map(placed, event.cards))}
