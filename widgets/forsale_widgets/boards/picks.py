"""The clicks so far of a move that takes several, so that Undo can take back one at a time."""

from __future__ import annotations

from typing import NamedTuple

from ..games.real_table import tapped
from ..table.choices import Picked


class Picks(NamedTuple):
    now: Picked = ()
    before: Picks | None = None

    @classmethod
    def leading_to(cls, picked: Picked) -> Picks:
        """As if these had been tapped from the left."""
        picks = cls()
        for count in (n for n, item in enumerate(picked, 1) if item is not None):
            picks = cls(picked[:count], picks)
        return picks

    @property
    def is_on_detour(self) -> bool:
        return self.now != tapped(self.now)

    def then(self, picked: Picked) -> Picks:
        """A detour that has ended is forgotten."""
        last, is_on_detour = self, Picks(picked).is_on_detour
        while last.before and last.is_on_detour and not is_on_detour:
            last = last.before
        return last if last.now == picked else Picks(picked, last)
