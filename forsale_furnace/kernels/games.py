"""Each game's batch kernel."""

from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from .batch import Kernel
from .forsale.play import duel, solo
from .furnace.play import batch as furnace

# With None, a game is simulated on the readable rules.
KERNELS: ByGame[Kernel | None] = ByGame("kernel", {SOLO: solo, DUEL: duel, BASE: None, FURNACE: furnace})
