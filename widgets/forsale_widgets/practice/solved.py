"""Saving solved puzzles in the user's profile. A failed read or write is passed to `warn`, not raised."""

import hashlib
from collections.abc import Callable
from typing import Any

from forsale_furnace import State
from forsale_furnace.storage.disk import warn_on_failure
from forsale_furnace.storage.profile import profile_lock, remember, remembered

_SECTION = "practice"
_MOST_SOLVED = 1000


def digest(state: State) -> str:
    """Return a position's key. Only the moves go in, since a later release may write more options into a record."""
    return hashlib.sha256("\n".join(str(turn.move) for turn in state.history).encode()).hexdigest()[:20]


class Solved:
    """The puzzles that the user has solved."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn

    def _read(self, name: str, kind: type) -> Any:
        value = None
        with warn_on_failure(self._warn):
            value = remembered(_SECTION).get(name)
        return value if type(value) is kind else kind()

    @property
    def cards(self) -> int:
        """The size of the next production puzzle; 0 before the first."""
        return int(self._read("cards", int))

    def reach(self, cards: int) -> None:
        with warn_on_failure(self._warn), profile_lock():
            remember(_SECTION, cards=max(self.cards, cards))

    @property
    def mistakes(self) -> list[str]:
        """The keys of the mistakes that were put right at the first try, oldest first."""
        return [key for key in self._read("mistakes", list) if isinstance(key, str)]

    def put_right(self, key: str) -> None:
        with warn_on_failure(self._warn), profile_lock():
            remember(_SECTION, mistakes=[*(old for old in self.mistakes if old != key), key][-_MOST_SOLVED:])
