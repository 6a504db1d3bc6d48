"""What a rival who knows the duel expert's mixes could gain from them, in endgames small enough to solve."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from forsale_furnace.bots.expert.forsale import weigh_sale
from forsale_furnace.kernels.forsale.search import endgame, hands, matrix_game, selling
from forsale_furnace.kernels.forsale.search.lookups import duel_lookups
from forsale_furnace.rules.forsale.duel import Duel


class Sale(NamedTuple):
    """A sale as p1 sees it. Cards are ranks among the two hands, so that equal positions meet."""

    mine: tuple[int, ...]
    theirs: tuple[int, ...]
    lead: int
    tie: float
    gap: int
    pool: tuple[int, ...]


Seller = Callable[[Sale], np.ndarray]  # how often p1 plays each card


def sale_of(state: Duel) -> Sale:
    first, second = state.holdings
    lead, tie = state.scores["p1"] - state.scores["p2"], 0.5 + 0.5 * float(np.sign(first.coins - second.coins))
    return Sale(first.hand, second.hand, lead, tie, state.cheques[1] - state.cheques[0], state.unseen_cheques)


def expert(sale: Sale) -> np.ndarray:
    mine, theirs, lead, tie, gap, pool = sale
    held = hands.mask(mine), hands.mask(theirs), len(mine)
    return selling.weigh_sale(False, duel_lookups()["hands"], *held, lead, tie, gap, gap, np.array(pool))[
        :, selling.MIX
    ]


def steady(sale: Sale) -> np.ndarray:
    return np.eye(len(sale.mine))[min(len(sale.mine) - 1, sale.gap * len(sale.mine) // 9)]


def against_best_response(start: Sale, seller: Seller) -> float:
    """p1's chance to win if it sells this way, and p2 answers as well as possible at every sale to the end."""

    @cache
    def at_sale(sale: Sale) -> float:
        mix = seller(sale) if len(sale.mine) > 1 else (1.0,)
        return min(
            sum(share * after(sale, card, reply) for card, share in zip(sale.mine, mix, strict=True) if share)
            for reply in sale.theirs
        )

    def after(sale: Sale, card: int, reply: int) -> float:
        ranks = sorted({*sale.mine, *sale.theirs} - {card, reply})
        mine, theirs = (tuple(rank for rank, held in enumerate(ranks) if held in hand) for hand in sale[:2])
        return before_deal(mine, theirs, sale.lead + (sale.gap if card > reply else -sale.gap), sale.tie, sale.pool)

    @cache
    def before_deal(
        mine: tuple[int, ...], theirs: tuple[int, ...], lead: int, tie: float, pool: tuple[int, ...]
    ) -> float:
        if abs(lead) > len(mine) * (pool[-1] - pool[0]) or not mine:
            return tie if lead == 0 else float(lead > 0)
        return sum(share * at_sale(Sale(mine, theirs, lead, tie, *deal)) for deal, share in _deals(pool))

    return at_sale(start)


@cache
def _deals(pool: tuple[int, ...]) -> list[tuple[tuple[int, tuple[int, ...]], float]]:
    deals = Counter(
        (dealt[2] - dealt[1], tuple(sorted((Counter(pool) - Counter(dealt)).elements())))
        for dealt in combinations(pool, 3)
    )
    return [(deal, count / deals.total()) for deal, count in deals.items()]


def exact_payoffs(sale: Sale) -> np.ndarray:
    """p1's chance to win for each pair of cards, if both play an equilibrium afterwards."""
    size, grid = len(sale.mine), hands.sale_grid()
    hands.lay_out_sale(False, hands.mask(sale.mine), hands.mask(sale.theirs), grid)
    chances = endgame.exact_chances(False, size - 1, np.array(sale.pool), sale.lead, sale.tie, sale.gap, sale.gap)
    return np.ascontiguousarray(chances[grid[:size, :size, 0], grid[:size, :size, 1] - hands.FIRST[size - 1]])


def gain(state: Duel, seller: Seller) -> float:
    """The chance to win that a best response takes from p1, beyond what an equilibrium would concede.

    With five cards the search is too slow to follow to the end, and need not: from four cards on the expert plays an
    equilibrium, as the smaller searches show, so the best response to its first mix is the whole gain.
    """
    sale = sale_of(state)
    payoffs = exact_payoffs(sale)
    value = matrix_game.solve(payoffs, len(payoffs), matrix_game.workspace())
    if seller is expert and len(sale.mine) > endgame.EXACT_ROUNDS + 1:
        return value - float((weigh_sale(state)[:, selling.MIX] @ payoffs).min())
    return value - against_best_response(sale, seller)
