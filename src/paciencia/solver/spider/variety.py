"""Keeps a search from filling with one position, or with one idea in all its arrangements of suit.

Both tables forget and confuse positions, so only searches that prove nothing may use them.
"""

from paciencia.solver.bits import bit_length, scramble
from paciencia.solver.kernels import Array, helper
from paciencia.solver.queues import Entry


@helper
def is_new(seen: Array[int], key: int) -> bool:
    """Note a position's key. `seen` holds part of each, and a newer one may overwrite it."""
    mixed = scramble(key)
    slot = mixed & len(seen) - 1
    known, seen[slot] = seen[slot], mixed >> 32
    return known != mixed >> 32


@helper
def admit(echoes: Array[int], shape: int, entry: Entry) -> int:
    """Charge a move for each doubling of the positions that were let in with the same shape.

    Gives the doublings that it had not paid for, by which it is to go back in its queue. With none
    owed, it is let in and counted.
    """
    slot = scramble(shape) & len(echoes) - 1
    owed = bit_length(echoes[slot]) - entry.charged
    if owed > 0:
        entry.charged += owed
        return owed
    echoes[slot] += 1
    return 0
