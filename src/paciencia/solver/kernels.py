"""The language of kernels: the part of Python that the searches are written in.

A kernel is a function over numbers, records and arrays, and `compiler/` turns it into machine
code or WebAssembly. Every integer in it has 64 signed bits, however it is stored. An array can be
indexed, from zero up, and asked for its length; nothing checks its bounds. Kernels have no heap,
so their memory comes from `job.allocate`. Importing this module does not load Numba.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Final, NamedTuple, Protocol, Self, TypeVar, cast

import numpy as np

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

FUNCTIONS: Final[dict[Callable[..., Any], bool]] = {}
"""Every kernel, and whether it is inlined."""
INSTRUCTIONS: Final[dict[Callable[..., Any], Callable[..., Any]]] = {}
"""The functions that are written in LLVM, and what emits each."""


def helper(function: F) -> F:
    """A small kernel, which is inlined where it is called."""
    FUNCTIONS[function] = True
    return function


def routine(function: F) -> F:
    """A larger kernel, which is called rather than inlined."""
    FUNCTIONS[function] = False
    return function


def instruction(emit: Callable[..., Any]) -> Callable[[F], F]:
    """Declare a function of integers that `emit(builder, *arguments)` writes in LLVM."""

    def declare(function: F) -> F:
        INSTRUCTIONS[function] = emit
        return function

    return declare


class Array(Protocol[T]):
    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


class _Field(NamedTuple):
    kind: type
    length: int | None


def field(kind: type, length: int | None = None) -> Any:
    """A field of a record: one number or record, or a fixed row of them."""
    return _Field(kind, length)


class Record:
    """A structure that kernels pass by address. Assigning one to a slot or a field copies it."""

    fields: ClassVar[dict[str, _Field]]
    dtype: ClassVar[np.dtype[np.void]]
    """Its layout."""

    def __init_subclass__(cls) -> None:
        cls.fields = {name: it for name, it in vars(cls).items() if isinstance(it, _Field)}
        layout = [(name, it.kind, it.length or ()) for name, it in cls.fields.items()]
        cls.dtype = np.dtype(layout, align=True)

    @classmethod
    def new(cls) -> Self:
        """A zeroed record for Python to fill in, as a ctypes structure."""
        return cast(Self, _structure(cls.dtype)())


_structure: Final = cache(np.ctypeslib.as_ctypes_type)


def size_of(kind: type) -> int:
    """The bytes of one number or record."""
    return np.dtype(kind).itemsize


def array_at(kind: type, address: int, length: int) -> Array[Any]:
    """The memory at an address, as an array. For kernels only."""
    raise TypeError("Only a kernel can read memory.")
