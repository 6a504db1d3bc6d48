"""`expert`: carries a position to the search kernels, and their answer back as a move."""

from collections.abc import Callable
from importlib import import_module

from ...rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ...rules.move import Move

POLICIES = ByGame(
    "expert bot", {SOLO: "forsale.solo", DUEL: "forsale.duel", BASE: "forsale.base", FURNACE: "furnace.choose"}
)


def policy(game: str) -> Callable[..., Move]:
    """Loaded when its game asks, since each brings its own kernels."""
    module, function = POLICIES[game].split(".")
    found: Callable[..., Move] = getattr(import_module(f".{module}", __package__), function)
    return found
