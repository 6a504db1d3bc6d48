"""A game of For Sale laid out on the table."""

from ...rules.event import Event
from ...rules.forsale.solo import Solo
from ...rules.forsale.state import HIDDEN, ForSale
from ...rules.names import Names
from ...rules.wording import counted
from ..money import cheque, cheque_stub, coin, coin_pile
from ..palette import GREEN_CLOTH
from ..scene import GONE, Piece, Scene, Zone, scores, stage
from ..svg import Art, beside
from .properties import property_back, property_card, property_tile

_TAKINGS = ("buy", "take", "pass", "win", "sell")


def forsale_scene(state: ForSale, names: Names, near: str) -> Scene:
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
        dealt = (event.cards for event in state.log if (event.kind, event.round) == ("deal", state.round))
        cards = tuple(
            Piece(f"property:{card}", property_card(card).scaled(size), look="" if card in state.properties else GONE)
            for card in sorted({*state.properties, *map(int, next(dealt, ()))})
        )
        return Zone("market", "For sale", (cards,), weight=3, depth=220)
    cheques = tuple(Piece(f"cheque:{n}", cheque(value).scaled(0.9)) for n, value in enumerate(state.cheques))
    played = [
        Piece(f"played:{seat}", (property_back() if card == HIDDEN else property_card(card)).scaled(0.8), title)
        for seat in state.seats
        if (card := state.holding(seat).played) is not None and (title := names.title(seat))
    ]
    if isinstance(state, Solo):
        played += [Piece(f"flipped:{card}", property_card(card).scaled(0.8), "Dummy") for card in state.flipped]
    return Zone("market", "Cheques on offer", (cheques, tuple(played)), weight=3, depth=150)


def _seat(state: ForSale, seat: str, names: Names, near: bool) -> Zone:
    held, is_crowded = state.holding(seat), not near and len(state.seats) > 3
    sells_here = near and state.phase == "selling"
    purse: list[Piece] = []
    if seat != "dummy":
        free = held.coins - held.bid
        purse.append(
            Piece(f"coins:{seat}", coin_pile(free), "coins", brief=coin(free), folded=is_crowded or sells_here)
        )
    elif isinstance(state, Solo) and state.phase == "buying":
        purse.append(Piece("dummy-bid", coin_pile(state.bid), "its bid"))
    elif held.hand:
        purse.append(Piece("dummy-deck", property_back(counted(len(held.hand), "card")).scaled(0.6), "deck"))
    if held.bid:
        bid = coin(held.bid, 48)._replace(label=f"Bid of {held.bid}")
        purse.append(Piece(f"bid:{seat}", bid, "on bid", "lit", coin(held.bid), is_crowded))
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
    title = f"{names.title(seat, short=True)} · passed" if held.passed else names.title(seat)
    if state.winner:
        title += f" · {sum(held.cheques)} in cheques" + (f" + {counted(held.coins, 'coin')}" if held.coins else "")
    zone = Zone(seat, title, (tuple(purse), hand, won), seat, depth=88 if is_crowded else 110)
    return zone._replace(depth=165, main=1) if sells_here else zone


def _last_round(state: ForSale, names: Names) -> tuple[Zone, ...]:
    """Who got what in the round before, since a board moves on at once."""
    taken: list[Event] = []
    for event in (event for turn in reversed(state.history) for event in reversed(turn.events)):
        if taken and (event.phase, event.round) != (taken[0].phase, taken[0].round):
            break
        if event.kind in (*_TAKINGS, "flip") and (event.phase, event.round) != (state.phase, state.round):
            taken.append(event)
    if not taken:
        return (Zone("last", "Last round", (), weight=2, depth=92),)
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
            caption += f" paid {event.paid.money}"
        pieces.append(Piece(f"last:{seat}", beside(parts, 3), caption, "", beside(tiles, 2), len(state.seats) > 3))
    title = "Last sale" if taken[0].phase == "selling" else "Last round"
    return (Zone("last", title, (tuple(pieces),), weight=2, depth=92),)
