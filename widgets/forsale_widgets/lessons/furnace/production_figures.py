"""The charts of the lessons on Furnace's production and scoring. Each amount comes from the rules' events."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from forsale_furnace import Event, Move
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.money import coin
from forsale_furnace.art.palette import GOODS_COLOURS, SEAT_COLOURS
from forsale_furnace.art.svg import Art, beside
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.pieces import AUTOMA, PLAYER
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import sentences

from ...charts.figure import Figure, Said
from ...charts.figure_rows import Bar, Cell, Row, Rows
from ..layout import NAMES
from ..question import Position, played

_HEAP, _MONEY = GOODS_COLOURS["mixed"], GOODS_COLOURS["money"]
_MOST_PIECES = 5  # of one kind that are drawn one by one
_LABELS = {"upgrade": tr("Upgrades"), "no-upgrade": tr("No upgrade")}
_NOTES = {"stop": tr("short: it stops"), "go-on": tr("short: it goes on")}


def _face(effects: Sequence[Effect]) -> Art:
    return beside([icons.effect(effect) for effect in effects], 8)


def _stock(stock: Goods, note: str = "") -> Cell:
    """Return a cell with each of the pieces that are held."""
    pieces = []
    for kind, amount in stock.items():
        one = Goods(**{kind: amount})
        if kind == "money":
            pieces.append(coin(amount, 20)._replace(label=str(one)))
        else:
            drawn = beside([icons.resource(kind)] * amount) if amount <= _MOST_PIECES else icons.goods(one)
            pieces.append(drawn._replace(label=str(one)))
    return Cell((), note or ("" if pieces else str(stock)), pieces)


def _steps(state: Furnace, moves: Sequence[Move]) -> list[Row]:
    """Return a row for each card that is used and each upgrade, with the stock after it."""
    rows, price = list[Row](), Goods()
    for move in moves:
        card = "".join(move.names)
        if move.verb == "upgrade":
            rows.append(Row(tr("Upgrade {card}", card=card), face=_face(state.deck[card].upgraded)))
        elif card:
            label = tr("{card} again", card=card) if move.verb == "rerun" else card
            rows.append(Row(label, face=_face(state.effects(PLAYER, card))))
        state = state.play(move)
        if card:
            price = state.events[0].paid
        rows[-1] = rows[-1]._replace(
            cells=[_stock(state.player.stock, tr("paid {price}", price=price) if price else "")]
        )
    return rows


class LesserWay(NamedTuple):
    """A way to produce that misses the rule's point, to set beside the best."""

    moves: Sequence[Move]
    heading: str  # with a field for its `money`
    title: str  # of the chart, with fields for the `best` money and this `other`


def two_orders(start: Furnace, best: Sequence[Move], lesser: LesserWay, said: Sequence[Said]) -> Figure:
    """Draw your stock step by step: the best way, beside the learner's first try or else the lesser way."""
    heading, (other, name, title) = tr("The best way: {money} money"), lesser
    for way in said:
        if way.is_right:
            best, heading = way.picked, tr("✓ Your way, the best: {money} money")
        else:
            other, name = way.picked, tr("✗ Your first try: {money} money")
            title = tr("The same cards make {best} money the best way, and made {other} in your first try")
    most, less = (played(start, moves).scores[PLAYER] for moves in (best, other))
    if most == less:
        title = tr("Here both ways make the same money: {best}")
    rows = [Row(heading.format(money=most)), *_steps(start, best), Row(name.format(money=less)), *_steps(start, other)]
    key = tr("What you hold after each step. You begin with {stock}.", stock=start.player.stock)
    return Rows(title.format(best=most, other=less), key, rows)


def upgrades(at: Position, plain: Position) -> Figure:
    """Draw your stock after each upgrade, with the Iron upgrade capitalist and without."""
    rows = [Row(tr("You begin with"), [_stock(at.start.player.stock)])]
    for name, way in (tr("With the capitalist"), at), (tr("Without it"), plain):
        made = tr_n("{n} upgrade", "{n} upgrades", len(way.steps))
        bar = Bar(len(way.steps), SEAT_COLOURS[PLAYER], made, asked=way is at)
        rows.append(Row(name, [Cell([bar], "" if way.steps else tr("no upgrade"))], here=True))
        steps: Sequence[Any] = way.steps
        rows += [Row(tr("Pay"), [_stock(step.player.stock)], icons.goods(step.events[-1].paid)) for step in steps]
    made = tr_n("{n} upgrade", "{n} upgrades", len(at.steps))
    title = tr("With iron in place of tokens you make {made}, where tokens alone make {plain}")
    if len(at.steps) == len(plain.steps):
        title = tr("The capitalist changes nothing here: you make {made} either way")
    title = title.format(made=made, plain=len(plain.steps))
    return Rows(title, tr("What each upgrade costs, and what you hold after it."), rows)


