"""What a complete search remembers of the positions it has reached, by a 120-bit hash.

A collision could hide a position, and so fake a proof. The hashes are built from fixed random
numbers or by thorough mixing, so two positions share one with a probability of about 2^-120.
Among the ten million that the default memory holds, the chance of any collision is below 10^-22.
"""

from typing import Final

import numpy as np

from paciencia.solver.kernels import Array, Record, field, helper

UNSEEN: Final = 0
_MARK: Final = 0xFF


class Sighting(Record):
    key: int = field(np.int64)
    check: int = field(np.int64)
    """The rest of the hash, with a mark of the search's own in its low byte."""


@helper
def _slot(seen: Array[Sighting], key: int, check: int) -> Sighting:
    """The table's length is a power of two, and searches stop before it fills."""
    index = key & len(seen) - 1
    while seen[index].check and (seen[index].key != key or (seen[index].check ^ check) & ~_MARK):
        index = index + 1 & len(seen) - 1
    return seen[index]


@helper
def recall(seen: Array[Sighting], key: int, check: int) -> int:
    """A position's mark, or `UNSEEN`."""
    return _slot(seen, key, check).check & _MARK


@helper
def remember(seen: Array[Sighting], key: int, check: int, mark: int) -> bool:
    """Mark a position, from 1 to 255, and say so; unless it has a mark as low already."""
    slot = _slot(seen, key, check)
    if UNSEEN < slot.check & _MARK <= mark:
        return False
    slot.key, slot.check = key, check & ~_MARK | mark
    return True
