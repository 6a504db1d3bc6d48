"""A position of Furnace: what it holds, when it is possible, and the state that starts from it."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from ..errors import GameError, did_you_mean
from ..event import GOODS, NOTHING, Goods
from ..language import tr
from ..move import card_id, numbers_after
from ..position_lines import (
    Fault,
    PhaseAndRound,
    Position,
    Reader,
    fault,
    miscounted,
    misplaced,
    named,
    single,
    stage_reader,
    with_forgotten,
    written_name,
)
from ..spelling import with_hyphens, words
from ..state import emit
from ..wording import sentences
from . import auction
from .pieces import AUTOMA, BIDDING_ORDER, CAPITALISTS, DUMMY, PLAYER, SLOTS, Disc, Firm, Lot
from .state import Furnace

PHASES = ("auction", "production")
PLACES = ("player cards", "automa cards", "offer", "gone")
MOST_HELD = 999_999  # of one kind. No game reaches it, and the kernels' 32 bits hold all that can follow from it
_KINDS = {written_name(kind, amount): kind for kind in GOODS for amount in (1, 2)}


class Placed(NamedTuple):
    disc: int
    slot: Any  # its number, or as typed, its company

    def __str__(self) -> str:
        return f"{self.disc} on {self.slot}"


def readers(start: Furnace) -> dict[str, Reader]:
    found = {"position": stage_reader(PHASES, start.rounds), "offer": _cards, "gone": _cards, "marker": single(_cards)}
    for seat in start.seats:
        found |= {f"{seat} cards": _cards, f"{seat} upgraded": _cards, f"{seat} has": _goods}
        found[f"{seat} capitalist"] = single(lambda rest: ["-".join(words(with_hyphens(rest)))])
    return found | {f"{seat} discs": _discs for seat in BIDDING_ORDER}


def _cards(rest: str) -> tuple[str, ...]:
    return tuple(map(card_id, words(rest.replace("?", " ? "))))


def _goods(rest: str) -> Goods:
    said = [word for word in words(rest) if word not in ("+", "and", "nothing")]
    kinds = [_KINDS.get(noun, "") for noun in said[1::2]]
    if not rest or len(said) % 2 or "" in kinds or len(set(kinds)) < len(kinds):
        raise GameError(tr('it takes each kind once, as in "2 coal, 1 iron, 1 oil, 1 token, 9 money", or "nothing"'))
    return Goods(**dict(zip(kinds, numbers_after("resources", " ".join(said[::2])), strict=True)))


def _discs(rest: str) -> tuple[Placed, ...]:
    said = words(rest)
    if len(said) % 3 or set(said[1::3]) - {"on"}:
        raise GameError(tr('it takes discs with their slots, as in "1 on 5, 3 on 2"'))
    slots = (numbers_after("roll", word)[0] if word.isdigit() else card_id(word) for word in said[2::3])
    return tuple(map(Placed, numbers_after("roll", " ".join(said[::3])), slots))


def is_decision(state: Furnace) -> bool:
    """Return whether a bid or the first step of a production is to be chosen."""
    return state.awaits == "bid" or (state.awaits == "use" and not state.used)


def described(state: Furnace) -> Position:
    position: Position = {"position": PhaseAndRound(state.phase, state.round)}
    for seat in state.seats:
        firm = state.firm(seat)
        position[f"{seat} cards"] = firm.cards
        position[f"{seat} upgraded"] = tuple(card for card in firm.cards if card in firm.upgraded)
        position[f"{seat} capitalist"] = firm.capitalist
        position[f"{seat} has"] = None if seat == PLAYER and state.produces_at_table else firm.stock
    position |= {"marker": state.marker, "offer": tuple(lot.card for lot in state.row)}
    placed = [event for event in state.log if (event.kind, event.round) == ("place", state.round) and state.row]
    for seat in BIDDING_ORDER:
        position[f"{seat} discs"] = tuple(Placed(e.disc or 0, e.slot or 0) for e in placed if e.seat == seat)
    gone = sorted(state.dealt - {card for entry in PLACES for card in named(position, entry)})
    position["gone"] = with_forgotten(gone, wanted(state, position)["gone"])
    return {entry: value for entry, value in position.items() if value is not None}


def _auctions_done(position: Position) -> int:
    stage: PhaseAndRound = position["position"]
    return stage.round - (stage.phase == "auction")


def _companies(start: Furnace, position: Position, seat: str) -> list[str]:
    return [card for card in named(position, f"{seat} cards") if card not in start.deck.startups]


def wanted(start: Furnace, position: Position) -> dict[str, int]:
    """Return how many companies are on offer and how many are gone at this stage, once the row is laid out."""
    owned = sum(len(_companies(start, position, seat)) for seat in start.seats)
    on_offer = len(SLOTS) if position["position"].phase == "auction" else 0
    return {"offer": on_offer, "gone": max(0, len(SLOTS) * _auctions_done(position) - owned)}


def _in_order_placed(position: Position) -> list[tuple[Disc, int]]:
    slots = {card: slot for slot, card in enumerate(position.get("offer", ()), 1)}
    own = (
        [(Disc(seat, value), slots.get(slot, slot)) for value, slot in position.get(f"{seat} discs", ())]
        for seat in BIDDING_ORDER
    )
    return [placed for lap in zip_longest(*own) for placed in lap if placed]


def _without_discs(start: Furnace, position: Position) -> Furnace:
    phase, round_ = position["position"]
    firms = {}
    for seat in start.seats:
        cards = sorted(named(position, f"{seat} cards"), key=lambda card: card not in start.deck.startups)
        upgraded, stock = frozenset(named(position, f"{seat} upgraded")), position.get(f"{seat} has", NOTHING)
        firms[seat] = Firm(tuple(cards), upgraded, start.kept(seat, stock), position.get(f"{seat} capitalist"))
    dealt = frozenset(card for entry in PLACES for card in named(position, entry)).difference(start.deck.startups)
    row = tuple(map(Lot, named(position, "offer")))
    state = start.but(phase=phase, round=round_, dealt=dealt, row=row, marker=position.get("marker"), **firms)
    return state.but(turn=DUMMY, awaits="row") if phase == "auction" else state.but(turn=PLAYER, awaits="use")


def arranged(start: Furnace, position: Position) -> Furnace:
    """Return the state with the position's pieces, which need not be all there."""
    state = _without_discs(start, position)
    for disc, slot in _in_order_placed(position) if len(state.row) == len(SLOTS) else ():
        state = auction.with_disc(state, disc, slot)
    return state


