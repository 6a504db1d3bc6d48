"""Vector art of our own, for boards and still pictures alike."""

from __future__ import annotations

from collections.abc import Mapping

from ..rules.forsale.state import ForSale
from ..rules.furnace.cards import Card
from ..rules.furnace.state import Furnace
from ..rules.narration import NAMES
from ..rules.state import State
from .forsale.scene import forsale_scene
from .furnace.companies import company_card
from .furnace.scene import furnace_scene
from .scene import Scene
from .still import still


def scene_of(view: State, names: Mapping[str, str] = NAMES, near: str | None = None) -> Scene:
    """The table as seen from the seat `near`. Give it a view: it draws all that the state holds."""
    if isinstance(view, Furnace):
        return furnace_scene(view, names)
    assert isinstance(view, ForSale)
    return forsale_scene(view, names, near or view.seats[0])


def picture(view: State) -> str:
    """A position as an `<img>`."""
    return still(scene_of(view)).img()


def card_picture(card: Card, upgraded: bool = False) -> str:
    """A Furnace card as an `<img>`."""
    return company_card(card, upgraded).img()
