"""The statistics, against published values and plain sorting."""

import math
import random

import pytest

from paciencia.solver import Verdict
from paciencia.survey.summary import interval
from paciencia.survey.tally import Outcome, Tally, wilson


def tally_of(outcomes):
    tally = Tally()
    for number, (verdict, seconds) in enumerate(outcomes, 1):
        tally.add(Outcome(number, verdict, seconds))
    return tally


# The worked examples in Newcombe, Statistics in Medicine 17 (1998), 857-872.
@pytest.mark.parametrize(
    ("successes", "trials", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilsons_interval(successes, trials, expected):
    assert wilson(successes, trials) == pytest.approx(expected, abs=5e-5)


def test_unknown_deals_count_against_both_ends():
    verdicts = [Verdict.WINNABLE] * 15 + [Verdict.UNKNOWN] * 66 + [Verdict.UNWINNABLE] * 182
    tally = tally_of((verdict, 1) for verdict in verdicts)
    assert tally.winnable_share() == (wilson(15, 263)[0], wilson(81, 263)[1])


def test_all_won_reaches_exactly_a_hundred():
    assert interval(tally_of([(Verdict.WINNABLE, 0)] * 2000)) == "99.80% to 100.00%"


def test_percentiles_are_right_to_three_figures_in_bounded_memory():
    rng = random.Random(1)
    times = [10 ** rng.uniform(-3, -1) for _ in range(10_000)]
    tally = tally_of((Verdict.UNWINNABLE, seconds) for seconds in times)
    for percent in (50, 90, 99.9, 100):
        exact = sorted(times)[math.ceil(round(percent * 100)) - 1]
        assert tally.percentile(percent) == float(f"{exact:.3g}")
    assert len(tally.times[Verdict.UNWINNABLE]) <= 1801
    assert tally.first_deals[Verdict.UNWINNABLE] == list(range(1, 11))
