"""How forgiving a deal is: how far a casual player gets with it, over several tries."""

from enum import StrEnum
from random import Random
from statistics import fmean
from typing import Final

from paciencia.coach.casual import CasualPlayer
from paciencia.coach.families import casual_player
from paciencia.rules import Position, Variant

TRIES: Final = 16


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def grade_of(start: Position) -> Grade:
    """Among the deals of its own variant. The same deal always gets the same grade.

    In a family that has no casual player, no deal stands out.
    """
    player = casual_player(start.variant.rules.family)
    if player is None:
        return Grade.MEDIUM
    low, high = player.grade_bounds[start.variant.id]
    ease = ease_of(start, player)
    return Grade.HARD if ease < low else Grade.EASY if ease > high else Grade.MEDIUM


def grades_in(variant: Variant) -> set[Grade]:
    """Those that its deals can have."""
    return set(Grade) if casual_player(variant.rules.family) else {Grade.MEDIUM}


def ease_of(start: Position, player: CasualPlayer) -> float:
    chance = Random(0)
    return fmean(progress(start, player.play(start, chance)) for _ in range(TRIES))


def progress(start: Position, end: Position) -> float:
    """From 0 to 1 for a win: the share that is done of turning cards up and sending them home."""
    return 1 - _work_left(end) / _work_left(start)


def _work_left(position: Position) -> int:
    return sum(position.face_down) + sum(map(len, position.piles)) - sum(position.foundations)
