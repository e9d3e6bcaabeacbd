"""The arithmetic of a record. Nothing is kept as a running total, so nothing can drift."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from statistics import median
from typing import Literal, NamedTuple, Self

Figure = Literal["moves", "time", "score"]


class Outcome(NamedTuple):
    """A game that is over. A loss has only its `id` and `grade`."""

    id: int
    moves: int | None
    clock_ms: int | None
    score: int | None
    helped: bool | None
    grade: str | None = None


@dataclass(frozen=True, slots=True)
class Spread:
    best: float | None
    median: float | None

    @classmethod
    def of(cls, values: Sequence[int | None], more_is_better: bool = False) -> Self:
        known = sorted([value for value in values if value is not None])
        if not known:
            return cls(None, None)
        return cls(known[-1 if more_is_better else 0], median(known))


@dataclass(frozen=True, slots=True)
class Wins:
    count: int
    percent: int | None
    """Of the games that are over."""
    streak: int
    best_streak: int
    moves: Spread
    clock_ms: Spread
    score: Spread


def tally(outcomes: Sequence[Outcome], unaided_only: bool = False) -> Wins:
    """From outcomes, as they ended. With `unaided_only`, a win with help is no win."""
    counts = [it.moves is not None and not (unaided_only and it.helped) for it in outcomes]
    wins = list(compress(outcomes, counts))
    runs = [len(list(run)) for won, run in groupby(counts) if won]
    return Wins(
        count=len(wins),
        percent=percent(len(wins), len(outcomes)) if outcomes else None,
        streak=runs[-1] if counts and counts[-1] else 0,
        best_streak=max(runs, default=0),
        moves=Spread.of([win.moves for win in wins]),
        clock_ms=Spread.of([win.clock_ms for win in wins]),
        score=Spread.of([win.score for win in wins], more_is_better=True),
    )


def personal_bests(win: Outcome, earlier: Sequence[Outcome]) -> list[Figure]:
    """The figures in which it beats every earlier win. An unaided win has only its like to beat."""
    before = tally(earlier, unaided_only=not win.helped)
    margins: dict[Figure, float] = {}
    if win.moves is not None and before.moves.best is not None:
        margins["moves"] = before.moves.best - win.moves
    if win.clock_ms is not None and before.clock_ms.best is not None:
        # By the second, as players see times.
        margins["time"] = before.clock_ms.best // 1000 - win.clock_ms // 1000
    if win.score is not None and before.score.best is not None:
        margins["score"] = win.score - before.score.best
    return [figure for figure, margin in margins.items() if margin > 0]


def percent(part: int, whole: int) -> int:
    """Rounded, but 0 and 100 are kept for none and all."""
    rounded = round(100 * part / whole)
    return rounded if part in (0, whole) else min(99, max(1, rounded))
