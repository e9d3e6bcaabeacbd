"""The small integers in which kernels and Python speak of moves and outcomes."""

from typing import Final

from paciencia.solver.kernels import helper

# How a slice of a search ended.
PAUSED: Final = 0
"""Its share of positions is spent. Calling again goes on from there."""
WON: Final = 1
EXHAUSTED: Final = 2
"""Nothing is left to try."""
FULL: Final = 3
"""The workspace has no more room, or the search has otherwise ended without a verdict."""

HOME: Final = 14
"""The target of a move to a foundation. `encoding.py` numbers the other piles."""
DEAL: Final = 0xFF
NEEDLESS: Final = 0
"""In place of a move whose cards are already where it would put them."""
ILLEGAL: Final = -1


@helper
def pack_move(source: int, target: int, count: int) -> int:
    """A single card's move is one byte, which Python reads without making a new integer."""
    return source | target << 4 | count - 1 << 8


@helper
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, (move >> 8) + 1
