"""The events of For Sale solo as steps to carry out with real pieces."""

from collections.abc import Sequence

from forsale_furnace import Event
from forsale_furnace.rules.forsale.solo import Solo
from forsale_furnace.rules.wording import counted, listed

from ..real_table import Dice, Step, template

_STEPS = {
    "coins": "Shuffle the properties and the cheques into two decks, and take {gained_coins}.",
    "opening-bid": "Put {amount_coins} aside as the dummy's bid.",
    "buy": "Take property {card}, and pay {paid_coins}.",
    "take": "Give the dummy property {card}.",
    "discard": "Discard property {card}.",
    "bid-rises": "Add {shift} from the supply to the dummy's bid, making {amount}.",
    "bid-falls": "Take {shift} off the dummy's bid, leaving {amount}.",
    "bid-floor": "Leave the dummy's bid at {amount}: it can go no lower.",
    "sell/player": "Take cheque {amount}.",
    "sell/dummy": "Give the dummy cheque {amount}.",
}
# By who flips. The kit's flips are picked out of cards that lie face up.
_FLIPPING = {
    "shuffle/own": "Shuffle the dummy's properties into a face-down deck.",
    "shuffle/kit": "Lay the dummy's properties out face up, in order. The kit picks the ones that it plays.",
    "flip/kit": "Against your {played}, the dummy plays its {cards}.",
    "return/own": "Shuffle property {card} into the dummy's deck.",
    "return/kit": "Put property {card} with the dummy's properties.",
}
# The kit does not ask what the last round's cards are, since no others are left.
_LAST_ROUND = {
    "deal": "Turn up the last properties: {cards}. If yours differ, tap Mend.",
    "cheques": "Turn up the last cheques: {cards}. If yours differ, tap Mend.",
    "play": "Play your last property, {card}.",
    "flip/own": "Flip the dummy's last card, {cards}.",
}
_LAST_BUT_ONE = {"flip/own": "Flip the dummy's two cards, {cards}."}


def solo_steps(states: Sequence[Solo], dice: Dice) -> list[Step]:
    return [Step(words) for state in states for event in state.events if (words := _words(state, event, dice))]


def _words(state: Solo, event: Event, dice: Dice) -> str:
    if event.kind == "discard" and event.phase == "selling":
        if event is not state.events[max(n for n, other in enumerate(state.events) if other.kind == "discard")]:
            return ""
        [cheque] = (other.amount for other in state.events if other.kind == "discard-cheque")
        cards = sorted(int(other.card or 0) for other in state.events if other.kind == "discard")
        return f"Discard cheque {cheque}, and properties {listed(cards)}."
    late = {0: _LAST_ROUND, 1: _LAST_BUT_ONE}.get(state.rounds - event.round, {})
    words = template(_STEPS, event) or template(_FLIPPING | late, event, dice)
    shift = abs(state.bid - next((other.amount or 0 for other in state.events if other.kind == "buy"), 0))
    phrases = {
        "shift": "a coin" if shift == 1 else counted(shift, "coin", "coins"),
        "cards": listed(event.cards),
        "played": next((other.card for other in state.events if (other.kind, other.seat) == ("sell", "player")), None),
        "gained_coins": counted(event.gained.money, "coin", "coins"),
        "amount_coins": counted(event.amount or 0, "coin", "coins"),
        "paid_coins": counted(event.paid.money, "coin", "coins") if event.paid else "nothing",
    }
    return words.format_map(event._asdict() | phrases)
