"""What the tables `bids` and `ledger` need of a game beyond its books: each disc and each payment, in order."""

import numpy as np

from ...rules.event import GOODS
from ...rules.furnace.pieces import BIDDING_ORDER, ROUNDS
from ..jit import inlined, njit
from .layout import KINDS, LAPS, MONEY, MOST_EFFECTS, MOST_OWNED, NONE, START, Struct

PLAYERS, AUTOMAS = range(2)  # whose entry it is
# In each round, no card of either seat has more than its effects and one other trade, nor a trade more than these rows.
_MOST_ENTRIES = ROUNDS * 2 * MOST_OWNED * (MOST_EFFECTS + 1) * (2 * KINDS + 1)
_BY_DISC = (ROUNDS, LAPS, len(BIDDING_ORDER))  # the order placed, since a seat that is skipped once stays so

ENTRY = np.dtype([(name, "i4") for name in ("game", "round", "seat", "goods", "amount", "stock", "card", "cause")])
AUCTIONS = np.dtype(
    [
        ("discs", "i4", _BY_DISC),  # as in `discs.py`, or 0
        ("times", "i4", _BY_DISC),  # how often each brought its card's compensation
        ("won", "i4", (ROUNDS, len(BIDDING_ORDER))),  # each seat's winning discs
    ]
)
JOURNAL = np.dtype(
    [
        ("is_kept", "?"),
        ("round", "i8"),  # from 0
        ("stock", "i4", (2, len(GOODS))),
        ("auctions", AUCTIONS),
        ("length", "i8"),
        ("entries", ENTRY, _MOST_ENTRIES),
    ],
    align=True,
)


@inlined
def is_kept(journal: Struct) -> bool:
    """Return whether entries are wanted. A search gives None for a journal, and then they are compiled away."""
    return False if journal is None else bool(journal.is_kept)


@inlined
def enter(journal: Struct, seat: int, step: int, card: int, goods: int, amount: int) -> None:
    if journal is not None and journal.is_kept and amount:
        journal.stock[seat, goods] += amount
        entry = journal.entries[journal.length]
        entry.round, entry.seat, entry.cause, entry.card = journal.round + 1, seat, step, card
        entry.goods, entry.amount, entry.stock = goods, amount, journal.stock[seat, goods]
        journal.length += 1


@inlined
def enter_price(journal: Struct, step: int, card: int, price: tuple[int, ...]) -> None:
    for kind in range(KINDS):
        enter(journal, PLAYERS, step, card, kind, -price[kind])


@inlined
def enter_trade(journal: Struct, step: int, card: int, effect: Struct, times: int) -> None:
    if journal.is_kept:
        for kind in range(KINDS):
            enter(journal, PLAYERS, step, card, kind, -effect.takes[kind] * times)
        for kind in range(KINDS):
            enter(journal, PLAYERS, step, card, kind, effect.gives[kind] * times)
        enter(journal, PLAYERS, step, card, MONEY, effect.money * times)


@njit(_nrt=False)
def begin(journal: Struct, game: Struct) -> None:
    """Start afresh, with what the seats were dealt."""
    journal.round = journal.length = 0
    journal.auctions.discs[:] = journal.auctions.times[:] = 0
    for seat, firm in enumerate((game.player, game.automa)):
        for goods in range(len(firm.stock)):
            journal.stock[seat, goods] = 0
            enter(journal, seat, START, NONE if goods == MONEY else firm.cards[0], goods, firm.stock[goods])
