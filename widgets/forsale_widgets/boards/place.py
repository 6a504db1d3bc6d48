"""The user's place within a move beside a real box, as text for the autosave: a half-made entry, and the ticks."""

import json
from collections import Counter
from contextlib import suppress

from forsale_furnace import State
from forsale_furnace.rules.state import CHANCE

from ..games.entries import tapped
from ..games.real_table import Step
from ..table.choices import Picked
from .steps import Steps


def write_place(state: State, picked: Picked, steps: Steps) -> str:
    place = {
        "moves": len(state.history),
        "picked": still_open(picked, state),
        "ticked": sorted(steps.ticked),
        "done": steps.is_done,
    }
    return json.dumps(place | {"steps": steps.listed, "puts-back": steps.puts_back})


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
