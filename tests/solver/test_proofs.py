"""Each complete search on its own, since `solve` settles most small positions with the first."""

import random
from collections import Counter

import pytest

from paciencia.deals import deal
from paciencia.rules import VARIANTS, wins
from paciencia.solver import Budget, solve
from paciencia.solver.codes import EXHAUSTED, WON
from paciencia.solver.dozen import plan as dozen
from paciencia.solver.dozen import proof
from paciencia.solver.family import find_family
from paciencia.solver.host import ask
from paciencia.solver.spider import plan as spider
from paciencia.solver.spider.settings import SURE
from tests.solver.endgames import check_against_brute_force, endgames
from tests.support.boards import run, sparse_board

BAKERS = VARIANTS["bakers-dozen"]


def only(entry, position, *numbers):
    """The outcome and the line of one search."""
    family = find_family(position.variant.rules.family)
    return ask(family, entry, position, Budget(None, positions=10**8), *numbers)[:2]


def through_outlines(position, floor=1, forgetful=False):
    return only(dozen.try_outlines, position, 1 << 15, floor, forgetful)[0]


@pytest.mark.parametrize("variant_id", VARIANTS)
def test_each_proof_agrees_with_brute_force(variant_id):
    def search(position):
        prove = find_family(position.variant.rules.family).entry("prove")
        outcome, line = only(prove, position, 1 << 13)
        return False if outcome == EXHAUSTED else line

    _, confirmed = check_against_brute_force(variant_id, search)
    assert confirmed >= 5


def test_outlines_call_no_spanish_win_lost():
    for position in endgames("spanish-patience"):
        is_won = bool(solve(position, Budget(None, positions=10**6)).moves)
        assert (through_outlines(position) == WON) == is_won


def test_outlines_agree_with_the_plain_search_after_careless_play():
    chance, outcomes = random.Random(7), Counter()
    for number in range(1, 301):
        position = deal(BAKERS, number)
        for _ in range(chance.randint(10, 60)):
            if moves := position.legal_moves():
                position = position.play(chance.choice(moves))
        plain, _ = only(dozen.best_first, position, 1 << 13, False)
        outcome, line = only(dozen.prove, position, 1 << 15)
        assert {plain, outcome} != {WON, EXHAUSTED}
        if outcome == WON:
            assert wins(position, line)
            for floor in range(1, proof.HIGH_CARDS):
                assert through_outlines(position, floor, forgetful=True) != EXHAUSTED
        outcomes[plain, outcome] += 1
    assert min(outcomes[WON, WON], outcomes[EXHAUSTED, EXHAUSTED]) >= 50


def test_wins_through_outlines_unfold_into_real_lines_from_whole_deals():
    for number in range(1, 31):
        position = deal(BAKERS, number)
        assert wins(position, only(dozen.prove, position, 1 << 17)[1])


@pytest.mark.parametrize("variant_id", ["spider-1", "spider-2", "spider-4"])
def test_the_complete_spider_search_calls_nothing_lost_that_a_beam_wins(variant_id):
    won = [p for p in endgames(variant_id) if only(spider.run_beam, p, 20, SURE, 0, False)[1]]
    assert len(won) > 100
    assert EXHAUSTED not in {only(spider.prove, position, 1 << 13)[0] for position in won}


def test_the_complete_spider_search_wins_a_last_suit_in_the_fewest_moves():
    position = sparse_board("spider-4", "<4S> " + run("S", "3"), run("S", "K", "5"))
    outcome, line = only(spider.prove, position, 1 << 15)
    assert (outcome, len(line)) == (WON, 3)
    assert wins(position, line)
