"""The stretches of a game that brought the win no nearer.

A move gains ground if it leaves a shorter win than the game has had so far. No move can shorten
the best known win by more than one, so exactly par of a won game's moves gain ground, and all
the others lie in detours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paciencia.rules import Move


@dataclass(frozen=True, slots=True)
class Detour:
    at: int
    """Where in the timeline it began: the number of moves before it."""
    until: int
    """Where it ended."""
    cost: int
    """The moves that it added to the win."""
    line: tuple[Move, ...]
    """The best known win from `at`."""
    reason: str | None
    """What the first move of that win is for."""


def find_detours(
    moves_left: Sequence[int | None], counted: Sequence[int], par: int
) -> Iterator[tuple[int, int, int]]:
    """The `at`, `until` and `cost` of each detour, up to the first win or the last known way to it.

    `counted` holds the index in the timeline of each move that counts against `par`.
    """
    last = max(at for at, left in enumerate(moves_left) if left is not None)
    last = moves_left.index(0) if 0 in moves_left else last
    nearest = par  # The fewest moves that have been left so far.
    wasted: list[int] = []
    for at in (at for at in counted if at < last):
        left = moves_left[at + 1]
        if left is None or left >= nearest:
            wasted.append(at)
            continue
        nearest -= 1
        if wasted:
            yield wasted[0], wasted[-1] + 1, len(wasted)
        wasted = []
    if wasted:
        # The game stopped before it had made up the ground that it lost.
        yield wasted[0], wasted[-1] + 1, len(wasted) + (moves_left[last] or 0) - nearest
