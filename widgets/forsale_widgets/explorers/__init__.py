"""Explorers: a question about a game, answered from thousands of games played on the spot.

Each takes `games` and `seed`, and has the current `table`, `chart` and `sentence`.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

# Each explorer's module. They need pandas, Altair and numba, so they load on first use.
_MODULES: dict[str, str] = {}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
