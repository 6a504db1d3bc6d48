"""Zero-sum matrix games, by the simplex method.

A lookup needs a million small games, and SciPy's `linprog` takes a thousand times as long over each.
"""

import numpy as np

from ...batch import Floats
from ...jit import njit

LARGEST = 10
_TINY = 1e-11
_STEEP_PIVOTS = 40  # after these, Bland's rule takes over, since it cannot cycle


@njit
def workspace() -> Floats:
    """Return an array for `solve` to work in."""
    return np.zeros((LARGEST + 5, LARGEST + 1))


@njit(_nrt=False)
def solve(payoff: Floats, size: int, work: Floats) -> float:
    """Return what `payoff[:size, :size]` is worth to whoever picks the row. The mixes are left in `work[:2]`."""
    floor, ceiling, least, most, safest_row, safest_column = -np.inf, np.inf, np.inf, -np.inf, 0, 0
    for i in range(size):
        row_low, column_high = np.inf, -np.inf
        for j in range(size):
            row_low, column_high = min(row_low, payoff[i, j]), max(column_high, payoff[j, i])
        if row_low > floor:
            floor, safest_row = row_low, i
        if column_high < ceiling:
            ceiling, safest_column = column_high, i
        least, most = min(least, row_low), max(most, column_high)
        work[0, i] = work[1, i] = 0.0
    if ceiling - floor < _TINY:  # a saddle point: neither seat need mix
        work[0, safest_row] = work[1, safest_column] = 1.0
        return floor

    # With payoffs moved into 1..2: maximise the sum of y, subject to payoff @ y <= 1.
    row_label, column_label, tableau = work[2], work[3], work[4:]
    for i in range(size):
        for j in range(size):
            tableau[i, j] = 1.0 + (payoff[i, j] - least) / (most - least)
        tableau[i, size], tableau[size, i] = 1.0, -1.0
        row_label[i], column_label[i] = i, size + i
    tableau[size, size] = 0.0
    pivots = 0
    while True:
        column, rank = -1, np.inf
        for j in range(size):
            candidate = tableau[size, j] if pivots < _STEEP_PIVOTS else column_label[j]
            if tableau[size, j] < -_TINY and candidate < rank:
                column, rank = j, candidate
        if column < 0:
            break
        row, tightest = -1, np.inf
        for i in range(size):
            if tableau[i, column] > _TINY:
                ratio = max(0.0, tableau[i, size]) / tableau[i, column]
                if ratio < tightest or (ratio == tightest and row_label[i] < row_label[row]):
                    row, tightest = i, ratio
        _pivot(tableau, size, row, column)
        row_label[row], column_label[column] = column_label[column], row_label[row]
        pivots += 1

    value = 1.0 / tableau[size, size]
    for i in range(size):
        if column_label[i] < size:
            work[0, int(column_label[i])] = max(0.0, tableau[size, i] * value)
        if row_label[i] >= size:
            work[1, int(row_label[i]) - size] = max(0.0, tableau[i, size] * value)
    return float(least + (value - 1.0) * (most - least))


@njit(forceinline=True)
def two_by_two(a: float, b: float, c: float, d: float) -> float:
    """Return the value of the game with rows (a, b) and (c, d). This size is by far the commonest in an endgame."""
    floor, ceiling = max(min(a, b), min(c, d)), min(max(a, c), max(b, d))
    return floor if ceiling - floor < _TINY else a - (a - b) * (a - c) / (a - b - c + d)


@njit(_nrt=False)
def _pivot(tableau: Floats, size: int, row: int, column: int) -> None:
    inverse = 1.0 / tableau[row, column]
    tableau[row, column] = 1.0
    for j in range(size + 1):
        tableau[row, j] *= inverse
    for i in range(size + 1):
        if i != row:
            factor, tableau[i, column] = tableau[i, column], 0.0
            for j in range(size + 1):
                tableau[i, j] -= factor * tableau[row, j]
