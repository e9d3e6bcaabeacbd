"""FreeCell's two complete searches, held to one another, and its lines."""

import math
from collections import Counter

import pytest

from paciencia.cards import SUITS
from paciencia.deals import deal
from paciencia.rules import FOUNDATION, VARIANTS, wins
from paciencia.solver import Budget, solve
from paciencia.solver.codes import EXHAUSTED, FULL, WON
from paciencia.solver.freecell import plan
from paciencia.solver.host import ask
from tests.solver.endgames import endgames

FREECELL = VARIANTS["freecell"]
AMPLE = Budget(None, positions=5_000_000)


def test_the_proof_and_the_complete_search_agree():
    outcomes = Counter()
    for position in [*endgames("freecell"), deal(FREECELL, 781948)]:
        found = ask(plan.FAMILY, plan.best_first, position, AMPLE, 1 << 13, False)
        # Where there is a win the proof wanders, and a loss that it faked would come early.
        slots = 1 << 15 if found.outcome == EXHAUSTED else 1 << 12
        proved = ask(plan.FAMILY, plan.prove, position, AMPLE, slots)
        assert {found.outcome, proved.outcome} != {WON, EXHAUSTED}
        outcomes[found.outcome, proved.outcome] += 1
    assert outcomes[EXHAUSTED, EXHAUSTED] >= 25
    assert outcomes[WON, WON] + outcomes[WON, FULL] >= 100


@pytest.mark.parametrize("number", [1941, 98714])
def test_deals_that_are_lost_by_sending_every_card_home_at_once_are_won(number):
    position = deal(FREECELL, number)
    assert not ask(plan.FAMILY, plan.best_first, position, AMPLE, 1 << 14, True).line
    assert wins(position, solve(position, AMPLE).moves)


def sent_by_the_table(position):
    """The free cards on which no other can need to lie."""
    home = dict(zip(SUITS, position.foundations, strict=True))
    free = [pile[-1] for pile in (*position.columns, *position.cells) if pile]
    others = {suit: "CS" if suit in "DH" else "DH" for suit in SUITS}
    return {
        card
        for card in free
        if card.rank == home[card.suit] + 1
        and card.rank <= max(2, 1 + min(home[suit] for suit in others[card.suit]))
    }


@pytest.mark.parametrize(("numbers", "shorten_for"), [([*range(1, 11), 1941], 0), ([1], math.inf)])
def test_a_line_first_plays_whatever_the_table_would_send_home_by_itself(numbers, shorten_for):
    budget = Budget(None, positions=300_000)
    for number in numbers:
        position = deal(FREECELL, number)
        for move in solve(position, budget, shorten_for=shorten_for).moves:
            if safe := sent_by_the_table(position):
                assert move.target == FOUNDATION
                assert position.piles[move.source][-1] in safe
            position = position.play(move)
        assert position.is_won
