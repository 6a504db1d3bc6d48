"""The art of For Sale: the thirty properties, and the scene of a position."""

from functools import cache
from typing import NamedTuple

from ..rules.event import Event
from ..rules.forsale.solo import Solo
from ..rules.forsale.state import HIDDEN, ForSale
from ..rules.language import tr, tr_in, tr_n
from ..rules.names import Names
from .money import cheque, cheque_stub, coin, coin_pile
from .palette import GREEN_CLOTH
from .scene import GONE, Piece, Scene, Zone, scores, stage
from .svg import INK, PAPER, Art, beside, circle, line, path, rect, text

WIDTH, HEIGHT = 88, 120
_MIDDLE, _GROUND, _STOREY = 44, 94, 11


class _House(NamedTuple):
    name: str
    width: int
    storeys: int
    roof: str
    wall: str
    tiles: str
    extras: str = ""


_WOOD, _STRAW, _BRICK, _SLATE, _CREAM, _STONE = "#A47A52", "#D2AE5A", "#C0674A", "#54606E", "#F6E7C4", "#B9B8B2"
_RED, _WHITE, _GOLD = "#A8412F", "#FFFDF6", "#E8B42F"
# The thirty properties, which grow from a shack to a palace.
_HOUSES = (
    _House(tr_in("property", "Shack"), 16, 1, "lean", "#8C7358", "#6E6A63", "planks"),
    _House(tr_in("property", "Lean-to"), 21, 1, "lean", _WOOD, "#7C6A55", "planks"),
    _House(tr_in("property", "Shed"), 22, 1, "gable", "#8F9B7A", "#6E6A63", "planks"),
    _House(tr_in("property", "Hut"), 24, 1, "gable", "#C9A271", _STRAW),
    _House(tr_in("property", "Bothy"), 28, 1, "gable", _STONE, "#7C8A5A", "chimney"),
    _House(tr_in("property", "Log cabin"), 32, 1, "gable", _WOOD, "#6A4A32", "planks chimney tree"),
    _House(tr_in("property", "Croft"), 36, 1, "hip", _WHITE, _STRAW, "chimney"),
    _House(tr_in("property", "Cottage"), 36, 1, "gable", _CREAM, _RED, "chimney tree"),
    _House(tr_in("property", "Bungalow"), 46, 1, "hip", "#F2D2A9", _SLATE, "chimney tree"),
    _House(tr_in("property", "Mews"), 26, 2, "gable", _BRICK, _SLATE, "chimney"),
    _House(tr_in("property", "Chalet"), 34, 2, "gable", "#C8935B", "#6A4A32", "planks tree"),
    _House(tr_in("property", "Terrace"), 44, 2, "flat", _BRICK, _SLATE, "chimney"),
    _House(tr_in("property", "Farmhouse"), 42, 2, "gable", _WHITE, _RED, "chimney tree"),
    _House(tr_in("property", "Canal house"), 28, 3, "gable", "#7FA3BF", _SLATE, "chimney tree"),
    _House(tr_in("property", "Lodge"), 46, 2, "hip", "#DDB892", "#4F7358", "chimney trees"),
    _House(tr_in("property", "Town house"), 36, 3, "hip", "#E9B7A5", _SLATE, "chimney trees"),
    _House(tr_in("property", "Rectory"), 36, 2, "gable", _STONE, _SLATE, "wings chimney"),
    _House(tr_in("property", "Villa"), 38, 2, "hip", _CREAM, _BRICK, "wings porch"),
    _House(tr_in("property", "Grange"), 40, 3, "gable", _BRICK, _SLATE, "wings chimney"),
    _House(tr_in("property", "Manor"), 42, 3, "hip", "#E2CDA2", "#6A4A32", "wings chimney porch"),
    _House(tr_in("property", "Hall"), 44, 3, "flat", _WHITE, _STONE, "wings porch flag"),
    _House(tr_in("property", "Mansion"), 46, 3, "hip", "#F4DE9C", _SLATE, "wings porch flag"),
    _House(tr_in("property", "Tower house"), 30, 4, "keep", _STONE, _STONE, "wings flag"),
    _House(tr_in("property", "Abbey"), 34, 3, "gable", "#D9CDB4", _SLATE, "towers"),
    _House(tr_in("property", "Château"), 42, 3, "hip", _CREAM, "#3F5F8F", "towers porch"),
    _House(tr_in("property", "Fortress"), 46, 3, "keep", "#A5A39B", _RED, "towers flag"),
    _House(tr_in("property", "Castle"), 44, 4, "keep", "#CFCBC0", "#3F5F8F", "towers flag"),
    _House(tr_in("property", "Royal court"), 44, 3, "dome", "#F3CFC0", "#4E9C8A", "wings porch flag"),
    _House(tr_in("property", "Citadel"), 46, 4, "dome", "#E9DCC0", "#3F5F8F", "towers porch"),
    _House(tr_in("property", "Palace"), 48, 4, "dome", _WHITE, _GOLD, "towers porch flag"),
)
# Sky and border, for each six properties.
_TIERS = (
    ("#DAD5C8", "#7A6A55"),
    ("#D5E8DC", "#3F7D5A"),
    ("#CBE4F4", "#2F6F9F"),
    ("#E0D6F2", "#6B4E9B"),
    ("#FFE6AE", "#A8730A"),
)
_OUTCOMES = ("buy", "take", "pass", "win", "sell", "flip")  # the events that the last round's zone shows
_EDGE = line("#4A4038", 0.7)


