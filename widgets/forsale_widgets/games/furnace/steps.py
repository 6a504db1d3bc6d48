"""What to do with the real pieces of Furnace: as the game goes on, and after an undo or a mend.

Our ids are not printed on the cards. So a card goes by its place while the row is whole, and then by its highest disc.
In putting back, it goes by the round and the slot in which it came up, so a mended entry is still the same card.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import reduce
from itertools import groupby, product, takewhile
from operator import or_

from forsale_furnace import Event
from forsale_furnace.art.furnace.icons import earning_in_words, effect_in_words
from forsale_furnace.rules.event import NOTHING
from forsale_furnace.rules.furnace import resolution
from forsale_furnace.rules.furnace.pieces import AUTOMA, DUMMY, EXTRA_DISC, PLAYER, SLOTS, Disc, Lot
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import listed, ordinal, sentences

from ..real_table import FULL, SHORT, Dice, Step, template

_PLACE = tr("Put {named_disc} on the {slot} card.")
_EITHER_WAY = {
    "startup/player": tr("Take your start-up's resources, and discs 1 to 4."),
    "head-start/player": tr("Take {amount} money as your head start."),
    "extra-disc/player": tr("Take a second disc of value {disc}."),
    "extra-disc/automa": tr("Give the automa a second disc of value {disc}."),
    "place": _PLACE,
    "skip/player": tr("Your {disc} has no legal place: keep it."),
    "skip/automa": tr("The automa's {disc} has no legal place: leave it."),
    "skip/dummy": tr("The dummy's {disc} has no legal place: leave it."),
}
_FULL = {
    "startup/automa": tr("Give the automa {gained}. It and the dummy get discs 1 to 4."),
    "head-start/automa": tr("Give the automa {amount} money as its head start."),
    "compensate/automa": tr("Give the automa {gained}."),
    "compensate/player": tr("Take {gained}."),
    "compensate/paid": tr("Pay {paid} and take {gained}."),
    "compensate-at-table": tr("Your {disc} lost, so you get {compensation}."),
    "win-company/player": tr("The card is yours."),
    "win-company/automa": tr("The card goes last in the automa's line."),
    "win-company/dummy": tr("Discard the card."),
    "produce-at-table": tr("Give the discs back, and run your own production."),
    "extract/player": tr("On {own}, take {gained}."),
    "convert/player": tr("On {own}, pay {paid} and take {gained}."),
    "sale/player": tr("On {own}, pay {paid} and take {gained}."),
    "rerun": tr("Pay {paid} to use {own} again."),
    "upgrade/player": tr("Pay {paid}, and turn over {owns}."),
    "upgrade/automa": tr("Take any {paid} from the automa, and turn over {owns}."),
    "extract/automa": tr("For its extractions, give the automa {gained}."),
    "sale/automa": tr("For its sales, take any {paid} and give it {gained}."),
    "marker": tr("Put the marker, a coin from the supply, on {own}. The automa now has {automa_stock}."),
    "marker-stays": tr("The automa sells nothing, and now has {automa_stock}."),
}
_SUMMED = ("extract", "start-selling", "sale", "stop", "go-on")  # the automa's, between its upgrades and its marker
_SHORT = {
    "startup/automa": tr("The automa and the dummy get discs 1 to 4."),
    "produce-at-table": tr("Settle your own discs, clear the row, and produce."),
    "marker": tr("The automa now has {automa_stock}."),
    "marker-stays": tr("The automa now has {automa_stock}."),
}
_PHASES = ("setup", "auction", "resolution", "production", "over")
Origin = tuple[int, int | None]
_ON_CARD = tr("{named_disc} on the {slot} card")
_DISCS: dict[str | None, str] = {
    PLAYER: tr_in("disc", "your {disc}"),
    AUTOMA: tr_in("disc", "the automa's {disc}"),
    DUMMY: tr_in("disc", "the dummy's {disc}"),
}
_TAKE_BACK = tr("Take back your own compensation and production of round {round}.")
_CATCH_UP = tr("Take your compensation for round {round} and run your production, unless you have already.")
_NOT_EARNED = tr("In round {round}, your {disc} did not earn {compensation}. If you took that, undo it.")
_EARNED = tr("In round {round} your {disc} lost and earned {compensation}. Take that, unless you have already.")
_IN_ROW = {
    False: tr("The {slot} card of the row ({face}) lies there again, with no disc."),
    True: tr("The {slot} card of the row ({face}) lies there again, with {discs}."),
}
_OWNED: dict[str | None, str] = {
    PLAYER: tr("The {slot} card of round {round} ({face}) is yours. Only your own upgrade turns it over."),
    AUTOMA: tr("The {slot} card of round {round} ({face}) is the automa's, as {own}."),
}
_HELD = tr("The automa has held this card ({face}) since the position, as {own}.")
_DISCARDED = tr("The {slot} card of round {round} ({face}) is discarded.")
_UPGRADED = {
    PLAYER: (tr("Of your cards, only these are upgraded: {cards}."), tr("None of your companies is upgraded.")),
    AUTOMA: (
        tr("Of the automa's cards, only these are upgraded: {cards}."),
        tr("None of the automa's companies is upgraded."),
    ),
}
_EXTRA = {
    PLAYER: tr("Only you have a second disc of value {disc}.", disc=EXTRA_DISC),
    AUTOMA: tr("Only the automa has a second disc of value {disc}.", disc=EXTRA_DISC),
    None: tr("Nobody has a second disc of value {disc}.", disc=EXTRA_DISC),
}


def _disc_name(seat: str | None, value: int | None) -> str:
    return _DISCS[seat].format(disc=value)


def _in_line(state: Furnace, seat: str, card: object) -> str:
    """Return the words for a card of a firm, by the order in which they were won."""
    line = state.firm(seat).cards
    if place := line.index(str(card)) if card in line else 0:
        return (tr("your {nth} company") if seat == PLAYER else tr("its {nth} company")).format(nth=ordinal(place))
    return tr("your start-up") if seat == PLAYER else tr("its start-up")


def _automa_stock(state: Furnace) -> str:
    stock = state.automa.stock
    return tr_n("{money} money and {n} resource", "{money} money and {n} resources", stock.resources, money=stock.money)


def _earning(state: Furnace, event: Event) -> str:
    """Name what one of the player's discs earned by losing."""
    return earning_in_words(resolution.compensation(state, str(event.card), Disc(PLAYER, event.disc or 0)))


