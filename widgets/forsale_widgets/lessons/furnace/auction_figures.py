"""The charts of the lessons on Furnace's auction. Each amount comes from playing the case on the rules."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from forsale_furnace.art.furnace import icons
from forsale_furnace.art.palette import GOODS_COLOURS
from forsale_furnace.art.svg import beside
from forsale_furnace.rules.event import NOTHING, Goods
from forsale_furnace.rules.furnace import auction, resolution
from forsale_furnace.rules.furnace.pieces import AUTOMA, BIDDING_ORDER, DISCS, DUMMY, PLAYER, SLOTS, Disc, Lot
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import listed, sentences

from ...charts.figure import Figure
from ...charts.figure_rows import Bar, Cell, Row, Rows
from ..layout import NAMES
from ..question import Position
from . import positions
from .positions import printed

_DISCS_KEY = tr("Each card's compensation and discs: yours are blue, the automa's toothed and the dummy's grey.")
_A_FOUR = tr("A 4 loses only in a tie, with the Unbound capitalist.")


def _per_point(card: str) -> str:
    return tr("The compensation on {card}: {gives} for each point.", card=card, gives=printed(card).gives)


def goods_bar(goods: Goods, **look: Any) -> Bar:
    """Return a bar for goods of one kind."""
    kind, amount = next(iter(goods.items()), ("mixed", 0))
    return Bar(amount, GOODS_COLOURS[kind], str(goods), **look)


def _card_row(state: Furnace, slot: int, cells: Sequence[Cell], here: bool) -> Row:
    """Return the row of a card on offer, whose face is its compensation."""
    return Row(tr("Card {slot}", slot=slot), cells, icons.effect(printed(state.row[slot - 1].card)), here, slot)


def _discs_on(lot: Lot, note: str) -> Cell:
    return Cell((), note, [icons.disc(*disc) for disc in sorted(lot.discs, key=lambda disc: -disc.value)])


def places(state: Furnace, seat: str, disc: int, name: str) -> Figure:
    """Draw the discs on each card, and whether this one may join them. The title calls it `name`."""
    rows, leading = [], 0
    for slot, lot in enumerate(state.row, 1):
        if there := auction.clash(state, seat, disc, slot):
            note = tr("closed: own disc there") if there.seat == seat else tr("closed: a {disc} is there", disc=disc)
        else:
            placed = auction.with_disc(state, Disc(seat, disc), slot)
            leads = auction.standing(placed, Disc(seat, disc), slot) != "loses"
            note, leading = tr("open: it would lead") if leads else tr("open: it would lose"), leading + leads
        rows.append(_card_row(state, slot, [_discs_on(lot, note)], here=not there))
    if not (legal := sum(row.here for row in rows)):
        title = tr("{name} is barred from all 6 cards, so it is not placed")
    elif leading:
        title = tr("{name} may go on {legal} of the 6 cards, and would lead on {leading} of them")
    else:
        title = tr("{name} may go on {legal} of the 6 cards, and would lead on none of them")
    return Rows(title.format(name=name, legal=legal, leading=leading), _DISCS_KEY, rows)


def resolved(at: Position, seat: str) -> Figure:
    """Draw the discs on each card, and what one seat gets there."""
    notes = {}
    for event in (event for event in at.events if event.seat == seat and event.slot):
        earned = tr("loses: +{gained}", gained=event.gained) if event.gained else tr("loses: cannot pay")
        notes[event.slot] = tr("wins the card") if event.kind == "win-company" else earned
    won = positions.slots_where(at, seat, "win-company")
    rows = [
        _card_row(at.start, slot, [_discs_on(lot, notes.get(slot, ""))], here=slot in won)
        for slot, lot in enumerate(at.start.row, 1)
    ]
    cards = tr_n("{n} card", "{n} cards", len(won))
    gained = sum((positions.earned(at, seat, n) for n in SLOTS), NOTHING)
    if seat == PLAYER:
        title = tr("Your highest discs win {cards}, and your losing ones bring {gained}")
    else:
        title = tr("The automa's highest discs win {cards}, and its losing ones bring {gained}")
    heading = tr("What your disc gets there") if seat == PLAYER else tr("What its disc gets")
    return Rows(title.format(cards=cards, gained=gained), _DISCS_KEY, rows, [heading])


def rolls(state: Furnace, die: int, own: int) -> Figure:
    """Draw where each of the six rolls lands, and which discs may go there. This `die` led to the card `own`."""
    seat, chances = state.turn, defaultdict[Any, Fraction](Fraction)
    dice, discs = defaultdict[Any, set[int]](set), defaultdict[Any, set[Any]](set)
    for roll in SLOTS:
        rolled = state.play(f"roll {roll}")
        ends = [rolled] if seat == DUMMY else [rolled.play(f"draw {disc}") for disc in auction.drawable(rolled)]
        for placed in (event for end in ends for event in end.events if event.kind == "place"):
            chances[placed.slot] += Fraction(1, len(SLOTS) * len(ends))
            dice[placed.slot].add(roll)
            discs[placed.slot].add(placed.disc)
    rows = []
    for slot, lot in enumerate(state.row, 1):
        chance = f"{float(chances[slot]):.0%}" if dice[slot] else tr("no room")
        landing = Cell((), chance, [icons.die(roll) for roll in sorted(dice[slot])])
        placing = Cell(pieces=[icons.disc(seat, disc) for disc in sorted(discs[slot])])
        there = beside(list(_discs_on(lot, "").pieces), 2).scaled(0.5) if lot.discs else None
        rows.append(Row(tr("Card {slot}", slot=slot), [landing, placing], there, slot == own, slot))
    title = _about_the_roll(state, die, own, sorted(discs[die]), chances)
    key = tr("Beside each card: the discs on it already, and the rolls that end there.")
    return Rows(title, key, rows, [tr("Rolls"), tr("It places") if seat == DUMMY else tr("It places one of")])


def _about_the_roll(state: Furnace, die: int, own: int, possible: Sequence[int], chances: dict[int, Fraction]) -> str:
    """Return the title for `rolls`. The discs that are `possible` may end on the die's own card."""
    held, most = state.discs(state.turn), max(chances.values())
    likeliest, barred = [slot for slot in SLOTS if chances[slot] == most], sorted(set(held) - set(possible))
    if own != die and possible:
        return tr("The disc that it drew is barred from card {die}, so it moves right to card {own}", die=die, own=own)
    if own != die and most == 1:
        return tr("A blocked disc moves right, so every roll ends on card {own}", own=own)
    if own != die:
        title = tr("A blocked disc moves right, so card {likeliest} is likeliest, at {chance:.0%}")
        return title.format(likeliest=positions.any_of(likeliest), chance=float(most))
    discs = listed(possible, "or")
    if state.turn == DUMMY and held[0] in barred:
        title = tr("Its {held} is barred from card {die}, so a roll of {die} brings out its {disc}")
        return title.format(held=held[0], die=die, disc=possible[0])
    if state.turn == DUMMY:
        return tr("Wherever there is room for it, the dummy places its lowest disc, the {held}", held=held[0])
    if barred:
        title = tr("Card {die} bars its {barred}, so only its {discs} can end there")
        return title.format(die=die, barred=listed(barred), discs=discs)
    return tr("The die picks card {die}, and the draw picks the disc: its {discs}", die=die, discs=discs)


