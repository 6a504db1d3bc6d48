"""Random numbers without state: each number is a pure function of a stream's `key` and a `counter`.

A game has one stream for chance and one for each bot. If each roll or deal has a counter of its own, such as
`8 * round + disc`, two games with one seed share their luck however differently they are played. The generator is
SplitMix64. Kernels call a stream's key `key` or `luck`. It is a plain int64, since numba turns a mix of signed and
unsigned numbers into floats.
"""

import hashlib

import numpy as np

from .jit import njit

CHANCE = 0  # the lane of deals and dice; the bot in seat i has lane `FIRST_BOT + i`
FIRST_BOT = 1

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def seed_key(seed: object) -> int:
    """Turn a user's seed, a number of any size or a text, into the int64 that kernels take."""
    return int.from_bytes(hashlib.sha256(str(seed).encode(errors="replace")).digest()[:8], "big") >> 1


@njit(forceinline=True)
def _bits(key: int, counter: int) -> np.uint64:
    z = np.uint64(key) + (np.uint64(counter) + np.uint64(1)) * _GOLDEN
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@njit(forceinline=True)
def branch(key: int, counter: int) -> int:
    """Return the key of a new stream, such as that of one rollout."""
    return int(np.int64(_bits(key, counter)))


@njit(forceinline=True)
def stream(seed: int, game: int, lane: int) -> int:
    """Return the key of one game's random stream. `lane` is CHANCE, or FIRST_BOT plus a seat's index."""
    return branch(branch(seed, game), lane)


@njit(forceinline=True)
def below(key: int, counter: int, limit: int) -> int:
    """Draw one of 0 to `limit` - 1, each within 2**-32 of its fair chance. The limit is below 2**31."""
    return int(np.int64(((_bits(key, counter) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)))


@njit(forceinline=True)
def uniform(key: int, counter: int) -> float:
    """Draw a number from 0 up to, but not including, 1."""
    return float(np.int64(_bits(key, counter) >> np.uint64(11))) * 2.0**-53
