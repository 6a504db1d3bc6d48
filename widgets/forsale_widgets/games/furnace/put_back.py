"""What takes a real table of Furnace from any of some positions to another, as after an undo.

A company goes by the round and the slot in which it came up, so one whose entry was mended is still the same card.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import reduce
from operator import or_

from forsale_furnace import Event
from forsale_furnace.art.furnace.icons import effect_in_words
from forsale_furnace.rules.furnace.pieces import AUTOMA, EXTRA_DISC, PLAYER, SLOTS, Disc, Lot
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.wording import listed, ordinal

from ..real_table import FULL, SHORT, Step
from .steps import automa_stock, disc_name, earning, in_line

_PHASES = ("setup", "auction", "resolution", "production", "over")
Origin = tuple[int, int | None]
_ON_CARD = "{disc} on the {slot} card"
_IN_ROW = {
    False: "The {slot} card of the row ({face}) lies there again, with no disc.",
    True: "The {slot} card of the row ({face}) lies there again, with {discs}.",
}
_OWNED: dict[str | None, str] = {
    PLAYER: "The {slot} card of round {round} ({face}) is yours. Only your own upgrade turns it over.",
    AUTOMA: "The {slot} card of round {round} ({face}) is the automa's, as {own}.",
}
_DISCARDED = "The {slot} card of round {round} ({face}) is discarded."
_UPGRADED = {
    PLAYER: ("Of your cards, only these are upgraded: {cards}.", "None of your companies is upgraded."),
    AUTOMA: ("Of the automa's cards, only these are upgraded: {cards}.", "None of the automa's companies is upgraded."),
}
_EXTRA = {
    PLAYER: f"Only you have a second disc of value {EXTRA_DISC}.",
    AUTOMA: f"Only the automa has a second disc of value {EXTRA_DISC}.",
    None: f"Nobody has a second disc of value {EXTRA_DISC}.",
}


def furnace_moment(state: Furnace) -> tuple[int, ...]:
    return state.round, _PHASES.index(state.phase)


def furnace_put_back(were: Sequence[Furnace], now: Furnace) -> list[Step]:
    """From no position at all, it lays out the automa's firm."""
    if not were:
        won = (end for end in _ends(now).values() if end.seat == AUTOMA)
        return [*(_company(now, end, FULL) for end in won), *(step for step, _ in _standing(now) if step.way == FULL)]
    known = [_standing(was) for was in were]
    steps = [
        *_row(were, now),
        *(step for part in (_companies, _own_share) for was in were for step in part(was, now)),
        *(fact[0] for fact in _standing(now) if not all(fact in facts for facts in known)),
    ]
    return list(dict.fromkeys(steps))


def _ends(state: Furnace) -> dict[Origin, Event]:
    """What became of each company that has left the row."""
    return {(e.round, e.slot): e for e in state.log if e.kind in ("win-company", "no-bids")}


def _origins(state: Furnace, cards: Container[str | None]) -> set[Origin]:
    return {origin for origin, end in _ends(state).items() if str(end.card) in cards}


def _discs(state: Furnace) -> Counter[tuple[int, Disc]]:
    return Counter((slot, disc) for slot, lot in enumerate(state.row, 1) for disc in lot.discs)


def _face(state: Furnace, card: str) -> str:
    return ", then ".join(map(effect_in_words, state.deck[card].basic))


