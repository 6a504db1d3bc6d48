"""A game of Furnace laid out on the table."""

from itertools import takewhile

from ...rules.event import RESOURCES, Event
from ...rules.furnace.pieces import AUTOMA, DUMMY, PLAYER, Disc, Lot
from ...rules.furnace.state import Furnace
from ...rules.language import tr, tr_in
from ...rules.names import NAMES, Names
from ...rules.wording import with_commas
from ..palette import SLATE_CLOTH
from ..scene import GONE, Piece, Scene, Zone, scores, stage
from ..svg import GLOW, Art, beside, circle, line, rect, spoken, text
from . import icons
from .companies import HEIGHT, WIDTH, capitalist_chip, capitalist_tile, company_card, company_tile

_UNDER_DISCS = {PLAYER: tr("you"), AUTOMA: tr("automa"), DUMMY: tr("dummy")}
_OUTCOMES = {PLAYER: tr_in("auction", "You won"), AUTOMA: tr_in("auction", "Automa won")}


def furnace_scene(state: Furnace, names: Names, near: str) -> Scene:
    last = state.events[-1] if state.events else None
    far = [_firm(state, AUTOMA, last)]
    if state.phase == "auction":
        far.append(Zone(DUMMY, tr("Dummy"), (_discs(state, DUMMY),), DUMMY))
    rows = [tuple(far), (_firm(state, near, last),)]
    if state.row:
        arrivals = _arrivals(state)
        lots = tuple(_lot(state, slot, lot, arrivals) for slot, lot in enumerate(state.row, 1))
        rows.insert(1, (Zone("row", tr("Companies on offer"), (lots,), depth=272),))
    elif state.phase == "production" and (outcome := _last_auction(state)):
        rows.insert(1, (Zone("last", tr_in("previous", "Last auction"), (outcome,), depth=66),))
    shown = scores(state, names)
    if state.produces_at_table and not state.winner:
        shown = (shown[0]._replace(points=None), shown[1])
    return Scene(SLATE_CLOTH, stage(state, names), shown, tuple(rows))


def _discs(state: Furnace, seat: str) -> tuple[Piece, ...]:
    if state.phase != "auction":
        return ()
    held = state.discs(seat)
    placed = [disc.value for lot in state.row for disc in lot.discs if disc.seat == seat == PLAYER]
    every, pieces = sorted([*held, *placed]), []
    for n, value in enumerate(every):
        twins, art = every[:n].count(value), icons.disc(seat, value)
        key, look = f"disc:{seat}:{value}{'+' * twins}", "" if twins < held.count(value) else GONE
        if seat == PLAYER:
            pieces.append(Piece(key, art.scaled(1.2), look=look, brief=art))
        else:
            pieces.append(Piece(key, art.scaled(0.8), brief=art.scaled(0.6), folded=True))
    return tuple(pieces)


def _arrivals(state: Furnace) -> list[tuple[int | None, Disc]]:
    """Return the discs that the rivals have placed since the player's last move in this auction, with their slots."""
    if state.events and state.events[0].kind == "position":  # those discs lay there already
        return []
    since = takewhile(lambda turn: turn.seat != PLAYER and turn.move.verb != "row", reversed(state.history))
    events = dict.fromkeys([*(event for turn in reversed(list(since)) for event in turn.events), *state.events])
    return [(e.slot, Disc(e.seat or "", e.disc or 0)) for e in events if e.kind == "place" and e.seat != PLAYER]


