"""An event as a sentence, and a move as a phrase. The past tense serves "you" and "the automa" alike."""

from typing import Any

from .arguments import bad_argument
from .errors import GameError
from .event import Event
from .forsale.solo import CHOICES
from .language import tr, tr_n
from .move import Move
from .names import NAMES, Names
from .rulebook import RULES
from .wording import capital, listed, times

_SENTENCES = {
    # For Sale
    "coins": tr("{who} took {coins_gained}."),
    "opening-bid": tr("{whose} bid started at {amount}."),
    "deal": tr("Properties {cards} came up."),
    "bid": tr("{who} bid {amount}."),
    "pass": tr("{who} passed and took property {card}, paying {price} of a bid of {amount}."),
    "pass-free": tr("{who} passed and took property {card} for nothing."),
    "win": tr("{who} won property {card} for {coins_paid}."),
    "win-free": tr("{who} won property {card} for nothing."),
    "buy": tr("{who} took property {card} for {coins_paid}."),
    "buy-free": tr("{who} took property {card} for nothing."),
    "take": tr("{who} took property {card}."),
    "discard": tr("Property {card} was discarded."),
    "bid-rises": tr("{whose} bid rose to {amount}."),
    "bid-stays": tr("{whose} bid stayed at {amount}."),
    "bid-falls": tr("{whose} bid fell to {amount}."),
    "bid-floor": tr("{whose} bid could not fall below {amount}."),
    "shuffle": tr("{whose} properties were shuffled into a deck."),
    "cheques": tr("Cheques {cards} came up."),
    "discard-cheque": tr("Cheque {amount} was discarded."),
    "choose": tr("{who} chose a property in secret."),
    "play": tr("{who} played property {card}."),
    "flip": tr("{who} flipped {cards}."),
    "sell": tr("{who} took cheque {amount} with property {card}."),
    "return": tr("Property {card} was shuffled into {whose} deck."),
    "held-bid": tr("{whose} bid stood at {amount}."),
    "held-coins": tr("{who} held {coins_gained}."),
    "held-properties": tr("Properties that {who} held: {cards}."),
    "held-cheques": tr("Cheques that {who} had won: {cards}."),
    "properties-on-offer": tr("Properties {cards} were on offer."),
    "cheques-on-offer": tr("Cheques {cards} were on offer."),
    "tie-coins": tr("Tie-break: {who} had {amount} in coins."),
    "tie-to-dummy": tr("The scores were equal, and a tie is the dummy's."),
    # Furnace
    "startup": tr("{who} got start-up {card} with {gained}."),
    "startup-alone": tr("{who} got start-up {card}."),
    "held": tr("{who} held {cards} with {gained}."),
    "held-alone": tr("{who} held {cards}."),
    "head-start": tr("{who} began with a head start of {amount} money."),
    "capitalist": tr("{who} got the {title} capitalist."),
    "extra-disc": tr("{who} took a second disc of value {disc}."),
    "row": tr("Companies {cards} were laid in a row."),
    "roll": tr("{who} rolled a {slot}."),
    "move-right": tr("Its {disc} was not legal on card {amount}, so {who} moved on to card {slot}."),
    "none-legal": tr("No disc was legal on card {amount}, so {who} moved on to card {slot}."),
    "draw": tr("{who} drew its {disc} from {cards}."),
    "draw-only": tr("{who} drew its {disc}, the only disc possible."),
    "place": tr("{who} placed a {disc} on card {slot} ({card})."),
    "skip": tr("{who} had no legal place for a {disc} and missed the turn."),
    "bonus": tr("{whose} {disc} counted as {amount} for compensation."),
    "compensate": tr("{whose} {disc} lost on {card} and earned {gained}."),
    "compensate-converted": tr("{whose} {disc} lost on {card} and turned {paid} into {gained}."),
    "compensate-declined": tr("{whose} {disc} lost on {card} and did not use the conversion."),
    "compensate-at-table": tr("{whose} {disc} lost on {card} and earned its compensation {times}."),
    "cannot-pay": tr("{who} could not pay for the conversion on {card}."),
    "cannot-pay-compensation": tr("{who} could not pay for the compensation on {card}."),
    "tied": tr("{whose} {disc} tied on {card}, and an unbound disc loses a tie."),
    "no-bids": tr("Nobody bid on {card}, so it was discarded."),
    "win-company": tr("{who} won {card} with a {disc}."),
    "win-discarded": tr("{who} won {card} with a {disc}, so it was discarded."),
    "produce-at-table": tr("{who} produced at the table."),
    "use": tr("{who} used {card}."),
    "rerun": tr("{who} paid {paid} to use {card} again."),
    "extract": tr("{who} extracted {gained} on {card}."),
    "convert": tr("{who} turned {paid} into {gained} on {card}."),
    "sale": tr("{who} sold {paid} for {gained} on {card}."),
    "declined": tr("{who} chose not to convert on {card}."),
    "upgrade": tr("{who} paid {paid} to upgrade {cards}."),
    "no-more-upgrades": tr("{who} finished upgrading."),
    "no-rerun": tr("{who} did without the rerun."),
    "no-upgrade": tr("{who} had too few resources to upgrade."),
    "none-to-upgrade": tr("{who} had no company to upgrade."),
    "start-selling": tr("With {resources}, {who} started selling at {card}."),
    "stop": tr("{who} could not make the sale on {card} in full, so selling ended."),
    "go-on": tr("{who} could not make the sale on {card} in full, and went on."),
    "marker": tr("The marker went on {card}, the last card that sold."),
    "marker-stays": tr("Nothing was sold, so the marker did not move."),
    "count": tr("{who} counted {gained}."),
    "tie-cards": tr("Tie-break on cards: {who} had {amount}."),
    "tie-resources": tr("Tie-break on resources: {who} had {amount}."),
    # Both
    "position": tr("The game was taken up at a position in round {round}."),
    "result": tr("{who} won with {amount}."),
    "drawn": tr("The game was drawn at {amount}."),
}

