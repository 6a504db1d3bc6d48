"""The events of For Sale solo as steps to carry out with real pieces."""

from forsale_furnace import Event, State
from forsale_furnace.rules.wording import counted, listed

from ..real_table import template

_STEPS = {
    "coins": "Shuffle the properties and the cheques into two decks, and take {gained_coins}.",
    "opening-bid": "Put {amount_coins} aside as the dummy's bid.",
    "buy": "Take property {card}, and pay {paid_coins}.",
    "take": "Give the dummy property {card}.",
    "discard": "Discard property {card}.",
    "bid-rises": "Add a coin from the supply to the dummy's bid, making {amount}.",
    "bid-falls": "Take a coin off the dummy's bid, leaving {amount}.",
    "bid-floor": "Leave the dummy's bid at {amount}: it can go no lower.",
    "shuffle": "Shuffle the dummy's properties into a face-down deck.",
    "flip": "The dummy's cards are {cards}: have them face up beside yours.",
    "sell/player": "Take cheque {amount}.",
    "sell/dummy": "Give the dummy cheque {amount}.",
    "discard-cheque": "Discard cheque {amount}.",
    "return": "Shuffle property {card} into the dummy's deck.",
}


def solo_step(_state: State, event: Event) -> str:
    phrases = {
        "cards": listed(event.cards),
        "gained_coins": counted(event.gained.money, "coin"),
        "amount_coins": counted(event.amount or 0, "coin"),
        "paid_coins": counted(event.paid.money, "coin") if event.paid else "nothing",
    }
    return template(_STEPS, event).format_map(event._asdict() | phrases)
