"""The `expert` bot: it passes a position to the search kernels and turns their result into a move."""

from collections.abc import Callable
from importlib import import_module

from ...rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ...rules.move import Move

EXPERTS = ByGame("expert bot", {SOLO: ".forsale", DUEL: ".forsale", BASE: ".forsale", FURNACE: ".furnace"})


def policy(game: str) -> Callable[..., Move]:
    """Return the `choose` of the game's expert. Its module loads only now, since it brings its kernels."""
    choose: Callable[..., Move] = import_module(EXPERTS[game], __package__).choose
    return choose
