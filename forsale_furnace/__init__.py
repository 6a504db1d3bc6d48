"""An unofficial kit for the solo and two-player variants of For Sale and Furnace.

The names in `__all__` are the public interface. Submodules are not, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .bots import bot
from .learning import env
from .rules.errors import BotError, DeckError, GameError, IllegalMove, OptionError, RecordError
from .rules.event import Event
from .rules.move import Move
from .rules.narration import narrate
from .rules.rulebook import RULES
from .rules.state import State
from .storage.new_game import new_game
from .storage.records import read_record, write_record

# These need pandas or numba, so they load on first use. Editors and mypy read the first branch.
if TYPE_CHECKING:
    from .analysis import tables
    from .analysis.comparison import compare
    from .analysis.simulation import Simulation, simulate, simulation
    from .analysis.tournaments.standings import tournament
    from .coach.frames import evaluate, review
else:
    _LAZY = dict.fromkeys(("Simulation", "simulate", "simulation"), ".analysis.simulation")
    _LAZY |= {"compare": ".analysis.comparison", "tournament": ".analysis.tournaments.standings"}
    _LAZY |= {"evaluate": ".coach.frames", "review": ".coach.frames"}

    def __getattr__(name: str) -> Any:
        if name == "tables":
            return import_module(".analysis.tables", __name__)
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)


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
    "compare",
    "env",
    "evaluate",
    "narrate",
    "new_game",
    "read_record",
    "review",
    "simulate",
    "simulation",
    "tables",
    "tournament",
    "write_record",
]


def __dir__() -> list[str]:
    return __all__
