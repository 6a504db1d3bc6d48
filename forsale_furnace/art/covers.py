"""The pieces that stand for each game in a menu or a list."""

from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from .forsale.properties import property_card
from .furnace import icons
from .svg import Art, beside, rect

COVERS = ByGame(
    "picture",
    {
        SOLO: [property_card(30)],
        DUEL: [property_card(8), property_card(25)],
        BASE: [property_card(1), property_card(14), property_card(27)],
        FURNACE: [icons.disc("player", 3), icons.disc("automa", 4)],
    },
)


def tile(arts: list[Art]) -> Art:
    return Art(rect(0, 0, 150, 104, "#00000030", 9) + beside(arts, 6).centred(75, 52, 136, 90), 150, 104)
