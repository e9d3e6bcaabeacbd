"""Summing up any number of deals in a fixed amount of memory."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import accumulate
from statistics import NormalDist
from typing import Any, Final, NamedTuple, Self

from paciencia.solver import Verdict

_Z: Final = NormalDist().inv_cdf(0.975)
_MOST_NAMED: Final = 10


class GameEnd(StrEnum):
    """How a game that a policy played came to its end."""

    WON = "won"
    STUCK = "stuck"
    RESIGNED = "resigned"
    LOOPED = "looped"


Result = Verdict | GameEnd


class Outcome(NamedTuple):
    number: int
    result: Result
    seconds: float
    baseline_won: bool = False

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        """From a line of a survey's file."""
        result = GameEnd(row["ending"]) if "policy" in row else Verdict(row["verdict"])
        return cls(int(row["deal"]), result, row["seconds"], row.get("baseline_won") is True)


class Tally:
    def __init__(self, results: Iterable[Result] = Verdict) -> None:
        self.counts: Counter[Result] = Counter()
        self.baseline_won = 0
        self.first_deals: dict[Result, list[int]] = {result: [] for result in results}
        self.times: dict[Result, Counter[float]] = {result: Counter() for result in results}
        """How many deals took each time, to three figures: 900 entries at most for each tenfold."""

    @property
    def total(self) -> int:
        return self.counts.total()

    def add(self, outcome: Outcome) -> None:
        number, result, seconds, baseline_won = outcome
        self.times[result][float(f"{seconds:.3g}")] += 1
        self.counts[result] += 1
        self.baseline_won += baseline_won
        if self.counts[result] <= _MOST_NAMED:
            self.first_deals[result].append(number)

    def winnable_share(self) -> tuple[float, float]:
        """A 95% interval. Its low end counts the unknown deals as lost, and its high end as won."""
        won = self.counts[Verdict.WINNABLE] + self.counts[GameEnd.WON]
        unknown = self.counts[Verdict.UNKNOWN]
        return wilson(won, self.total)[0], wilson(won + unknown, self.total)[1]

    def percentile(self, percent: float) -> float:
        """The least time that was enough for this share of the searches, whatever their verdict."""
        times = sum(self.times.values(), Counter[float]())
        ordered = sorted(times)
        wanted = round(times.total() * percent / 100, 6)
        reached = accumulate(times[time] for time in ordered)
        return next(time for time, count in zip(ordered, reached, strict=True) if count >= wanted)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% score interval, which stays honest for shares near 0 and 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0