def furnace_steps(states: Sequence[Furnace], _dice: Dice) -> list[Step]:
    steps = [step for state in states for step in _steps(state) if step.words]
    placing = list(takewhile(lambda step: not step.way, steps))
    if placing and any(event.phase == "resolution" for state in states for event in state.events):
        # The last discs make one step, so that the list fits a phone.
        return [Step(sentences(*(step.words for step in placing))), *steps[len(placing) :]]
    return steps


def _together(event: Event) -> object:
    """Return a `groupby` key for an event, so that neighbours with the same key can be told as one step."""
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
            yield Step(sentences(*(_words(_FULL, state, total) for total in totals if total)), way=FULL)
        else:
            for event, (steps, way) in product(events, ((_EITHER_WAY, ""), (_FULL, FULL), (_SHORT, SHORT))):
                if words := _words(steps, state, event):
                    is_own_card = event.phase == "production" and event.seat == PLAYER
                    yield Step(words, str(event.card or "") * is_own_card, way)


def _total(events: list[Event]) -> Event | None:
    paid, gained = sum((event.paid for event in events), NOTHING), sum((event.gained for event in events), NOTHING)
    return events[0]._replace(paid=paid, gained=gained) if events else None


def _resolved(state: Furnace, events: list[Event]) -> Iterator[Step]:
    """Yield the steps for one card of the row. The cards that matter to nobody go first, together."""
    first, this_round = events[0], [event for event in state.log if event.round == events[0].round]
    placed = [event for event in this_round if event.kind == "place"]
    contested = {event.slot for event in placed if event.seat != DUMMY}
    if len(contested) < len(SLOTS) and first is next(event for event in this_round if event.phase == "resolution"):
        yield Step(tr("Discard each card that has no disc, or only the dummy's."), way=FULL)
    if first.slot in contested and (said := [words for event in events if (words := _words(_FULL, state, event))]):
        discs = (Disc(event.seat or "", event.disc or 0) for event in placed if event.slot == first.slot)
        top = resolution.winning_disc(state, Lot(str(first.card), tuple(discs)))
        assert top
        has_twin = sum((event.seat, event.disc) == top for event in placed) > 1
        name = tr("Leftmost card with {named_disc}:") if has_twin else tr("Card with {named_disc}:")
        yield Step(sentences(name.format(named_disc=_disc_name(*top)), *said), str(first.card), FULL)
    if first.slot == SLOTS[-1] and not (state.row or state.produces_at_table):
        yield Step(tr("Give the discs back."), way=FULL)
        yield Step(tr("Take the cards that you won, and clear the row."), way=SHORT)


