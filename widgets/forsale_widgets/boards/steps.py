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
    laid: State | None = None  # where the real table stood before the user began to go back

    @classmethod
    def after(cls, states: Sequence[State], dice: Dice) -> Steps:
        """From the first of these states to the last."""
        reached = states[1:] or [state for state in states if not state.history]
        return cls(tuple(COMPANIONS[states[0].game].steps(reached, dice)))

    def travelled(self, was: State, now: State) -> Steps:
        """The last list may have been carried out or not, so this one holds in either case."""
        laid, put_back = was if self.is_done or self.laid is None else self.laid, COMPANIONS[now.game].put_back
        goes_forward = len(now.history) > len(was.history)
        listed = [*put_back(laid, now), *(put_back(was, now) if goes_forward and was is not laid else ())]
        return Steps(tuple(dict.fromkeys(listed)), puts_back=True, laid=laid)

    def mended(self, was: Sequence[State], now: Sequence[State], dice: Dice, short: bool) -> Steps:
        """Each line runs from the user's last decision to the present. Steps that are under way are not dropped."""
        news, put_back = Steps.after(now, dice), COMPANIONS[now[0].game].put_back
        if self.fill_the_screen(short) and not (self.puts_back or self.is_recalled):
            listed, ticked = (*put_back(was[0], now[0]), *news.listed), {self.listed[n].words for n in self.ticked}
            return Steps(listed, ticked=frozenset(n for n, step in enumerate(listed) if step.words in ticked))
        changes = self.travelled(was[-1], now[-1])
        return changes if changes.listed or self.puts_back else replace(news, is_done=self.is_done)

    def shown(self, short: bool) -> dict[int, Step]:
        return {n: step for n, step in enumerate(self.listed) if step.way != (FULL if short else SHORT)}

    def fill_the_screen(self, short: bool) -> bool:
        shown = self.shown(short).values()
        are_many = len(shown) > _FEW_STEPS or sum(len(step.words) for step in shown) > _FEW_LETTERS
        return bool(shown) and not self.is_done and (are_many or self.is_recalled)