def heap(title: str, at: Position, asked: str, others: Sequence[tuple[str, int]] = ()) -> Figure:
    """Draw the automa's production as a waterfall of its resources and its money.

    The learner was `asked` about "upgrade", "extract" or "sale". `others` has the money that other cases make. `title`
    has fields for what it `paid` for upgrades, `extracted` and `sold`, its `money`, and the first `other`.
    """
    held = at.start.automa.stock.resources
    totals = dict.fromkeys(("upgrade", "extract", "sale"), 0)
    rows, level, money = [Row(tr("It begins with"), [Cell([Bar(held, _HEAP)]), Cell()])], held, 0
    for event in _merged(at, asked):
        change, earned = event.gained.resources - event.paid.resources, event.gained.money
        is_asked = asked == "upgrade" and event.kind in _LABELS
        bar = Bar(abs(change), _HEAP, f"{change:+}".replace("-", "−"), change < 0, min(level, level + change), is_asked)
        cells = [Cell([bar], _NOTES.get(event.kind, "")), Cell([Bar(earned, _MONEY, f"+{earned}", start=money)])]
        if event.kind in ("stop", "go-on") and event.amount:
            paying, earning = rows[-1].cells
            rows[-1] = rows[-1]._replace(cells=[paying._replace(note=tr_in("of resources", "short")), earning])
        else:
            rows.append(Row(_LABELS.get(event.kind) or str(event.card or tr("Extracts")), cells, _effect_of(at, event)))
        level, money, totals[event.kind] = level + change, money + earned, totals.get(event.kind, 0) + abs(change)
    if at.end.marker and asked == "sale":
        rows = [row._replace(label=f"{row.label} (M)") if row.label == at.end.marker else row for row in rows]
    ends = [Bar(level, _HEAP, asked=asked == "extract"), Bar(money, _MONEY, asked=asked == "sale")]
    rows.append(Row(tr("It ends with"), [Cell([bar]) for bar in ends], here=True))
    rows += [Row(name, [Cell(), Cell([Bar(n, _MONEY, hollow=True)])]) for name, n in others]
    paid, extracted, sold = (Goods(mixed=totals[kind]) for kind in ("upgrade", "extract", "sale"))
    title = title.format(paid=paid, extracted=extracted, sold=sold, money=money, other=others[0][1] if others else 0)
    if asked == "extract":
        return Rows(title, tr("Read down, card by card."), [row._replace(cells=row.cells[:1]) for row in rows])
    key = sentences(tr("Read down. Dashed: resources paid."), tr("M: the marker ends here.") * (asked == "sale"))
    return Rows(title, key, rows, [tr("Resources"), tr("Money")], one_scale=False)


def _merged(at: Position, asked: str) -> list[Event]:
    """Return the events to draw. The extractions are one event, unless they are what was asked about."""
    events: list[Event] = []
    for event in at.events:
        if event.kind == "extract" and asked != "extract":
            before = events.pop().gained if events and events[-1].kind == "extract" else Goods()
            events.append(event._replace(card=None, gained=before + event.gained))
        elif event.kind in ("extract", "sale", *_LABELS, *_NOTES):
            events.append(event)
    return events


def _effect_of(at: Position, event: Event) -> Art | None:
    if not event.card:
        return None
    if event.kind == "extract":
        return icons.goods(event.gained)
    return _face([effect for effect in at.end.effects(AUTOMA, str(event.card)) if effect.is_sale])


def one_heap(held: int, card: str, sales: dict[str, tuple[Effect, int]]) -> Figure:
    """Draw the money that one heap of coal makes on each card.

    `sales` has each card's sale and the automa's money from it. A cheap card comes first, and then a devil card.
    """
    rows = []
    for name, (sale, money) in sorted(sales.items(), key=lambda each: each[1][1]):
        yours = sale.most_with(Goods(coal=held)) * sale.gives.money
        bars = Bar(money, _MONEY, asked=name == card), Bar(yours, _MONEY, hollow=True)
        rows.append(Row(name, [Cell([bar]) for bar in bars], _face([sale]), name == card))
    least, most = (money for _, money in list(sales.values())[:2])
    title = tr("Any resource pays: the same heap earns {least} money on a cheap card and {most} on a devil card")
    if least == most:
        title = tr("With no resources it sells nothing, whatever the card")
    key = tr("The money that {held} coal would make on each card alone.", held=held)
    return Rows(title.format(least=least, most=most), key, rows, [tr("The automa"), tr("You")])


def tie_breaks(at: Position) -> Figure:
    """Draw the three counts that decide the game, in their order."""
    firms: dict[str, Any] = {seat: at.end.firm(seat) for seat in at.end.seats}
    counts = {seat: (firm.stock.money, len(firm.cards), firm.stock.resources) for seat, firm in firms.items()}
    titles = (
        tr("Money decides, {0} to {1}: cards and resources do not count"),
        tr("The money is level, so the cards decide: {0} to {1}"),
        tr("Money and cards are level, so the resources decide: {0} to {1}"),
    )
    pairs = list(zip(*counts.values(), strict=True))
    deciding = next((n for n, (mine, its) in enumerate(pairs) if mine != its), None)
    rows = []
    for seat, own in counts.items():
        bars = (Bar(count, SEAT_COLOURS[seat], hollow=n != deciding) for n, count in enumerate(own))
        cells = [Cell([bar]) for bar in bars]
        rows.append(Row(NAMES.title(seat), cells, here=seat in at.end.winners, answer=seat))
    title = tr("All three counts are level: a draw") if deciding is None else titles[deciding].format(*pairs[deciding])
    key = tr("The first count that differs is solid.")
    return Rows(title, key, rows, [tr("1. Money"), tr("2. Cards"), tr("3. Resources")], one_scale=False)