def _block(left: float, width: float, storeys: int, wall: str) -> str:
    top, columns = _GROUND - storeys * _STOREY - 3, max(1, int(width // 9))
    step = width / columns
    panes = "".join(
        f"M{left + step * (column + 0.5) - 2:.1f} {top + 4 + storey * _STOREY}h4v5h-4z"
        for storey in range(storeys)
        for column in range(columns)
    )
    return rect(left, top, width, _GROUND - top, wall, more=_EDGE) + path(panes, "#3D5568")


def _roof(kind: str, left: float, width: float, top: float, colour: str) -> tuple[str, float]:
    """Return a roof's SVG and the height of its peak."""
    rise = {"lean": 6, "gable": min(16, width * 0.45), "hip": 10, "flat": 3, "keep": 4, "dome": 17, "spire": 15}[kind]
    if kind == "keep":
        tooth = width / 9
        steps = "".join(f"M{left + 2 * n * tooth:.1f} {top}v-4h{tooth:.1f}v4z" for n in range(5))
    elif kind == "dome":
        steps = f"M{left - 1} {top}v-3h{width / 2 - 12}c0-19 26-19 26 0h{width / 2 - 12}v3z"
    else:
        start = f"M{left - 2} {top}"
        steps = {
            "lean": f"{start}v-6l{width + 4} 4v2z",
            "hip": f"{start}l8-10h{width - 12}l8 10z",
            "flat": f"{start}v-3h{width + 4}v3z",
        }.get(kind, f"{start}l{width / 2 + 2} {-rise:.1f}L{left + width + 2} {top}z")
    return path(steps, colour, _EDGE), top - rise


def _building(house: _House) -> str:
    left, top = _MIDDLE - house.width / 2, _GROUND - house.storeys * _STOREY - 3
    extras, parts = house.extras.split(), []
    x: float
    for x in {"tree": (74,), "trees": (13, 75)}.get(extras[-1] if extras else "", ()):
        parts += [rect(x - 1, _GROUND - 9, 2, 9, "#6A4A32"), circle(x, _GROUND - 14, 7, "#5E9A5B")]
    for x in (left - 14, left + house.width):
        if "wings" in extras:
            storeys = max(1, house.storeys - 1 - (house.storeys > 3))
            parts += [_block(x, 14, storeys, house.wall)]
            parts += [_roof("flat", x + 1, 12, _GROUND - storeys * _STOREY - 3, house.tiles)[0]]
        if "towers" in extras:
            parts += [_block(x + 1, 12, 3, house.wall), _roof("spire", x + 1, 12, _GROUND - 36, house.tiles)[0]]
    if "chimney" in extras:
        parts.append(rect(_MIDDLE + house.width / 5, top - 13, 4, 13, "#8A5A44", more=_EDGE))
    roof, peak = _roof(house.roof, left, house.width, top, house.wall if house.roof == "keep" else house.tiles)
    parts += [_block(left, house.width, house.storeys, house.wall), roof]
    if "planks" in extras:
        boards = "".join(f"M{left} {y}h{house.width}" for y in range(int(top) + 3, _GROUND, 4))
        parts.append(path(boards, "none", line("#00000030", 0.6)))
    if "porch" in extras:
        parts.append(path(f"M35 {_GROUND}v-13h-2l11-7 11 7h-2v13z", _WHITE, _EDGE))
    parts.append(path(f"M41 {_GROUND}v-7a3 3 0 0 1 6 0v7z", "#5A3A26"))
    if "flag" in extras:
        parts.append(path(f"M44 {peak + 1:.0f}v-11l9 2.5-9 2.5", _RED, _EDGE))
    return "".join(parts)


@cache
def property_card(number: int) -> Art:
    house, (sky, border) = _HOUSES[number - 1], _TIERS[(number - 1) // 6]
    body = (
        rect(1, 1, WIDTH - 2, HEIGHT - 2, PAPER, 8, line(border, 2))
        + rect(5, 5, WIDTH - 10, 94, sky, 5)
        + path("M60 22a5 5 0 0 1 4-8a6 6 0 0 1 11 0a4 4 0 0 1 1 8z", "#FFFFFFB0")
        + path(f"M5 {_GROUND - 5}q20-7 39-2t39-2v15h-78z", "#93BC78")
        + _building(house)
        + path("M2 9a7 7 0 0 1 7-7h26v19a9 9 0 0 1-9 9h-24z", border)
        + text(18, 23, number, 21, "#FFFFFF")
        + text(_MIDDLE, 113, house.name, 10.5, INK)
    )
    return Art(body, WIDTH, HEIGHT, tr("Property {number}, {name}", number=number, name=house.name))


@cache
def property_tile(number: int) -> Art:
    """Draw a property in brief."""
    body = rect(1, 1, 34, 42, _TIERS[(number - 1) // 6][1], 5, line(PAPER, 1.5)) + text(18, 29, number, 21, "#FFFFFF")
    return Art(body, 36, 44, property_card(number).label)


@cache
def property_back(note: str = "") -> Art:
    body = (
        rect(1, 1, WIDTH - 2, HEIGHT - 2, "#8E3B2F", 8, line(PAPER, 2))
        + rect(8, 8, WIDTH - 16, HEIGHT - 16, "none", 4, line("#E7B9A0", 1, "4 3"))
        + path("M24 58l20-20 20 20h-6v20h-9v-12h-10v12h-9v-20z", "#F4DCC6")
        + text(_MIDDLE, 102, note, 14, PAPER)
    )
    return Art(body, WIDTH, HEIGHT, tr("Face-down property {note}", note=note).strip())


def forsale_scene(state: ForSale, names: Names, near: str) -> Scene:
    """Lay out a game of For Sale on the table, with the seat `near` at the bottom."""
    far = tuple(_seat(state, seat, names, near=False) for seat in state.seats if seat != near)
    abreast = 2 if len(far) == 4 else 3
    market, last = () if state.winner else (_market(state, names),), _last_round(state, names)
    rows = (
        *(far[n : n + abreast] for n in range(0, len(far), abreast)),
        *([market + last] if len(state.seats) <= 3 else [last, market]),
        (_seat(state, near, names, near=True),),
    )
    return Scene(GREEN_CLOTH, stage(state, names), scores(state, names), tuple(zones for zones in rows if zones))


def _market(state: ForSale, names: Names) -> Zone:
    if state.phase == "buying":
        size = 1.15 if len(state.seats) <= 4 else 0.95
        dealt = (e.cards for e in state.log if e.kind in ("deal", "properties-on-offer") and e.round == state.round)
        cards = tuple(
            Piece(f"property:{card}", property_card(card).scaled(size), look="" if card in state.properties else GONE)
            for card in sorted({*state.properties, *map(int, next(dealt, ()))})
        )
        return Zone("market", tr_in("zone", "For sale"), (cards,), weight=3, depth=220)
    cheques = tuple(Piece(f"cheque:{n}", cheque(value).scaled(0.9)) for n, value in enumerate(state.cheques))
    played = []
    for seat in state.seats:
        if (card := state.holding(seat).played) is not None:
            face = property_back() if card == HIDDEN else property_card(card)
            played.append(Piece(f"played:{seat}", face.scaled(0.8), names.title(seat)))
    if isinstance(state, Solo):
        played += [Piece(f"flipped:{card}", property_card(card).scaled(0.8), tr("Dummy")) for card in state.flipped]
    return Zone("market", tr("Cheques on offer"), (cheques, tuple(played)), weight=3, depth=150)


def _seat(state: ForSale, seat: str, names: Names, near: bool) -> Zone:
    held, is_crowded = state.holding(seat), not near and len(state.seats) > 3
    sells_here = near and state.phase == "selling"
    purse: list[Piece] = []
    if seat != "dummy":
        free = held.coins - held.bid
        caption, folded = tr_in("caption", "coins"), is_crowded or sells_here
        purse.append(Piece(f"coins:{seat}", coin_pile(free), caption, brief=coin(free), folded=folded))
    elif isinstance(state, Solo) and state.phase == "buying":
        purse.append(Piece("dummy-bid", coin_pile(state.bid), tr("its bid")))
    elif held.hand:
        back = property_back(tr_n("{n} card", "{n} cards", len(held.hand)))
        purse.append(Piece("dummy-deck", back.scaled(0.6), tr_in("caption", "deck")))
    if held.bid:
        bid = coin(held.bid, 48)._replace(label=tr("Bid of {bid}", bid=held.bid))
        purse.append(Piece(f"bid:{seat}", bid, tr("on bid"), "lit", coin(held.bid), is_crowded))
    chooses = state.phase == "selling" and state.turn == seat != "dummy" and state.awaits == "play"
    size = 0.68 if near or chooses else 0.52
    sold = {int(e.card or 0) for e in state.log if (e.kind, e.seat) == ("sell", seat)} if sells_here else set()
    hand = tuple(
        Piece(
            f"hand:{seat}:{card}",
            property_card(card).scaled(size),
            look="" if card in held.hand else GONE,
            brief=None if sells_here else property_tile(card),
            folded=is_crowded,
        )
        for card in (sorted({*held.hand, *sold}) if sold else held.hand)
    )
    won = tuple(Piece(f"won:{seat}:{n}", cheque_stub(value)) for n, value in enumerate(held.cheques))
    if sells_here:
        won += tuple(Piece(f"won:{seat}:{n}", cheque_stub(0), look=GONE) for n in range(len(won), state.rounds))
    title = tr("{name} · passed", name=names.title(seat, short=True)) if held.passed else names.title(seat)
    if state.winner:
        total = tr("{name} · {cheques} in cheques + {coins}") if held.coins else tr("{name} · {cheques} in cheques")
        title = total.format(name=title, cheques=sum(held.cheques), coins=tr_n("{n} coin", "{n} coins", held.coins))
    zone = Zone(seat, title, (tuple(purse), hand, won), seat, depth=88 if is_crowded else 110)
    return zone._replace(depth=165, main=1) if sells_here else zone


def _last_round(state: ForSale, names: Names) -> tuple[Zone, ...]:
    """Show who got what in the round before, since a board moves on at once."""
    taken: list[Event] = []
    for event in (event for turn in reversed(state.history) for event in reversed(turn.events)):
        if taken and (event.phase, event.round) != (taken[0].phase, taken[0].round):
            break
        if event.kind in _OUTCOMES and (event.phase, event.round) != (state.phase, state.round):
            taken.append(event)
    if not taken:
        return (Zone("last", tr_in("previous", "Last round"), (), weight=2, depth=92),)
    flipped = next((event.cards for event in taken if event.kind == "flip"), ())
    pieces = []
    for event in sorted((e for e in taken if e.kind != "flip"), key=lambda e: state.seats.index(e.seat or "")):
        seat = event.seat or ""
        cards = flipped if seat == "dummy" and flipped else (event.card or 0,)
        parts: list[Art] = [property_card(int(card)).scaled(0.52) for card in cards]
        tiles = [property_tile(int(card)) for card in cards]
        caption = names.title(seat, short=True)
        if event.kind == "sell":
            stub = cheque_stub(event.gained.money)
            parts, tiles = [*parts, stub], [*tiles, stub]
        elif seat != "dummy":
            caption = tr("{name} paid {price}", name=caption, price=event.paid.money)
        pieces.append(Piece(f"last:{seat}", beside(parts, 3), caption, "", beside(tiles, 2), len(state.seats) > 3))
    title = tr_in("previous", "Last sale") if taken[0].phase == "selling" else tr_in("previous", "Last round")
    return (Zone("last", title, (tuple(pieces),), weight=2, depth=92),)
