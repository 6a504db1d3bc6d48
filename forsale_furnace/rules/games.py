"""The games by name, and how each layer finds its part of a game."""

from collections.abc import Mapping
from typing import NoReturn, TypeVar

from .errors import OptionError, nearest, quoted
from .forsale.base import Base
from .forsale.duel import Duel
from .forsale.solo import Solo
from .furnace.solo import FurnaceSolo
from .state import State
from .wording import listed

GAMES: dict[str, type[State]] = {kind.game: kind for kind in (Solo, Duel, Base, FurnaceSolo)}
SOLO, DUEL, BASE, FURNACE = Solo.game, Duel.game, Base.game, FurnaceSolo.game

T = TypeVar("T")


class ByGame(dict[str, T]):
    """One layer's `part` for each game. There is no default, so a game that lacks its part is told so."""

    def __init__(self, part: str, parts: Mapping[str, T]) -> None:
        super().__init__(parts)
        self.part = part

    def __missing__(self, game: str) -> NoReturn:
        raise OptionError(f"There is no {self.part} for {game}. Accepted: {listed(self, 'or')}.")


def game_named(name: str) -> type[State]:
    key = str(name).strip().lower()
    if key not in GAMES:
        raise OptionError(f"There is no game {quoted(name)}.{nearest(key, GAMES)} Accepted: {listed(GAMES, 'or')}.")
    return GAMES[key]
