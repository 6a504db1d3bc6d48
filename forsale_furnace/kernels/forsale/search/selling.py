"""One sale of the solo game or the duel, played for the chance to win."""

import math

import numpy as np

from ....rules.forsale.state import CHEQUES
from ...batch import Floats, Ints
from ...jit import njit
from .endgame import EXACT_ROUNDS, exact_chances
from .hand_values import FROM_GAPS, FROM_SPANS, SPREAD, gap_moments, win_chance
from .hands import BEST, FIRST, WORST, lay_out_sale, lead_change, sale_grid
from .matrix_game import solve, workspace

# The columns of `weigh_sale`.
WIN, MARGIN, MIX, TAKES_BEST, TAKES_WORST = range(5)

LEAD_COUNTS = 1e-5  # of a win for each point, so that the lead decides where the chances are equal
_FULL_DECK = np.array(CHEQUES, np.int64)


@njit
def weigh_sale(
    solo: bool,
    lookup: Floats,
    mine: int,
    theirs: int,
    size: int,
    lead: int,
    tie: float,
    gap: int,
    span: int,
    pool: Ints,
) -> Floats:
    """Return a row for each of my `size` cards, lowest first.

    `pool` is the cheques not yet seen, and `tie` what equal scores are worth. In the duel the figures are against the
    rival's side of the equilibrium.
    """
    # Count the cheques: stretch the lookup by how far apart those left are.
    gaps, spans, gaps_squared, spans_squared = gap_moments(pool)
    full = gap_moments(_FULL_DECK.copy())
    stretch = math.sqrt((gaps_squared + solo * spans_squared) / (full[2] + solo * full[3]))
    is_exact = size - 1 <= EXACT_ROUNDS
    exact = exact_chances(solo, size - 1, pool, lead, tie, gap, span) if is_exact else np.zeros((0, 0))

    grid = sale_grid()
    replies = lay_out_sale(solo, mine, theirs, grid)
    wins, margins, payoff = np.zeros((size, replies)), np.zeros((size, replies)), np.zeros((size, replies))
    for card in range(size):
        for reply in range(replies):
            ending, after = grid[card, reply, 0], grid[card, reply, 1]
            later = lookup[after, FROM_GAPS] * gaps / full[0] + lookup[after, FROM_SPANS] * spans / full[1]
            margin = margins[card, reply] = lead + lead_change(ending, gap, span) + later
            if is_exact:
                wins[card, reply] = exact[ending, after - FIRST[size - 1]]
            else:
                wins[card, reply] = win_chance(solo, margin + tie - 0.5, lookup[after, SPREAD] * stretch)
            payoff[card, reply] = wins[card, reply] + LEAD_COUNTS * margin

    work, weighed, best, most = workspace(), np.zeros((size, 5)), 0, -np.inf
    if not solo:
        solve(payoff, size, work)
    for card in range(size):
        for reply in range(replies):
            chance = 1.0 / replies if solo else work[1, reply]
            weighed[card, WIN] += chance * wins[card, reply]
            weighed[card, MARGIN] += chance * margins[card, reply]
            weighed[card, TAKES_BEST] += chance * (grid[card, reply, 0] == BEST)
            weighed[card, TAKES_WORST] += chance * (grid[card, reply, 0] == WORST)
        weighed[card, MIX] = work[0, card]
        if weighed[card, WIN] + LEAD_COUNTS * weighed[card, MARGIN] > most + 1e-12:
            best, most = card, weighed[card, WIN] + LEAD_COUNTS * weighed[card, MARGIN]
    if solo:
        weighed[best, MIX] = 1.0
    return weighed


@njit
def draw_from_mix(weighed: Floats, roll: float) -> int:
    """Return the row of `weigh_sale` that a number from 0 to 1 picks."""
    chosen = 0
    for card in range(len(weighed)):
        if weighed[card, MIX] > 0.0 and roll >= 0.0:
            chosen, roll = card, roll - weighed[card, MIX]
    return chosen
