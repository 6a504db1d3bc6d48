"""`steady`: rules of thumb that a person can follow at the table."""

from ...rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..policy import Policy
from . import forsale, furnace

POLICIES: ByGame[Policy] = ByGame(
    "steady bot", {SOLO: forsale.solo, DUEL: forsale.duel, BASE: forsale.base, FURNACE: furnace.choose}
)
