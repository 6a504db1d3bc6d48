"""An event as a sentence, and a move as a phrase. The past tense serves "you" and "the automa" alike."""

from typing import Any

from .arguments import bad_argument
from .errors import GameError
from .event import Event
from .forsale.solo import CHOICES
from .move import Move
from .names import NAMES, Names
from .rulebook import RULES
from .wording import capital, counted, listed, times

_SENTENCES = {
    # For Sale
    "coins": "{who} took {coins_gained}.",
    "opening-bid": "{whose} bid started at {amount}.",
    "deal": "Properties {cards} came up.",
    "bid": "{who} bid {amount}.",
    "pass": "{who} passed and took property {card}{refund}.",
    "win": "{who} won property {card} for {coins_paid}.",
    "buy": "{who} took property {card} for {coins_paid}.",
    "take": "{who} took property {card}.",
    "discard": "Property {card} was discarded.",
    "bid-rises": "{whose} bid rose to {amount}.",
    "bid-stays": "{whose} bid stayed at {amount}.",
    "bid-falls": "{whose} bid fell to {amount}.",
    "bid-floor": "{whose} bid could not fall below {amount}.",
    "shuffle": "{whose} properties were shuffled into a deck.",
    "cheques": "Cheques {cards} came up.",
    "discard-cheque": "Cheque {amount} was discarded.",
    "choose": "{who} chose a property in secret.",
    "play": "{who} played property {card}.",
    "flip": "{who} flipped {cards}.",
    "sell": "{who} took cheque {amount} with property {card}.",
    "return": "Property {card} was shuffled into {whose} deck.",
    "held-bid": "{whose} bid stood at {amount}.",
    "held-coins": "{who} held {coins_gained}.",
    "held-properties": "Properties that {who} held: {cards}.",
    "held-cheques": "Cheques that {who} had won: {cards}.",
    "properties-on-offer": "Properties {cards} were on offer.",
    "cheques-on-offer": "Cheques {cards} were on offer.",
    "tie-coins": "Tie-break: {who} had {amount} in coins.",
    "tie-to-dummy": "The scores were equal, and a tie is the dummy's.",
    # Furnace
    "startup": "{who} got start-up {card}{with_gained}.",
    "held": "{who} held {cards}{with_gained}.",
    "head-start": "{who} began with a head start of {amount} money.",
    "capitalist": "{who} got the {title} capitalist.",
    "extra-disc": "{who} took a second disc of value {disc}.",
    "row": "Companies {cards} were laid in a row.",
    "roll": "{who} rolled a {slot}.",
    "move-right": "{misfit} on card {amount}, so {who} moved on to card {slot}.",
    "draw": "{who} drew its {disc}{among}.",
    "place": "{who} placed a {disc} on card {slot} ({card}).",
    "skip": "{who} had no legal place for a {disc} and missed the turn.",
    "bonus": "{whose} {disc} counted as {amount} for compensation.",
    "compensate": "{whose} {disc} lost on {card} and {earned}.",
    "compensate-at-table": "{whose} {disc} lost on {card} and earned its compensation {times}.",
    "cannot-pay": "{who} could not pay for the {conversion} on {card}.",
    "tied": "{whose} {disc} tied on {card}, and an unbound disc loses a tie.",
    "no-bids": "Nobody bid on {card}, so it was discarded.",
    "win-company": "{who} won {card} with a {disc}{discarded}.",
    "produce-at-table": "{who} produced at the table.",
    "use": "{who} used {card}.",
    "rerun": "{who} paid {paid} to use {card} again.",
    "extract": "{who} extracted {gained} on {card}.",
    "convert": "{who} turned {paid} into {gained} on {card}.",
    "sale": "{who} sold {paid} for {gained} on {card}.",
    "declined": "{who} chose not to convert on {card}.",
    "upgrade": "{who} paid {paid} to upgrade {cards}.",
    "no-more-upgrades": "{who} finished upgrading.",
    "no-rerun": "{who} did without the rerun.",
    "no-upgrade": "{who} had {obstacle}.",
    "start-selling": "With {resources}, {who} started selling at {card}.",
    "stop": "{who} could not make the sale on {card} in full, so selling ended.",
    "go-on": "{who} could not make the sale on {card} in full, and went on.",
    "marker": "The marker went on {card}, the last card that sold.",
    "marker-stays": "Nothing was sold, so the marker did not move.",
    "count": "{who} counted {gained}.",
    "tie-cards": "Tie-break on cards: {who} had {amount}.",
    "tie-resources": "Tie-break on resources: {who} had {amount}.",
    # Both
    "position": "The game was taken up at a position in round {round}.",
    "result": "{who} won with {amount}.",
    "drawn": "The game was drawn at {amount}.",
}