def _words(steps: dict[str, str], state: Furnace, event: Event) -> str:
    words = template(steps, event, "paid" if event.kind == "compensate" and event.paid else None)
    if not words or (event.kind in ("convert", "sale", "compensate") and not event.amount):
        return ""
    seat = event.seat or PLAYER
    phrases = {
        "slot": ordinal(event.slot or 1),
        "named_disc": _disc_name(seat, event.disc),
        "automa_stock": _automa_stock(state),
        "own": _in_line(state, seat, event.card),
        "owns": listed(_in_line(state, seat, card) for card in event.cards),
        "compensation": _earning(state, event) if event.kind == "compensate-at-table" else "",
    }
    return words.format_map(event._asdict() | phrases)


def furnace_moment(state: Furnace) -> tuple[int, ...]:
    return state.round, _PHASES.index(state.phase)


def furnace_put_back(were: Sequence[Furnace], now: Furnace) -> list[Step]:
    """Return the steps from any of the positions that `were` to `now`. From none, they lay out the automa's firm."""
    if not were:
        won = (end for end in _ends(now).values() if end.seat == AUTOMA)
        facts = (step for step, _ in _firm_facts(now) if step.way == FULL)
        held = (
            Step(_HELD.format(face=_face(now, card), own=_in_line(now, AUTOMA, card)), card, FULL)
            for card in now.root.automa.cards[1:]
        )
        return [*held, *(_company(now, end, FULL) for end in won), *facts]
    known = [_firm_facts(was) for was in were]
    steps = [
        *_row(were, now),
        *(step for part in (_companies, _player_stock_steps) for was in were for step in part(was, now)),
        *(fact[0] for fact in _firm_facts(now) if not all(fact in facts for facts in known)),
    ]
    return list(dict.fromkeys(steps))


def _ends(state: Furnace) -> dict[Origin, Event]:
    """Return what became of each company that has left the row."""
    return {(e.round, e.slot): e for e in state.log if e.kind in ("win-company", "no-bids")}


def _origins(state: Furnace, cards: Container[str | None]) -> set[Origin]:
    return {origin for origin, end in _ends(state).items() if str(end.card) in cards}


def _discs(state: Furnace) -> Counter[tuple[int, Disc]]:
    return Counter((slot, disc) for slot, lot in enumerate(state.row, 1) for disc in lot.discs)


def _face(state: Furnace, card: str) -> str:
    return tr_in("between effects", ", then ").join(map(effect_in_words, state.deck[card].basic))


