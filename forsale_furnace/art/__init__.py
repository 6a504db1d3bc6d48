"""Vector art of our own, for boards and still pictures alike."""

from collections.abc import Callable
from typing import Any

from ..rules.furnace.cards import Card
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.language import tr
from ..rules.names import NAMES, Names
from ..rules.state import State
from .forsale import forsale_scene, property_card
from .furnace import icons
from .furnace.companies import company_card
from .furnace.scene import furnace_scene
from .scene import Scene
from .still import still
from .svg import Art, beside, rect

_SCENES: ByGame[Callable[[Any, Names, str], Scene]] = ByGame(
    tr("scene"), {SOLO: forsale_scene, DUEL: forsale_scene, BASE: forsale_scene, FURNACE: furnace_scene}
)
# The pieces that stand for each game in a menu or a list.
COVERS = ByGame(
    tr("picture"),
    {
        SOLO: [property_card(30)],
        DUEL: [property_card(8), property_card(25)],
        BASE: [property_card(1), property_card(14), property_card(27)],
        FURNACE: [icons.disc("player", 3), icons.disc("automa", 4)],
    },
)


def scene_of(view: State, names: Names = NAMES, near: str | None = None) -> Scene:
    """Return the table as seen from the seat `near`. Give it a view: it draws all that the state holds."""
    return _SCENES[view.game](view, names, near or view.seats[0])


def picture(view: State) -> str:
    """Return a position as an `<img>`."""
    return still(scene_of(view)).img()


def card_picture(card: Card, upgraded: bool = False) -> str:
    """Return a Furnace card as an `<img>`."""
    return company_card(card, upgraded).img()


def tile(arts: list[Art]) -> Art:
    """Draw pieces side by side on a tile for a menu."""
    return Art(rect(0, 0, 150, 104, "#00000030", 9) + beside(arts, 6).centred(75, 52, 136, 90), 150, 104)
