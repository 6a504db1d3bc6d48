"""What a pair of hands is worth: the lead that selling them brings, solved for every pattern.

The lookups assume that both seats play for the lead, and that each round's cheques come from a full deck.
"""

import math
from collections import Counter
from itertools import combinations

import numpy as np

from ....rules.forsale.state import CHEQUES
from ...batch import Floats, Ints
from ...jit import njit
from .hands import BEST, SECOND, WORST, hands_of, lay_out_sale, lead_change, sale_grid
from .matrix_game import LARGEST, solve, workspace

# A lookup's columns: the mean lead that comes from gaps, the mean that comes from spans, and the standard deviation.
FROM_GAPS, FROM_SPANS, SPREAD = 0, 1, 2

# Fitted on the expert's own games. Cheques are not really put back, which narrows the spread; and against the dummy,
# counting them and playing for the win is worth a little, in spreads.
_TRUE_SPREAD = 0.93
_SOLO_EDGE = 0.09


def deal_chances(solo: bool) -> Floats:
    """Return rows of gap, span and chance for three cheques from a full deck. The duel has no use for the span."""
    deals = Counter((best - second, (best - worst) * solo) for worst, second, best in combinations(CHEQUES, 3))
    return np.array([(*deal, count / deals.total()) for deal, count in sorted(deals.items())])


@njit(forceinline=True)
def mean_lead(lookup: Floats, number: int) -> float:
    return float(lookup[number, FROM_GAPS] + lookup[number, FROM_SPANS])


@njit(forceinline=True)
def win_chance(solo: bool, margin: float, spread: float) -> float:
    """Return the chance to win from the final lead's mean and spread, corrected for how the expert really sells."""
    safety = (margin / max(spread, 1e-9)) / _TRUE_SPREAD + (_SOLO_EDGE if solo else 0.0)
    return 0.5 * math.erfc(-safety / math.sqrt(2.0))


@njit
def gap_moments(pool: Ints) -> tuple[float, float, float, float]:
    """Return the mean gap, span, squared gap and squared span of three cheques from a sorted pool."""
    gap = span = gap_squared = span_squared = 0.0
    for best in range(len(pool)):
        for other in range(best):
            apart, as_second, as_worst = pool[best] - pool[other], other, best - other - 1
            gap, gap_squared = gap + as_second * apart, gap_squared + as_second * apart * apart
            span, span_squared = span + as_worst * apart, span_squared + as_worst * apart * apart
    deals = max(1, len(pool) * (len(pool) - 1) * (len(pool) - 2) // 6)
    return gap / deals, span / deals, gap_squared / deals, span_squared / deals


@njit
def solve_solo(lookup: Floats, size: int, start: int, stop: int, deals: Floats) -> None:
    """Fill in the lookup's patterns from `start` to `stop`, all of one size, from those of the size below."""
    grid, sums = sale_grid(), np.zeros((size, 3, 4))
    for number in range(start, stop):
        mine, theirs = hands_of(number, size)
        flips = lay_out_sale(True, mine, theirs, grid)
        # For each card and ending: its chance, and the later rounds' two means and square, weighted by that chance.
        sums.fill(0.0)
        for card in range(size):
            for flip in range(flips):
                ending, after = grid[card, flip, 0], grid[card, flip, 1]
                sums[card, ending, 0] += 1.0 / flips
                sums[card, ending, 1] += lookup[after, FROM_GAPS] / flips
                sums[card, ending, 2] += lookup[after, FROM_SPANS] / flips
                sums[card, ending, 3] += (mean_lead(lookup, after) ** 2 + lookup[after, SPREAD] ** 2) / flips
        from_gaps = from_spans = square = 0.0
        for deal in range(len(deals)):
            gap, span, chance = deals[deal, 0], deals[deal, 1], deals[deal, 2]
            best, most = 0, -np.inf
            for card in range(size):
                lead = gap * (sums[card, BEST, 0] - sums[card, SECOND, 0]) - span * sums[card, WORST, 0]
                for ending in range(3):
                    lead += sums[card, ending, 1] + sums[card, ending, 2]
                if lead > most:
                    best, most = card, lead
            for ending in range(3):
                change, share = lead_change(ending, gap, span), sums[best, ending, 0]
                later_gaps, later_spans = sums[best, ending, 1], sums[best, ending, 2]
                from_gaps += chance * (later_gaps + (ending != WORST) * share * change)
                from_spans += chance * (later_spans + (ending == WORST) * share * change)
                square += chance * (change * (share * change + 2 * (later_gaps + later_spans)) + sums[best, ending, 3])
        lookup[number, FROM_GAPS], lookup[number, FROM_SPANS] = from_gaps, from_spans
        lookup[number, SPREAD] = math.sqrt(max(0.0, square - (from_gaps + from_spans) ** 2))


@njit
def solve_duel(lookup: Floats, size: int, start: int, stop: int, deals: Floats) -> None:
    """Do as `solve_solo` does, with a matrix game for each gap."""
    grid, payoff, work = sale_grid(), np.zeros((LARGEST, LARGEST)), workspace()
    for number in range(start, stop):
        mine, theirs = hands_of(number, size)
        lay_out_sale(False, mine, theirs, grid)
        mean = square = 0.0
        for deal in range(len(deals)):
            gap, chance = deals[deal, 0], deals[deal, 2]
            for card in range(size):
                for reply in range(size):
                    change = lead_change(grid[card, reply, 0], gap, 0.0)
                    payoff[card, reply] = change + mean_lead(lookup, grid[card, reply, 1])
            mean += chance * solve(payoff, size, work)
            for card in range(size):
                for reply in range(size):
                    later = lookup[grid[card, reply, 1], SPREAD] ** 2
                    square += chance * work[0, card] * work[1, reply] * (payoff[card, reply] ** 2 + later)
        lookup[number, FROM_GAPS], lookup[number, SPREAD] = mean, math.sqrt(max(0.0, square - mean**2))