_MOVES = {
    "take": tr("taking the {card}"),
    "pass": tr("passing"),
    "bid": tr("bidding {number}"),
    "play": tr("playing the {number}"),
    "place": tr("placing the {number} on {card}"),
    "convert": tr("converting {times} on {card}"),
    "no-convert": tr("not converting on {card}"),
    "sell": tr("selling {times} on {card}"),
    "no-sell": tr("not selling on {card}"),
    "use": tr("using {card}"),
    "rerun": tr("using {card} again"),
    "upgrade": tr("upgrading {card}"),
    "done-upgrade": tr("upgrading no more"),
    "done-use": tr("ending the production"),
}


def move_in_words(state: Any, move: Move) -> str:
    """Return a seat's move in this position as a noun phrase, as in "placing the 3 on C17"."""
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
        raise bad_argument("event", event, tr("one of a state's events"), GameError)
    return capital(_SENTENCES[_case(event)].format_map(event._asdict() | _phrases(event, names)))


def _case(event: Event) -> str:
    """Return the key of an event's sentence: its kind, unless that has several."""
    match event.kind:
        case "convert" | "sale" if not event.amount:
            return "declined"
        case "result" if event.seat is None:
            return "drawn"
        case "pass" | "win" | "buy" if not (event.amount if event.kind == "pass" else event.paid):
            return f"{event.kind}-free"
        case "startup" | "held" if not event.gained:
            return f"{event.kind}-alone"
        case "move-right" if not event.disc:
            return "none-legal"
        case "draw" if len(event.cards) < 2:
            return "draw-only"
        case "compensate" if event.paid or not event.gained:
            return "compensate-converted" if event.paid else "compensate-declined"
        case "cannot-pay" if event.disc:
            return "cannot-pay-compensation"
        case "win-company" if event.seat == "dummy":
            return "win-discarded"
        case "no-upgrade" if not event.cards:
            return "none-to-upgrade"
    return event.kind


def _phrases(event: Event, names: Names) -> dict[str, object]:
    amount, price = event.amount or 0, event.paid.money
    return {
        "who": names[event.seat] if event.seat else "",
        "whose": names.whose(event.seat) if event.seat else "",
        "cards": listed(event.cards),
        "title": RULES[event.rule].title,
        "times": times(amount),
        "resources": tr_n("{n} resource", "{n} resources", amount),
        "coins_gained": tr_n("{n} coin", "{n} coins", event.gained.money),
        "coins_paid": tr_n("{n} coin", "{n} coins", price),
        "price": price,
    }
