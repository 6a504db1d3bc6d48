"""A digest of compiled functions and of all that they reach, which tells when cached work is stale."""

import hashlib
import secrets
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}  # their versions stand for their code


def fingerprint(*kernels: object) -> str:
    """Changes when these kernels do, or any function or constant that they reach."""
    try:
        return hashlib.sha256("".join(map(repr, _parts(kernels, set()))).encode()).hexdigest()
    except Exception:  # it reads numba's internals; with no digest, nothing in the cache may match
        return secrets.token_hex()


def _parts(value: Any, seen: set[object]) -> Iterator[object]:
    if hasattr(value, "py_func"):
        yield sorted(value.targetoptions.items()), value.locals
    value = getattr(value, "py_func", None) or getattr(value, "_defn", value)  # a kernel's or an intrinsic's source
    if isinstance(value, FunctionType) and value.__module__.partition(".")[0] not in _LIBRARIES:
        yield value.__qualname__
        if value not in seen:
            seen.add(value)
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            reached = list(_reached(_names(value.__code__), value.__globals__))
            yield from _parts([value.__code__, value.__defaults__, cells, reached], seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames
        yield from _parts(value.co_consts, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, tuple | list):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _parts(item, seen)
    elif callable(value) and hasattr(value, "__name__"):
        yield value.__name__, getattr(value, "_fields", None), getattr(value, "__members__", None)
    else:
        yield value


def _names(code: CodeType) -> list[str]:
    inner = (name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names(constant))
    return [*code.co_names, *inner]


def _reached(names: list[str], namespace: dict[str, Any], inside: tuple[ModuleType, ...] = ()) -> Iterator[object]:
    """What the names may mean in a namespace, or as attributes of the modules that they name there."""
    for value in (namespace[name] for name in names if name in namespace):
        if not isinstance(value, ModuleType):
            yield value
        elif value.__name__.partition(".")[0] in _LIBRARIES:
            yield value.__name__
        elif value not in inside:
            yield from _reached(names, vars(value), (*inside, value))
