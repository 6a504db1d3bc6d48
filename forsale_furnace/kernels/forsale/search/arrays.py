"""Types for what the solvers pass about."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]

ZERO = cast(int, np.int64(0))  # given a literal 0, numba would compile a second copy of a function for that one value
