"""Furnace's events as steps to carry out with real pieces.

Our ids are not printed on the cards. So a card goes by its place while the row is whole, and then by its highest disc.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, product, takewhile

from forsale_furnace import Event
from forsale_furnace.art.furnace.icons import earning_in_words
from forsale_furnace.rules.event import NOTHING
from forsale_furnace.rules.furnace import resolution
from forsale_furnace.rules.furnace.pieces import AUTOMA, DUMMY, PLAYER, SLOTS, Disc, Lot
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.wording import counted, listed, ordinal

from ..real_table import FULL, SHORT, Dice, Step, template

_EITHER_WAY = {
    "startup/player": "Take your start-up's resources, and discs 1 to 4.",
    "head-start/player": "Take {amount} money as your head start.",
    "extra-disc/player": "Take a second disc of value {disc}.",
    "extra-disc/automa": "Give the automa a second disc of value {disc}.",
    "place/player": "Put your {disc} on the {slot} card.",
    "place": "Put the {seat}'s {disc} on the {slot} card.",
    "skip/player": "Your {disc} has no legal place: keep it.",
    "skip": "The {seat}'s {disc} has no legal place: leave it.",
}
_FULL = {
    "startup/automa": "Give the automa {gained}. It and the dummy get discs 1 to 4.",
    "head-start/automa": "Give the automa {amount} money as its head start.",
    "compensate/automa": "Give the automa {gained}.",
    "compensate/player": "{exchange}",
    "compensate-at-table": "Your {disc} lost, so {compensation}.",
    "win-company/player": "The card is yours.",
    "win-company/automa": "The card goes last in the automa's line.",
    "win-company/dummy": "Discard the card.",
    "produce-at-table": "Give the discs back, and run your own production.",
    "extract/player": "On {own}, take {gained}.",
    "convert/player": "On {own}, pay {paid} and take {gained}.",
    "sale/player": "On {own}, pay {paid} and take {gained}.",
    "rerun": "Pay {paid} to use {own} again.",
    "upgrade/player": "Pay {paid}, and turn over {owns}.",
    "upgrade/automa": "Take any {paid} from the automa, and turn over {owns}.",
    "extract/automa": "For its extractions, give the automa {gained}.",
    "sale/automa": "For its sales, take any {paid} and give it {gained}.",
    "marker": "Put the marker, a coin from the supply, on {own}. The automa now has {automa_stock}.",
    "marker-stays": "The automa sells nothing, and now has {automa_stock}.",
}
_SUMMED = ("extract", "start-selling", "sale", "stop", "go-on")  # the automa's, between its upgrades and its marker
_SHORT = {
    "startup/automa": "The automa and the dummy get discs 1 to 4.",
    "produce-at-table": "Settle your own discs, clear the row, and produce.",
    "marker": "The automa now has {automa_stock}.",
    "marker-stays": "The automa now has {automa_stock}.",
}


def disc_name(seat: str | None, value: int | None) -> str:
    return f"your {value}" if seat == PLAYER else f"the {seat}'s {value}"


def in_line(state: Furnace, seat: str, card: object) -> str:
    """A card of a firm, by the order in which they were won."""
    line, whose = state.firm(seat).cards, "your" if seat == PLAYER else "its"
    place = line.index(str(card)) if card in line else 0
    return f"{whose} {ordinal(place)} company" if place else f"{whose} start-up"


def automa_stock(state: Furnace) -> str:
    return f"{state.automa.stock.money} money and {counted(state.automa.stock.resources, 'resource', 'resources')}"


def earning(state: Furnace, event: Event) -> str:
    """What one of the player's discs earned by losing."""
    return earning_in_words(resolution.compensation(state, str(event.card), Disc(PLAYER, event.disc or 0)))


def furnace_steps(states: Sequence[Furnace], _dice: Dice) -> list[Step]:
    steps = [step for state in states for step in _steps(state) if step.words]
    placing = list(takewhile(lambda step: not step.way, steps))
    if placing and any(event.phase == "resolution" for state in states for event in state.events):
        # The last discs make one step, so that the list fits a phone.
        return [Step(" ".join(step.words for step in placing)), *steps[len(placing) :]]
    return steps


def _together(event: Event) -> object:
    """Events in a row that share this make one step."""
    if event.phase == "resolution":
        return event.slot
    return event.seat == AUTOMA and event.kind in _SUMMED


def _steps(state: Furnace) -> Iterator[Step]:
    for shared, group in groupby(state.events, _together):
        events = list(group)
        if events[0].phase == "resolution":
            yield from _resolved(state, events)
        elif shared:
            totals = (_total([event for event in events if event.kind == kind]) for kind in _SUMMED)
            yield Step(" ".join(filter(None, (_words(_FULL, state, total) for total in totals if total))), way=FULL)
        else:
            for event, (steps, way) in product(events, ((_EITHER_WAY, ""), (_FULL, FULL), (_SHORT, SHORT))):
                if words := _words(steps, state, event):
                    is_own_card = event.phase == "production" and event.seat == PLAYER
                    yield Step(words, str(event.card or "") * is_own_card, way)


def _total(events: list[Event]) -> Event | None:
    paid, gained = sum((event.paid for event in events), NOTHING), sum((event.gained for event in events), NOTHING)
    return events[0]._replace(paid=paid, gained=gained) if events else None


def _resolved(state: Furnace, events: list[Event]) -> Iterator[Step]:
    """All that happens to one card of the row. The cards that matter to nobody go first, together."""
    first, this_round = events[0], [event for event in state.log if event.round == events[0].round]
    placed = [event for event in this_round if event.kind == "place"]
    contested = {event.slot for event in placed if event.seat != DUMMY}
    if len(contested) < len(SLOTS) and first is next(event for event in this_round if event.phase == "resolution"):
        yield Step("Discard each card that has no disc, or only the dummy's.", way=FULL)
    if first.slot in contested and (said := [words for event in events if (words := _words(_FULL, state, event))]):
        discs = (Disc(event.seat or "", event.disc or 0) for event in placed if event.slot == first.slot)
        top = resolution.winning_disc(state, Lot(str(first.card), tuple(discs)))
        assert top
        has_twin = sum((event.seat, event.disc) == top for event in placed) > 1
        name = "Leftmost card with {disc}:" if has_twin else "Card with {disc}:"
        yield Step(" ".join([name.format(disc=disc_name(*top)), *said]), str(first.card), FULL)
    if first.slot == SLOTS[-1] and not (state.row or state.produces_at_table):
        yield Step("Give the discs back.", way=FULL)
        yield Step("Take the cards that you won, and clear the row.", way=SHORT)


def _words(steps: dict[str, str], state: Furnace, event: Event) -> str:
    if not (words := template(steps, event)) or (event.kind in ("convert", "sale", "compensate") and not event.amount):
        return ""
    seat = event.seat or PLAYER
    phrases = {
        "slot": ordinal(event.slot or 1),
        "exchange": f"Pay {event.paid} and take {event.gained}." if event.paid else f"Take {event.gained}.",
        "automa_stock": automa_stock(state),
        "own": in_line(state, seat, event.card),
        "owns": listed(in_line(state, seat, card) for card in event.cards),
        "compensation": earning(state, event) if event.kind == "compensate-at-table" else "",
    }
    return words.format_map(event._asdict() | phrases)
