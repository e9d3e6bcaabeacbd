"""The data that kernels work on, declared once for both NumPy and the type checker.

A `Record` subclass is never instantiated. It describes a NumPy record, which compiled code
passes by pointer and reads by field name. Prefer signed fields: Numba widens a sum of two
unsigned numbers to 64 unsigned bits, and turns that into a float when it meets a signed one.
"""

from functools import cache
from typing import Any, ClassVar, Protocol, Self, TypeVar, cast

import numba
import numpy as np
from numba.extending import typeof_impl

T = TypeVar("T")


class Array(Protocol[T]):
    """As much of a one-dimensional NumPy array as kernels use."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


def field(kind: type[np.generic], *length: int) -> Any:
    """A field of a record: one number, or a fixed row of them."""
    return np.dtype((kind, length))


class Record:
    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        fields = [(name, kind) for name, kind in vars(cls).items() if isinstance(kind, np.dtype)]
        cls.dtype = np.dtype(fields, align=True)

    @classmethod
    def array(cls, length: int) -> Array[Self]:
        """Zeroed records. The system lends the memory only as they are touched."""
        return cast(Array[Self], np.zeros(length, cls.dtype))

    @classmethod
    def one(cls, **values: object) -> Self:
        """A single record, zero but for these fields."""
        # Numba asks a record for its `data`. NumPy's own scalar would describe every field anew
        # each time, which takes a microsecond.
        data = bytearray(cls.dtype.itemsize)
        single = _structure(cls.dtype).from_buffer(data)
        single.data = data
        for name, value in values.items():
            setattr(single, name, value)
        return cast(Self, single)


@cache
def _structure(dtype: np.dtype[Any]) -> Any:
    """A ctypes structure with a record's layout, which Numba takes for that record."""
    structure = np.ctypeslib.as_ctypes_type(dtype)
    typeof_impl.register(structure, lambda _value, _context: numba.from_dtype(dtype))
    return structure


def integers(kind: type[np.generic], length: int) -> Array[int]:
    return cast(Array[int], np.zeros(length, kind))


def random_keys(seed: int, length: int) -> Array[int]:
    """Fixed random 64-bit numbers for hashing. NumPy keeps this generator's stream stable."""
    return cast(Array[int], np.random.PCG64(seed).random_raw(length).view(np.int64))


def power_of_two(at_least: int) -> int:
    return 1 << (at_least - 1).bit_length()
