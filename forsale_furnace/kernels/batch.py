"""What a game's batch kernel offers: many whole games between the bots that do not search, as arrays.

Game number `game` depends only on the options, the bots, the seed and that number, so a run may be cut into batches
anywhere, and a game's details or moves may be had later by playing it again.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..rules.move import Move

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

BOTS = ("random", "steady", "seasoned")
RANDOM, STEADY, SEASONED = range(len(BOTS))
DRAWN = -1  # in `Results.winner`
NO_CARD = -1  # in an unused place of `Details.cards`, and for a gap in a `Table`


class Results(NamedTuple):
    scores: Ints  # [game, seat]
    winner: Ints  # [game]: an index into the seats, or DRAWN


class Details(NamedTuple):
    """The numbers of `ff.tables.rounds`, `cards` and `flows` for each game, with the names of their indices."""

    rounds: Ints  # [game, seat, period, (income, score)]
    periods: Sequence[tuple[str, int]]  # phase and round
    cards: Ints  # [game, seat, place in the order taken, (card, round, paid, income)]
    card_names: Sequence[int] | Sequence[str]  # `card` above is an index into these, or NO_CARD
    flows: Ints  # [game, seat, step, goods, (paid, gained)]
    steps: Sequence[str]
    goods: Sequence[str]


class Table(NamedTuple):
    """One of `ff.tables` for many games. Its column `game` counts from the first of them."""

    columns: Mapping[str, Ints]
    names: Mapping[str, Sequence[Any]]  # for each column that holds indices into such a list


class Kernel(Protocol):
    """A module with these functions. They release the GIL, and several threads may call them at once.

    `options` is the game's `Options`, `bots` has a name from BOTS for each deciding seat, and `seed` comes from
    `rng.seed_key`. The games played are those numbered `first` to `first + count - 1`.
    """

    def results(self, options: Any, bots: Sequence[str], seed: int, first: int, count: int) -> Results: ...

    def details(self, options: Any, bots: Sequence[str], seed: int, first: int, count: int) -> Details: ...

    def bids(self, options: Any, bots: Sequence[str], seed: int, first: int, count: int) -> Table: ...

    def ledger(self, options: Any, bots: Sequence[str], seed: int, first: int, count: int) -> Table: ...

    def moves(self, options: Any, bots: Sequence[str], seed: int, game: int) -> list[Move]:
        """Return every move of one game's record, chance's and forced moves included."""

    def chance(self, state: Any, seed: int, game: int) -> Move:
        """Return the deal, roll or draw that the kernel would make in this position of this game.

        With it, other bots meet the same luck on the readable rules.
        """
