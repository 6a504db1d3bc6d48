"""How the expert spends its effort: on ever wider searches of an auction, and on restarts for a production."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...batch import Floats, Ints
from ...rng import branch
from ..layout import Struct, blank
from .annealing import improve
from .auction import LEAD_WEIGHT, SEARCH, WIDEST, rate
from .plan import PLAN, first_plan, try_plan

Report = Callable[[float], object]  # hears the share that is done

_WIDTHS = (2, 4, 8, 16, 32, WIDEST)
_GROWTH = 4  # about what the next width costs, in all the rollouts so far
_FEWEST_KEPT = 3
_HEATS = (3.0, 6.0)


class Ratings(NamedTuple):
    """The bids that were searched to the end, best first."""

    bids: list[int]  # as in `discs.py`
    chances: Floats
    leads: Floats
    exact: bool  # no lap was sampled


class BidSearch:
    """Searches one round of one game. The outcomes that it has valued serve all of that round's bids."""

    def __init__(self, rules: Struct, values: Struct, game: Struct, key: int, tries: int) -> None:
        self.rules, self.values, self.search = rules, values[game["round"]], blank(SEARCH)
        self.search["game"], self.search["key"], self.search["tries"] = game, key, tries
        self.game = self.search["game"]

    def rate(self, legal: int, rollouts: float, halving: bool = True, report: Report = lambda _: None) -> Ratings:
        """Widen until the search is exact or would pass `rollouts`. With `halving`, drop the worse bids on the way."""
        search, bids = self.search, np.array([1 << bit for bit in range(legal.bit_length()) if legal >> bit & 1])
        search["rollouts"] = 0
        for done, width in enumerate(_WIDTHS):
            if halving and width > _WIDTHS[1]:
                bids = bids[: max(_FEWEST_KEPT, (len(bids) + 1) // 2)]
            search["width"], search["sampled"] = width, False
            ratings = self.rate_again(bids, lambda share: report((done + share) / len(_WIDTHS)))  # noqa: B023
            order = self.ranking(ratings)
            bids, ratings = bids[order], ratings[order]
            if not search["sampled"] or search["rollouts"] * _GROWTH > rollouts:
                break
        return Ratings(bids.tolist(), ratings[:, 0], ratings[:, 1], not search["sampled"])

    def rate_again(self, bids: ArrayLike, report: Report = lambda _: None) -> Floats:
        """Return `[bid, (chance to win, lead)]`, searched at the last width with fresh dice."""
        self.search["key"], discs = branch(self.search["key"], 0), np.array(bids, np.int64)
        ratings = np.empty((len(discs), 2))
        for at in range(len(discs)):
            report(at / len(discs))
            rate(self.rules, self.values, self.search, discs[at : at + 1], ratings[at : at + 1])
        return ratings

    def ranking(self, ratings: Floats) -> Ints:
        return np.argsort(-ratings @ (1, LEAD_WEIGHT / self.values["unit"]), kind="stable")


def best_plan(job: Struct, player: Struct, key: int, restarts: int, tries: int) -> Struct:
    """Return the best plan of several searches from scratch. The job's `end_` fields then hold what it leaves."""
    plans = np.zeros(restarts, PLAN)
    for restart, plan in enumerate(plans):
        first_plan(job, player, plan)
        improve(job, plan, tries, _HEATS[restart % len(_HEATS)], branch(key, restart))
    best = plans[plans["value"].argmax()]
    try_plan(job, best)
    return best
