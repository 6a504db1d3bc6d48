"""Is it better to bid for your own firm, or against the automa's?"""

import random
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ...analysis import intervals
from ...analysis.progress import Progress
from ...analysis.simulation import simulate
from ...bots import steady
from ...bots.expert import furnace as expert
from ...kernels.batch import Ints, Results
from ...kernels.furnace.layout import card_names
from ...kernels.furnace.play import experiments
from ...kernels.rng import seed_key
from ...rules.furnace.cards import Card
from ...rules.furnace.pieces import DISCS, FurnaceOptions
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.move import Move

OPTIONS = FurnaceOptions(capitalists="none")  # of the recorded games
WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0)
PIECE = 2  # about what the automa gets for a resource
_RANK = 10_000  # more than any card is worth, so that each term of an appeal only breaks the ties of the one before


def _worth_to_automa(card: Card) -> int:
    """Return what a card earns for the automa, which makes no trades and cannot decline a sale that loses."""
    effects = [effect for effect in card.effects(True) if effect.is_sale or effect.is_extraction]
    return sum((e.gives.money + PIECE * (e.gives.resources - e.takes.resources)) * e.limit for e in effects)


@cache
def _appeal(disc: int, card: Card, leads: bool, weight: float) -> float:
    """Return a bid's score: by disc, then by leading, then by worth. `weight` is the share of the automa's worth."""
    worth = (1 - weight) * steady.profit(card.effects(True)) + weight * _worth_to_automa(card)
    compensation = steady.profit([card.compensation] if card.compensation else [])
    return (2 * disc + leads) * _RANK + (worth if leads else compensation)


def best_bid(view: Furnace, weight: float) -> Move:
    def appeal(disc: int, slot: int) -> float:
        lot = view.row[slot - 1]
        return _appeal(disc, view.deck[lot.card], all(there.value < disc for there in lot.discs), weight)

    return max(view.legal_moves(), key=lambda bid: appeal(*bid.numbers))


def play(options: FurnaceOptions, weight: float, games: int, seed: int) -> Results:
    """Return the results that `ff.simulate` would give for `best_bid` with steady's production, from a kernel."""
    return experiments.results(options, _all_appeals(options, weight), seed_key(seed), games)


@lru_cache(maxsize=16)
def _all_appeals(options: FurnaceOptions, weight: float) -> experiments.Appeals:
    axes = DISCS, [options.deck[name] for name in card_names(options.deck)], (False, True)
    appeals = [_appeal(disc, card, leads, weight) for disc, card, leads in product(*axes)]
    return np.array(appeals, np.float64).reshape([len(axis) for axis in axes])


class ExpertProducer:
    """Bids by rule of thumb, and leaves each production to the expert."""

    def __init__(self, bid: Callable[[Furnace], Move]) -> None:
        self._bid = bid
        self._plan: list[Move] = []

    def choose(self, view: Furnace, rng: random.Random) -> Move:
        if view.awaits == "bid":
            return self._bid(view)
        if not self._plan:  # it lasts to the end of the round
            self._plan = [move for move, _ in expert.production(view, rng.getrandbits(62)).moves]
        return self._plan.pop(0)


def with_steady_production(games: int, seed: int, options: FurnaceOptions = OPTIONS) -> pd.DataFrame:
    return _table({weight: play(options, weight, games, seed).scores for weight in WEIGHTS}, seed)


def with_expert_production(
    games: int, seed: int, progress: Progress | None = None, options: FurnaceOptions = OPTIONS
) -> pd.DataFrame:
    weights, scores = WEIGHTS[::2], {}
    for place, weight in enumerate(weights):
        if progress:
            progress(place, len(weights))
        player = ExpertProducer(partial(best_bid, weight=weight))
        played = simulate(FURNACE, player.choose, games, seed, progress=False, **options.named())
        scores[weight] = played[["score_player", "score_automa"]].to_numpy()
    return _table(scores, seed)


def _table(scores: dict[float, Ints], seed: int) -> pd.DataFrame:
    """Return a row for each weight: both seats' money, and its change from the same games at weight 0."""
    rows = []
    for weight, money in scores.items():
        change = money - scores[0.0]
        row: dict[str, Any] = {"weight": weight, "games": len(money), "seed": seed}
        for index, seat in enumerate(("player", "automa")):
            row |= intervals.columns(seat, intervals.mean(money[:, index]))
            row |= intervals.columns(f"{seat}_change", intervals.mean(change[:, index]))
        rows.append(row | intervals.columns("lead_gain", intervals.mean(change @ (1, -1))))
    return pd.DataFrame(rows)
