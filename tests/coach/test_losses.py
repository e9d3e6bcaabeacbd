import pytest

from paciencia import solver
from paciencia.coach import take_back
from paciencia.deals import deal
from paciencia.errors import IllegalMoveError
from paciencia.notation import read_moves
from paciencia.rules import VARIANTS, positions_along, wins
from paciencia.solver import Budget, Solution, Verdict
from tests.coach.lost_games import LOST_GAMES, opened

AMPLE = Budget(None, positions=200_000_000)


def test_it_names_the_move_that_lost_and_a_better_one():
    start, moves = opened(LOST_GAMES[0])
    found = take_back(start, moves, AMPLE)
    assert (found.verdict, found.last_winnable, found.first_lost) == (Verdict.UNWINNABLE, 18, 19)
    assert found.losing_move == moves[18] != found.line[0]
    assert wins(start, [*moves[:18], *found.line])


def test_a_game_that_can_still_be_won_has_nothing_to_take_back():
    start, moves = opened(LOST_GAMES[0])
    found = take_back(start, moves[:10], AMPLE)
    assert (found.verdict, found.last_winnable, found.first_lost) == (Verdict.WINNABLE, 10, None)
    assert found.losing_move is None
    assert wins(start, [*moves[:10], *found.line])


def test_a_lost_deal_never_could_be_won():
    start = deal(VARIANTS["spanish-patience"], 2662)
    found = take_back(start, start.legal_moves()[:1], AMPLE)
    assert found.first_lost == 0
    assert (found.last_winnable, found.losing_move, found.line) == (None, None, ())


def test_with_no_budget_it_claims_nothing():
    found = take_back(*opened(LOST_GAMES[1]), Budget(None, positions=1))
    assert (found.verdict, found.last_winnable, found.first_lost) == (Verdict.UNKNOWN, None, None)


@pytest.mark.parametrize(
    ("too_hard", "expected"),
    [
        (range(19, 21), (18, 21, False)),
        (range(19, 26), (18, None, False)),
        (range(0, 19), (None, 19, False)),
        (range(0, 18), (18, 19, True)),
    ],
)
def test_positions_that_no_search_settles_are_left_unsettled(monkeypatch, too_hard, expected):
    start, moves = opened(LOST_GAMES[0])
    positions, solve = positions_along(start, moves), solver.solve

    def solve_the_rest(position, budget, shorten_for):
        if any(position is positions[at] for at in too_hard):
            return Solution(Verdict.UNKNOWN, positions=budget.positions)
        return solve(position, budget)

    monkeypatch.setattr("paciencia.coach.losses.positions_along", lambda *_: positions)
    monkeypatch.setattr(solver, "solve", solve_the_rest)
    found = take_back(start, moves, AMPLE)
    assert (found.last_winnable, found.first_lost, found.losing_move is not None) == expected


def test_an_illegal_move_is_named():
    with pytest.raises(IllegalMoveError, match="Move 2"):
        take_back(deal(VARIANTS["bakers-dozen"], 2), read_moves("9-6 deal"))
