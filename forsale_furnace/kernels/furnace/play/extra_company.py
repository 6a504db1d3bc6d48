"""What a company is worth to the automa, from pairs of games that differ only in whether it gets that company.

The automa's bids are dice, and the player's are kept as they were. So the twin of a game has the same auctions and the
same player's score, and only the automa's productions need playing again.
"""

import numpy as np
from numpy.typing import NDArray

from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ...jit import njit
from ...rng import FIRST_BOT, below, stream
from ..firm import automa_produces, copy_firm, take
from ..layout import FIRM, GAINED, MIXED, MONEY, NONE, START, Record, packed_rules
from .batch import played
from .game import Script

_PLACES = FIRST_BOT + 1  # the lane that says where in a round's row the extra company lay


def gifts(options: FurnaceOptions, bot: str | Script, seed: int, first: int, count: int) -> NDArray[np.float64]:
    """Give the automa each company in each round, at a random place among the cards that it won in that round.

    The games are those of `batch.py`, and each in which neither seat took the company has a twin. Gives, by [company,
    round]: the number of twins, the sum of what the automa gained in them, and the sum of its squares.
    """
    sums = np.zeros((len(options.deck.companies), ROUNDS, 3))
    finished, _, _ = played(options, bot, seed, first, count)
    _add_twins(packed_rules(options), finished, np.zeros(2, FIRM), seed, first, sums)
    return sums


@njit(_nrt=False)
def _replay_round(rules: Record, original: Record, twin: Record, turn: int, gift: int, luck: int) -> None:
    first = twin.count
    for place in range(original.count):
        if original.won_in[place] == turn + 1:
            take(twin, original.cards[place])
    if gift != NONE:
        spot = first + below(luck, turn, twin.count - first + 1)
        take(twin, gift)
        for place in range(twin.count - 1, spot, -1):
            twin.cards[place], twin.cards[place - 1] = twin.cards[place - 1], gift
    twin.stock[MIXED] += original.compensated[turn]
    automa_produces(rules, twin)


@njit(_nrt=False)
def _owns(firm: Record, card: int) -> bool:
    for place in range(firm.count):  # noqa: SIM110  (numba has no generators)
        if firm.cards[place] == card:
            return True
    return False


@njit(_nrt=False)
def _add_twins(rules: Record, games: Record, spare: Record, seed: int, first: int, sums: NDArray[np.float64]) -> None:
    so_far, twin = spare[0], spare[1]
    for index in range(len(games)):
        player, automa = games[index].player, games[index].automa
        luck = stream(seed, first + index, _PLACES)
        so_far.count, so_far.upgraded, so_far.marker, so_far.cards[0] = 1, 0, NONE, automa.cards[0]
        for goods in MIXED, MONEY:
            so_far.stock[goods] = automa.ledger[START, goods, GAINED]
        for turn in range(ROUNDS):
            for company in range(rules.companies):
                card = rules.startups + company
                if _owns(player, card) or _owns(automa, card):
                    continue
                copy_firm(so_far, twin)
                for later in range(turn, ROUNDS):
                    _replay_round(rules, automa, twin, later, card if later == turn else NONE, luck)
                gain = twin.stock[MONEY] - automa.stock[MONEY]
                for column, amount in enumerate((1, gain, gain * gain)):
                    sums[company, turn, column] += amount
            _replay_round(rules, automa, so_far, turn, NONE, luck)