_MOVES = {
    "take": "taking the {card}",
    "pass": "passing",
    "bid": "bidding {number}",
    "play": "playing the {number}",
    "place": "placing the {number} on {card}",
    "convert": "converting {times} on {card}",
    "no-convert": "not converting on {card}",
    "sell": "selling {times} on {card}",
    "no-sell": "not selling on {card}",
    "use": "using {card}",
    "rerun": "using {card} again",
    "upgrade": "upgrading {card}",
    "done-upgrade": "upgrading no more",
    "done-use": "ending the production",
}


def move_in_words(state: Any, move: Move) -> str:
    """Return a seat's move in this position as part of a sentence, as in "placing the 3 on C17"."""
    kind, number, card = move.verb, sum(move.numbers[:1]), "".join(move.names)
    if kind in CHOICES:
        kind, card = "take", state.properties[CHOICES.index(kind)]
    elif len(move.numbers) == 2:
        kind, card = "place", state.row[move.numbers[1] - 1].card
    elif kind == "convert":
        verb = "sell" if state.offer.effect.is_sale else "convert"
        kind, card = verb if number else f"no-{verb}", state.offer.card
    elif kind == "done":
        kind = f"done-{state.awaits}"
    return _MOVES[kind].format(number=number, card=card, times=times(number))


def narrate(event: Event, names: Names = NAMES) -> str:
    """Return an event as one sentence.

    >>> import forsale_furnace as ff
    >>> ff.narrate(ff.new_game("forsale-solo").play("deal 4 17 28").events[0])
    'Properties 4, 17 and 28 came up.'
    """
    if not isinstance(event, Event):
        raise bad_argument("event", event, "one of a state's events", GameError)
    kind = event.kind
    if kind in ("convert", "sale") and not event.amount:
        kind = "declined"
    elif kind == "result" and event.seat is None:
        kind = "drawn"
    return capital(_SENTENCES[kind].format_map(event._asdict() | _phrases(event, names)))


def _phrases(event: Event, names: Names) -> dict[str, str]:
    amount, price = event.amount or 0, event.paid.money
    if event.paid:
        earned = f"turned {event.paid} into {event.gained}"
    else:
        earned = f"earned {event.gained}" if event.gained else "did not use the conversion"
    return {
        "who": names[event.seat] if event.seat else "",
        "whose": names.whose(event.seat) if event.seat else "",
        "cards": listed(event.cards),
        "title": RULES[event.rule].title,
        "times": times(amount),
        "resources": counted(amount, "resource", "resources"),
        "coins_gained": counted(event.gained.money, "coin", "coins"),
        "coins_paid": counted(price, "coin", "coins") if price else "nothing",
        "refund": f", paying {price} of a bid of {amount}" if amount else " for nothing",
        "with_gained": f" with {event.gained}" if event.gained else "",
        "misfit": f"Its {event.disc} was not legal" if event.disc else "No disc was legal",
        "among": f" from {listed(event.cards)}" if len(event.cards) > 1 else ", the only disc possible",
        "earned": earned,
        "conversion": "compensation" if event.disc else "conversion",
        "discarded": ", so it was discarded" if event.seat == "dummy" else "",
        "obstacle": "too few resources to upgrade" if event.cards else "no company to upgrade",
    }
