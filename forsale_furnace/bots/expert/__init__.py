"""`expert`: carries a position to the search kernels, and their answer back as a move."""

from ...rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..policy import Policy
from . import forsale, furnace

POLICIES: ByGame[Policy] = ByGame(
    "expert bot", {SOLO: forsale.solo, DUEL: forsale.duel, BASE: forsale.base, FURNACE: furnace.choose}
)
