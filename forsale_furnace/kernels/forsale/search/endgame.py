"""The last sales, solved exactly for the chance to win, with the very cheques that are left.

A *node* is a set of cheques left and a lead. The search numbers the nodes that can be reached, and then values them
from the last round back, each for all patterns at once. A set is a mask, so counting up meets it after all its subsets.
"""

import numpy as np

from ...batch import Floats, Ints
from ...jit import njit
from .hands import BEST, CHOOSE, FIRST, SECOND, hands_of, lay_out_sale, lead_change
from .matrix_game import LARGEST, solve, two_by_two, workspace

EXACT_ROUNDS = 3  # after the sale in hand; one more would take some fifty times as long
_WON, _TIED, _LOST, _OPEN = 1, 2, 3, 4  # the first nodes stand for every position whose result is certain


@njit(_nrt=False)
def list_deals(pool: Ints, left: int, deals: Ints) -> int:
    """Fill rows of (cheques left, gap, span, weight) for the deals from `left`, a mask over the sorted pool.

    Of two equal cheques the first is always the one dealt, which keeps equal deals and equal sets together.
    """
    count = 0
    for worst in range(len(pool)):
        for second in range(worst + 1, len(pool) if left >> worst & 1 else 0):
            for best in range(second + 1, len(pool) if left >> second & 1 else 0):
                if not left >> best & 1:
                    continue
                rest, weight = left & ~(1 << worst | 1 << second | 1 << best), 1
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


@njit(forceinline=True, _nrt=False)
def _node(nodes: Ints, left: int, lead: int, reach: int) -> int:
    """Return a node's number, or 0 if it has none yet. `reach` is the most that the lead can still change."""
    if reach == 0 or abs(lead) > reach:
        return _WON if lead > 0 else _LOST if lead < 0 else _TIED
    return int(nodes[left, nodes.shape[1] // 2 + lead])


@njit
def _number_nodes(endings: int, rounds: int, pool: Ints, leads: Ints, widest: int) -> tuple[Ints, Ints, int]:
    """Return `nodes[set, lead]` with leads centred, the sales to come for each set reached, and the node count."""
    nodes, to_come = np.zeros((1 << len(pool), 2 * rounds * widest + 1), np.int32), np.zeros(1 << len(pool), np.int64)
    deals, centre, count = np.empty((CHOOSE[len(pool), 3], 4), np.int64), rounds * widest, _OPEN
    for lead in leads:
        if not _node(nodes, len(nodes) - 1, lead, centre):
            nodes[-1, centre + lead], to_come[-1], count = count, rounds, count + 1
    for left in range(len(nodes) - 1, 0, -1):
        later = to_come[left] - 1
        dealt = list_deals(pool, left, deals) if later > 0 else 0
        for lead in range(-centre, centre + 1 if dealt else -centre):
            for deal in range(dealt if nodes[left, centre + lead] else 0):
                for ending in range(endings):
                    rest, after = deals[deal, 0], lead + int(lead_change(ending, deals[deal, 1], deals[deal, 2]))
                    if not _node(nodes, rest, after, later * widest):
                        nodes[rest, centre + after], to_come[rest], count = count, later, count + 1
    return nodes, to_come, count


@njit(forceinline=True, _nrt=False)
def _add_deal(
    solo: bool,
    size: int,
    grids: Ints,
    children: Ints,
    chances: Floats,
    node: int,
    weight: float,
    payoff: Floats,
    work: Floats,
) -> None:
    """Add one deal's part to a node's chances. `children` has the node that each ending leads to."""
    if size == 1:  # the two patterns: my card is the lower, or the higher
        chances[0, node] += weight * chances[0, children[SECOND]]
        chances[1, node] += weight * chances[0, children[BEST]]
        return
    replies, first, first_after = CHOOSE[size, 2] if solo else size, FIRST[size], FIRST[size - 1]
    for number in range(first, FIRST[size + 1]):
        most = 0.0
        for card in range(size):
            total = 0.0
            for reply in range(replies):
                ending, after = grids[number, card, reply, 0], grids[number, card, reply, 1]
                payoff[card, reply] = chances[after - first_after, children[ending]]
                total += payoff[card, reply]
            most = max(most, total)
        if solo:
            value = most / replies
        elif size == 2:
            value = two_by_two(payoff[0, 0], payoff[0, 1], payoff[1, 0], payoff[1, 1])
        else:
            value = solve(payoff, size, work)
        chances[number - first, node] += weight * value


@njit
def exact_chances(solo: bool, rounds: int, pool: Ints, lead: int, tie: float, gap: int, span: int) -> Floats:
    """Return the chance to win by [ending of this sale, pattern after it], with `rounds` more sales to come.

    `tie` is what equal scores are worth. Patterns count from the first of their size.
    """
    endings, widest = 3 if solo else 2, pool[-1] - pool[0] if len(pool) else 0
    leads = np.zeros(endings, np.int64)
    for ending in range(endings):
        leads[ending] = lead + int(lead_change(ending, gap, span))
    nodes, to_come, count = _number_nodes(endings, rounds, pool, leads, widest)

    grids = np.zeros((FIRST[rounds + 1], rounds, LARGEST, 2), np.int64)
    for size in range(2, rounds + 1):
        for number in range(FIRST[size], FIRST[size + 1]):
            mine, theirs = hands_of(number, size)
            lay_out_sale(solo, mine, theirs, grids[number])
    chances, centre = np.zeros((CHOOSE[2 * rounds, rounds], count)), rounds * widest
    for number in range(len(chances)):
        chances[number, _WON], chances[number, _TIED] = 1.0, tie
    deals, children = np.empty((CHOOSE[len(pool), 3], 4), np.int64), np.zeros(3, np.int64)
    payoff, work = np.zeros((LARGEST, LARGEST)), workspace()
    for left in range(len(nodes)):
        size = to_come[left]
        if not size:
            continue
        dealt, share = list_deals(pool, left, deals), 1.0 / CHOOSE[len(pool) - 3 * (rounds - size), 3]
        for column in range(nodes.shape[1]):
            node = int(nodes[left, column])
            for deal in range(dealt if node else 0):
                for ending in range(endings):
                    after = column - centre + int(lead_change(ending, deals[deal, 1], deals[deal, 2]))
                    children[ending] = _node(nodes, deals[deal, 0], after, (size - 1) * widest)
                _add_deal(solo, size, grids, children, chances, node, share * deals[deal, 3], payoff, work)

    found = np.zeros((endings, len(chances)))
    for ending in range(endings):
        for number in range(len(chances)):
            found[ending, number] = chances[number, _node(nodes, len(nodes) - 1, leads[ending], centre)]
    return found
