"""The checks on what callers hand to the kit. Each gives the value in its one plain form, or raises."""

import operator
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any, TypeVar

from .errors import GameError, OptionError, UnknownName, accepting, nearest, quoted
from .spelling import fold, with_hyphens

SEED_DIGITS = 100

T = TypeVar("T")


def refusal(
    name: str, value: object, accepted: str | Iterable[object], error: type[GameError] = OptionError
) -> GameError:
    """Only text is shown in quotes, so that "27" is not taken for 27."""
    shown = f"the text {quoted(value)}" if isinstance(value, str | bytes) else quoted(value)[1:-1]
    return error(accepting(f"{name} cannot be {shown}.", accepted))


def as_whole(value: Any) -> int | None:
    """An integer of any library, or a float such as 1e6 or a pandas row makes of one. None for all else, True too."""
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(value, bool):
            return None
        if isinstance(value, Real) and not hasattr(value, "__index__"):
            return int(float(value)) if float(value).is_integer() else None
        return int(operator.index(value))
    return None


def whole(name: str, value: object, least: int, most: int | None = None) -> int:
    number = value if type(value) is int else as_whole(value)
    if number is None or number < least or (most is not None and number > most):
        end = "" if most is None else f" to {most:,}" if most >= 100_000 else f" to {most}"
        raise refusal(name, value, f"a whole number from {least}{end}")
    return number


def whole_seed(seed: object, accepted: str, error: type[GameError] = OptionError) -> int:
    """Of any size or sign. As for `random`, True is 1."""
    number = int(seed) if isinstance(seed, bool) else as_whole(seed)
    if number is None:
        raise refusal("seed", seed, accepted, error)
    return number


def record_seed(seed: object, error: type[GameError] = OptionError) -> int | None:
    """A seed that a record can hold, as a number or as its digits."""
    if seed is None:
        return None
    accepted, digits = f"a whole number of up to {SEED_DIGITS} digits", rf"-?[0-9]{{1,{SEED_DIGITS}}}"
    number = int(key_of(seed)) if isinstance(seed, str) and re.fullmatch(digits, key_of(seed)) else seed
    if abs(number := whole_seed(number, accepted, error)) >= 10**SEED_DIGITS:
        raise refusal("seed", seed, accepted, error)
    return number


def flag(name: str, value: Any, accepted: str = "True or False") -> bool:
    """Not any value that is true, or "no" would mean yes."""
    with suppress(TypeError):
        if value in {True, False, None}:
            return bool(value)
    raise refusal(name, value, accepted)


def key_of(name: object) -> str:
    """What all the spellings of a name share."""
    return with_hyphens(fold(str(name)))


def one_of(noun: str, value: object, names: Collection[str], error: type[UnknownName] = UnknownName) -> str:
    """The name that is meant, in whatever case it came."""
    if type(value) is str and value in names:
        return value
    by_key = {key_of(name): name for name in names}
    if key_of(value) not in by_key:
        raise error(accepting(f"There is no {noun} {quoted(value)}.{nearest(key_of(value), names)}", names))
    return by_key[key_of(value)]


def several(values: Any) -> list[Any]:
    """A list from any collection, array or generator. Anything else is a list of one."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]


def in_seat_order(name: str, values: Any) -> list[Any]:
    if isinstance(values, set | frozenset | Mapping):
        raise refusal(name, values, "a list in seat order")
    return several(values)


class ByName(dict[str, T]):
    """Things of one kind, found as `one_of` finds their names."""

    def __init__(self, noun: str, things: Mapping[str, T]) -> None:
        super().__init__(things)
        self._noun = noun

    def __missing__(self, name: object) -> T:
        return self[one_of(self._noun, name, self)]