def _row(were: Sequence[Furnace], now: Furnace) -> Iterator[Step]:
    if any(was.round > now.round for was in were):
        yield Step(tr("Put any companies dealt after round {round} back on top of the deck.", round=now.round))
    ended = _ends(now)
    back = {
        slot: end for was in were for (n, slot), end in _ends(was).items() if n == now.round and (n, slot) not in ended
    }
    if back or (now.row and any(was.round != now.round for was in were)):
        row = now.row or [Lot(str(back[slot].card)) if slot in back else Lot("") for slot in SLOTS]
        for slot, lot in enumerate(row, 1):
            if lot.card and (now.round, slot) not in ended:
                words = _IN_ROW[bool(lot.discs)]
                discs = listed(_disc_name(*disc) for disc in lot.discs)
                yield Step(words.format(slot=ordinal(slot), face=_face(now, lot.card), discs=discs), lot.card)
    elif not now.row and any(was.row and furnace_moment(was) < furnace_moment(now) for was in were):
        yield Step(tr("Give back any discs that are still on cards."))
    else:
        if gone := reduce(or_, (_discs(was) - _discs(now) for was in were)):
            names = (_ON_CARD.format(named_disc=_disc_name(*disc), slot=ordinal(n)) for n, disc in gone.elements())
            yield Step(tr("Take off the row: {discs}.", discs=listed(names)))
        for slot, disc in reduce(or_, (_discs(now) - _discs(was) for was in were)).elements():
            yield Step(_PLACE.format(named_disc=_disc_name(*disc), slot=ordinal(slot)))


def _company(now: Furnace, end: Event, way: str) -> Step:
    card = str(end.card)
    phrases = {"slot": ordinal(end.slot or 1), "round": end.round, "own": _in_line(now, AUTOMA, card)}
    return Step(_OWNED.get(end.seat, _DISCARDED).format(face=_face(now, card), **phrases), card, way)


def _companies(was: Furnace, now: Furnace) -> Iterator[Step]:
    before = _ends(was)
    for origin, end in _ends(now).items():
        old = before.get(origin)
        if old is None or (old.seat != end.seat and {old.seat, end.seat} & _OWNED.keys()):
            yield _company(now, end, "" if PLAYER in (end.seat, old and old.seat) else FULL)


def _player_stock_steps(was: Furnace, now: Furnace) -> Iterator[Step]:
    """Yield the steps for what the kit cannot count, since the player keeps it on the table."""
    before, after = ({e.round for e in state.log if e.kind == "produce-at-table"} for state in (was, now))
    for round_ in sorted(before - after, reverse=True):
        yield Step(_TAKE_BACK.format(round=round_))
    for round_ in sorted(after - before):
        yield Step(_CATCH_UP.format(round=round_))
    for round_ in sorted(before & after):
        had, has = (_earnings(state, round_) for state in (was, now))
        for words, changed in (_NOT_EARNED, had - has), (_EARNED, has - had):
            for disc, earned in changed.elements():
                yield Step(words.format(round=round_, disc=disc, compensation=earned))


def _earnings(state: Furnace, round_: int) -> Counter[tuple[int | None, str]]:
    lost = (e for e in state.log if (e.kind, e.round) == ("compensate-at-table", round_))
    return Counter((event.disc, _earning(state, event)) for event in lost)


def _firm_facts(state: Furnace) -> list[tuple[Step, set[Origin]]]:
    """Return steps that state both firms' upgrades, stock, extra disc and marker, each with the cards it concerns."""
    extra = next((seat for seat in state.seats if state.firm(seat).capitalist == "extra-disc"), None)
    facts = [(Step(_EXTRA[extra]), set[Origin]())]
    for seat, (some, none) in _UPGRADED.items():
        firm = state.firm(seat)
        cards = listed(_in_line(state, seat, card) for card in firm.cards if card in firm.upgraded)
        step = Step(some.format(cards=cards) if cards else none, way=FULL * (seat == AUTOMA))
        facts.append((step, _origins(state, firm.upgraded)))
    marked = _in_line(state, AUTOMA, state.marker)
    marker = tr("The automa's marker, a coin from the supply, lies on {own}.", own=marked)
    step = Step(marker if state.marker else tr("The automa has no marker yet."), way=FULL)
    facts.append((step, _origins(state, [state.marker])))
    facts.append((Step(tr("The automa should have {stock}.", stock=_automa_stock(state)), way=FULL), set()))
    facts.append((Step(tr("The automa has {stock}.", stock=_automa_stock(state)), way=SHORT), set()))
    if not state.produces_at_table:
        facts.append((Step(tr("You should have {stock}.", stock=state.player.stock)), set()))
    return facts
