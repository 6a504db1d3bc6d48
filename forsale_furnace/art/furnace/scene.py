"""A game of Furnace laid out on the table."""

from ...rules.event import RESOURCES, Event
from ...rules.furnace.pieces import AUTOMA, DUMMY, PLAYER, Lot
from ...rules.furnace.state import Furnace
from ...rules.names import NAMES, Names
from ..money import coin
from ..palette import SLATE_CLOTH
from ..scene import Piece, Scene, Zone, scores, stage
from ..svg import GLOW, Art, beside, line, rect, text
from . import icons
from .companies import HEIGHT, WIDTH, capitalist_tile, company_card


def furnace_scene(state: Furnace, names: Names, near: str) -> Scene:
    last = state.events[-1] if state.events else None
    far = [_firm(state, AUTOMA, last)]
    if state.phase == "auction":
        far.append(Zone(DUMMY, "Dummy", (_discs(state, DUMMY),), DUMMY))
    rows = [tuple(far), (_firm(state, near, last),)]
    if state.row:
        lots = tuple(_lot(state, slot, lot) for slot, lot in enumerate(state.row, 1))
        rows.insert(1, (Zone("row", "Companies on offer", (lots,)),))
    shown = scores(state, names)
    if state.produces_at_table and not state.winner:
        shown = (shown[0]._replace(points=None), shown[1])
    return Scene(SLATE_CLOTH, stage(state, names), shown, tuple(rows))


def _discs(state: Furnace, seat: str) -> tuple[Piece, ...]:
    held = state.discs(seat) if state.phase == "auction" else ()
    size = 1.2 if seat == PLAYER else 0.8
    return tuple(
        Piece(f"disc:{seat}:{value}" + "+" * (value in held[:n]), icons.disc(seat, value).scaled(size))
        for n, value in enumerate(held)
    )


def _lot(state: Furnace, slot: int, lot: Lot) -> Piece:
    """A company under the die face that picks it, with its discs in a tray below."""
    card = company_card(state.deck[lot.card])
    discs = []
    for seat, value in lot.discs:
        face = icons.disc(seat, value)
        name = text(22, 55, "you" if seat == PLAYER else seat, 10.5, "#E8E4DC", bold=False)
        discs.append(Art(face.centred(22, 22, 44, 44) + name, 44, 58, face.label))
    tray = beside(discs)
    body = (
        icons.die(slot).at(WIDTH / 2 - 9, 0, 0.82)
        + card.at(0, 22)
        + rect(1, HEIGHT + 26, WIDTH - 2, 60, "#00000030", 10, line(GLOW if state.slot == slot else "#FFFFFF22"))
        + tray.centred(WIDTH / 2, HEIGHT + 56, WIDTH - 4, 58)
    )
    label = f"Card {slot}, {lot.card}, with {tray.label.lower() or 'no disc'}. {card.label}"
    resolved = state.phase == "resolution" and slot < (state.slot or 0)
    look = "lit" if state.slot == slot else "spent" if resolved else ""
    return Piece(f"slot:{slot}", Art(body, WIDTH, HEIGHT + 87, label), look=look)


def _firm(state: Furnace, seat: str, last: Event | None) -> Zone:
    firm = state.firm(seat)
    kinds = ("mixed",) if seat == AUTOMA else () if state.produces_at_table else RESOURCES
    stock = [Piece(f"stock:{seat}:{kind}", icons.stock_tile(kind, getattr(firm.stock, kind))) for kind in kinds]
    if firm.capitalist:
        stock.append(Piece(f"capitalist:{seat}", capitalist_tile(firm.capitalist)))
    producing = state.phase == "production" and state.turn == seat
    size = 0.9 if producing or (seat == PLAYER and not state.row) else 0.68
    cards = []
    for card in firm.cards:
        art = company_card(state.deck[card], card in firm.upgraded)
        if seat == AUTOMA and card == state.marker:
            marked = art.body + coin("M", 36).at(WIDTH - 40, 39)
            art = art._replace(body=marked, label=art.label.replace(". ", ", with the marker. ", 1))
        touched = last is not None and last.seat == seat and card in (last.card, *last.cards) and seat == state.turn
        look = ""
        if producing and (card == state.running if seat == PLAYER else touched):
            look = "lit"
        elif seat == PLAYER and card in state.used:
            look = "spent"
        cards.append(Piece(f"card:{seat}:{card}", art.scaled(size), look=look))
    return Zone(seat, NAMES.title(seat), (_discs(state, seat), tuple(stock), tuple(cards)), seat, weight=6)
