"""The last two sales of a duel, which are few enough to work out in full on the rules."""

from itertools import combinations, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules.forsale.duel import Duel
from ...rules.move import Move
from ...rules.state import DRAW, State
from ..seeded_games import decisions
from . import duel

_WORTH_SHOWING = 0.15  # what a mix must add to the chance of the better single card


class Ending(NamedTuple):
    state: Duel  # `p1` is to choose
    chances: NDArray[np.float64]  # that p1 wins, by its card and then its rival's, the lower first; a draw is half

    def against(self, often: float) -> NDArray[np.float64]:
        """Return p1's chance against each of its rival's cards, if it plays its higher one this often."""
        return np.asarray((1 - often) * self.chances[0] + often * self.chances[1])

    @property
    def best_mix(self) -> float:
        """How often to play the higher card against a rival who knows that, and answers as well as can be."""
        low, high = self.chances[:, 0] - self.chances[:, 1]
        crossing = [low / (low - high)] if low * high < 0 else []
        return float(max([0.0, 1.0, *crossing], key=lambda often: self.against(often).min()))


def solved(state: Duel) -> Ending:
    def chance(mine: int, theirs: int) -> float:
        sold = state.play(Move("play", (mine,))).play(Move("play", (theirs,)))
        return float(np.mean([_share(sold.play(Move("cheques", last))) for last in combinations(*sold.chance_pool())]))

    first, second = (held.hand for held in state.holdings)
    return Ending(state, np.array([[chance(mine, theirs) for theirs in second] for mine in first]))


def _share(state: State) -> float:
    while state.to_move:
        state = state.play(state.legal_moves()[0])
    return 0.5 if state.winner == DRAW else float(state.winner == "p1")


def needing_a_mix(seed: int) -> Ending:
    """Return the first ending in which a mix clearly beats either card, from games by the rules of thumb."""
    player = duel.player(duel.MIXING.learned)
    for number in count():
        views = (view for view, _ in decisions(Duel.game, f"{seed}/{number}", player))
        state = next(view for view in views if view.phase == "selling" and view.round == view.rounds - 1)
        assert isinstance(state, Duel)
        ending = solved(state)
        if ending.against(ending.best_mix).min() >= ending.chances.min(axis=1).max() + _WORTH_SHOWING:
            return ending
    raise AssertionError("count() has no end")
