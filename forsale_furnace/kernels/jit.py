"""`njit` for every kernel: typed, free of the GIL, and cached where the user can write.

Numba's own cache will not do, even with a locator of ours (`NUMBA_CACHE_LOCATOR_CLASSES`). A locator chooses only the
folder and the stamp, so a damaged file still crashes the process, and a folder that cannot be written raises. This
cache has checksums, and keys each function on all that it refers to. It leans on numba's internals, so any failure in
it counts as a miss, and pyproject.toml admits only versions that were tried.

The kernels count on machine integers and on numba's records, so they do not run under NUMBA_DISABLE_JIT. Only the
searches of For Sale solo and the duel do without, and in the browser's edition they run as plain Python.
"""

import hashlib
import pickle
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any, ClassVar, TypeVar, cast, overload

import numpy as np

from ..storage import cache
from ..storage.edition import IN_BROWSER

if not IN_BROWSER:
    import numba

    _internals: Any = numba.core
    _VERSIONS = (sys.implementation.cache_tag, numba.__version__, np.__version__)

_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}  # their versions stand for their code
ZERO = cast(int, np.int64(0))  # given a literal 0, numba would compile a second copy of a function for that one value
F = TypeVar("F", bound=Callable[..., Any])


@overload
def njit(function: F, /) -> F: ...
@overload
def njit(**options: Any) -> Callable[[F], F]: ...
def njit(function: Any = None, /, **options: Any) -> Any:
    """Use as `@njit`, or with numba's options, as in `@njit(forceinline=True)`. Division by zero is not checked."""
    if function is None:
        return lambda function: _compiled(function, options)
    return _compiled(function, options)


inlined = njit(forceinline=True, _nrt=False)  # `_nrt=False`: it makes no arrays, so it need not count references


def _compiled(function: Any, options: dict[str, Any]) -> Any:
    if IN_BROWSER:
        return function
    kernel: Any = numba.njit(**{"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options})(function)
    with suppress(Exception):
        kernel._cache = _Cache(kernel)
    return kernel


class _Cache:
    """Stands in for a kernel's own cache. There is a file for each function, signature and kind of CPU."""

    announced: ClassVar[set[str]] = set()
    outermost: Any = None

    def __init__(self, kernel: Any) -> None:
        self._kernel, self._numbas = kernel, kernel._cache

    def __getattr__(self, name: str) -> Any:
        return getattr(self._numbas, name)

    def load_overload(self, *args: Any, **_: Any) -> Any:
        with suppress(Exception):
            signature, context = args
            context.refresh()
            if code := cache.read(self._name(signature, context.codegen()), fingerprint(self._kernel)):
                return _internals.compiler.CompileResult._rebuild(context, *pickle.loads(code))
        with suppress(Exception):
            self._announce()
        return None

    def save_overload(self, *args: Any, **_: Any) -> None:
        with suppress(Exception):
            signature, result = args
            if not result.library.has_dynamic_globals:  # addresses in this process, such as that of a large array
                code = _internals.serialize.dumps(result._reduce())
                cache.write(self._name(signature, result.codegen), fingerprint(self._kernel), code)

    def _name(self, signature: Any, codegen: Any) -> str:
        function = self._kernel.py_func
        closure = fingerprint(*(cell.cell_contents for cell in function.__closure__ or ()))
        key = function.__module__, function.__qualname__, closure, str(signature), codegen.magic_tuple(), _VERSIONS
        return f"kernels/{function.__name__}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.bin"

    def _announce(self) -> None:
        """Print "Compiling fast code" once for each module called from Python, but not for its helpers."""
        if _Cache.outermost not in (None, self._kernel) and _Cache.outermost.is_compiling:
            return
        _Cache.outermost = self._kernel
        name = self._kernel.py_func.__module__.removeprefix(f"{__package__}.")
        name = re.sub("[._]", " ", name).replace("forsale", "For Sale")
        if name not in self.announced:
            self.announced.add(name)
            print(f"Compiling fast code ({name}). This is done once, and takes up to a minute.", file=sys.stderr)


def fingerprint(*kernels: object) -> str:
    """Return a digest that changes when these kernels do, or any function or constant that they reach."""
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
    """Yield what the names may mean in a namespace, or as attributes of the modules that they name there."""
    for value in (namespace[name] for name in names if name in namespace):
        if not isinstance(value, ModuleType):
            yield value
        elif value.__name__.partition(".")[0] in _LIBRARIES:
            yield value.__name__
        elif value not in inside:
            yield from _reached(names, vars(value), (*inside, value))
