"""The positions that a complete search has reached, by a 120-bit hash.

A collision could hide a position, and so fake a proof. Keys are XORs of fixed random numbers,
one for each fact about a position, so two positions share one with probability 2^-120. Among
the ten million that the default memory holds, the chance of any collision is below 10^-22.
"""

from typing import Final

import numpy as np

from paciencia.solver.compiling import helper
from paciencia.solver.records import Array, Record, field

_DEPTH_BITS: Final = 0xFF
DEEPEST: Final = _DEPTH_BITS - 1


class Sighting(Record):
    key: int = field(np.int64)
    check: int = field(np.int64)
    """The rest of the hash. The low byte is one more than the depth, so zero is a free slot."""


@helper
def is_new(seen: Array[Sighting], key: int, check: int, depth: int) -> bool:
    """Note a position, unless it has been reached before in as few moves.

    The table's length is a power of two, and the caller never lets it fill.
    """
    slot = key & (len(seen) - 1)
    while seen[slot].check:
        known = seen[slot]
        if known.key == key and (known.check ^ check) & ~_DEPTH_BITS == 0:
            if known.check & _DEPTH_BITS <= depth + 1:
                return False
            break
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot].key = key
    seen[slot].check = check & ~_DEPTH_BITS | depth + 1
    return True
