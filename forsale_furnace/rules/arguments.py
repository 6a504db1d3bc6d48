"""The checks on what callers hand to the kit. Each returns the value in its one plain form, or raises."""

import re
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from .errors import GameError, OptionError, UnknownName, did_you_mean, quoted, shortened, with_accepted
from .language import tr
from .spelling import fold, with_hyphens
from .wording import sentences

SEED_DIGITS = 100


def bad_argument(
    name: str, value: object, accepted: str | Iterable[object], error: type[GameError] = OptionError
) -> GameError:
    """Return the error for a bad argument. Only text is shown in quotes, so that "27" is not taken for 27."""
    shown = tr("the text {value}", value=quoted(value)) if isinstance(value, str | bytes) else shortened(value)
    return error(with_accepted(tr("{name} cannot be {shown}.", name=name, shown=shown), accepted))


def as_whole(value: Any) -> int | None:
    """Return an integer of any library, or a float such as 1e6, as an int. Return None for all else, True too."""
    is_whole = isinstance(value, Integral) or (isinstance(value, Real) and float(value).is_integer())
    return int(value) if is_whole and not isinstance(value, bool) else None


def whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """Return the argument `name` as an int from `least` to `most`."""
    number = value if type(value) is int else as_whole(value)
    if number is None or number < least or (most is not None and number > most):
        if most is None:
            raise bad_argument(name, value, tr("a whole number from {least}", least=least))
        end = f"{most:,}" if most >= 100_000 else most
        raise bad_argument(name, value, tr("a whole number from {least} to {most}", least=least, most=end))
    return number


def number_or_text_seed(seed: object) -> int | str:
    """Return the seed of a bot, a simulation or the coach: a whole number of any size, or a text."""
    plain = seed if isinstance(seed, str) else as_whole(seed)
    if plain is None:
        raise bad_argument("seed", seed, tr("a whole number or a text"))
    return plain


def record_seed(seed: object, error: type[GameError] = OptionError) -> int | None:
    """Return a seed that a record can hold, from a number or its digits. None stays None."""
    if seed is None:
        return None
    is_digits = isinstance(seed, str) and re.fullmatch(rf"-?[0-9]{{1,{SEED_DIGITS}}}", key_of(seed))
    number = int(key_of(seed)) if is_digits else as_whole(seed)
    if number is None or abs(number) >= 10**SEED_DIGITS:
        raise bad_argument("seed", seed, tr("a whole number of up to {most} digits", most=SEED_DIGITS), error)
    return number


def flag(name: str, value: object, accepted: str = tr("True or False")) -> bool:
    """Return the argument `name` as a bool, or raise unless it is True or False. The text "no" would count as true."""
    if type(value).__name__ != "bool":  # NumPy's has that name too
        raise bad_argument(name, value, accepted)
    return bool(value)


def key_of(name: object) -> str:
    """Return the form that all spellings of a name share: "Bid_Floor" gives "bid-floor"."""
    return with_hyphens(fold(str(name)))


def one_of(noun: str, value: object, names: Collection[str], error: type[UnknownName] = UnknownName) -> str:
    """Return the one of `names` that `value` spells, in any letter case. `noun` says what they name, for the error."""
    if type(value) is str and value in names:
        return value
    by_key = {key_of(name): name for name in names}
    if key_of(value) not in by_key:
        problem = tr("There is no {noun} {value}.", noun=noun, value=quoted(value))
        raise error(with_accepted(sentences(problem, did_you_mean(key_of(value), names)), names))
    return by_key[key_of(value)]


def several(values: Any) -> list[Any]:
    """Return any collection, array or generator as a list, and anything else as a list of one."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]


def in_seat_order(name: str, values: Any) -> list[Any]:
    """Return the values as `several` does, but refuse a set or a dict, whose order would be an accident."""
    if isinstance(values, set | frozenset | Mapping):
        raise bad_argument(name, values, tr("a list in seat order"))
    return several(values)
