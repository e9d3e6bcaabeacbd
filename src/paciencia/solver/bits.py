"""Bit operations that the processor has and Numba does not expose.

Each is declared twice: in LLVM for kernels, and in Python, which says what it means.
"""

from typing import Any, Final

from llvmlite import ir

from paciencia.solver.kernels import helper, instruction

_ZERO_IS_DEFINED: Final = ir.Constant(ir.IntType(1), 0)
_WORD: Final = (1 << 64) - 1


def _signed(value: int) -> int:
    return (value + (1 << 63) & _WORD) - (1 << 63)


def _emit_bit_length(builder: Any, value: Any) -> Any:
    return builder.sub(value.type(64), builder.ctlz(value, _ZERO_IS_DEFINED))


@instruction(ir.IRBuilder.ctpop)
def count_bits(value: int) -> int:
    return (value & _WORD).bit_count()


@instruction(lambda builder, value: builder.cttz(value, _ZERO_IS_DEFINED))
def lowest_bit(value: int) -> int:
    """The index of the lowest set bit, or 64 if there is none."""
    return (value & -value).bit_length() - 1 if value else 64


@instruction(_emit_bit_length)
def bit_length(value: int) -> int:
    return (value & _WORD).bit_length()


# Numba's own sum and product may not overflow, and its shift keeps the sign.
@instruction(ir.IRBuilder.add)
def wrapping_add(left: int, right: int) -> int:
    return _signed(left + right)


@instruction(ir.IRBuilder.mul)
def _wrapping_multiply(left: int, right: int) -> int:
    return _signed(left * right)


@instruction(ir.IRBuilder.lshr)
def _shift_in_zeros(value: int, places: int) -> int:
    return (value & _WORD) >> places


_FIRST_FACTOR: Final = _signed(0xD6E8FEB86659FD93)
_SECOND_FACTOR: Final = _signed(0x9E3779B97F4A7C15)


@helper
def scramble(value: int) -> int:
    """A one-to-one mixing of all 64 bits."""
    value = _wrapping_multiply(value, _FIRST_FACTOR)
    value = _wrapping_multiply(value ^ _shift_in_zeros(value, 32), _SECOND_FACTOR)
    return value ^ _shift_in_zeros(value, 32)


@helper
def random_key(seed: int, index: int) -> int:
    """A fixed random number for hashing, for each small seed and each index below 2^24."""
    return scramble(seed << 24 | index)


@helper
def power_of_two(at_least: int) -> int:
    return 1 << bit_length(at_least - 1)
