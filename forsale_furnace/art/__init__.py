"""Vector art of our own, for boards and still pictures alike."""

from collections.abc import Callable
from typing import Any

from ..rules.furnace.cards import Card
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.names import NAMES, Names
from ..rules.state import State
from .forsale.scene import forsale_scene
from .furnace.companies import company_card
from .furnace.scene import furnace_scene
from .scene import Scene
from .still import still

_SCENES: ByGame[Callable[[Any, Names, str], Scene]] = ByGame(
    "scene", {SOLO: forsale_scene, DUEL: forsale_scene, BASE: forsale_scene, FURNACE: furnace_scene}
)


def scene_of(view: State, names: Names = NAMES, near: str | None = None) -> Scene:
    """The table as seen from the seat `near`. Give it a view: it draws all that the state holds."""
    return _SCENES[view.game](view, names, near or view.seats[0])


def picture(view: State) -> str:
    """A position as an `<img>`."""
    return still(scene_of(view)).img()


def card_picture(card: Card, upgraded: bool = False) -> str:
    """A Furnace card as an `<img>`."""
    return company_card(card, upgraded).img()