def faults(start: Furnace, position: Position) -> Iterator[Fault]:
    state, deck, numbers = _without_discs(start, position), start.deck, wanted(start, position)
    yield from misplaced(position, PLACES[:2], deck.startups + deck.companies, tr("card {card}"))
    only_companies = position | {f"{seat} cards": _companies(start, position, seat) for seat in start.seats}
    yield from misplaced(only_companies, PLACES, deck.companies, tr("company {card}"))
    for seat in state.seats:
        yield from _faults_of_cards(state, position, seat)
        yield from _faults_of_capitalist(state, seat)
        yield from _faults_of_stock(state, position, seat)
    owned, dealt = sum(len(_companies(start, position, s)) for s in start.seats), len(SLOTS) * _auctions_done(position)
    if owned > dealt > 0:
        too_many = tr("The firms have too many companies for round {round}: {owned}, of only {dealt} auctioned.")
        yield fault("automa cards", too_many, round=state.round, owned=owned, dealt=dealt)
    if state.marker and state.marker not in state.automa.cards:
        yield fault("marker", tr("The marker is on no card of the automa's: it has no {card}."), card=state.marker[:30])
    elif state.marker and state.round == 1:
        yield fault("marker", tr("The marker is not put on a card before the first production."))
    if state.phase == "production" and state.produces_at_table:
        yield fault("position", tr('With production "table", a position is one of the auction.'))
    yield from miscounted(position, numbers if position.get("offer") else numbers | {"offer": 0})
    yield from _faults_of_discs(state, position)


def _faults_of_cards(state: Furnace, position: Position, seat: str) -> Iterator[Fault]:
    firm, companies, entry = state.firm(seat), _companies(state, position, seat), f"{seat} cards"
    if (startups := len(firm.cards) - len(companies)) != 1:
        problem = tr("{place} have more than one start-up.") if startups else tr("{whose} start-up is missing.")
        yield fault(entry, problem)
    if len(companies) > (most := len(state.discs(seat)) * _auctions_done(position)):
        too_many = tr("{whose} companies are too many for round {round}: {owned}, where the discs can have won {most}.")
        yield fault(entry, too_many, round=state.round, owned=len(companies), most=most)
    if strays := sorted(firm.upgraded.difference(companies)):
        stray = tr("{card} cannot be upgraded: it is not one of {whose} companies.")
        yield fault(f"{seat} upgraded", stray, card=strays[0][:30])
    elif firm.upgraded and state.round == 1:
        yield fault(f"{seat} upgraded", tr("{whose} companies cannot be upgraded before the first production."))


