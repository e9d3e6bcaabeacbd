from paciencia.coach.outlook import Outlook, look_ahead
from paciencia.deals import deal
from paciencia.notation import read_move
from paciencia.rules import VARIANTS
from paciencia.solver import Budget, Verdict
from tests.table.boards import fork


def test_a_lost_position_has_no_moves_to_warn_of():
    lost = fork().play(read_move("2-1"))
    assert lost.legal_moves()
    assert look_ahead(lost, at_moves=True) == Outlook(Verdict.UNWINNABLE, {})


def test_what_the_budget_leaves_unsettled_is_not_called_lost():
    position, budget = deal(VARIANTS["spider-4"], 1), Budget(None, positions=1)
    assert look_ahead(position, budget, at_moves=True) == Outlook(Verdict.UNKNOWN, {})
