"""Estimates from a sample of games, each with its 95% interval."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

from ..rules.errors import GameError
from ..rules.language import tr

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Z = NormalDist().inv_cdf(0.975)
# Student's t for 1 to 6 degrees of freedom, where the series in `_student` is too short.
_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469)


class Estimate(NamedTuple):
    """A value with its 95% interval. It takes any number format: ".1%" gives "61.0% (60.1% to 62.0%)"."""

    value: float
    low: float
    high: float
    games: int

    @property
    def in_points(self) -> Estimate:
        """A change in a rate, in percentage points. With a % sign it would read as a relative change."""
        return Estimate(100 * self.value, 100 * self.low, 100 * self.high, self.games)

    def __format__(self, spec: str) -> str:
        value, low, high = (format(number, spec or ".3g") for number in self[:3])
        return tr("{value} ({low} to {high})", value=value, low=low, high=high)


def win_rate(wins: float, games: int) -> Estimate:
    """Return the rate of wins with Wilson's interval, which holds near 0 and 1. Half wins make it a little too wide."""
    if games < 1 or not 0 <= wins <= games:
        raise GameError(tr("There is no rate of {wins} wins in {games} games.", wins=wins, games=games))
    rate, weight = float(wins) / games, Z * Z / games
    centre = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    return Estimate(rate, centre - reach if wins else 0.0, centre + reach if wins < games else 1.0, int(games))


def rate_by_deal(shares: NDArray[Any]) -> Estimate:
    """Return the rate of wins from each game's share of one, by deal and then by game.

    The games of one deal go together, so Wilson's interval counts only as many as they are worth, as Korn and
    Graubard (1998) do for clusters.
    """
    deals, rate = len(shares), math.fsum(shares.flat) / shares.size
    spread = float(shares.mean(axis=1).var())
    worth = rate * (1 - rate) * (deals - 1) / spread * (Z / _student(deals - 1)) ** 2 if spread > 1e-12 else 0
    games = min(max(round(worth), deals), shares.size)
    return win_rate(rate * games, games)._replace(value=rate, games=shares.size)


def change_in_rate(changes: ArrayLike) -> Estimate:
    """Return the change in a rate from pairs of games, each 1, 0 or −1, with Bonett and Price's (2012) interval.

    It adds a pair of each kind that differs, so it has a width even if none does. A draw that counts half widens it.
    """
    import numpy as np

    sample = np.asarray(changes, dtype=float)
    value, games = mean(sample).value, sample.size + 2
    gained, lost = (float(side.clip(0).sum() + 1) / games for side in (sample, -sample))
    reach = Z * math.sqrt((gained + lost - (gained - lost) ** 2) / games)
    return Estimate(value, max(-1.0, gained - lost - reach), min(1.0, gained - lost + reach), sample.size)


def mean(values: ArrayLike) -> Estimate:
    """Return the mean of one value a game, with Student's interval. For paired scores, give the differences."""
    import numpy as np  # which a rate, and so a chart of progress, does without

    sample = np.asarray(values, dtype=float)
    if not sample.size:
        raise GameError(tr("There is no mean of no games."))
    centre = float(sample.mean())
    if sample.size == 1:
        return Estimate(centre, math.nan, math.nan, 1)
    reach = _student(sample.size - 1) * float(sample.std(ddof=1)) / math.sqrt(sample.size)
    return Estimate(centre, centre - reach, centre + reach, sample.size)


def _student(freedom: int) -> float:
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    # The Cornish-Fisher series.
    terms = ((Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384)
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def columns(name: str, estimate: Estimate) -> dict[str, float]:
    """Return an estimate as three cells of a table's row: `name`, `name_low` and `name_high`."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
