"""Lookups made small for a download: rounded, as differences, with the bytes of each rank together."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]

# Steps to 1 money. Powers of two, so that rounding is the only error.
_COARSE, _FINE = 64, 4096


def _steps(name: str) -> int:
    return _COARSE if name == "hands" else _FINE  # the hand values are nearly all of the size


def pack(arrays: Arrays) -> bytes:
    planes = {}
    for name, values in arrays.items():
        changes = np.diff(np.rint(values * _steps(name)), axis=0, prepend=0).astype("<i4")
        unsigned = (changes << 1 ^ changes >> 31).astype("<i4")  # a small fall has no high bits either
        planes[name] = np.ascontiguousarray(unsigned[..., None].view(np.uint8).T)
    np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **planes)
    return buffer.getvalue()


def unpack(content: bytes) -> Arrays:
    arrays = {}
    with np.load(io.BytesIO(content)) as planes:
        for name in planes:
            unsigned = np.ascontiguousarray(planes[name].T).view("<i4")[..., 0]
            arrays[name] = np.cumsum(unsigned >> 1 ^ -(unsigned & 1), axis=0) / _steps(name)
    return arrays
