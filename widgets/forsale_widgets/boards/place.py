"""Saving and restoring a companion's progress within a move: ticked steps, and an unfinished entry or correction."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from forsale_furnace import State
from forsale_furnace.rules.move import read_move
from forsale_furnace.rules.state import CHANCE

from ..games import COMPANIONS
from ..games.real_table import FULL, SHORT, Dice, Step
from ..table.choices import Picked, Picks, tapped
from .mending import Mending
from .session import Session

_FEW_STEPS, _FEW_LETTERS = 5, 240  # more than these get a screen of their own


@dataclass(frozen=True)
class Steps:
    """What is to be done on a real table since the user's last command, and how far they have come with it."""

    listed: tuple[Step, ...] = ()
    puts_back: bool = False  # they say where pieces belong after an undo or a mend, so they are no news
    ticked: frozenset[int] = frozenset()  # by their places in `listed`
    is_done: bool = False
    is_recalled: bool = False  # the user has asked to see them again
    laid: tuple[State, ...] = ()  # where else the real table may stand, since the user began to go back

    @classmethod
    def after(cls, states: Sequence[State], dice: Dice) -> Steps:
        """Return the steps that lead from the first of these states to the last. A position lies there already."""
        reached = states[1:] or [state for state in states if not (state.history or state.is_from_position)]
        return cls(tuple(COMPANIONS[states[0].game].steps(reached, dice)))

    def after_undo_or_redo(self, were: Sequence[State], now: State) -> Steps:
        """Return the steps after an undo or a redo. They hold whether or not the earlier ones were carried out."""
        laid = (*(() if self.is_done else self.laid), *were)
        return Steps(tuple(COMPANIONS[now.game].put_back(laid, now)), puts_back=True, laid=laid)

    def mended(self, was: Sequence[State], now: Sequence[State], dice: Dice) -> Steps:
        """Return the steps after a mend, keeping any under way. Both lines run from the user's last decision."""
        changes, news = self.after_undo_or_redo(was[-1:], now[-1]), Steps.after(now, dice)
        if not (changes.listed or self.puts_back):
            ticked = self.ticked if len(news.listed) == len(self.listed) else frozenset()
            return replace(news, ticked=ticked, is_done=self.is_done)
        is_under_way = self.listed and not (self.is_done or self.puts_back or self.is_recalled)
        return self.after_undo_or_redo([was[0], was[-1]], now[-1]) if is_under_way else changes

    def with_full_instructions(self, states: Sequence[State]) -> Steps:
        """Return the steps for switching from short to full instructions. They first lay out the automa's pieces."""
        start = states[-1] if self.is_done or self.puts_back else states[0]
        if not (lacking := COMPANIONS[start.game].put_back((), start)) or start.round == 1:
            return self
        listed = tuple(dict.fromkeys([*lacking, *(() if self.is_done else self.listed)]))
        return Steps(listed, self.puts_back or self.is_done, laid=self.laid)

    def shown(self, short: bool) -> dict[int, Step]:
        return {n: step for n, step in enumerate(self.listed) if step.way != (FULL if short else SHORT)}

    def needs_own_screen(self, short: bool) -> bool:
        shown = self.shown(short).values()
        are_many = len(shown) > _FEW_STEPS or sum(len(step.words) for step in shown) > _FEW_LETTERS
        return bool(shown) and not self.is_done and (are_many or self.is_recalled)


def write_place(state: State, picks: Picks, steps: Steps, mending: Mending | None) -> str:
    """Return the place as JSON. `picks` are those on show, which during a mend are the mend's."""
    place: dict[str, Any] = {
        "moves": len(state.history),
        "picked": valid_partial_entry((mending.picks if mending else picks).now, state),
        "ticked": sorted(steps.ticked),
        "done": steps.is_done,
    }
    if mending and mending.ply is not None and mending.options == state.options:
        place["mend"] = mending.page, mending.ply, list(map(str, mending.answers)), tapped(picks.now)
    return json.dumps(place | {"steps": steps.listed, "puts-back": steps.puts_back})


def go_to_recount(session: Session) -> None:
    """Go back to a final count that was being entered again. The record has kept the old result meanwhile."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        place = json.loads(session.place)
        if place["picked"] and session.states[place["moves"]].awaits in ("money", "resources"):
            session.at = range(len(session.states))[place["moves"]]


def read_mend(session: Session, picks: Picks) -> tuple[Mending | None, Picks]:
    """Return the mend that was under way with its own picks, or else None and these picks."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        page, ply, answers, picked = json.loads(session.place)["mend"]
        plies = range(session.at)
        mending = Mending(plies[page], session.state.options, picks, plies[ply])
        if all(mending.answer(session, read_move(str(answer))).waiting for answer in answers):
            return mending, Picks.leading_to(valid_partial_entry(tuple(picked), mending.position_to_answer(session)))
    return None, picks


def read_place(text: str, state: State, news: Steps) -> tuple[Picked, Steps]:
    """Parse `write_place`'s JSON into the unfinished entry and the steps. If invalid, a game in play gets `news`."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        place = json.loads(text)
        listed = tuple(Step(*map(str, step)) for step in place["steps"])
        ticked = frozenset(n for n in range(len(listed)) if n in place["ticked"])
        if place["moves"] == len(state.history):
            steps = Steps(listed, place["puts-back"] is True, ticked, place["done"] is True)
            return valid_partial_entry(tuple(place["picked"]), state), steps
    return (), news if state.to_move else Steps()


def valid_partial_entry(picked: Picked, state: State) -> Picked:
    """Return a half-made entry, without whatever cannot be entered here."""
    if state.to_move != CHANCE:
        is_number = len(picked) <= 4 and all(type(item) is int and 0 <= item <= 9 for item in picked)
        return picked if is_number and state.awaits in ("money", "resources") else ()
    (pool, wanted), items = state.chance_pool(), list[object]()
    for item in tapped(picked)[:wanted]:
        items.append(item if (Counter(pool) - Counter(items))[item] else None)
    return tuple(items) if len(items) < wanted or None in items else ()
