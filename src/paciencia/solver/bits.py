"""Bit operations that the processor has and Numba does not expose. For kernels only."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def declare(typing_context: Any, value: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(declare))


def _scramble(builder: Any, value: Any) -> Any:
    # Written out because Numba's signed product may not overflow, and its shift keeps the sign.
    for factor in (0xD6E8FEB86659FD93, 0x9E3779B97F4A7C15):
        value = builder.mul(value, value.type(factor))
        value = builder.xor(value, builder.lshr(value, value.type(32)))
    return value


count_bits = _instruction(lambda builder, value: builder.ctpop(value))
lowest_bit = _instruction(lambda builder, value: builder.cttz(value, _ZERO_IS_DEFINED))
"""The index of the lowest set bit, or 64 if there is none."""
bit_length = _instruction(
    lambda builder, value: builder.sub(value.type(64), builder.ctlz(value, _ZERO_IS_DEFINED))
)
scramble = _instruction(_scramble)
"""A one-to-one mixing of all 64 bits."""


def _declare_wrapping_add(typing_context: Any, left: Any, right: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda _, builder, __, args: builder.add(*args)


wrapping_add = cast(Callable[[int, int], int], intrinsic(_declare_wrapping_add))
