"""A position of For Sale: what it holds, when it is possible, and the state that starts from it."""

from collections.abc import Iterator
from itertools import pairwise

from ..errors import GameError
from ..event import Goods
from ..language import tr
from ..names import NAMES
from ..position_lines import (
    Fault,
    PhaseAndRound,
    Position,
    Reader,
    fault,
    miscounted,
    misplaced,
    named,
    numbers_reader,
    single,
    stage_reader,
    with_forgotten,
)
from ..spelling import words
from ..state import emit
from .auction import Auction
from .duel import Duel
from .solo import DUMMY, Solo
from .state import CHEQUE, CHEQUES, PROPERTIES, PROPERTY, ForSale, Holding, without

PHASES = ("buying", "selling")


def readers(start: ForSale) -> dict[str, Reader]:
    cards, amount = numbers_reader("cheques"), single(numbers_reader("bid"))
    found = {"position": stage_reader(PHASES, start.rounds), "offer": cards, "gone": cards}
    for seat in start.seats:
        found |= {f"{seat} properties": numbers_reader("deal"), f"{seat} cheques": cards}
        found[f"{seat} bid" if seat == DUMMY else f"{seat} coins"] = amount
        if isinstance(start, Auction):
            found |= {f"{seat} bid": amount, f"{seat} passed": _alone, "turn": single(words)}
    return found


def _alone(rest: str) -> bool:
    if rest:
        raise GameError(tr("nothing follows it"))
    return True


def is_decision(state: ForSale) -> bool:
    """Return whether a purchase, a bid or a sale is to be chosen, with no secret choice made yet."""
    return state.awaits in ("buy", "bid", "play") and state.holdings[0].played is None


def described(state: ForSale) -> Position:
    is_buying = state.phase == "buying"
    position: Position = {"position": PhaseAndRound(state.phase, state.round)}
    for seat, held in zip(state.seats, state.holdings, strict=True):
        position[f"{seat} coins"] = None if seat == DUMMY else held.coins
        position |= {f"{seat} properties": held.hand, f"{seat} cheques": held.cheques}
        position |= {f"{seat} bid": held.bid or None, f"{seat} passed": held.passed}
    if is_buying:
        position |= {"dummy bid": state.bid} if isinstance(state, Solo) else {"turn": state.turn}
    position["offer"] = state.properties or state.cheques
    deck, unseen = (PROPERTIES, state.unseen_properties) if is_buying else (CHEQUES, state.unseen_cheques)
    in_play = (card for entry in places(state, state.phase) for card in named(position, entry))
    gone = without(deck, [*unseen, *in_play])
    position["gone"] = with_forgotten(gone, wanted(state, position)["gone"])
    return {entry: value for entry, value in position.items() if value is not None}


def places(start: ForSale, phase: str) -> list[str]:
    """Return the entries that hold the cards which are dealt in a phase."""
    kind = "properties" if phase == "buying" else "cheques"
    return [*(f"{seat} {kind}" for seat in start.seats), "offer", "gone"]


def wanted(start: ForSale, position: Position) -> dict[str, int]:
    """Return how many cards each entry holds at this stage, once the round's cards are on offer."""
    phase, round_ = position["position"]
    done, passed = round_ - 1, [seat for seat in start.seats if position.get(f"{seat} passed")]
    is_solo, numbers = isinstance(start, Solo), {}
    for seat in start.seats:
        numbers[f"{seat} properties"] = done + (seat in passed) if phase == "buying" else start.rounds - done
        numbers[f"{seat} cheques"] = 0 if phase == "buying" else done
    discards = done * is_solo
    if isinstance(start, Duel) and phase == "selling":
        discards = done + bool(position.get("offer"))
    return numbers | {"offer": 3 if is_solo else len(start.seats) - len(passed), "gone": discards}


def arranged(start: ForSale, position: Position) -> ForSale:
    """Return the state with the position's pieces, which need not be all there."""
    phase, round_ = position["position"]
    holdings = tuple(
        Holding(
            position.get(f"{seat} coins", 0),
            tuple(sorted(named(position, f"{seat} properties"))),
            named(position, f"{seat} cheques"),
            0 if seat == DUMMY else position.get(f"{seat} bid", 0),
            position.get(f"{seat} passed", False),
        )
        for seat in start.seats
    )
    state, offer = start.but(phase=phase, round=round_, holdings=holdings), tuple(sorted(named(position, "offer")))
    seen = [card for entry in places(start, phase) for card in named(position, entry)]
    if phase == "selling":
        state = state.but(unseen_properties=without(PROPERTIES, [card for held in holdings for card in held.hand]))
        return state.but(cheques=offer, unseen_cheques=without(CHEQUES, seen), awaits="play" if offer else "cheques")
    state = state.but(properties=offer, unseen_properties=without(PROPERTIES, seen))
    if isinstance(state, Solo):
        return state.but(bid=position.get("dummy bid", state.bid), awaits="buy" if offer else "deal")
    # The turn follows from the highest bid. Before any bid, it is as given.
    highest = max(held.bid for held in holdings)
    after = [held.bid for held in holdings].index(highest) + 1 if highest else 0
    turn = next(iter(_still_in(state, after)), state.turn)
    turn = position["turn"] if position.get("turn") in state.seats and not highest else turn
    return state.but(highest_bid=highest, turn=turn, awaits="bid" if offer else "deal")


