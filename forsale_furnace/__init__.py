"""An unofficial kit for the solo and two-player variants of For Sale and Furnace.

The names in `__all__` are the public interface. Submodules are not, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name loads on first use: some need pandas or numba, and a command settles the language before any has words.
# Editors and mypy read the first branch.
if TYPE_CHECKING:
    from .analysis import tables
    from .analysis.comparison import compare
    from .analysis.simulation import Simulation, simulate, simulation
    from .analysis.tournaments.standings import tournament
    from .bots import bot
    from .coach.frames import evaluate, review
    from .learning import env
    from .rules.errors import BotError, DeckError, GameError, IllegalMove, OptionError, RecordError
    from .rules.event import Event
    from .rules.move import Move
    from .rules.narration import narrate
    from .rules.rulebook import RULES
    from .rules.state import State
    from .storage.new_game import new_game
    from .storage.records import read_record, write_record
else:
    _HOMES = {
        ".analysis.comparison": "compare",
        ".analysis.simulation": "Simulation simulate simulation",
        ".analysis.tournaments.standings": "tournament",
        ".bots": "bot",
        ".coach.frames": "evaluate review",
        ".learning": "env",
        ".rules.errors": "BotError DeckError GameError IllegalMove OptionError RecordError",
        ".rules.event": "Event",
        ".rules.move": "Move",
        ".rules.narration": "narrate",
        ".rules.rulebook": "RULES",
        ".rules.state": "State",
        ".storage.new_game": "new_game",
        ".storage.records": "read_record write_record",
    }
    _LAZY = {name: home for home, names in _HOMES.items() for name in names.split()}

    def __getattr__(name: str) -> Any:
        if name == "tables":
            return import_module(".analysis.tables", __name__)
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_LAZY[name], __name__), name))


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
