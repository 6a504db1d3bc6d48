"""The games by name."""

from __future__ import annotations

from typing import Any

from .errors import OptionError, nearest, quoted
from .forsale.auction import Base, Duel
from .forsale.solo import Solo
from .furnace.state import Furnace
from .state import State
from .wording import listed

GAMES: dict[str, type[State]] = {Solo.game: Solo, Duel.game: Duel, Base.game: Base, Furnace.game: Furnace}


def game_named(name: str) -> type[State]:
    key = str(name).strip().lower()
    if key not in GAMES:
        raise OptionError(f"There is no game {quoted(name)}.{nearest(key, GAMES)} Accepted: {listed(GAMES, 'or')}.")
    return GAMES[key]


def new_game(game: str, /, **options: Any) -> State:
    """The state before the first move, as in `new_game("forsale-solo", bid_floor=1)`."""
    kind = game_named(game)
    return kind.set_up(kind.options_type.read(options))
