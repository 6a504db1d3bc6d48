"""Rules of thumb, and the players that follow them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ..bots import Policy
from ..bots.seasoned.card import RuleOfThumb
from ..kernels.batch import Results

Followed = frozenset[str]  # the keys of the tips that a player follows


class TipPair(NamedTuple):
    """A player with a tip, and the same player without it."""

    kind: str  # "start", "rule", "trap" or "dropped"
    tip: RuleOfThumb
    followed: Followed
    before: Followed


class TipSet(NamedTuple):
    """`rules` are learned one after another, from the habits in `start`. Each trap is then tried on top of them all."""

    game: str
    player: Callable[[Followed], Policy]
    rivals: Mapping[str, Any]  # bots by name; None where the game's own opponent plays
    start: RuleOfThumb  # its words have a field for its title
    rules: tuple[RuleOfThumb, ...]
    traps: tuple[RuleOfThumb, ...] = ()
    principles: tuple[RuleOfThumb, ...] = ()  # of a player who knows them all; a key in `followed` drops one
    known: Followed = frozenset()  # followed from the start
    on_kernel: Callable[[Any, Followed, int, int], Results] | None = None  # `player` by options, games and seed

    def steps(self) -> Iterator[TipPair]:
        followed = self.known
        yield TipPair("start", self.start, followed, followed)
        for tip in self.rules:
            yield TipPair("rule", tip, followed | {tip.key}, followed)
            followed |= {tip.key}
        for kind, tips in ("trap", self.traps), ("dropped", self.principles):
            yield from (TipPair(kind, tip, followed | {tip.key}, followed) for tip in tips)

    @property
    def learned(self) -> Followed:
        return self.known | {tip.key for tip in self.rules}
