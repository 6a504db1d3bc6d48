"""Public names that load on first use, and that editors and mypy see all the same."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy(package: str) -> Callable[[str], Any]:
    """A `__getattr__` for the names that a package imports under `if TYPE_CHECKING:`, so that they stand once."""
    blocks = (node.body for node in ast.parse(inspect.getsource(sys.modules[package])).body if isinstance(node, ast.If))
    places = {
        name.asname or name.name: ("." * line.level + (line.module or ""), name.name)
        for line in next(blocks)
        if isinstance(line, ast.ImportFrom)
        for name in line.names
    }

    def load(name: str) -> Any:
        if name not in places:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module, attribute = places[name]
        return getattr(import_module(module, package), attribute)

    # Importing Altair recurses deeply. Where that crosses the end of a block of CPython's frame stack, every call maps
    # and unmaps memory, which costs seconds. A frame this large opens a block with room for all of it.
    load.__code__ = load.__code__.replace(co_stacksize=2**14)
    return load
