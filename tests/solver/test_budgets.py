"""Budgets, and the lines that come out."""

import math
import tracemalloc

import pytest

from paciencia.deals import deal
from paciencia.rules import VARIANTS
from paciencia.solver import Budget, Verdict, meter, prepare, solve
from tests.solver.endgames import wins

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
HARD = [deal(VARIANTS["bakers-dozen"], 417), deal(VARIANTS["spider-4"], 14934)]


@pytest.mark.parametrize("position", HARD, ids=["dozen", "spider"])
def test_a_search_out_of_positions_is_unknown(position):
    solution = solve(position, Budget(None, positions=12_345))
    assert (solution.verdict, solution.moves) == (Verdict.UNKNOWN, ())
    assert 12_345 <= solution.positions < 12_500


@pytest.mark.parametrize("position", HARD, ids=["dozen", "spider"])
def test_a_search_out_of_time_is_unknown(position, monkeypatch):
    prepare()
    ticks = iter(range(10**6))
    monkeypatch.setattr(meter, "thread_time", lambda: next(ticks))
    solution = solve(position, Budget(seconds=20))
    assert solution.verdict == Verdict.UNKNOWN
    assert solution.seconds == 22


@pytest.mark.parametrize("position", HARD, ids=["dozen", "spider"])
@pytest.mark.parametrize("megabytes", [16, 40])
def test_a_search_asks_for_no_more_memory_than_its_budget(position, megabytes):
    prepare()
    tracemalloc.start()
    solve(position, Budget(None, megabytes, positions=3_000_000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 1 << 20 < peak < megabytes << 20


@every_variant
def test_a_budget_in_positions_gives_the_same_answer_every_time(variant):
    def answer(number):
        solution = solve(
            deal(variant, number), Budget(None, positions=80_000), shorten_for=math.inf
        )
        return solution.verdict, solution.moves, solution.positions

    first = answer(3)
    answer(4)
    assert answer(3) == first
    assert first[0] == Verdict.WINNABLE


@every_variant
def test_shortening_never_lengthens_and_on_the_whole_shortens(variant):
    savings = []
    for number in range(3, 7):
        position, budget = deal(variant, number), Budget(None, positions=300_000)
        short = solve(position, budget, shorten_for=math.inf).moves
        assert wins(position, short)
        savings.append(len(solve(position, budget).moves) - len(short))
    assert min(savings) >= 0
    assert sum(savings) >= 4


@every_variant
def test_lines_never_return_or_take_two_moves_where_one_would_do(variant):
    for number in range(1, 6):
        positions = [deal(variant, number)]
        for move in solve(positions[0], Budget(None, positions=10**7)).moves:
            positions.append(positions[-1].play(move))
        index = {position: at for at, position in enumerate(positions)}
        assert len(index) == len(positions)
        for at, position in enumerate(positions):
            assert all(
                index.get(position.play(move), 0) <= at + 1 for move in position.legal_moves()
            )


@pytest.mark.parametrize(
    "limits",
    [{"seconds": None}, {"seconds": 0}, {"seconds": math.nan}, {"positions": 0}, {"megabytes": 1}],
)
def test_a_senseless_budget_is_refused(limits):
    with pytest.raises(ValueError, match="budget"):
        Budget(**limits)
