"""Summing up any number of deals in a fixed amount of memory."""

import math
from collections import Counter
from itertools import accumulate
from statistics import NormalDist
from typing import Final, NamedTuple

from paciencia.solver import Verdict

_Z: Final = NormalDist().inv_cdf(0.975)
_MOST_NAMED: Final = 10


class Outcome(NamedTuple):
    number: int
    verdict: Verdict
    seconds: float


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[Verdict] = Counter()
        self.first_deals: dict[Verdict, list[int]] = {verdict: [] for verdict in Verdict}
        self.times: dict[Verdict, Counter[float]] = {verdict: Counter() for verdict in Verdict}
        """How many deals took each time, to three figures: 900 entries at most for each tenfold."""

    @property
    def total(self) -> int:
        return self.counts.total()

    def add(self, outcome: Outcome) -> None:
        number, verdict, seconds = outcome
        self.times[verdict][float(f"{seconds:.3g}")] += 1
        self.counts[verdict] += 1
        if self.counts[verdict] <= _MOST_NAMED:
            self.first_deals[verdict].append(number)

    def winnable_share(self) -> tuple[float, float]:
        """A 95% interval. Its low end counts the unknown deals as lost, and its high end as won."""
        won, unknown = self.counts[Verdict.WINNABLE], self.counts[Verdict.UNKNOWN]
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
