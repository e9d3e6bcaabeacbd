"""The small integers in which kernels and Python speak of moves and outcomes."""

from collections.abc import Iterable
from typing import Final

from paciencia import rules
from paciencia.cards import KING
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
"""The target of a move to a foundation."""
DEAL: Final = 0xFF
NEEDLESS: Final = 0
"""In place of a move whose cards are already where it would put them."""
ILLEGAL: Final = -1


@helper
def pack_move(source: int, target: int, count: int) -> int:
    return source | target << 4 | count << 8


@helper
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8


def _move(code: int) -> rules.Move:
    source, target, count = unpack_move(code)
    if code == DEAL:
        return rules.DEAL
    return rules.Move(source, rules.FOUNDATION if target == HOME else target, count)


_MOVES: Final = [_move(code) for code in range(pack_move(0, 0, KING + 1))]

Line = tuple[rules.Move, ...]


def decode_line(codes: Iterable[int]) -> Line:
    return tuple([_MOVES[code] for code in codes])