def _row(were: Sequence[Furnace], now: Furnace) -> Iterator[Step]:
    if any(was.round > now.round for was in were):
        yield Step(f"Put any companies dealt after round {now.round} back on top of the deck.")
    ended = _ends(now)
    back = {
        slot: end for was in were for (n, slot), end in _ends(was).items() if n == now.round and (n, slot) not in ended
    }
    if back or (now.row and any(was.round != now.round for was in were)):
        row = now.row or [Lot(str(back[slot].card)) if slot in back else Lot("") for slot in SLOTS]
        for slot, lot in enumerate(row, 1):
            if lot.card and (now.round, slot) not in ended:
                words = _IN_ROW[bool(lot.discs)]
                discs = listed(disc_name(*disc) for disc in lot.discs)
                yield Step(words.format(slot=ordinal(slot), face=_face(now, lot.card), discs=discs), lot.card)
    elif not now.row and any(was.row and furnace_moment(was) < furnace_moment(now) for was in were):
        yield Step("Give back any discs that are still on cards.")
    else:
        if gone := reduce(or_, (_discs(was) - _discs(now) for was in were)):
            names = (_ON_CARD.format(disc=disc_name(*disc), slot=ordinal(slot)) for slot, disc in gone.elements())
            yield Step(f"Take off the row: {listed(names)}.")
        for slot, disc in reduce(or_, (_discs(now) - _discs(was) for was in were)).elements():
            yield Step(f"Put {disc_name(*disc)} on the {ordinal(slot)} card.")


def _company(now: Furnace, end: Event, way: str) -> Step:
    card = str(end.card)
    phrases = {"slot": ordinal(end.slot or 1), "round": end.round, "own": in_line(now, AUTOMA, card)}
    return Step(_OWNED.get(end.seat, _DISCARDED).format(face=_face(now, card), **phrases), card, way)


def _companies(was: Furnace, now: Furnace) -> Iterator[Step]:
    before = _ends(was)
    for origin, end in _ends(now).items():
        old = before.get(origin)
        if old is None or _OWNED.get(old.seat) != _OWNED.get(end.seat):
            yield _company(now, end, "" if PLAYER in (end.seat, old and old.seat) else FULL)


def _own_share(was: Furnace, now: Furnace) -> Iterator[Step]:
    """What the kit cannot count, since the player keeps it on the table."""
    before, after = ({e.round for e in state.log if e.kind == "produce-at-table"} for state in (was, now))
    for round_ in sorted(before - after, reverse=True):
        yield Step(f"Take back your own compensation and production of round {round_}.")
    for round_ in sorted(after - before):
        yield Step(f"Take your compensation for round {round_} and run your production, unless you have already.")
    for round_ in sorted(before & after):
        had, has = (_earnings(state, round_) for state in (was, now))
        for disc, words in (had - has).elements():
            yield Step(f"In round {round_}, your {disc} did not earn this, so take it back if you had it: {words}.")
        for disc, words in (has - had).elements():
            yield Step(f"In round {round_} your {disc} lost, so {words}, unless you have already.")


def _earnings(state: Furnace, round_: int) -> Counter[tuple[int | None, str]]:
    lost = (e for e in state.log if (e.kind, e.round) == ("compensate-at-table", round_))
    return Counter((event.disc, earning(state, event)) for event in lost)


def _standing(state: Furnace) -> list[tuple[Step, set[Origin]]]:
    """All that can be said of the two firms, but which cards they have. Each step has the cards that it is about."""
    extra = next((seat for seat in state.seats if state.firm(seat).capitalist == "extra-disc"), None)
    facts = [(Step(_EXTRA[extra]), set[Origin]())]
    for seat, (some, none) in _UPGRADED.items():
        firm = state.firm(seat)
        cards = listed(in_line(state, seat, card) for card in firm.cards if card in firm.upgraded)
        step = Step(some.format(cards=cards) if cards else none, way=FULL * (seat == AUTOMA))
        facts.append((step, _origins(state, firm.upgraded)))
    marker = f"The automa's marker, a coin from the supply, lies on {in_line(state, AUTOMA, state.marker)}."
    facts.append(
        (Step(marker if state.marker else "The automa has no marker yet.", way=FULL), _origins(state, [state.marker]))
    )
    facts += [(Step(f"The automa should have {automa_stock(state)}.", way=FULL), set())]
    facts += [(Step(f"The automa has {automa_stock(state)}.", way=SHORT), set())]
    return facts if state.produces_at_table else [*facts, (Step(f"You should have {state.player.stock}."), set())]