def _faults_of_capitalist(state: Furnace, seat: str) -> Iterator[Fault]:
    name, entry, option = state.firm(seat).capitalist, f"{seat} capitalist", state.options.capitalists
    if name is not None and name not in CAPITALISTS:
        yield fault(
            entry, sentences(tr("There is no capitalist {name}."), did_you_mean(name, CAPITALISTS)), name=name[:30]
        )
    elif name and option not in ("both", seat):
        yield fault(entry, tr('{whose} capitalist does not fit "set capitalists {option}".'), option=option)
    elif not name and option in ("both", seat):
        missing = tr("{whose} capitalist is missing, and the option for capitalists is {option}.")
        yield fault(entry, missing, option=option)
    elif name and seat == AUTOMA and name == state.player.capitalist:
        yield fault(entry, tr("The capitalist {name} is in two places: with you, and with the automa."), name=name)


def _faults_of_stock(state: Furnace, position: Position, seat: str) -> Iterator[Fault]:
    entry, stock = f"{seat} has", state.firm(seat).stock
    if seat == PLAYER and state.produces_at_table:
        if stock:
            yield fault(entry, tr('With production "table", your resources and money are not part of a position.'))
    elif entry not in position:
        yield fault(entry, tr("{whose} resources and money are missing."))
    elif not all(0 <= amount <= MOST_HELD for _, amount in (*stock.items(), *position[entry].items())):
        yield fault(entry, tr("{whose} amounts run from 0 to {most:,}."), most=MOST_HELD)
    elif seat == PLAYER and stock.mixed:
        yield fault(entry, tr("Your resources have kinds: coal, iron, oil and token."))


def _faults_of_discs(state: Furnace, position: Position) -> Iterator[Fault]:
    placed = _in_order_placed(position)
    # Whatever order they are given in, an unbound seat's discs may have come last.
    for (seat, value), slot in sorted(placed, key=lambda each: state.firm(each[0].seat).capitalist == "unbound"):
        problem = ""
        if len(state.row) != len(SLOTS):
            problem = tr("{whose} discs need six companies on offer.")
        elif slot not in SLOTS:
            problem = tr("{whose} {value} is on no card of the row, whose slots run from 1 to 6.")
        elif value not in state.but(row=()).discs(seat):
            problem = tr("{whose} discs have no {value}.")
        elif value not in state.discs(seat):
            problem = tr("{whose} {value} is placed twice.")
        elif there := auction.clash(state, seat, value, slot):
            problem = tr("{whose} {value} cannot be on card {slot}, which holds another {value}.")
            problem = tr("Two of {whose} discs cannot be on card {slot}.") if there.seat == seat else problem
        if problem:
            yield fault(f"{seat} discs", problem, value=value, slot=slot)
            return
        state = auction.with_disc(state, Disc(seat, value), slot)
    bidders = [seat for seat in BIDDING_ORDER if placed and auction.can_place(state, seat)]
    if placed and not bidders:
        yield fault("player discs", tr("No disc is left to place. Take your last one back, or give the production."))
    for seat in bidders:
        last = placed[-1][0].seat
        due = len(position[f"{last} discs"]) - (BIDDING_ORDER.index(seat) > BIDDING_ORDER.index(last))
        if len(position.get(f"{seat} discs", ())) < due:
            missing = tr("One of {whose} discs is missing: the dummy, the automa and you take turns.")
            yield fault(f"{seat} discs", missing)


def opened(state: Furnace, position: Position) -> Furnace:
    """Return an arranged state with events for all that lies on the table, and with the turn given."""
    state = emit(state, "furnace.setup", "position")
    for seat in state.seats:
        firm = state.firm(seat)
        state = emit(state, "furnace.setup", "held", seat, cards=firm.cards, gained=firm.stock)
        if firm.capitalist:
            state = emit(state, f"capitalist.{firm.capitalist}", "capitalist", seat, card=firm.capitalist)
    if not state.row:
        return state
    state, last = emit(state, "furnace.bid", "row", cards=position["offer"]), PLAYER
    for (last, value), slot in _in_order_placed(position):
        state = emit(state, "furnace.bid", "place", last, card=state.row[slot - 1].card, slot=slot, disc=value)
    return auction.turn_after(state, last)
