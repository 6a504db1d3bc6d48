"""Furnace positions for lessons, and the pieces on them as answers."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from forsale_furnace import Move, new_game
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.faces import in_signs
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.rules.event import NOTHING, Goods, goods_name
from forsale_furnace.rules.furnace import auction, resolution
from forsale_furnace.rules.furnace.cards import Card, Effect
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.pieces import AUTOMA, BIDDING_ORDER, PLAYER, SLOTS, Disc, Firm, Lot
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import listed

from ..layout import Layout
from ..question import Answer, Position, Question, Slip, how_many
from ..teaching import Knob, Setting

DECK = standard_deck()
Placings = Sequence[tuple[int, int]]  # discs and their slots, in the order of play

ROW = ("C03", "C17", "C22", "C08", "C30", "C11")
PLACED = ((1, 1), (2, 4), (3, 2), (3, 4), (4, 2), (1, 5), (2, 6), (1, 3), (4, 4), (4, 5), (3, 1), (2, 3))
AUCTION: Setting = {"row": ROW, "placed": PLACED}
TURN = Knob("turn", tr("Turn"), range(1, 5))
DIE = Knob("die", tr("Die"), SLOTS)
SLOT_ANSWERS = [Answer(slot, key=f"slot:{slot}") for slot in SLOTS]


def companies(test: Callable[[Card], object]) -> list[str]:
    return [card for card in DECK.companies if test(DECK[card])]


def printed(card: str) -> Effect:
    """Return the compensation that is printed at the top of a company."""
    compensation = DECK[card].compensation
    assert compensation
    return compensation


def card_knob(cards: Iterable[str], effect: Callable[[str], Effect]) -> Knob:
    """Return a menu with one of the cards for each different effect."""
    first = {effect(card): card for card in reversed(list(cards))}
    return Knob("card", tr("Card"), sorted(first.values()), lambda card: f"{card}: {in_signs([effect(card)])}")


EXTRACTING = companies(lambda card: printed(card.id).is_extraction)
CONVERTING = companies(lambda card: not printed(card.id).is_extraction)


def firms(player: Firm | None = None, automa: Firm | None = None, **options: Any) -> Furnace:
    """Return a table between rounds. A seat that is not given has a start-up and nothing else."""
    state = new_game("furnace-solo", **options)
    assert isinstance(state, Furnace)
    return state.but(phase="auction", awaits="row", player=player or Firm(("S1",)), automa=automa or Firm(("S4",)))


def bidding(row: Sequence[str], placed: Placings, state: Furnace | None = None) -> Furnace:
    state = auction.lay_row(state or firms(), tuple(row))
    for disc, slot in placed:
        state = auction.place(state, "furnace.bid", disc, slot)
    return state.but(events=())


def turn_of(seat: str, setting: Setting, **options: Any) -> Furnace:
    """Return the auction of a setting, as it stood before that seat's disc of the setting's turn."""
    down = len(BIDDING_ORDER) * (setting["turn"] - 1) + BIDDING_ORDER.index(seat)
    return bidding(setting["row"], setting["placed"][:down], firms(**options))


def an_auction(rng: random.Random) -> Setting:
    """Deal a row, and a whole auction of random legal bids on it."""
    row, placed = tuple(rng.sample(DECK.companies, len(SLOTS))), []
    state = bidding(row, ())
    while state.phase == "auction":
        seat = state.turn
        open_to = [(disc, slot) for slot in SLOTS for disc in auction.legal_discs(state, seat, slot)]
        if seat == "dummy":
            open_to = [(disc, slot) for disc, slot in open_to if disc == auction.legal_discs(state, seat, slot)[0]]
        placed.append(rng.choice(open_to))
        state = auction.place(state, "furnace.bid", *placed[-1])
    return {"row": row, "placed": tuple(placed)}


def row_layout(*seats: str, die: int | None = None, stage: bool = False) -> Layout:
    """Return a layout with the whole row, under the discs that these seats still hold."""
    rolled = (Zone("die", tr("Die"), ((Piece("die", icons.die(die).scaled(1.8)),),)),) if die else ()
    rows = ({"die": 1} | dict.fromkeys(seats, 4), {"row": 1})
    return Layout(rows, ("stock:", "card:"), rolled, stage=stage)


def disc_answers(state: Furnace, seat: str) -> list[Answer]:
    return [Answer(disc, key=f"disc:{seat}:{disc}") for disc in state.discs(seat)]


def card_answers(state: Furnace, seat: str) -> list[Answer]:
    return [Answer(card, key=f"card:{seat}:{card}") for card in state.firm(seat).cards]


def any_of(slots: Iterable[int]) -> str:
    """Return places in the row as in "2, 4 or 5". Some languages mark each number as a place."""
    return listed((tr_in("place in the row", "{slot}", slot=slot) for slot in slots), "or")


def barred(state: Furnace, seat: str, disc: int, slot: int) -> str:
    """Return why a disc may not go on a card, or "" if it may."""
    there = auction.clash(state, seat, disc, slot)
    if there is None:
        return ""
    if there.seat != seat:
        return tr("Card {slot} already holds a {disc}.", slot=slot, disc=disc)
    if seat == PLAYER:
        return tr("Card {slot} already holds one of your discs.", slot=slot)
    return tr("Card {slot} already holds one of its own discs.", slot=slot)


def resolving(state: Furnace, layout: Layout, story: str, cards: int = len(SLOTS)) -> Position:
    """Return a row with its discs down. The steps resolve it, and make each conversion as often as they can."""
    state = state.but(phase="resolution", slot=None)
    steps, after = state.traced(resolution.begin), resolution.begin(state)
    while after.phase == "resolution":
        most = after.legal_moves()[-1]
        steps, after = steps + after.steps(most), after.play(most)
    return Position(state, layout, story, [step for step in steps if (step.events[-1].slot or 0) <= cards])


def contest(state: Furnace, lots: Sequence[Lot], seats: Sequence[str], story: str) -> Position:
    """Return a position that resolves a row. Only `lots` and `seats` are shown; other slots get hidden spare cards."""
    spare = (card for card in DECK.companies if card not in [lot.card for lot in lots])
    row = (*lots, *(Lot(next(spare)) for _ in SLOTS[len(lots) :]))
    hidden = (*(f"slot:{slot}" for slot in SLOTS[len(lots) :]), "card:player:S", "card:automa:S")
    layout = Layout(({"row": 2} | dict.fromkeys(seats, 3 if len(seats) == 1 else 2),), hidden)
    return resolving(state.but(row=row), layout, story, len(lots))


def lot(card: str, *discs: tuple[str, int]) -> Lot:
    return Lot(card, tuple(Disc(*disc) for disc in discs))


def earned(at: Position, seat: str, slot: int = 1) -> Goods:
    return sum((e.gained for e in at.events_of("compensate") if (e.seat, e.slot) == (seat, slot)), NOTHING)


def amount_earned(at: Position, seat: str, slot: int, because: str, trap: Slip, *slips: Slip) -> Question:
    """Ask how much a seat gets as compensation on a card."""
    card, goods = at.start.row[slot - 1].card, earned(at, seat, slot)
    [(kind, _)] = printed(card).gives.items()
    if seat == AUTOMA:
        tokens = tr("How many tokens does the automa get from {card}?")
        other = tr("How much {kind} does the automa get from {card}?")
    else:
        tokens, other = tr("How many tokens do you get from {card}?"), tr("How much {kind} do you get from {card}?")
    prompt = (tokens if kind == "token" else other).format(kind=goods_name(kind, 1), card=card)
    hint = tr("Look at the top of the card, and at the value of the losing disc.")
    return how_many(at, prompt, kind, goods.resources, because, hint, trap, slips)


def _last_slots(setting: Setting) -> list[int]:
    """Return the slots where the player's last disc could go."""
    state, disc = bidding(setting["row"], setting["placed"][:-1]), setting["placed"][-1][0]
    return [slot for slot in SLOTS if state.why_not(Move("bid", (disc, slot))) is None]


LAST_SLOT = Knob("last", tr("Your last disc goes on card"), _last_slots)


def full_row(row: Sequence[str], placed: Placings, last: int, seat: str) -> Position:
    """Return a row to resolve, shown beside that seat. The player's last disc is on the card `last`."""
    down = bidding(row, placed[:-1]).steps(Move("bid", (placed[-1][0], last)))[0]
    return resolving(down, Layout(({"row": 1}, {seat: 1})), tr("All the discs are down."))


def slots_where(at: Position, seat: str, *kinds: str) -> set[int]:
    return {event.slot or 0 for event in at.events if event.seat == seat and event.kind in kinds}


def cards_at(row: Sequence[str], slots: set[int]) -> str:
    return listed(row[slot - 1] for slot in sorted(slots))
