"""Games played on the spot, for the studies that look at single positions."""

import random
from collections.abc import Iterator
from typing import Any

from ..bots import Policy, bot
from ..rules.move import Move
from ..rules.state import CHANCE
from ..storage.new_game import new_game


def decisions(game: str, seed: str, player: Policy | None = None, **options: Any) -> Iterator[tuple[Any, Move]]:
    """Play one seeded game, and yield each view that a seat had, with its move. `player` is by default the expert."""
    state, expert, rng = new_game(game, **options), bot("expert", seed), random.Random(seed)
    while state.to_move:
        if state.to_move == CHANCE:
            move = state.seeded_chance(seed)
        else:
            view = state.view(state.to_move)
            move = player(view, rng) if player else expert.choose(view)
            yield view, move
        state = state.play(move)
