"""`njit` for every kernel: typed, free of the GIL, and cached where the user can write.

Numba's own cache will not do, even with a locator of ours (`NUMBA_CACHE_LOCATOR_CLASSES`). A locator chooses only the
folder and the stamp, so a damaged file still crashes the process, and a folder that cannot be written raises. This
cache has checksums, and is renewed after any edit to the rules or the kernels. It leans on numba's internals, so any
failure in it counts as a miss, and pyproject.toml admits only versions that were tried.

The kernels count on machine integers and on numba's records, so they do not run under NUMBA_DISABLE_JIT. The
browser edition has no numba, and there a kernel is a call to its WebAssembly.
"""

import hashlib
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache as once
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, TypeVar, cast, overload

import numpy as np

from ..rules.language import tr
from ..storage import cache
from ..storage.edition import IN_BROWSER, run_kernel

if not IN_BROWSER:
    import numba

    _internals: Any = numba.core
    _VERSIONS = (sys.implementation.cache_tag, numba.__version__, np.__version__)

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


def instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """Return a CPU's instruction on an int64, for kernels alone. `emit` takes LLVM's builder and the value."""

    def typed(_context: Any, _value: Any) -> Any:
        return numba.int64(numba.int64), lambda _context, builder, _signature, values: emit(builder, *values)

    return cast(Callable[[int], int], None if IN_BROWSER else numba.extending.intrinsic(typed))


def _compiled(function: Any, options: dict[str, Any]) -> Any:
    if IN_BROWSER:
        return partial(run_kernel, f"{function.__module__}.{function.__name__}")
    kernel: Any = numba.njit(**{"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options})(function)
    with suppress(Exception):
        if not function.__closure__:  # its variables would be compiled in, and no recipe knows of them
            kernel._cache = _Cache(kernel)
    return kernel


class _Cache:
    """Stands in for a kernel's own cache. There is a file for each function, signature and kind of CPU."""

    announced: ClassVar[set[str]] = set()
    outermost: Any = None

    def __init__(self, kernel: Any) -> None:
        self._kernel, self._numbas = kernel, kernel._cache
        self._recipe = fingerprint(
            sys.modules[kernel.__module__]
        )  # now, in case an upgrade comes before the first call

    def __getattr__(self, name: str) -> Any:
        return getattr(self._numbas, name)

    def load_overload(self, *args: Any, **_: Any) -> Any:
        with suppress(Exception):
            signature, context = args
            context.refresh()
            if code := cache.read(self._name(signature, context.codegen()), self._recipe):
                return _internals.compiler.CompileResult._rebuild(context, *pickle.loads(code))
        with suppress(Exception):
            self._announce()
        return None

    def save_overload(self, *args: Any, **_: Any) -> None:
        with suppress(Exception):
            signature, result = args
            if not result.library.has_dynamic_globals:  # addresses in this process, such as that of a large array
                code = _internals.serialize.dumps(result._reduce())
                cache.write(self._name(signature, result.codegen), self._recipe, code)

    def _name(self, signature: Any, codegen: Any) -> str:
        function = self._kernel.py_func
        key = function.__module__, function.__qualname__, str(signature), codegen.magic_tuple(), _VERSIONS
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
            notice = tr("Compiling fast code ({name}). This is done once, and takes up to a minute.", name=name)
            print(notice, file=sys.stderr)


@once
def fingerprint(module: ModuleType) -> str:
    """Return a digest of all that a module's kernels may use: the rules, the kernels, and the files beside it."""
    beside = sorted(Path(str(module.__file__)).parent.glob("*.py"))
    return cache.source_digest("rules", "kernels") + hashlib.sha256(b"".join(map(Path.read_bytes, beside))).hexdigest()
