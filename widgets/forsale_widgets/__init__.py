"""Boards, lessons, charts and explorers for Jupyter.

The names in `__all__` are the public interface. Each loads on first use, so a board does not wait for pandas.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import charts
from . import explorers as explore
from .common.lazy import lazy

if TYPE_CHECKING:
    from .boards.opening import board, companion
    from .home.gallery import cards
    from .home.menu import app
    from .home.past_games import history
    from .lessons import guided_game, lesson, player_aid, progress, quiz, refresher, strategy_card
    from .practice.mistakes import mistakes
    from .practice.production import production_puzzles
else:
    __getattr__ = lazy(__name__)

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
    "mistakes",
    "player_aid",
    "production_puzzles",
    "progress",
    "quiz",
    "refresher",
    "strategy_card",
]


def __dir__() -> list[str]:
    return __all__
