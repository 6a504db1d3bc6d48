"""The user's place within a move beside a real box, for the autosave: a half-made entry or mend, and the ticks."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from forsale_furnace import State
from forsale_furnace.rules.move import read_move
from forsale_furnace.rules.state import CHANCE

from ..games.real_table import Step
from ..table.choices import Picked, Picks, tapped
from .mending import Mending
from .session import Session
from .steps import Steps


def write_place(state: State, picks: Picks, steps: Steps, mending: Mending | None) -> str:
    """`picks` are those on show, which during a mend are the mend's."""
    place: dict[str, Any] = {
        "moves": len(state.history),
        "picked": still_open((mending.picks if mending else picks).now, state),
        "ticked": sorted(steps.ticked),
        "done": steps.is_done,
    }
    if mending and mending.ply is not None and mending.options == state.options:
        place["mend"] = mending.page, mending.ply, list(map(str, mending.answers)), tapped(picks.now)
    return json.dumps(place | {"steps": steps.listed, "puts-back": steps.puts_back})


def go_to_recount(session: Session) -> None:
    """A game keeps its result while the count is entered again, so there the place lies before the record's end."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        place = json.loads(session.place)
        if place["picked"] and session.states[place["moves"]].awaits in ("money", "resources"):
            session.at = range(len(session.states))[place["moves"]]


def read_mend(session: Session, picks: Picks) -> tuple[Mending | None, Picks]:
    """The mend that was under way, with its own picks; or else none, and these."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        page, ply, answers, picked = json.loads(session.place)["mend"]
        plies = range(session.at)
        mending = Mending(plies[page], session.state.options, picks, plies[ply])
        if all(mending.answer(session, read_move(str(answer))).waiting for answer in answers):
            return mending, Picks.leading_to(still_open(tuple(picked), mending.asked_in(session)))
    return None, picks


def read_place(text: str, state: State, news: Steps) -> tuple[Picked, Steps]:
    """The save may have been edited, or have none. Then the last move's steps are shown, unless it ended the game."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        place = json.loads(text)
        listed = tuple(Step(*map(str, step)) for step in place["steps"])
        ticked = frozenset(n for n in range(len(listed)) if n in place["ticked"])
        if place["moves"] == len(state.history):
            steps = Steps(listed, place["puts-back"] is True, ticked, place["done"] is True)
            return still_open(tuple(place["picked"]), state), steps
    return (), news if state.to_move else Steps()


def still_open(picked: Picked, state: State) -> Picked:
    """A half-made entry, without whatever cannot be entered here."""
    if state.to_move != CHANCE:
        is_number = len(picked) <= 4 and all(type(item) is int and 0 <= item <= 9 for item in picked)
        return picked if is_number and state.awaits in ("money", "resources") else ()
    (pool, wanted), items = state.chance_pool(), list[object]()
    for item in tapped(picked)[:wanted]:
        items.append(item if (Counter(pool) - Counter(items))[item] else None)
    return tuple(items) if len(items) < wanted or None in items else ()
