"""The data that kernels work on, declared once for both NumPy and the type checker.

A `Record` subclass is never instantiated. It describes a NumPy record, which compiled code
passes by pointer and reads by field name. Every integer is signed, because Numba turns a sum
of signed and unsigned 64-bit integers into a float.
"""

from typing import Any, ClassVar, Protocol, Self, TypeVar, cast

import numpy as np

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
        record = np.zeros(1, cls.dtype)[0]
        for name, value in values.items():
            record[name] = value
        return cast(Self, record)


def integers(kind: type[np.generic], length: int) -> Array[int]:
    return cast(Array[int], np.zeros(length, kind))


def random_keys(seed: int, length: int) -> Array[int]:
    """Fixed random 64-bit numbers for hashing. NumPy keeps this generator's stream stable."""
    return cast(Array[int], np.random.PCG64(seed).random_raw(length).view(np.int64))


def power_of_two(at_least: int) -> int:
    return 1 << (at_least - 1).bit_length()
