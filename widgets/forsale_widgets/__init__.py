"""Boards, lessons, charts and explorers for Jupyter.

The names in `__all__` are the public interface. Each loads on first use, so a board does not wait for pandas.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

from . import charts
from . import explorers as explore

_FUNCTIONS = {
    "app": ".home.menu",
    "board": ".boards.opening",
    "cards": ".home.gallery",
    "companion": ".boards.opening",
    "guided_game": ".lessons",
    "history": ".home.past_games",
    "lesson": ".lessons",
    "player_aid": ".lessons",
    "quiz": ".lessons",
}

__all__ = [
    "app",
    "board",
    "cards",
    "charts",
    "companion",
    "explore",
    "guided_game",
    "history",
    "lesson",
    "player_aid",
    "quiz",
]


def __getattr__(name: str) -> Any:
    if name in _FUNCTIONS:
        return getattr(import_module(_FUNCTIONS[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
