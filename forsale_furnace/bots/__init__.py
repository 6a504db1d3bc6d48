"""Bots by name. A bot is shown only its own view of the game."""

from __future__ import annotations

import random
from collections.abc import Callable
from importlib import import_module

from ..rules.errors import GameError, OptionError, nearest, quoted
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..rules.wording import listed

BOTS = ("random", "steady", "expert")
Policy = Callable[[State, random.Random], Move]


def _random(view: State, rng: random.Random) -> Move:
    return rng.choice(view.legal_moves())


def _policy(name: str, view: State) -> Policy:
    if name == "random":
        return _random
    # Loaded on first use, since the experts need numba.
    policy: Policy = import_module(f".{name}.{view.game.partition('-')[0]}", __name__).choose
    return policy


class Bot:
    """Plays whichever seat is to move. Two bots with one name and seed make the same moves."""

    def __init__(self, name: str, seed: int | str | None = None) -> None:
        self.name = str(name).strip().lower()
        if self.name not in BOTS:
            raise OptionError(f"There is no bot {quoted(name)}.{nearest(name, BOTS)} Accepted: {listed(BOTS, 'or')}.")
        self._rng = random.Random(seed)

    def choose(self, state: State) -> Move:
        if state.to_move in (CHANCE, None):
            raise GameError(f"A bot needs a seat to move, but here {state._status()}.")
        if state.awaits in ("money", "resources"):
            raise GameError("Only the player can count what they produced at a real table.")
        view = state.view(state.to_move)
        return _policy(self.name, view)(view, self._rng)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def bot(name: str, seed: int | str | None = None) -> Bot:
    """`random`, `steady` or `expert`."""
    return Bot(name, seed)
