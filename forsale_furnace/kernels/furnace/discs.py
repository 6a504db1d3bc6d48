"""The Furnace auction on sets of bits. A disc on the row is bit `8 * (value - 1) + slot`, with slots from 0."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic

from ...rules.move import Move
from ..jit import njit
from .layout import ROW, UNBOUND, WITH_BONUS, WITH_EXTRA_DISC

inlined = njit(forceinline=True, _nrt=False)
_instruction = cast(Callable[[Any], Callable[[int], int]], intrinsic)  # one of the CPU's, for kernels alone

ALL_SLOTS = (1 << ROW) - 1
COLUMN = 0x01010101  # every value on the first slot
TWOS = ALL_SLOTS << 8


@_instruction
def count_bits(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@_instruction
def first_bit(context: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@inlined
def nth_bit(bits: int, index: int) -> int:
    for _ in range(index):
        bits &= bits - 1
    return bits & -bits


@inlined
def value_of(disc: int) -> int:
    return (first_bit(disc) >> 3) + 1


@inlined
def slot_of(disc: int) -> int:
    return first_bit(disc) & 7


@inlined
def slots_of(discs: int) -> int:
    discs |= discs >> 16
    return (discs | discs >> 8) & ALL_SLOTS


@inlined
def points(disc: int, capitalist: int) -> int:
    """What a disc counts for in compensation."""
    return value_of(disc) + (capitalist == WITH_BONUS)


@inlined
def placements(own: int, everyone: int, capitalist: int) -> int:
    """Each disc that a seat holds, on each slot where it is legal."""
    held = (~(own + 0x7F7F7F7F) >> 7 & COLUMN) * ALL_SLOTS
    if capitalist == UNBOUND:
        return held
    if capitalist == WITH_EXTRA_DISC and count_bits(own & TWOS) < 2:
        held |= TWOS
    return held & ~everyone & ~(slots_of(own) * COLUMN)


@inlined
def beaten(everyone: int) -> int:
    """The places that lie under a higher disc."""
    return everyone >> 8 | everyone >> 16 | everyone >> 24


@inlined
def winning(own: int, rivals: int, capitalist: int) -> int:
    return own & ~beaten(own | rivals) & ~(rivals if capitalist == UNBOUND else 0)


@inlined
def move_right(slots: int, die: int) -> int:
    """The first of these slots from the die's on, round past the last."""
    onward = slots >> die << die
    return first_bit(onward if onward else slots)


@inlined
def dummy_places(legal: int, die: int) -> int:
    fitting = legal & COLUMN << move_right(slots_of(legal), die)
    return fitting & -fitting


@inlined
def holds_two_twos(own: int, capitalist: int) -> bool:
    return capitalist == WITH_EXTRA_DISC and not own & TWOS


@inlined
def drawable(legal: int, die: int, slide: bool, two_twos: bool) -> int:
    """The discs in the automa's draw: bit `8 * (value - 1)` for each, and the bit above it for a second 2."""
    pool = (legal + 0x7F7F7F7F) >> 7 if slide else legal >> move_right(slots_of(legal), die)
    pool &= COLUMN
    return pool | (pool & TWOS) << 1 if two_twos else pool


@inlined
def automa_places(legal: int, die: int, pool: int, luck: float) -> int:
    """`luck`, from 0 up to 1, draws from the pool. Under either ruling the disc lies on the first slot that it fits."""
    shift = 8 * (value_of(nth_bit(pool, int(luck * count_bits(pool)))) - 1)
    return 1 << shift + move_right(legal >> shift & ALL_SLOTS, die)


def bid_move(disc: int) -> Move:
    value, slot = divmod(int(disc).bit_length() - 1, 8)
    return Move("bid", (value + 1, slot + 1))


def disc_bit(value: int, slot: int) -> int:
    """The inverse of `bid_move`: the slot counts from 1."""
    return 1 << 8 * (value - 1) + slot - 1
