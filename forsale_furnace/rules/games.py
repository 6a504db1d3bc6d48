"""The games by name, and how each layer finds its part of a game."""

from collections.abc import Mapping
from typing import NoReturn, TypeVar

from .arguments import one_of
from .errors import OptionError, with_accepted
from .forsale.auction import Base
from .forsale.duel import Duel
from .forsale.solo import Solo
from .furnace.solo import FurnaceSolo
from .language import tr
from .state import State

GAMES: dict[str, type[State]] = {kind.game: kind for kind in (Solo, Duel, Base, FurnaceSolo)}
SOLO, DUEL, BASE, FURNACE = Solo.game, Duel.game, Base.game, FurnaceSolo.game

T = TypeVar("T")


class ByGame(dict[str, T]):
    """A dict from a game's name to its `part`, such as its scene. A missing game raises an OptionError."""

    def __init__(self, part: str, parts: Mapping[str, T]) -> None:
        super().__init__(parts)
        self.part = part

    def __missing__(self, game: str) -> NoReturn:
        raise OptionError(with_accepted(tr("There is no {part} for {game}.", part=self.part, game=game), self))


def game_named(name: str) -> type[State]:
    return GAMES[one_of(tr("game"), name, GAMES)]
