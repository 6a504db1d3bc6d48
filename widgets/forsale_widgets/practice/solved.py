"""Saving solved puzzles in the user's profile. A failed read or write is passed to `warn`, not raised."""

import hashlib
from collections.abc import Callable
from typing import Any

from forsale_furnace import State
from forsale_furnace.rules.position import root_position
from forsale_furnace.rules.position_lines import write_lines
from forsale_furnace.storage import schedule
from forsale_furnace.storage.disk import warn_on_failure
from forsale_furnace.storage.profile import profile_lock, remember, remembered

_SECTION = "practice"


def digest(state: State) -> str:
    """Return a position's key. The options stay out, since a later release may write more of them into a record."""
    lines = [*write_lines(root_position(state)), *(str(turn.move) for turn in state.history)]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:20]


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
    def mistakes(self) -> schedule.Schedule:
        """The standing of each mistake that was tried. An older profile only lists those that were put right once."""
        listed = {key: schedule.Standing(right=1) for key in self._read("mistakes", list) if isinstance(key, str)}
        return listed | schedule.read_schedule(self._read("schedule", dict))

    def note_try(self, key: str, is_right: bool) -> None:
        """Save the first try at a mistake. A right one counts only if it was due: two pages may have set it."""
        with warn_on_failure(self._warn), profile_lock():
            old = self.mistakes.get(key, schedule.Standing(right=0))
            if is_right and old.days_left:
                return
            others = {other: entry for other, entry in self._read("schedule", dict).items() if other != key}
            entry = {"right": old.right + 1 if is_right else 0, "when": schedule.now().isoformat()}
            remember(_SECTION, schedule=schedule.joined_schedules({key: entry}, others))
