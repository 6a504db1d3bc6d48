"""Bots by name. A bot is shown only its own view of the game."""

import random

from ..rules.errors import GameError, OptionError, nearest, quoted
from ..rules.move import Move
from ..rules.state import CHANCE, State
from ..rules.wording import listed
from . import steady
from .policy import Policy

BOTS = ("random", "steady", "expert")


def _policy(name: str, game: str) -> Policy:
    if name == "expert":
        from . import expert  # it needs numba

        return expert.POLICIES[game]
    return steady.POLICIES[game] if name == "steady" else _random


def _random(view: State, rng: random.Random) -> Move:
    return rng.choice(view.legal_moves())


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
        return _policy(self.name, view.game)(view, self._rng)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def bot(name: str, seed: int | str | None = None) -> Bot:
    """`random`, `steady` or `expert`."""
    return Bot(name, seed)
