"""What a strategy card is made of."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...rules.move import Move


class RuleOfThumb(NamedTuple):
    """One line of a strategy card."""

    key: str
    title: str
    words: str  # all that a person needs to follow it
    reason: str = ""


class Advised(NamedTuple):
    move: Move
    line: RuleOfThumb  # the one that decided it


class StrategyCard(NamedTuple):
    lines: tuple[RuleOfThumb, ...]
    advise: Callable[[Any], Advised]  # from the view of the seat to move