def _earning(state: Furnace, seat: str, card: str, disc: int) -> Goods:
    return resolution.compensation(state, card, Disc(seat, disc)).gives


def _by_disc(cells: Sequence[Sequence[Cell]], disc: int) -> list[Row]:
    """Return a row for each value of a losing disc."""
    return [Row(tr("Losing {disc}", disc=n), each, here=n == disc) for n, each in zip(DISCS, cells, strict=True)]


def compensation(state: Furnace, card: str, disc: int, works: str) -> Figure:
    """Draw what each losing disc brings you on an extraction, and what it allows on the conversion of `works`."""
    earned = {value: _earning(state, PLAYER, card, value) for value in DISCS}
    offers = [resolution.compensation(state, works, Disc(PLAYER, value)) for value in DISCS]
    cells = [
        [Cell([goods_bar(earned[value], asked=value == disc)]), Cell(pieces=[icons.effect(offer)])]
        for value, offer in zip(DISCS, offers, strict=True)
    ]
    title = tr("Each point of a losing disc brings {gives}, so your {disc} brings {earned}")
    title = title.format(gives=printed(card).gives, disc=disc, earned=earned[disc])
    headings = [tr("You get, on {card}", card=card), tr("You may convert, on {card}", card=works)]
    return Rows(title, _A_FOUR, _by_disc(cells, disc), headings)


