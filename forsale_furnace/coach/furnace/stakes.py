"""An auction's stakes: how likely each company and each compensation is after a bid, and what it is worth."""

from typing import NamedTuple

import numpy as np

from ...kernels.batch import Floats
from ...kernels.furnace.layout import ROW
from ...kernels.furnace.search import forecast
from ...kernels.furnace.search.auction import WON, value_for_automa, value_for_player
from ...kernels.furnace.search.thinking import BidSearch

_ENDINGS = 200
_WIDTH = 4  # of the search for the player's later bids
_BASELINES = 8  # endings with and without a prize, to value it


class Stakes(NamedTuple):
    """A prize is a bit of an outcome, as in the search: a losing disc's compensation, or from `WON` on, a company."""

    holds: Floats  # [bid]: the chance that this disc wins its card
    chances: Floats  # [bid, (player, automa), prize]
    worth: Floats  # [(player, automa), prize]: what it adds to that seat's side of the lead


def stakes(thinker: BidSearch, bids: list[int]) -> Stakes:
    """Return the stakes of these bids. A prize is valued beside what else the first bid tends to bring."""
    records, endings = (thinker.rules, thinker.values, thinker.search), np.empty((len(bids), _ENDINGS, 3), np.int64)
    thinker.search["width"] = _WIDTH
    forecast.play_out(*records, np.array(bids, np.int64), endings)
    chances = (endings[..., :2, None] >> np.arange(WON + ROW) & 1).mean(axis=1)
    worth = np.zeros(chances.shape[1:])
    for seat, value in enumerate((value_for_player, value_for_automa)):
        for outcome, count in zip(*np.unique(endings[0, :_BASELINES, seat], return_counts=True), strict=True):
            as_it_is = value(*records, outcome)
            for prize in range(WON + ROW):
                if prize >= WON or chances[:, seat, prize].any():
                    change = value(*records, outcome ^ 1 << prize) - as_it_is
                    worth[seat, prize] += (-change if outcome >> prize & 1 else change) * count / _BASELINES
    worth[0] = np.maximum(0, worth[0])  # no prize can harm the player, so less is the plan search's error
    return Stakes(endings[..., 2].mean(axis=1), chances, worth)
