"""A survey's result in words."""

import math
from collections.abc import Iterator
from typing import Final

from paciencia.rules import Variant
from paciencia.solver import Verdict
from paciencia.survey.tally import GameEnd, Result, Tally, wilson

WORDS: Final[dict[Result, str]] = {
    Verdict.WINNABLE: "Won",
    Verdict.UNWINNABLE: "Lost",
    Verdict.UNKNOWN: "Unknown",
    **{end: end.value.title() for end in GameEnd},
}
_PERCENTILES: Final = {"median": 50, "90%": 90, "99%": 99, "99.9%": 99.9, "slowest": 100}


def solver_summary(variant: Variant, seconds: float, first: int, tally: Tally) -> str:
    lines = [f"{_deals(variant, first, tally)}, up to {seconds:g} s each", *_counts(tally)]
    lines.append(f"Winnable  {interval(tally)} (95% Wilson interval)")
    if tally.counts[Verdict.UNKNOWN]:
        lines.append(
            "          Unknown deals count as lost at its low end, and won at its high end."
        )
    return "\n".join([*lines, _times(tally)])


def policy_summary(variant: Variant, name: str, first: int, tally: Tally, baseline: bool) -> str:
    lines = [f"{_deals(variant, first, tally)}, played by {name}", *_counts(tally)]
    if tally.counts[GameEnd.LOOPED]:
        lines.append("          These kept coming back to a position, or never ended.")
    lines.append(f"Wins      {interval(tally)} (95% Wilson interval)")
    if baseline:
        share = _in_percent(*wilson(tally.baseline_won, tally.total))
        lines.append(f"Baseline  {share}: our fair player won {tally.baseline_won:,}")
    return "\n".join([*lines, _times(tally)])


def _deals(variant: Variant, first: int, tally: Tally) -> str:
    return f"{variant.name}, deals {first}-{first + tally.total - 1}"


def _counts(tally: Tally) -> Iterator[str]:
    width = len(f"{tally.total:,}")
    for result, named in tally.first_deals.items():
        count = tally.counts[result]
        line = f"{WORDS[result]:<10}{count:>{width},}"
        if count and result not in (Verdict.WINNABLE, GameEnd.WON):
            line += f"  ({', '.join(map(str, named))}{', ...' * (count > len(named))})"
        yield line


def _times(tally: Tally) -> str:
    times = (f"{name} {duration(tally.percentile(at))}" for name, at in _PERCENTILES.items())
    return f"CPU time  {', '.join(times)}"


def interval(tally: Tally) -> str:
    return _in_percent(*tally.winnable_share())


def _in_percent(low: float, high: float) -> str:
    """Rounded outwards, to as many places as show its width to two figures."""
    low, high = 100 * low, 100 * high
    places = max(1, 1 - math.floor(math.log10(high - low)))
    low, high = math.floor(low * 10**places), math.ceil(high * 10**places)
    return f"{low / 10**places:.{places}f}% to {high / 10**places:.{places}f}%"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:g} ms" if seconds < 1 else f"{seconds:g} s"
