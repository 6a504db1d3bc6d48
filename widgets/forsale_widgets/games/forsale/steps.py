"""What to do with the real pieces of For Sale solo: as the game goes on, and after an undo or a mend."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from forsale_furnace import Event
from forsale_furnace.rules.forsale.solo import DUMMY, PLAYER, Solo
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.wording import listed

from ..real_table import Dice, Step, template

_STEPS = {
    "coins": tr("Shuffle the properties and the cheques into two decks, and take {gained_coins}."),
    "opening-bid": tr("Put {amount_coins} aside as the dummy's bid."),
    "buy": tr("Take property {card}, and pay {paid_coins}."),
    "buy/free": tr("Take property {card}, and pay nothing."),
    "take": tr("Give the dummy property {card}."),
    "discard": tr("Discard property {card}."),
    "bid-rises": tr("Add {shift} from the supply to the dummy's bid, making {amount}."),
    "bid-falls": tr("Take {shift} off the dummy's bid, leaving {amount}."),
    "bid-floor": tr("Leave the dummy's bid at {amount}: it can go no lower."),
    "sell/player": tr("Take cheque {amount}."),
    "sell/dummy": tr("Give the dummy cheque {amount}."),
}
# By who flips. The kit's flips are picked out of cards that lie face up.
_FLIPPING = {
    "shuffle/own": tr("Shuffle the dummy's properties into a face-down deck."),
    "shuffle/kit": tr("Lay the dummy's properties out face up, in order. The kit picks the ones that it plays."),
    "flip/kit": tr("Against your {played}, the dummy plays its {cards}."),
    "return/own": tr("Shuffle property {card} into the dummy's deck."),
    "return/kit": tr("Put property {card} with the dummy's properties."),
}
# The kit does not ask what the last round's cards are, since no others are left.
_LAST_ROUND = {
    "deal": tr("Turn up the last properties: {cards}. If yours differ, tap Mend."),
    "cheques": tr("Turn up the last cheques: {cards}. If yours differ, tap Mend."),
    "play": tr("Play your last property, {card}."),
    "flip/own": tr("Flip the dummy's last card, {cards}."),
}
_LAST_BUT_ONE = {"flip/own": tr("Flip the dummy's two cards, {cards}.")}
_PLACES = {
    "middle": tr("Face up in the middle: {cards}."),
    PLAYER: tr("With you: {cards}."),
    DUMMY: tr("With the dummy: {cards}."),
    "out": tr("With the discards: {cards}."),
    "deck": tr("Back on top of the deck: {cards}."),
}
_DEALS = ("deal", "cheques")
_NAMES = {"property": tr("property {n}"), "cheque": tr("cheque {n}")}
Cards = Counter[tuple[str, int]]  # each by its kind and number


def solo_steps(states: Sequence[Solo], dice: Dice) -> list[Step]:
    return [Step(words) for state in states for event in state.events if (words := _words(state, event, dice))]


def _words(state: Solo, event: Event, dice: Dice) -> str:
    if event.kind == "discard" and event.phase == "selling":
        if event is not state.events[max(n for n, other in enumerate(state.events) if other.kind == "discard")]:
            return ""
        [cheque] = (other.amount for other in state.events if other.kind == "discard-cheque")
        cards = sorted(int(other.card or 0) for other in state.events if other.kind == "discard")
        return tr("Discard cheque {cheque}, and properties {cards}.", cheque=cheque, cards=listed(cards))
    if event.kind in _DEALS and (state.unseen_properties if event.kind == "deal" else state.unseen_cheques):
        return ""  # the user has entered them, as even the last must be if discards were forgotten
    late = {0: _LAST_ROUND, 1: _LAST_BUT_ONE}.get(state.rounds - event.round, {})
    case = "free" if event.kind == "buy" and not event.paid else None
    words = template(_STEPS, event, case) or template(_FLIPPING | late, event, dice)
    shift = abs(state.bid - next((other.amount or 0 for other in state.events if other.kind == "buy"), 0))
    phrases = {
        "shift": tr("a coin") if shift == 1 else tr_n("{n} coin", "{n} coins", shift),
        "cards": listed(event.cards),
        "played": next((other.card for other in state.events if (other.kind, other.seat) == ("sell", "player")), None),
        "gained_coins": tr_n("{n} coin", "{n} coins", event.gained.money),
        "amount_coins": tr_n("{n} coin", "{n} coins", event.amount or 0),
        "paid_coins": tr_n("{n} coin", "{n} coins", event.paid.money),
    }
    return words.format_map(event._asdict() | phrases)


def solo_moment(state: Solo) -> tuple[int, ...]:
    return ("buying", "selling", "over").index(state.phase), state.round


def _cards(properties: tuple[int, ...], cheques: tuple[int, ...]) -> Cards:
    return Counter([*(("property", n) for n in properties), *(("cheque", n) for n in cheques)])


def _places(state: Solo) -> dict[str, Cards]:
    places = {
        "middle": _cards(state.properties, state.cheques),
        "deck": _cards(state.unseen_properties, state.unseen_cheques),
    }
    for seat, held in zip(state.seats, state.holdings, strict=True):
        places[seat] = _cards((*held.hand, *filter(None, [held.played])), held.cheques)
    return places | {"out": _cards(PROPERTIES, CHEQUES) - sum(places.values(), Counter())}


def _moved(was: Solo, now: Solo) -> dict[str, Cards]:
    """Return the cards that come to each place."""
    if now.awaits in _DEALS and was.history[: len(now.history)] == now.history != was.history:
        now = now.play(was.history[len(now.history)].move)  # those cards stay where they can be entered again
    before, after, moved = _places(was), _places(now), {}
    true, mistaken = before["deck"] - after["deck"], after["deck"] - before["deck"]
    for place in _PLACES:
        come, gone = after[place] - before[place], before[place] - after[place]
        # A mended entry gives a real card its true number, and moves nothing.
        moved[place] = come - true if (come & true).total() == (gone & mistaken).total() else come
        if place != "deck":  # of two alike, both are named, since one may be there already
            moved[place] = Counter({card: after[place][card] for card in moved[place]})
    return moved if solo_moment(now) < solo_moment(was) else moved | {"deck": Counter()}


def solo_put_back(were: Sequence[Solo], now: Solo) -> list[Step]:
    steps, moves, in_order = [], [_moved(was, now) for was in were], list(_cards(PROPERTIES, CHEQUES))
    if any(was.awaits in _DEALS and solo_moment(now) < solo_moment(was) for was in were):
        steps.append(tr("If you have turned up the next cards, put them back on top of their deck."))
    for place, words in _PLACES.items():
        come = reduce(or_, (moved[place] for moved in moves), Cards())
        if come:
            cards = (_NAMES[kind].format(n=n) for kind, n in sorted(come.elements(), key=in_order.index))
            steps.append(words.format(cards=listed(cards)))
    if any(was.holding(PLAYER).coins != now.holding(PLAYER).coins for was in were):
        steps.append(tr_n("You should have {n} coin.", "You should have {n} coins.", now.holding(PLAYER).coins))
    if now.phase == "buying" and any(was.bid != now.bid for was in were):
        steps.append(tr("The dummy's bid should be {bid}.", bid=now.bid))
    return list(map(Step, steps))
