"""Games that start from a position. Each game's own `position.py` says what its positions hold."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, TypeVar

from .errors import PositionError
from .forsale import position as forsale
from .furnace import position as furnace
from .games import BASE, DUEL, FURNACE, SOLO, ByGame
from .language import tr
from .position_lines import Fault, Position
from .state import State

S = TypeVar("S", bound=State)

POSITIONS: ByGame[Any] = ByGame(tr("position"), {SOLO: forsale, DUEL: forsale, BASE: forsale, FURNACE: furnace})


def faults(start: State, position: Position) -> Iterator[Fault]:
    """Yield all that is wrong with a position, or missing from it. `start` is the set-up of its game."""
    if "position" in position:
        yield from POSITIONS[start.game].faults(start, position)
    else:
        problem = tr('A position needs a line such as "position {phase} round 2".')
        yield Fault(next(iter(position), ""), problem.format(phase=POSITIONS[start.game].PHASES[0]))


def started_from(start: S, position: Position) -> S:
    """Return the game whose root is this position, or raise a `PositionError` for its first fault."""
    if first := next(faults(start, position), None):
        raise PositionError(first.words, first.entry)
    game = POSITIONS[start.game]
    root: S = game.opened(game.arranged(start, position), position)
    return root.but(_position=root)


def root_position(state: State) -> Position:
    """Return the position that a game started from. It is empty for the set-up."""
    return POSITIONS[state.game].described(state.root) if state.is_from_position else {}


def without_history(state: S) -> S:
    """Return the same game from its last decision on: a bid, a purchase, a sale or the start of a production."""
    game, states = POSITIONS[state.game], state.positions()
    root = next((earlier for earlier in reversed(states) if game.is_decision(earlier)), None)
    if root is None:
        return states[-1]
    since = (turn.move for turn in states[-1].history[len(root.history) :])
    return reduce(State.play, since, started_from(state.set_up(state.options), game.described(root)))
