"""Bots by name. A bot is shown only its own view of the game."""

import random
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..rules.arguments import bad_argument, number_or_text_seed, one_of
from ..rules.errors import GameError
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.language import tr
from ..rules.move import Move
from ..rules.state import CHANCE, State
from . import seasoned, steady

BOTS = ("random", "steady", "seasoned", "expert")
# Modules of `expert/`. Each loads when it is first needed, since it brings its kernels.
EXPERTS = ByGame("expert bot", {SOLO: "forsale", DUEL: "forsale", BASE: "forsale", FURNACE: "furnace"})

Policy = Callable[[Any, random.Random], Move]  # chooses a move, from the view of the seat to move


class Bot:
    """Plays whichever seat is to move. Two bots with one name and seed make the same moves."""

    def __init__(self, name: str, seed: int | str | None = None) -> None:
        self.name = one_of("bot", name, BOTS)
        self._rng = random.Random(None if seed is None else number_or_text_seed(seed))

    def choose(self, state: State) -> Move:
        """Return a move for the seat to move, chosen from what that seat may know."""
        if not isinstance(state, State):
            raise bad_argument("state", state, tr("a game's state, as from new_game or read_record"), GameError)
        if state.to_move is None:
            raise GameError(tr("A bot needs a seat to move, but here the game is over."))
        if state.to_move == CHANCE:
            problem = tr("A bot needs a seat to move, but here {phase}, round {round}, chance to move.")
            raise GameError(problem.format(phase=state.phase, round=state.round))
        if state.awaits in ("money", "resources"):
            raise GameError(tr("Only the player can count what they produced at a real table."))
        view = state.view(state.to_move)
        if self.name == "random":
            return self._rng.choice(view.legal_moves())
        if self.name == "seasoned":
            return seasoned.choose(view, self._rng)
        if self.name == "steady":
            return steady.POLICIES[view.game](view, self._rng)
        expert: Policy = import_module(f".expert.{EXPERTS[view.game]}", __name__).choose
        return expert(view, self._rng)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def bot(name: str, seed: int | str | None = None) -> Bot:
    """Return the bot `random`, `steady`, `seasoned` or `expert`. Its `choose(state)` gives a move; a seed repeats them.

    >>> import forsale_furnace as ff
    >>> ff.bot("steady").choose(ff.new_game("forsale-solo").play("deal 4 17 28"))
    <Move high>
    """
    return Bot(name, seed)
