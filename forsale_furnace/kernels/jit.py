"""`njit` for every kernel: typed, free of the GIL, and cached where the user can write.

Numba's own cache watches only the file that a function stands in, so it serves stale code after an edit to a helper or
a constant elsewhere, and it raises on a damaged file. This one keys each function on all that it refers to, and
treats any trouble with a file as a miss.
"""

from __future__ import annotations

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, overload

import numba
import numpy as np
from numba.core import caching, compiler, serialize

from ..storage.cache import cache_folder
from ..storage.disk import write_atomically

F = TypeVar("F", bound=Callable[..., Any])

_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}  # their versions stand for their code
_VERSIONS = (sys.implementation.cache_tag, numba.__version__, np.__version__)


@overload
def njit(function: F, /) -> F: ...
@overload
def njit(**options: Any) -> Callable[[F], F]: ...
def njit(function: Any = None, /, **options: Any) -> Any:
    """Use as `@njit`, or with numba's options, as in `@njit(forceinline=True)`. Division by zero is not checked."""
    if function is None:
        return lambda function: _compiled(function, options)
    return _compiled(function, options)


def _compiled(function: Any, options: dict[str, Any]) -> Any:
    kernel: Any = numba.njit(**{"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options})(function)
    if kernel is not function:  # NUMBA_DISABLE_JIT=1 leaves plain Python, for a debugger
        kernel._cache = _Cache(kernel)
    return kernel


def fingerprint(*kernels: object) -> str:
    """Changes when these kernels do, or any function or constant that they reach."""
    digest = hashlib.sha256()
    for part in _parts(kernels, set()):
        digest.update(repr(part).encode())
    return digest.hexdigest()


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


class _Cache(caching.NullCache):
    """One file for each function, signature and kind of CPU: a checksum, then the machine code."""

    announced: set[str] = set()  # noqa: RUF012
    outermost: Any = None

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        with suppress(Exception):
            stored = self._path(sig, target_context.codegen()).read_bytes()
            checksum, code = stored[:32], stored[32:]
            if checksum == self._checksum(code):
                result: Any = compiler.CompileResult
                return result._rebuild(target_context, *pickle.loads(code))
        self._announce()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # addresses in this process, such as that of a large global array
            return
        dumps: Callable[[object], bytes] = serialize.dumps
        code = dumps(cres._reduce())
        with suppress(OSError):
            write_atomically(self._path(sig, cres.codegen), self._checksum(code) + code)

    def _checksum(self, code: bytes) -> bytes:
        return hashlib.sha256(fingerprint(self._kernel).encode() + code).digest()

    def _path(self, sig: Any, codegen: Any) -> Path:
        function = self._kernel.py_func
        closure = fingerprint(*(cell.cell_contents for cell in function.__closure__ or ()))
        key = repr((function.__module__, function.__qualname__, closure, str(sig), codegen.magic_tuple(), _VERSIONS))
        return cache_folder() / "kernels" / f"{function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.bin"

    def _announce(self) -> None:
        """Speak once for each module that is called from Python, not for the helpers that it compiles in turn."""
        if _Cache.outermost not in (None, self._kernel) and _Cache.outermost.is_compiling:
            return
        _Cache.outermost = self._kernel
        name = self._kernel.py_func.__module__.rpartition(".")[2].replace("_", " ").replace("forsale", "For Sale")
        if name not in self.announced:
            self.announced.add(name)
            print(f"Compiling fast code ({name}). This is done once, and takes up to a minute.", file=sys.stderr)
