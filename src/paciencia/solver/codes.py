"""The small integers in which kernels and Python speak of moves and outcomes."""

from typing import Any, Final, cast

from paciencia import rules
from paciencia.solver.compiling import helper
from paciencia.solver.records import Array

# How a slice of a search ended.
PAUSED: Final = 0
"""Its share of positions is spent. Calling again goes on from there."""
WON: Final = 1
EXHAUSTED: Final = 2
"""Nothing is left to try."""
FULL: Final = 3
"""The workspace has no more room."""

HOME: Final = 14
"""The target of a move to a foundation."""
DEAL: Final = 0xFF


@helper
def pack_move(source: int, target: int, count: int) -> int:
    return source | target << 4 | count << 8


@helper
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8


class _Moves(dict[int, rules.Move]):
    def __missing__(self, code: int) -> rules.Move:
        source, target, count = unpack_move(code)
        self[code] = rules.Move(source, rules.FOUNDATION if target == HOME else target, count)
        return self[code]


_MOVES: Final = _Moves({DEAL: rules.DEAL})

Line = tuple[rules.Move, ...]


def decode_line(codes: Array[int], length: int) -> Line:
    return tuple(map(_MOVES.__getitem__, cast(Any, codes)[:length].tolist()))
