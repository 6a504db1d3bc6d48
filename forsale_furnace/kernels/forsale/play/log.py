"""What the batch kernels of For Sale share: the decks, hands as sets of bits, and the log that a game leaves."""

import numpy as np

from ....rules.forsale.state import CHEQUES, PROPERTIES, ForSale
from ....rules.move import Move
from ...batch import Details, Ints
from ...jit import njit
from ...rng import CHANCE, below, stream

# A log has a row of 30 for each of these.
PROPERTY_DECK, CHEQUE_DECK = 0, 1  # in the order dealt
TAKEN, PAID, SOLD, EARNED = 2, 3, 4, 5  # at SEAT * seat + round
LOG_ROWS = 6  # a game's own rows follow
SEAT = 10

DECK = len(PROPERTIES)
FIRST_FLIP = 2 * DECK  # chance's counters below this shuffle the decks

_PROPERTIES = np.array(PROPERTIES, np.int8)
_CHEQUES = np.array(CHEQUES, np.int8)
_BITS = np.arange(1024)[:, None] >> np.arange(10) & 1
_COUNT = _BITS.sum(axis=1).astype(np.int8)  # how many of ten bits are set
_NTH = np.argsort(-_BITS, axis=1, kind="stable").astype(np.int8)  # and where they are


@njit(forceinline=True, _nrt=False)
def shuffle(log: Ints, luck: int) -> None:
    """Fisher and Yates's shuffle from the inside out, which needs no filled deck to start from."""
    for place in range(DECK):
        other = below(luck, place, place + 1)
        log[PROPERTY_DECK, place] = log[PROPERTY_DECK, other]
        log[PROPERTY_DECK, other] = _PROPERTIES[place]
        other = below(luck, DECK + place, place + 1)
        log[CHEQUE_DECK, place] = log[CHEQUE_DECK, other]
        log[CHEQUE_DECK, other] = _CHEQUES[place]


@njit(forceinline=True, _nrt=False)
def three(log: Ints, deck: int, turn: int) -> tuple[int, int, int]:
    """A round's three cards, lowest first."""
    a, b, c = int(log[deck, 3 * turn]), int(log[deck, 3 * turn + 1]), int(log[deck, 3 * turn + 2])
    low, high = min(a, b, c), max(a, b, c)
    return low, a + b + c - low - high, high


@njit(forceinline=True, _nrt=False)
def nth(hand: int, index: int) -> int:
    """A hand's card at `index`, counting from the lowest. It is looked up in the third of the hand that holds it."""
    low, middle = int(_COUNT[hand >> 1 & 1023]), int(_COUNT[hand >> 11 & 1023])
    past_low, past_middle = index >= low, index >= low + middle
    start = 1 + 10 * past_low + 10 * past_middle
    return start + int(_NTH[hand >> start & 1023, index - past_low * low - past_middle * middle])


@njit
def _decks(seed: int, game: int, log: Ints) -> None:
    shuffle(log, stream(seed, game, CHANCE))


def reveal(state: ForSale, seed: int, game: int) -> Move:
    """The properties or cheques that come up now."""
    log = np.zeros((2, DECK), np.int8)
    _decks(seed, game, log)
    return dealt(log, state.awaits, state.round - 1, state.chance_pool()[1])


def dealt(log: Ints, verb: str, turn: int, number: int) -> Move:
    deck = log[PROPERTY_DECK if verb == "deal" else CHEQUE_DECK]
    return Move(verb, tuple(sorted(deck[number * turn : number * (turn + 1)].tolist())))


def ledger(logs: Ints, rounds: int) -> list[Ints]:
    """The rows from TAKEN to EARNED, each by game, seat and round."""
    by_seat = logs.reshape(len(logs), -1, DECK // SEAT, SEAT)
    return [by_seat[:, row, :2, :rounds].astype(np.int16) for row in (TAKEN, PAID, SOLD, EARNED)]


def details_from(logs: Ints, rounds: int, coins: tuple[int, int]) -> Details:
    games = len(logs)
    taken, paid, sold, earned = ledger(logs, rounds)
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
        steps=("start", "purchase", "sale"),
        goods=("money",),
    )
