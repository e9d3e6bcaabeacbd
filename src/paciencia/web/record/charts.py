"""A record over time, as lines in a box of 100 by 100 that the page stretches to fit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Final

from django.utils.translation import gettext as _

from paciencia.web.record.figures import Outcome, percent
from paciencia.web.words import clock_text, number_text, percent_text

POINTS: Final = 24
FEWEST_GAMES_FOR_A_RATE: Final = 10
"""One game is all or nothing, so a win rate is taken over at least this many."""


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    points: str
    """As SVG writes them."""
    ticks: tuple[str, str, str]
    """From the top down."""
    first: str
    last: str
    first_game: int
    last_game: int


def charts(outcomes: Sequence[Outcome]) -> list[Chart]:
    """Each point is an equal number of games. A line needs two, or is left out."""
    drawn = []
    if len(outcomes) > 1:
        won = [outcome.moves is not None for outcome in outcomes]
        groups = _groups(len(won))
        windows = [
            won[max(0, min(start, end - FEWEST_GAMES_FOR_A_RATE)) : end] for start, end in groups
        ]
        rates = [percent(sum(window), len(window)) for window in windows]
        drawn.append(_chart(_("Win rate"), outcomes, rates, (0, 100), percent_text))
    wins = [outcome for outcome in outcomes if outcome.moves is not None]
    for title, column, write, unit in (
        (_("Moves to win"), [win.moves for win in wins], number_text, 10),
        (_("Time to win"), [win.clock_ms for win in wins], clock_text, 60_000),
        (_("Score"), [win.score for win in wins], number_text, 20),
    ):
        values = [value for value in column if value is not None]
        if len(values) > 1:
            medians = [median(values[start:end]) for start, end in _groups(len(values))]
            low = math.floor(min(medians) / unit) * unit
            high = max(low + unit, math.ceil(max(medians) / unit) * unit)
            drawn.append(_chart(title, wins, medians, (low, high), write))
    return drawn


def _groups(count: int) -> list[tuple[int, int]]:
    points = min(count, POINTS)
    return list(pairwise(count * index // points for index in range(points + 1)))


def _chart(
    title: str,
    games: Sequence[Outcome],
    values: Sequence[float],
    span: tuple[int, int],
    write: Callable[[float], str],
) -> Chart:
    low, high = span
    points = (
        f"{100 * index / (len(values) - 1):.1f},{100 * (high - value) / (high - low):.1f}"
        for index, value in enumerate(values)
    )
    return Chart(
        title=title,
        points=" ".join(points),
        ticks=(write(high), write((low + high) / 2), write(low)),
        first=write(values[0]),
        last=write(values[-1]),
        first_game=games[0].id,
        last_game=games[-1].id,
    )
