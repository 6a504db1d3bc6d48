"""What is to be done on a real table since the user's last command, and how far they have come with it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from forsale_furnace import State

from ..games import COMPANIONS
from ..games.real_table import FULL, SHORT, Dice, Step

_FEW_STEPS, _FEW_LETTERS = 5, 240  # more than these get a screen of their own


@dataclass(frozen=True)
class Steps:
    listed: tuple[Step, ...] = ()
    puts_back: bool = False  # they say where pieces belong after an undo or a mend, so they are no news
    ticked: frozenset[int] = frozenset()  # by their places in `listed`
    is_done: bool = False
    is_recalled: bool = False  # the user has asked to see them again
    laid: tuple[State, ...] = ()  # where else the real table may stand, since the user began to go back

    @classmethod
    def after(cls, states: Sequence[State], dice: Dice) -> Steps:
        """From the first of these states to the last."""
        reached = states[1:] or [state for state in states if not state.history]
        return cls(tuple(COMPANIONS[states[0].game].steps(reached, dice)))

    def travelled(self, were: Sequence[State], now: State) -> Steps:
        """The lists before may have been carried out or not, so this one holds in either case."""
        laid = (*(() if self.is_done else self.laid), *were)
        return Steps(tuple(COMPANIONS[now.game].put_back(laid, now)), puts_back=True, laid=laid)

    def mended(self, was: Sequence[State], now: Sequence[State], dice: Dice) -> Steps:
        """Each line runs from the user's last decision to the present. Steps that are under way are not dropped."""
        changes, news = self.travelled(was[-1:], now[-1]), Steps.after(now, dice)
        if not (changes.listed or self.puts_back):
            ticked = self.ticked if len(news.listed) == len(self.listed) else frozenset()
            return replace(news, ticked=ticked, is_done=self.is_done)
        is_under_way = self.listed and not (self.is_done or self.puts_back or self.is_recalled)
        return self.travelled([was[0], was[-1]], now[-1]) if is_under_way else changes

    def lengthened(self, states: Sequence[State]) -> Steps:
        """Back from the short way, the table lacks what the kit has kept meanwhile."""
        start = states[-1] if self.is_done or self.puts_back else states[0]
        if not (lacking := COMPANIONS[start.game].put_back((), start)) or start.round == 1:
            return self
        listed = tuple(dict.fromkeys([*lacking, *(() if self.is_done else self.listed)]))
        return Steps(listed, self.puts_back or self.is_done, laid=self.laid)

    def shown(self, short: bool) -> dict[int, Step]:
        return {n: step for n, step in enumerate(self.listed) if step.way != (FULL if short else SHORT)}

    def fill_the_screen(self, short: bool) -> bool:
        shown = self.shown(short).values()
        are_many = len(shown) > _FEW_STEPS or sum(len(step.words) for step in shown) > _FEW_LETTERS
        return bool(shown) and not self.is_done and (are_many or self.is_recalled)
