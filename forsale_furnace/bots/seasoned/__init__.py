"""The `seasoned` bot: it follows a game's strategy card, with no randomness. In the base game it plays as `steady`."""

import random

from ...rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ...rules.move import Move
from ...rules.state import State
from .. import steady
from . import duel, furnace, solo
from .card import StrategyCard

CARDS: ByGame[StrategyCard] = ByGame("strategy card", {SOLO: solo.CARD, DUEL: duel.CARD, FURNACE: furnace.CARD})


def choose(view: State, rng: random.Random) -> Move:
    return steady.POLICIES[BASE](view, rng) if view.game == BASE else CARDS[view.game].advise(view).move
