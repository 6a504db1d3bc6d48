"""The numbers of `rng.py` on Python's integers. Uncompiled, NumPy's are slow, and refuse to wrap round."""

_ALL = 2**64 - 1


def _bits(key: int, counter: int) -> int:
    z = (int(key) + (int(counter) + 1) * 0x9E3779B97F4A7C15) & _ALL
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _ALL
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _ALL
    return z ^ z >> 31


def branch(key: int, counter: int) -> int:
    bits = _bits(key, counter)
    return bits - (bits >> 63 << 64)


def below(key: int, counter: int, limit: int) -> int:
    return (_bits(key, counter) >> 32) * int(limit) >> 32


def uniform(key: int, counter: int) -> float:
    return (_bits(key, counter) >> 11) * 2.0**-53
