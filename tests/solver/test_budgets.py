"""Budgets, and the lines that come out."""

import math
import signal
import threading
import tracemalloc
from functools import reduce

import pytest

from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position, wins
from paciencia.solver import Budget, Verdict, host, solve

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
HARD = [deal(VARIANTS["bakers-dozen"], 417), deal(VARIANTS["spider-4"], 14934)]


@pytest.mark.parametrize("position", HARD, ids=["dozen", "spider"])
def test_a_search_out_of_positions_is_unknown(position):
    solution = solve(position, Budget(None, positions=12_345))
    assert (solution.verdict, solution.moves) == (Verdict.UNKNOWN, ())
    assert 12_345 <= solution.positions < 12_500


@pytest.mark.parametrize("position", HARD, ids=["dozen", "spider"])
def test_a_search_out_of_time_is_unknown(position, monkeypatch):
    solve(position, Budget(None, positions=1))
    for clock in ("thread_time", "perf_counter"):
        monkeypatch.setattr(host, clock, iter(range(10**6)).__next__)
    solution = solve(position, Budget(seconds=20))
    assert solution.verdict == Verdict.UNKNOWN
    assert solution.seconds == 22


def test_a_short_search_takes_some_time_on_a_clock_that_moves_in_coarse_ticks(monkeypatch):
    monkeypatch.setattr(host, "_TICK", 1 / 64)
    monkeypatch.setattr(host, "thread_time", lambda: 3.0)
    assert 0 < solve(deal(VARIANTS["spanish-patience"], 1)).seconds <= 1 / 64


def test_ctrl_c_ends_a_search_and_the_next_one_works():
    solve(HARD[1], Budget(None, positions=1))
    interrupt = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupt.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(HARD[1], Budget(seconds=20))
    finally:
        signal.signal(signal.SIGINT, previous)
    assert solve(deal(VARIANTS["spider-1"], 1)).verdict == Verdict.WINNABLE


def test_a_budget_of_more_memory_than_there_is_uses_what_it_can():
    assert solve(deal(VARIANTS["spider-1"], 1), Budget(megabytes=1 << 50)).moves


@pytest.mark.parametrize("position", HARD, ids=["dozen", "spider"])
@pytest.mark.parametrize("megabytes", [16, 40])
def test_workspaces_fit_in_the_memory_of_the_budget(position, megabytes):
    """One that did not would end the search early, since kernels are lent no more than that."""
    solve(position, Budget(None, positions=1))
    tracemalloc.start()
    solution = solve(position, Budget(None, megabytes, positions=1_500_000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < megabytes + 1 << 20
    assert solution.verdict != Verdict.UNKNOWN or solution.positions >= 1_500_000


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
def test_shortening_ends_by_itself_close_to_a_win(variant):
    position = deal(variant, 1)
    line = solve(position, Budget(None, positions=10**7)).moves
    position = reduce(Position.play, line[:-2], position)
    solution = solve(position, Budget(None, positions=50_000), shorten_for=math.inf)
    assert 1 <= len(solution.moves) <= 2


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
