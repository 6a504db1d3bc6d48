"""An unofficial kit for the solo and two-player variants of For Sale and Furnace.

The names in `__all__` are the public interface. Submodules are not, and may change.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

from .bots import bot
from .rules.errors import DeckError, GameError, IllegalMove, OptionError, RecordError
from .rules.event import Event
from .rules.games import new_game
from .rules.move import Move
from .rules.narration import narrate
from .rules.rulebook import RULES
from .rules.state import State
from .storage.records import read_record, write_record

__all__ = [
    "RULES",
    "BotError",
    "DeckError",
    "Event",
    "GameError",
    "IllegalMove",
    "Move",
    "OptionError",
    "RecordError",
    "Simulation",
    "State",
    "bot",
    "evaluate",
    "narrate",
    "new_game",
    "read_record",
    "review",
    "simulate",
    "simulation",
    "tables",
    "write_record",
]

# These need pandas or numba, so they load on first use.
_LAZY = {
    "BotError": ".analysis.simulation",
    "Simulation": ".analysis.simulation",
    "evaluate": ".coach.hints",
    "review": ".coach.hints",
    "simulate": ".analysis.simulation",
    "simulation": ".analysis.simulation",
}


def __getattr__(name: str) -> Any:
    if name == "tables":
        return import_module(".analysis.tables", __name__)
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
