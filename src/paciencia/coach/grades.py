"""How forgiving a deal is: how far a casual player gets with it, over several tries."""

import random
from collections.abc import Mapping
from enum import StrEnum
from statistics import fmean
from typing import Final

from paciencia.coach.casual import play_casually
from paciencia.rules import Position

TRIES: Final = 16

_BOUNDS: Final[Mapping[str, tuple[float, float]]] = {
    "spanish-patience": (0.565, 0.951),
    "bakers-dozen": (0.084, 0.246),
    "spider-1": (0.303, 0.768),
    "spider-2": (0.090, 0.176),
    "spider-4": (0.063, 0.111),
}
"""A fifth of deals lie below the first ease, and a fifth above the second.

`python -m benchmarks.grades --fit` measures them, and must when the casual player changes.
"""


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def grade_of(start: Position) -> Grade:
    """Among the deals of its own variant. The same deal always gets the same grade."""
    low, high = _BOUNDS[start.variant.id]
    ease = ease_of(start)
    return Grade.HARD if ease < low else Grade.EASY if ease > high else Grade.MEDIUM


def ease_of(start: Position) -> float:
    chance = random.Random(0)
    return fmean(progress(start, play_casually(start, chance)) for _ in range(TRIES))


def progress(start: Position, end: Position) -> float:
    """From 0 to 1 for a win: the share that is done of turning cards up and sending them home."""
    return 1 - _work_left(end) / _work_left(start)


def _work_left(position: Position) -> int:
    return sum(position.face_down) + sum(map(len, position.columns)) + len(position.stock)
