"""The solver tells the truth. Budgets here are in positions, so no test depends on the machine."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from paciencia.deals import deal
from paciencia.errors import PacienciaError
from paciencia.importers import import_board
from paciencia.rules import VARIANTS, Move, wins
from paciencia.solver import Budget, Verdict, family, solve, solving
from paciencia.solver.codes import WON
from paciencia.solver.host import Answer
from tests.solver.endgames import check_against_brute_force
from tests.support.boards import sparse_board

AMPLE = Budget(None, positions=20_000_000)
CASES = (Path(__file__).parents[1] / "data" / "positions.jsonl").read_text().splitlines()


@pytest.mark.parametrize("variant_id", VARIANTS)
def test_verdicts_agree_with_brute_force(variant_id):
    def search(position):
        solution = solve(position, AMPLE)
        assert solution.verdict != Verdict.UNKNOWN
        return solution.moves or False

    won, confirmed = check_against_brute_force(variant_id, search)
    assert won >= 30
    assert confirmed >= 5


@pytest.mark.parametrize("case", [json.loads(case) for case in CASES], ids=range(len(CASES)))
def test_positions_with_known_verdicts(case):
    position = import_board(VARIANTS[case["variant"]], case["board"])
    assert solve(position, AMPLE).verdict == case["verdict"]


@pytest.mark.parametrize(
    ("variant_id", "number"),
    [("spanish-patience", n) for n in (2662, 3865, 5081, 6789, 8903)]
    + [("bakers-dozen", n) for n in (417, 477, 15377)]
    + [("freecell", n) for n in (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)]
    + [("klondike-1", n) for n in (68, 341, 977)]
    + [("klondike-3", n) for n in (95, 321, 816)],
)
def test_deals_that_cannot_be_won(variant_id, number):
    solution = solve(deal(VARIANTS[variant_id], number), AMPLE)
    assert (solution.verdict, solution.moves) == (Verdict.UNWINNABLE, ())


@pytest.mark.parametrize("variant_id", VARIANTS)
def test_the_first_twenty_deals_are_won_unless_they_are_known_to_be_lost(variant_id):
    lost = {"klondike-1": [12], "klondike-3": [7, 10, 12, 14]}.get(variant_id, [])
    for number in range(1, 21):
        position = deal(VARIANTS[variant_id], number)
        solution = solve(position, AMPLE)
        assert solution.verdict != Verdict.UNKNOWN
        assert wins(position, solution.moves) == (number not in lost)


def test_a_card_that_can_shuttle_for_ever_does_not_hide_a_loss():
    home = "KC KD 7H 8S"
    position = sparse_board("bakers-dozen", "8H KH TH 9H", "9S KS JH JS QH QS TS", home=home)
    assert position.legal_moves() == [Move(0, 1)]
    assert position.play(Move(0, 1)).legal_moves() == [Move(1, 0)]
    assert solve(position, AMPLE).verdict == Verdict.UNWINNABLE


def test_a_win_that_starts_with_a_neutral_move_is_found():
    # Either move only changes a card's parent, but the Jack's frees the Queen over the Tens.
    home = "KC KD 9H 9S"
    position = sparse_board("bakers-dozen", "JS TS TH QH JH", "KS QS", "KH", home=home)
    assert position.legal_moves() == [Move(0, 1), Move(1, 2)]
    assert wins(position, solve(position, AMPLE).moves)


@pytest.mark.parametrize("variant_id", VARIANTS)
def test_a_won_position_is_winnable_in_no_moves(variant_id):
    solution = solve(sparse_board(variant_id))
    assert (solution.verdict, solution.moves) == (Verdict.WINNABLE, ())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (lambda position: {"stock": position.stock * 3}, "appears"),
        (lambda position: {"stock": ()}, "is missing"),
        (lambda position: {"columns": position.columns[1:]}, "has 10 columns"),
    ],
)
def test_a_position_that_cannot_occur_is_refused(changes, message):
    position = deal(VARIANTS["spider-4"], 1)
    with pytest.raises(PacienciaError, match=message):
        solve(position.replace(**changes(position)))


def test_a_family_with_no_solver_is_unknown(monkeypatch):
    monkeypatch.setattr(family, "FAMILIES", ("spider",))
    monkeypatch.setattr(solving, "find_family", family.find_family.__wrapped__)
    solving.prepare(VARIANTS["bakers-dozen"])
    assert solve(deal(VARIANTS["bakers-dozen"], 1)).verdict == Verdict.UNKNOWN


def test_threads_do_not_disturb_one_another():
    positions = [deal(variant, number) for variant in VARIANTS.values() for number in range(1, 9)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda position: solve(position, AMPLE).moves, positions))
    assert together == [solve(position, AMPLE).moves for position in positions]


@pytest.mark.parametrize("line", [(Move(0, 1),), (Move(0, -1),)], ids=["illegal", "unfinished"])
def test_a_line_that_the_rules_do_not_bear_out_is_never_given(monkeypatch, line):
    monkeypatch.setattr(solving, "ask", lambda *_, **__: Answer(WON, line, 0, 0))
    with pytest.raises(RuntimeError, match="The solver"):
        solve(deal(VARIANTS["bakers-dozen"], 1))