def _lot(state: Furnace, slot: int, lot: Lot, arrivals: list[tuple[int | None, Disc]]) -> Piece:
    """Draw a company under the die face that picks it, with its discs in a tray below."""
    card, tile = company_card(state.deck[lot.card]), company_tile(state.deck[lot.card], on_offer=True)
    named, bare = [], []
    for disc in lot.discs:
        face = icons.disc(*disc)
        if (slot, disc) in arrivals:
            face = _arriving(face, arrivals.index((slot, disc)))
        name = text(22, 55, _UNDER_DISCS[disc.seat], 10.5, "#E8E4DC", bold=False)
        named.append(Art(face.centred(22, 22, 44, 44) + name, 44, 58, face.label))
        bare.append(face)
    tray, die, edge = beside(named), icons.die(slot), line(GLOW if state.slot == slot else "#FFFFFF22")
    body = (
        die.at(WIDTH / 2 - 9, 0, 0.82)
        + card.at(0, 22)
        + rect(1, HEIGHT + 26, WIDTH - 2, 60, "#00000030", 10, edge)
        + tray.centred(WIDTH / 2, HEIGHT + 56, WIDTH - 4, 58)
    )
    brief = (
        tile.body
        + rect(1, tile.height + 1, WIDTH - 2, 30, "#00000030", 6, edge)
        + die.at(4, tile.height + 8, 0.7)
        + beside([face.scaled(0.68) for face in bare], 3).centred(WIDTH / 2 + 9, tile.height + 16, WIDTH - 24, 30)
    )
    discs = with_commas(icons.disc_in_words(*disc) for disc in lot.discs)
    words = tr("Card {slot}, {card}, with {discs}") if discs else tr("Card {slot}, {card}, with no disc")
    short_label = words.format(slot=slot, card=lot.card, discs=discs)
    art = Art(body, WIDTH, HEIGHT + 87, spoken([short_label, card.label]), short_label)
    resolved = state.phase == "resolution" and slot < (state.slot or 0)
    look = "lit" if state.slot == slot else "spent" if resolved else ""
    return Piece(f"slot:{slot}", art, "", look, Art(brief, WIDTH, tile.height + 32))


def _arriving(face: Art, order: int) -> Art:
    """Mark a disc as just placed, so that a board's style sheet rings it and moves it into place."""
    ring = circle(face.width / 2, face.height / 2, face.width / 2 + 1, "none", ' class="ff-ring"')
    return face._replace(body=f'<g class="ff-new" style="--order:{order}">{ring}{face.body}</g>')


def _last_auction(state: Furnace) -> tuple[Piece, ...]:
    """Show who bid and who won, since the row is gone as soon as the last disc is down."""
    events, pieces = [event for event in state.log if event.round == state.round], []
    for end in (event for event in events if event.kind in ("win-company", "no-bids")):
        bids = (event for event in events if event.kind == "place" and event.card == end.card)
        discs = beside([icons.disc(bid.seat, bid.disc).scaled(0.6) for bid in bids], 1)
        name = Art(text(0, 18, str(end.card)[:4], 12, "#E8E4DC", "start"), 28, 28, str(end.card))
        caption = _OUTCOMES.get(end.seat or "", tr("Discarded"))
        pieces.append(Piece(f"last:{end.card}", beside([name, discs]), caption))
    return tuple(pieces)


def _firm(state: Furnace, seat: str, last: Event | None) -> Zone:
    firm, is_rival = state.firm(seat), seat == AUTOMA
    stock = []
    for kind in ("mixed",) if is_rival else () if state.produces_at_table else RESOURCES:
        tile, chip = (draw(kind, getattr(firm.stock, kind)) for draw in (icons.stock_tile, icons.stock_chip))
        stock.append(Piece(f"stock:{seat}:{kind}", tile, brief=chip, folded=is_rival))
    if firm.capitalist:
        tile, chip = capitalist_tile(firm.capitalist), capitalist_chip(firm.capitalist)
        stock.append(Piece(f"capitalist:{seat}", tile, brief=chip, folded=is_rival))
    producing = state.phase == "production" and state.turn == seat
    size = 0.9 if producing or (seat == PLAYER and not state.row) else 0.68
    cards = []
    for card in firm.cards:
        upgraded, marked = card in firm.upgraded, is_rival and card == state.marker
        art, brief = (draw(state.deck[card], upgraded, marked=marked) for draw in (company_card, company_tile))
        touched = last is not None and last.seat == seat and card in (last.card, *last.cards) and seat == state.turn
        look = ""
        if producing and (card == state.running if seat == PLAYER else touched):
            look = "lit"
        elif seat == PLAYER and card in state.used:
            look = "spent"
        cards.append(Piece(f"card:{seat}:{card}", art.scaled(size), "", look, brief, is_rival or bool(state.row)))
    depth = 116 if is_rival else 148 if state.row else 362
    return Zone(seat, NAMES.title(seat), (_discs(state, seat), tuple(stock), tuple(cards)), seat, 6, depth, main=2)
