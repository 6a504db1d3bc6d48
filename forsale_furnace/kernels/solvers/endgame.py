"""The last sales, solved exactly for the chance to win, with the very cheques that are left.

A *node* is a set of cheques left and a lead. The search lists the nodes that can be reached, round by round, and then
values them from the last round back, each for all patterns at once.
"""

from __future__ import annotations

import numpy as np

from ..jit import njit
from .arrays import Floats, Ints
from .hands import CHOOSE, FIRST, hands_of, lay_out_sale, lead_change
from .matrix_game import LARGEST, solve, workspace

EXACT_ROUNDS = 3  # after the sale in hand; one more would take a hundred times as long
_WON, _TIED, _LOST, _OPEN = 0, 1, 2, 3  # the first nodes stand for every position whose result is certain


@njit(_nrt=False)
def list_deals(pool: Ints, left: int, deals: Ints) -> int:
    """Fill rows of (cheques left, gap, span, weight) for the deals from `left`, a mask over the sorted pool.

    Of two equal cheques the first is always the one dealt, which keeps equal deals and equal sets together.
    """
    count = 0
    for worst in range(len(pool)):
        for second in range(worst + 1, len(pool) if left >> worst & 1 else 0):
            for best in range(second + 1, len(pool) if left >> second & 1 else 0):
                rest, weight = left & ~(1 << worst | 1 << second | 1 << best), left >> best & 1
                for dealt in (worst, second, best):
                    if dealt > 0 and pool[dealt - 1] == pool[dealt] and rest >> (dealt - 1) & 1:
                        weight = 0
                    if dealt + 1 < len(pool) and pool[dealt + 1] == pool[dealt] and rest >> (dealt + 1) & 1:
                        weight *= 2
                if weight:
                    deals[count, 0], deals[count, 3] = rest, weight
                    deals[count, 1], deals[count, 2] = pool[best] - pool[second], pool[best] - pool[worst]
                    count += 1
    return count


@njit(_nrt=False)
def _node(numbers: Ints, nodes: Ints, left: int, lead: int, reach: int) -> int:
    """A node's number, which is new if need be. `reach` is the most that the lead can still change."""
    if reach == 0 or abs(lead) > reach:
        return _WON if lead > 0 else _LOST if lead < 0 else _TIED
    column = lead + numbers.shape[1] // 2
    if not numbers[left, column]:
        new = numbers[left, column] = nodes[0, 0]  # the first row counts them
        nodes[new, 0], nodes[new, 1], nodes[0, 0] = left, lead, new + 1
    return int(numbers[left, column])


@njit
def exact_chances(solo: bool, rounds: int, pool: Ints, lead: int, tie: float, gap: int, span: int) -> Floats:
    """The chance to win for each [ending of the sale in hand, pattern after it], with `rounds` more sales to come.

    `tie` is what equal scores are worth. Patterns count from the first of their size.
    """
    endings, widest = 3 if solo else 2, pool[-1] - pool[0] if len(pool) else 0
    numbers = np.zeros((1 << len(pool), 2 * rounds * widest + 1), np.int32)
    nodes = np.empty((_OPEN + numbers.size, 2), np.int32)
    nodes[0, 0] = _OPEN
    deals, children = np.empty((CHOOSE[len(pool), 3], 4), np.int64), np.zeros(3, np.int64)
    roots, starts = np.zeros(3, np.int64), np.zeros(rounds + 2, np.int64)
    starts[rounds + 1] = _OPEN  # the nodes with `size` sales to come run from starts[size + 1] to starts[size]
    for ending in range(endings):
        after = lead + int(lead_change(ending, gap, span))
        roots[ending] = _node(numbers, nodes, (1 << len(pool)) - 1, after, rounds * widest)
    for size in range(rounds, 0, -1):
        starts[size] = nodes[0, 0]
        for node in range(starts[size + 1], starts[size] if size > 1 else 0):
            for deal in range(list_deals(pool, np.int64(nodes[node, 0]), deals)):
                for ending in range(endings):
                    after = nodes[node, 1] + int(lead_change(ending, deals[deal, 1], deals[deal, 2]))
                    _node(numbers, nodes, deals[deal, 0], after, (size - 1) * widest)

    chances = np.zeros((nodes[0, 0], CHOOSE[2 * rounds, rounds]))
    for number in range(chances.shape[1]):
        chances[_WON, number], chances[_TIED, number] = 1.0, tie
    payoff, work, replies = np.zeros((LARGEST, LARGEST)), workspace(), 0
    for size in range(1, rounds + 1):
        grids = np.zeros((CHOOSE[2 * size, size], size, max(size, CHOOSE[size, 2]), 2), np.int64)
        for number in range(len(grids)):
            mine, theirs = hands_of(FIRST[size] + number, size)
            replies = lay_out_sale(solo, mine, theirs, grids[number])
        share = 1.0 / CHOOSE[len(pool) - 3 * (rounds - size), 3]
        for node in range(starts[size + 1], starts[size]):
            for deal in range(list_deals(pool, np.int64(nodes[node, 0]), deals)):
                for ending in range(endings):
                    after = nodes[node, 1] + int(lead_change(ending, deals[deal, 1], deals[deal, 2]))
                    children[ending] = _node(numbers, nodes, deals[deal, 0], after, (size - 1) * widest)
                for number in range(len(grids)):
                    most = 0.0
                    for card in range(size):
                        total = 0.0
                        for reply in range(replies):
                            child = children[grids[number, card, reply, 0]]
                            payoff[card, reply] = chances[child, grids[number, card, reply, 1] - FIRST[size - 1]]
                            total += payoff[card, reply]
                        most = max(most, total / replies)
                    value = most if solo or size == 1 else solve(payoff, size, work)
                    chances[node, number] += value * share * deals[deal, 3]

    found = np.zeros((endings, chances.shape[1]))
    for ending in range(endings):
        for number in range(chances.shape[1]):
            found[ending, number] = chances[roots[ending], number]
    return found
