"""A survey's result in words."""

import math
from typing import Final

from paciencia.solver import Verdict
from paciencia.survey.questions import Question
from paciencia.survey.tally import Tally

WORDS: Final = {Verdict.WINNABLE: "Won", Verdict.UNWINNABLE: "Lost", Verdict.UNKNOWN: "Unknown"}
_PERCENTILES: Final = {"median": 50, "90%": 90, "99%": 99, "99.9%": 99.9, "slowest": 100}


def summary(question: Question, first: int, tally: Tally) -> str:
    last = first + tally.total - 1
    lines = [f"{question.variant.name}, deals {first}-{last}, up to {question.seconds:g} s each"]
    width = len(f"{tally.total:,}")
    for verdict, word in WORDS.items():
        count, named = tally.counts[verdict], tally.first_deals[verdict]
        line = f"{word:<10}{count:>{width},}"
        if count and verdict is not Verdict.WINNABLE:
            line += f"  ({', '.join(map(str, named))}{', ...' * (count > len(named))})"
        lines.append(line)
    lines.append(f"Winnable  {interval(tally)} (95% Wilson interval)")
    if tally.counts[Verdict.UNKNOWN]:
        lines.append(
            "          Unknown deals count as lost at its low end, and won at its high end."
        )
    times = (f"{name} {duration(tally.percentile(at))}" for name, at in _PERCENTILES.items())
    lines.append(f"CPU time  {', '.join(times)}")
    return "\n".join(lines)


def interval(tally: Tally) -> str:
    """Rounded outwards, to as many places as show its width to two figures."""
    low, high = (100 * share for share in tally.winnable_share())
    places = max(1, 1 - math.floor(math.log10(high - low)))
    low, high = math.floor(low * 10**places), math.ceil(high * 10**places)
    return f"{low / 10**places:.{places}f}% to {high / 10**places:.{places}f}%"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:g} ms" if seconds < 1 else f"{seconds:g} s"
