"""How an auction is likely to end after each bid, and what each company is worth to each seat: the coach's reasons."""

from typing import NamedTuple

import numpy as np

from ...batch import Floats, Ints
from ...jit import njit
from ...rng import branch
from ..discs import everyone, placements, players_wins
from ..layout import AUTOMA, DUMMY, PLAYER, ROW, Struct
from ..play.game import rival_bid
from .auction import LEAD_WEIGHT, WON, expect, laps_after, outcome_of, value_for_automa, value_for_player
from .thinking import BidSearch

_ENDINGS = 200
_WIDTH = 4  # of the search for the player's later bids
_BASELINES = 8  # endings with and without a company, to value it


class Forecast(NamedTuple):
    holds: Floats  # [bid]: the chance that this disc wins its card
    takes: Floats  # [bid, (player, automa), slot]: the chance that a seat wins a card
    worth: Floats  # [(player, automa), slot]: what winning it adds to that seat's side of the lead


def forecast(thinker: BidSearch, bids: list[int]) -> Forecast:
    """Return the forecast for these bids. A company is valued beside what else the first bid tends to bring."""
    records = thinker.rules, thinker.values, thinker.search
    endings = np.empty((len(bids), _ENDINGS, 3), np.int64)
    thinker.search["width"] = _WIDTH
    _play_out(*records, np.array(bids, np.int64), endings)
    takes = (endings[..., :2, None] >> WON + np.arange(ROW) & 1).mean(axis=1)
    worth = np.zeros((2, ROW))
    for seat, value in enumerate((value_for_player, value_for_automa)):
        for outcome, count in zip(*np.unique(endings[0, :_BASELINES, seat], return_counts=True), strict=True):
            for slot in range(ROW):
                card = 1 << WON + slot
                gain = value(*records, outcome | card) - value(*records, outcome & ~card)
                worth[seat, slot] += gain * count / _BASELINES
    worth[0] = np.maximum(0, worth[0])  # a company cannot harm the player, so less is the plan search's error
    return Forecast(endings[..., 2].mean(axis=1), takes, worth)


@njit(_nrt=False)
def _play_out(rules: Struct, values: Struct, search: Struct, bids: Ints, endings: Ints) -> None:
    """Fill `endings[bid, ending, (the player's outcome, the automa's, whether the bid won)]`. All share the dice."""
    game, discs = search.game, search.game.discs
    before, laps = (discs[DUMMY], discs[AUTOMA], discs[PLAYER]), laps_after(game)
    for index in range(len(bids)):
        for ending in range(endings.shape[1]):
            discs[DUMMY], discs[AUTOMA], discs[PLAYER] = before[DUMMY], before[AUTOMA], before[PLAYER] | bids[index]
            for left in range(laps - 1, -1, -1):
                for seat in range(PLAYER):
                    discs[seat] |= rival_bid(rules, game, seat, branch(search.key, ending))[1]
                legal, best, highest = placements(discs[PLAYER], everyone(game), game.player.capitalist), 0, -1e30
                while legal:
                    disc = legal & -legal
                    legal ^= disc
                    after = discs[PLAYER] | disc
                    chance, lead = expect(rules, values, search, discs[DUMMY], discs[AUTOMA], after, left)
                    if chance + lead * LEAD_WEIGHT / values.unit > highest:
                        best, highest = disc, chance + lead * LEAD_WEIGHT / values.unit
                discs[PLAYER] |= best
            endings[index, ending, 0] = outcome_of(discs[PLAYER], discs[DUMMY] | discs[AUTOMA], game.player.capitalist)
            endings[index, ending, 1] = outcome_of(discs[AUTOMA], discs[DUMMY] | discs[PLAYER], game.automa.capitalist)
            endings[index, ending, 2] = players_wins(game) & bids[index] != 0
    discs[DUMMY], discs[AUTOMA], discs[PLAYER] = before
