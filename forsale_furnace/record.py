"""A game as text: a header, then one move a line."""

from __future__ import annotations

from typing import NamedTuple

from .catalogue import new_game
from .game import State

FORMAT = 1


class Record(NamedTuple):
    state: State
    seed: int | None  # for the chance still to come


def parse_record(text: str) -> Record:
    lines = [words for line in text.splitlines() if (words := line.partition("#")[0].split())]
    header = {words[0]: words[-1] for words in lines}
    state = new_game(header["game"], **{words[1]: words[2] for words in lines if words[0] == "set"})
    for words in lines:
        if words[0] not in ("format", "game", "set", "seed"):
            state = state.play(" ".join(words))
    return Record(state, int(header["seed"]) if "seed" in header else None)


def read_record(text: str) -> State:
    """The state at the end of a record."""
    return parse_record(text).state


def write_record(state: State, *, seed: int | None = None) -> str:
    """A record that names every option."""
    lines = [f"format {FORMAT}", f"game {state.game}"]
    lines += [f"set {name} {value}" for name, value in state.options.named().items()]
    lines += [] if seed is None else [f"seed {seed}"]
    return "\n".join([*lines, *(str(turn.move) for turn in state.history), ""])