def _still_in(state: ForSale, first: int) -> list[str]:
    """Return the seats that have not passed, round the table from that place."""
    return [seat for seat in state.seats[first:] + state.seats[:first] if not state.holding(seat).passed]


def faults(start: ForSale, position: Position) -> Iterator[Fault]:
    phase = position["position"].phase
    hands = [f"{seat} properties" for seat in start.seats]
    yield from misplaced(position, places(start, phase) if phase == "buying" else hands, PROPERTIES, PROPERTY)
    yield from misplaced(position, places(start, phase) * (phase == "selling"), CHEQUES, CHEQUE)
    numbers = wanted(start, position)
    yield from miscounted(position, numbers if position.get("offer") else numbers | {"offer": 0})
    for entry in amount_entries(start, phase):
        yield from _out_of_range(position, entry, amounts_for(start, position, entry))
    if isinstance(start, Auction):
        yield from _faults_of_bids(arranged(start, position), position)


def amount_entries(start: ForSale, phase: str) -> list[str]:
    """Return the entries for the coins and the dummy's bid, which every position of a phase has."""
    return [f"{seat} coins" for seat in start.deciders] + ["dummy bid"] * (
        isinstance(start, Solo) and phase == "buying"
    )


def amounts_for(start: ForSale, position: Position, entry: str) -> range:
    """Return what a seat's coins or the dummy's bid can be. Coins only fall, and the bid moves a step a round."""
    if isinstance(start, Solo) and entry == "dummy bid":
        return range(start.options.bid_floor, start.bid + (position["position"].round - 1) * start.options.bid_step + 1)
    return range(start.holding(entry.split()[0]).coins + 1)


def _out_of_range(position: Position, entry: str, accepted: range) -> Iterator[Fault]:
    missing, wrong = tr("{whose} coins are missing."), tr("{whose} coins run from {least} to {most} here, not {given}.")
    if entry.endswith("bid"):
        missing, wrong = tr("{whose} bid is missing."), tr("{whose} bid runs from {least} to {most} here, not {given}.")
    if entry not in position:
        yield fault(entry, missing)
    elif position[entry] not in accepted:
        yield fault(entry, wrong, least=accepted[0], most=accepted[-1], given=position[entry])


def _faults_of_bids(state: ForSale, position: Position) -> Iterator[Fault]:
    for seat, held in zip(state.seats, state.holdings, strict=True):
        if (held.bid or held.passed) and state.awaits != "bid":
            yield fault(f"{seat} {'bid' if held.bid else 'passed'}", tr("Bids and passes need properties on offer."))
        elif held.bid and held.passed:
            yield fault(f"{seat} bid", tr("{whose} bid cannot stand after a pass."))
        elif held.bid:
            yield from _out_of_range(position, f"{seat} bid", range(max(0, held.coins) + 1))
    bidders = _still_in(state, state.seats.index(state.turn))
    if len(bidders) < 2:
        yield fault("turn", tr("An auction ends when one seat is left, so two must still be in."))
    elif state.phase == "buying" and position.get("turn", state.turn) != bidders[0]:
        yield fault("turn", tr("With these bids and passes, it is {who}'s turn."), who=NAMES[bidders[0]])
    for earlier, later in pairwise(bidders):
        if (beaten := state.holding(earlier).bid) and state.holding(later).bid <= beaten:
            too_low = tr("{whose} bid comes after one of {beaten}, so it must be higher.")
            yield fault(f"{later} bid", too_low, beaten=beaten)


def opened(state: ForSale, position: Position) -> ForSale:
    """Return an arranged state with events for all that lies on the table."""
    rule = state.events[0].rule
    state = emit(state.but(events=()), rule, "position")
    for seat, held in zip(state.seats, state.holdings, strict=True):
        if seat != DUMMY:
            state = emit(state, rule, "held-coins", seat, gained=Goods(money=held.coins))
        if held.hand:
            state = emit(state, rule, "held-properties", seat, cards=held.hand)
        if held.cheques:
            state = emit(state, rule, "held-cheques", seat, cards=held.cheques, gained=Goods(money=sum(held.cheques)))
    if isinstance(state, Solo) and state.phase == "buying":
        state = emit(state, rule, "held-bid", DUMMY, amount=state.bid)
    if offer := state.properties or state.cheques:
        state = emit(state, state.rule, "properties-on-offer" if state.properties else "cheques-on-offer", cards=offer)
    for bid, seat in sorted((state.holding(seat).bid, seat) for seat in state.seats):
        state = emit(state, "base.bid", "bid", seat, amount=bid) if bid else state
    return state
