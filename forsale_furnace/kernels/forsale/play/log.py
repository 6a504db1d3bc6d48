"""What the batch kernels of For Sale share: the decks, hands as sets of bits, and the log that a game leaves."""

from typing import Any

import numpy as np

from ....rules.forsale.state import CHEQUES, PROPERTIES, ForSale
from ....rules.move import Move
from ...batch import NO_CARD, Details, Ints, Table
from ...jit import inlined
from ...rng import CHANCE, below, stream

Log = Any  # a record with the fields of `log_fields`, or an array of such records

DECK = len(PROPERTIES)
FIRST_FLIP = 2 * DECK  # chance's counters below this shuffle the decks

_LEDGER = ("taken", "paid", "sold", "earned")
_STEPS = ("start", "purchase", "sale")
_PROPERTIES = np.array(PROPERTIES, np.int8)
_CHEQUES = np.array(CHEQUES, np.int8)
_BITS = np.arange(1024)[:, None] >> np.arange(10) & 1
_COUNT = _BITS.sum(axis=1).astype(np.int8)  # how many of ten bits are set
_NTH = np.argsort(-_BITS, axis=1, kind="stable").astype(np.int8)  # and where they are


def log_fields(rounds: int) -> list[tuple[Any, ...]]:
    """Return the fields of any game's log: the decks in the order dealt, and four figures by [seat, round]."""
    decks = [(name, "i1", DECK) for name in ("properties", "cheques")]
    return [*decks, *((name, "i1", (2, rounds)) for name in _LEDGER)]


@inlined
def shuffle(properties: Ints, cheques: Ints, luck: int) -> None:
    """Fill both decks, by Fisher and Yates's shuffle from the inside out."""
    for place in range(DECK):
        other = below(luck, place, place + 1)
        properties[place] = properties[other]
        properties[other] = _PROPERTIES[place]
        other = below(luck, DECK + place, place + 1)
        cheques[place] = cheques[other]
        cheques[other] = _CHEQUES[place]


@inlined
def sorted_deal(deck: Ints, turn: int) -> tuple[int, int, int]:
    """Return a round's three cards, lowest first."""
    a, b, c = int(deck[3 * turn]), int(deck[3 * turn + 1]), int(deck[3 * turn + 2])
    low, high = min(a, b, c), max(a, b, c)
    return low, a + b + c - low - high, high


@inlined
def nth(hand: int, index: int) -> int:
    """Return a hand's card at `index`, counting from the lowest. Tables give it, for each ten bits of the hand."""
    low, middle = int(_COUNT[hand >> 1 & 1023]), int(_COUNT[hand >> 11 & 1023])
    past_low, past_middle = index >= low, index >= low + middle
    start = 1 + 10 * past_low + 10 * past_middle
    return start + int(_NTH[hand >> start & 1023, index - past_low * low - past_middle * middle])


def reveal(state: ForSale, seed: int, game: int) -> Move:
    """Return the properties or cheques that come up now."""
    properties, cheques = np.zeros(DECK, np.int8), np.zeros(DECK, np.int8)
    shuffle(properties, cheques, stream(seed, game, CHANCE))
    deck = properties if state.awaits == "deal" else cheques
    return dealt(state.awaits, deck, state.round - 1, state.chance_pool()[1])


def dealt(verb: str, deck: Ints, turn: int, number: int) -> Move:
    return Move(verb, tuple(sorted(deck[number * turn : number * (turn + 1)].tolist())))


def ledger(logs: Log) -> list[Ints]:
    """Return what was taken, paid, sold and earned, each by [game, seat, round]."""
    return [logs[name].astype(np.int16) for name in _LEDGER]


def details_from(logs: Log, coins: tuple[int, int]) -> Details:
    taken, paid, sold, earned = ledger(logs)
    games, _, rounds = taken.shape
    start = np.array(coins, np.int16)
    income = np.concatenate([-paid, earned], axis=2)
    score = start[:, None] + income.cumsum(axis=2, dtype=np.int16)
    # The solo dummy may sell one card several times, or never.
    by_card = ((taken[..., None] == sold[:, :, None]) * earned[:, :, None]).sum(axis=3, dtype=np.int16)
    numbers = np.arange(1, rounds + 1, dtype=np.int16)
    flows = np.zeros((games, 2, 3, 1, 2), np.int16)
    flows[:, :, 0, 0, 1] = start
    flows[:, :, 1, 0, 0] = paid.sum(axis=2)
    flows[:, :, 2, 0, 1] = earned.sum(axis=2)
    return Details(
        rounds=np.stack([income, score], axis=3),
        periods=[(phase, number) for phase in ("buying", "selling") for number in range(1, rounds + 1)],
        cards=np.stack([taken - 1, np.broadcast_to(numbers, taken.shape), paid, by_card], axis=3),
        card_names=PROPERTIES,
        flows=flows,
        steps=_STEPS,
        goods=("money",),
    )


def ledger_from(logs: Log, seats: tuple[str, ...], coins: tuple[int, int], leader: Ints | int = 0) -> Table:
    """Return the table `ledger`. `leader` is the seat that is settled first, by [game, 1, round of either phase]."""
    taken, paid, sold, earned = ledger(logs)
    games, _, rounds = taken.shape
    start = np.broadcast_to(np.array(coins, np.int16)[:, None], (games, 2, 1))
    amounts = np.concatenate([start, -paid, earned], axis=2)
    cards = np.concatenate([np.full_like(start, NO_CARD), taken - 1, sold - 1], axis=2)
    places = np.arange(amounts.size, dtype=np.int32).reshape(amounts.shape)
    places[..., 1:] = np.where(leader, places[:, ::-1, 1:], places[..., 1:])
    at = places.swapaxes(1, 2).ravel()
    at = at[amounts.take(at) != 0]
    line, period = np.divmod(at, 2 * rounds + 1)
    cause = np.repeat(np.arange(len(_STEPS), dtype=np.int8), (1, rounds, rounds))[period]
    numbers = np.array([1, *range(1, rounds + 1), *range(1, rounds + 1)], np.int8)
    columns = {"game": line >> 1, "round": numbers[period], "phase": cause, "seat": line & 1, "goods": 0 * cause}
    stocks = amounts.cumsum(axis=2, dtype=np.int16)
    columns |= {"amount": amounts.take(at), "stock": stocks.take(at), "card": cards.take(at), "cause": cause}
    phases = "buying", "buying", "selling"
    return Table(columns, {"phase": phases, "seat": seats, "goods": ("money",), "card": PROPERTIES, "cause": _STEPS})
