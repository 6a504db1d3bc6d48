"""The Furnace auction on sets of bits. A disc on the row is bit `8 * (value - 1) + slot`, with slots from 0."""

from ...rules.move import Move
from ..jit import inlined, instruction
from .layout import AUTOMA, DUMMY, PLAYER, ROW, UNBOUND, WITH_BONUS, WITH_EXTRA_DISC, Struct

ALL_SLOTS = (1 << ROW) - 1
COLUMN = 0x01010101  # every value on the first slot
TWOS = ALL_SLOTS << 8

count_bits = instruction(lambda builder, bits: builder.ctpop(bits))


@inlined
def first_bit(bits: int) -> int:
    """Return the number of the lowest bit that is set. LLVM knows this form, and makes one instruction of it."""
    return count_bits(~bits & bits - 1)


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
    """Return what a disc counts for in compensation."""
    return value_of(disc) + (capitalist == WITH_BONUS)


@inlined
def placements(own: int, placed: int, capitalist: int) -> int:
    """Return a seat's legal bids: each disc that it holds, on each slot where that may lie."""
    held = (~(own + 0x7F7F7F7F) >> 7 & COLUMN) * ALL_SLOTS
    if capitalist == UNBOUND:
        return held
    if capitalist == WITH_EXTRA_DISC and count_bits(own & TWOS) < 2:
        held |= TWOS
    return held & ~placed & ~(slots_of(own) * COLUMN)


@inlined
def beaten(placed: int) -> int:
    """Return the places that lie under a higher disc."""
    return placed >> 8 | placed >> 16 | placed >> 24


@inlined
def winning(own: int, rivals: int, capitalist: int) -> int:
    return own & ~beaten(own | rivals) & ~(rivals if capitalist == UNBOUND else 0)


@inlined
def everyone(game: Struct) -> int:
    return int(game.discs[DUMMY] | game.discs[AUTOMA] | game.discs[PLAYER])


@inlined
def players_wins(game: Struct) -> int:
    return winning(game.discs[PLAYER], game.discs[DUMMY] | game.discs[AUTOMA], game.player.capitalist)


@inlined
def would_lead(game: Struct, disc: int) -> bool:
    """Return whether a disc that is not yet placed would be the highest on its card."""
    return not disc & (everyone(game) | beaten(everyone(game)))


@inlined
def move_right(slots: int, die: int) -> int:
    """Return the first of these slots from the die's on, going round after the last."""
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
    """Return the discs in the automa's draw: bit `8 * (value - 1)` for each, and the bit above it for a second 2."""
    pool = (legal + 0x7F7F7F7F) >> 7 if slide else legal >> move_right(slots_of(legal), die)
    pool &= COLUMN
    return pool | (pool & TWOS) << 1 if two_twos else pool


@inlined
def automa_places(legal: int, die: int, pool: int, roll: float) -> int:
    """Return the disc that `roll`, from 0 up to 1, draws from the pool, placed on the first slot that it fits."""
    shift = 8 * (value_of(nth_bit(pool, int(roll * count_bits(pool)))) - 1)
    return 1 << shift + move_right(legal >> shift & ALL_SLOTS, die)


def bid_move(disc: int) -> Move:
    value, slot = divmod(int(disc).bit_length() - 1, 8)
    return Move("bid", (value + 1, slot + 1))


def disc_bit(value: int, slot: int) -> int:
    """Return the bit of a bid, whose slot counts from 1. This undoes `bid_move`."""
    return 1 << 8 * (value - 1) + slot - 1
