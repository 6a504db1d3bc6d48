"""Calls the kernels that `browser/kernels.py` has compiled to WebAssembly.

A call is numba's own: a pointer for the result, one for an exception, and then the arguments, flattened.
"""

import ctypes
import json
from ctypes import c_int64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from forsale_page import fetch

Kind = list[Any]  # a number's type alone, ["record", size], ["array", dtype, dimensions] or ["tuple", kind, ...]

_free = ctypes.CDLL(None).free
_NUMBERS: dict[str, Any] = {"int64": c_int64, "float64": ctypes.c_double, "bool": ctypes.c_bool, "none": c_void_p}


@cache
def _loaded() -> tuple[ctypes.CDLL, dict[str, list[Kind]]]:
    """Download the kernels. Return them, and for each the kinds of its result and its arguments."""
    (path := Path("/tmp/kernels.so")).write_bytes(fetch("kernels.wasm"))  # in Pyodide's own memory
    return ctypes.CDLL(str(path)), json.loads(fetch("kernels.json"))


def call(name: str, *arguments: Any) -> Any:
    """Run the kernel of this name, and return its result as numba would."""
    library, signatures = _loaded()
    returns, *kinds = signatures[name]
    result, error = _result_type(name)(), c_void_p()
    if getattr(library, name)(ctypes.byref(result), ctypes.byref(error), *_flattened(arguments, ["tuple", *kinds])):
        raise RuntimeError(f"The kernel {name} failed, perhaps for want of memory.")
    return _value(getattr(result, "0"), returns)


def _flattened(value: Any, kind: Kind) -> list[Any]:
    match kind:
        case ["tuple", *kinds]:
            return [part for each in zip(value, kinds, strict=True) for part in _flattened(*each)]
        case ["record", size] if value.itemsize == size:
            return [c_void_p(value.__array_interface__["data"][0])]
        case ["array", dtype, ndim] if (value.dtype, value.ndim, value.flags.c_contiguous) == (dtype, ndim, True):
            sizes, shape = [value.size, value.itemsize], [*value.shape, *value.strides]
            return [None, None, *map(c_int64, sizes), c_void_p(value.ctypes.data), *map(c_int64, shape)]
        case [number]:
            return [_NUMBERS[number](value)]
    raise TypeError(f"A kernel was compiled for {kind}, and is given {value.dtype} in the shape {value.shape}.")


@cache
def _result_type(name: str) -> Any:
    return _c_type(["tuple", _loaded()[1][name][0]])


def _c_type(kind: Kind) -> Any:
    match kind:
        case ["tuple", *kinds]:
            fields = [(str(place), _c_type(each)) for place, each in enumerate(kinds)]
        case ["array", _, ndim]:
            fields = [("block", c_void_p), ("parent", c_void_p), ("size", c_int64), ("itemsize", c_int64)]
            fields += [("data", c_void_p), ("shape", c_int64 * ndim), ("strides", c_int64 * ndim)]
        case _:
            return _NUMBERS[kind[0]]
    return type("Result", (ctypes.Structure,), {"_fields_": fields})


def _value(result: Any, kind: Kind) -> Any:
    match kind:
        case ["tuple", *kinds]:
            return tuple(_value(getattr(result, str(place)), each) for place, each in enumerate(kinds))
        case ["array", dtype, _]:
            content = bytearray(ctypes.string_at(result.data, result.size * result.itemsize))
            _free(c_void_p(result.block))
            return np.frombuffer(content, dtype).reshape(result.shape[:])
    return result
