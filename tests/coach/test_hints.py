import pytest

from paciencia.coach import find_hint, prove_deal
from paciencia.coach.guesses import guess_move
from paciencia.deals import deal
from paciencia.importers import import_board
from paciencia.notation import write_move
from paciencia.rules import DEAL, FOUNDATION, VARIANTS, WASTE, Move, wins
from paciencia.solver.verdicts import Budget, Verdict

NO_TIME = Budget(seconds=None, positions=1)


def test_a_hint_with_a_line_makes_no_guess():
    position = deal(VARIANTS["spanish-patience"], 1)
    hint = find_hint(position)
    assert (hint.verdict, hint.guess, wins(position, hint.line)) == (Verdict.WINNABLE, None, True)


def test_when_the_solver_cannot_tell_the_hint_is_a_legal_guess():
    position = deal(VARIANTS["spider-4"], 1)
    hint = find_hint(position, NO_TIME)
    assert (hint.verdict, hint.line) == (Verdict.UNKNOWN, ())
    assert hint.guess in position.legal_moves()


def test_a_deal_that_was_not_proved_is_not_offered():
    assert prove_deal(VARIANTS["spider-4"], 1, NO_TIME) is None


def bakers_dozen(foundations, *columns):
    lines = [f": {column}" for column in columns] + [":"] * (13 - len(columns))
    return import_board(
        VARIANTS["bakers-dozen"], "\n".join([f"Foundations: {foundations}", *lines])
    )


def test_a_card_that_can_only_shuttle_is_lost_and_worth_no_guess():
    position = bakers_dozen("C-K D-9 H-9 S-9", "KS KD KH TS TD TH JD JH QS QD JS", "QH")
    assert [write_move(move) for move in position.legal_moves()] == ["1-2"]
    hint = find_hint(position)
    assert (hint.verdict, hint.guess) == (Verdict.UNWINNABLE, None)


def test_a_guess_looks_past_a_move_that_gains_nothing_by_itself():
    position = bakers_dozen("C-K D-J H-9 S-J", "TH KH KS KD QD QS JH", "QH")
    assert write_move(guess_move(position)) == "1-2"


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("number", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
def test_following_guesses_never_repeats_a_position(variant, number):
    position, seen = deal(VARIANTS[variant], number), set()
    while move := guess_move(position):
        assert position not in seen
        seen.add(position)
        position = position.play(move)
    assert seen
    if position.variant.rules.family == "klondike":
        # No pass through the stock shows a card that could go home.
        for _ in range(50 if position.waste or position.stock else 0):
            position = position.play(DEAL)
            assert Move(WASTE, FOUNDATION) not in position.legal_moves()
    else:
        assert DEAL not in position.legal_moves()