def free_conversion(state: Furnace, card: str, disc: int) -> Figure:
    """Draw what each losing disc brings on a conversion: to the automa, and to you if you can pay."""
    effect, cells = printed(card), []
    for value in DISCS:
        its = Cell([goods_bar(_earning(state, AUTOMA, card, value), asked=value == disc)])
        cells.append(
            [its, Cell([goods_bar(effect.gives * value)], tr_in("price", "for {price}", price=effect.takes * value))]
        )
    free, yours, price = _earning(state, AUTOMA, card, disc), effect.gives * disc, effect.takes * disc
    title = tr("Its losing {disc} brings {free} for free, where you would pay {price} to get {yours}")
    title = title.format(disc=disc, free=free, price=price, yours=yours)
    key = tr("The compensation on {card}: {effect}.", card=card, effect=icons.effect_in_words(effect))
    return Rows(title, sentences(key, _A_FOUR), _by_disc(cells, disc), [tr("The automa gets"), tr("You could get")])


def bonus(at: Position, plain: Position, seat: str, disc: int) -> Figure:
    card = at.start.row[0].card
    earned = {value: [_earning(each.start, seat, card, value) for each in (plain, at)] for value in DISCS}
    cells = [
        [Cell([goods_bar(without, hollow=True)]), Cell([goods_bar(with_it, asked=value == disc)])]
        for value, (without, with_it) in earned.items()
    ]
    without, with_it = earned[disc]
    title = tr("With Bonus a losing {disc} is paid as a {raised}: {with_it} in place of {without}")
    title = title.format(disc=disc, raised=disc + 1, with_it=with_it, without=without)
    key = sentences(_per_point(card), _A_FOUR)
    return Rows(title, key, _by_disc(cells, disc), [tr("Without Bonus"), tr("With Bonus")])


def _gets(at: Position, seat: str, asked: bool = False) -> Cell:
    wins = at.event("win-company").seat == seat
    note = tr("wins the card") if wins else ""
    return Cell([goods_bar(positions.earned(at, seat), asked=asked)], note)


def unbound(at: Position, plain: Furnace, seat: str) -> Figure:
    """Draw what two discs on one card bring, beside each of them alone and without the capitalist."""
    card, (dummys, *own) = at.start.row[0]
    low, high = (disc.value for disc in own)
    both = Row(tr("The {low} and the {high}", low=low, high=high), [_gets(at, seat, True)], here=True)
    rows = [Row(tr("With Unbound")), both, Row(tr("Without it, one disc at most"))]
    for disc in own:
        cell = Cell(note=tr("barred by the dummy's {disc}", disc=disc.value))
        if not auction.clash(plain.but(row=(Lot(card, (dummys,)),)), seat, disc.value, 1):
            cell = _gets(positions.contest(plain, [Lot(card, (dummys, disc))], [seat], ""), seat)
        rows.append(Row(tr("The {disc}", disc=disc.value), [cell]))
    title = tr("Both discs lose to the dummy's {disc}, and both are paid: {gained} from one card")
    if high == dummys.value:
        title = tr("An unbound disc loses a tie, so both discs are paid: {gained} from one card")
    if at.event("win-company").seat == seat:
        title = tr("One card pays twice: the {high} wins it, and the {low} brings {gained}")
    title = title.format(disc=dummys.value, low=low, high=high, gained=positions.earned(at, seat))
    return Rows(title, _per_point(card), rows)


def three_bidders(at: Position) -> Figure:
    """Draw what each of the three discs on one card brings."""
    lot, won, rows = at.start.row[0], at.event("win-company"), []
    for disc in sorted(lot.discs, key=lambda disc: -disc.value):
        cell = _gets(at, disc.seat)
        if disc.seat == DUMMY:
            cell = Cell(note=tr("wins, and discards the card") if won.seat == DUMMY else tr("loses, and gets nothing"))
        label = tr("{who}: {disc}", who=NAMES.title(disc.seat), disc=disc.value)
        rows.append(Row(label, [cell], here=disc.seat == DUMMY, answer=disc.seat))
    paid = sum((positions.earned(at, seat) for seat in BIDDING_ORDER), NOTHING)
    title = tr("The dummy's losing disc gets nothing, while the other loser gets {paid}")
    if won.seat == DUMMY:
        title = tr("The dummy's {disc} discards the card, but the two losers are still paid {paid} in all")
    return Rows(title.format(disc=won.disc, paid=paid), _per_point(lot.card), rows)
