"""What takes a real table of Furnace from one position to any other, as after an undo.

A company goes by the round and the slot in which it came up, so one whose entry was mended is still the same card.
"""

from collections import Counter
from collections.abc import Iterator

from forsale_furnace import Event
from forsale_furnace.art.furnace.icons import effect_in_words
from forsale_furnace.rules.furnace.pieces import AUTOMA, EXTRA_DISC, PLAYER, Disc
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.wording import listed, ordinal

from ..real_table import FULL, Step
from .steps import automa_stock, disc_name, earning, in_line

_PHASES = ("setup", "auction", "resolution", "production", "over")
_OWNED = {
    PLAYER: "The {slot} card of round {round} ({face}) is yours.",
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


def furnace_put_back(was: Furnace, now: Furnace) -> list[Step]:
    return [*_row(was, now), *_companies(was, now), *_own_share(was, now), *_firms(was, now)]


def _ends(state: Furnace) -> dict[tuple[int, int | None], Event]:
    """What became of each company that has left the row."""
    return {(e.round, e.slot): e for e in state.log if e.kind in ("win-company", "no-bids")}


def _discs(state: Furnace) -> Counter[tuple[int, Disc]]:
    return Counter((slot, disc) for slot, lot in enumerate(state.row, 1) for disc in lot.discs)


def _row(was: Furnace, now: Furnace) -> Iterator[Step]:
    if was.round > now.round:
        yield Step(f"Put any companies dealt after round {now.round} back on top of the deck.")
    if _ends(was).keys() - _ends(now).keys() or (now.row and was.round != now.round):
        if now.row:
            yield Step(f"Lay out the row of round {now.round} again, with its discs, as the kit shows it.")
        else:
            yield Step(f"Lay out the six companies of round {now.round} again, without discs.")
    elif now.row or (was.row and furnace_moment(now) <= furnace_moment(was)):
        if gone := _discs(was) - _discs(now):
            yield Step(f"Take off the row: {listed(disc_name(*disc) for _, disc in gone.elements())}.")
        for slot, disc in (_discs(now) - _discs(was)).elements():
            yield Step(f"Put {disc_name(*disc)} on the {ordinal(slot)} card.")


def _companies(was: Furnace, now: Furnace) -> Iterator[Step]:
    before = {key: end.seat if end.seat in _OWNED else None for key, end in _ends(was).items()}
    for key, end in _ends(now).items():
        owner, card = end.seat if end.seat in _OWNED else None, now.deck[str(end.card)]
        if key not in before or before[key] != owner:
            face = ", then ".join(map(effect_in_words, card.basic))
            phrases = {"slot": ordinal(end.slot or 1), "round": end.round, "own": in_line(now, AUTOMA, card.id)}
            way = "" if PLAYER in (owner, before.get(key)) else FULL
            yield Step(_OWNED.get(owner or "", _DISCARDED).format(face=face, **phrases), card.id, way)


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


def _standing(state: Furnace) -> list[Step]:
    """All that can be said of the two firms, but which cards they have."""
    extra = next((seat for seat in state.seats if state.firm(seat).capitalist == "extra-disc"), None)
    steps = [Step(_EXTRA[extra])]
    for seat, (some, none) in _UPGRADED.items():
        firm = state.firm(seat)
        cards = listed(in_line(state, seat, card) for card in firm.cards if card in firm.upgraded)
        steps.append(Step(some.format(cards=cards) if cards else none, way=FULL * (seat == AUTOMA)))
    marker = f"The automa's marker lies on {in_line(state, AUTOMA, state.marker)}."
    steps.append(Step(marker if state.marker else "The marker is back in the supply.", way=FULL))
    steps.append(Step(f"The automa should have {automa_stock(state)}."))
    return steps if state.produces_at_table else [*steps, Step(f"You should have {state.player.stock}.")]


def _firms(was: Furnace, now: Furnace) -> list[Step]:
    before = _standing(was)
    return [step for step in _standing(now) if step not in before]
