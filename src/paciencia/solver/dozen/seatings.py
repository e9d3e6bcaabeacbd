"""Sets of ways in which the loose cards of one rank can lie on the cards one rank higher.

A *seating* gives each of the four suits a different suit to lie on, so there are 24, and a set of
them is a 24-bit mask. A card that is not loose takes whichever seat is left over. Sets of suits
are 4-bit masks.
"""

from itertools import permutations
from typing import Final, cast

import numpy as np

from paciencia.solver.kernels import Array, helper

SEATINGS: Final = tuple(permutations(range(4)))
EVERY_SEATING: Final = (1 << len(SEATINGS)) - 1

_SEATS: Final = np.array(SEATINGS)
_BITS: Final = 1 << np.arange(len(SEATINGS))
_MEMBERS: Final = (np.arange(16)[:, None] >> np.arange(4) & 1).astype(bool)


def _within_table() -> Array[int]:
    is_allowed = _MEMBERS[None, :, _SEATS] | ~_MEMBERS[:, None, None, :]
    return cast(Array[int], (is_allowed.all(axis=3) @ _BITS).astype(np.int32).ravel())


def _reseated_table() -> Array[int]:
    """A table of all 2^24 sets would not fit, so each of a set's three bytes has its own."""
    agreeing = ((_SEATS[:, None] == _SEATS) | ~_MEMBERS[:, None, None, :]).all(axis=3) @ _BITS
    bits_of_byte = np.arange(256)[:, None] >> np.arange(8) & 1
    table = np.bitwise_or.reduce(agreeing.reshape(16, 3, 1, 8) * bits_of_byte, axis=3)
    return cast(Array[int], table.astype(np.int32).ravel())


_SEAT_IN: Final = cast(Array[int], _SEATS.astype(np.int8).ravel())
_WITHIN: Final = _within_table()
_RESEATED: Final = _reseated_table()


@helper
def seat_in(seating: int, suit: int) -> int:
    """The suit that a card of this suit lies on, in the seating with this index."""
    return _SEAT_IN[4 * seating + suit]


@helper
def within(cards: int, seats: int) -> int:
    """The seatings in which each of these cards lies on one of these seats."""
    return _WITHIN[16 * cards + seats]


@helper
def leaving_free(cards: int, seat: int) -> int:
    """The seatings in which none of these cards lies on this one seat."""
    return within(cards, 0b1111 ^ 1 << seat)


@helper
def reseated(seatings: int, staying: int) -> int:
    """Every seating that has the `staying` cards where one of `seatings` has them."""
    table = 3 * 256 * staying
    return (
        _RESEATED[table + (seatings & 255)]
        | _RESEATED[table + 256 + (seatings >> 8 & 255)]
        | _RESEATED[table + 512 + (seatings >> 16)]
    )
