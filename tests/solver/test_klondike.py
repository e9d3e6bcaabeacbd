"""Klondike's prunings, each against the rules or against a search that does without it."""

import random
from collections import Counter
from itertools import accumulate

import pytest

from benchmarks import peers
from paciencia.cards import SUITS, pack
from paciencia.deals import deal
from paciencia.notation import write_board, write_move
from paciencia.rules import VARIANTS, Position, wins
from paciencia.solver import Budget, Verdict, solve
from paciencia.solver.codes import EXHAUSTED, WON
from paciencia.solver.host import ask
from paciencia.solver.klondike import plan

DRAW_1, DRAW_3 = VARIANTS["klondike-1"], VARIANTS["klondike-3"]
each_draw = pytest.mark.parametrize("variant", [DRAW_1, DRAW_3], ids=["draw 1", "draw 3"])


def only(entry, position, *numbers, most=20_000):
    return ask(plan.FAMILY, entry, position, Budget(None, positions=most), *numbers)


def can_be_won(position, most):
    """By every legal move, with only the order of the columns ignored. None if it is too large."""
    seen, waiting = set(), [position]
    while waiting and len(seen) < most:
        position = waiting.pop()
        if position.is_won:
            return True
        for after in map(position.play, position.legal_moves()):
            columns = frozenset(zip(after.columns, after.face_down, strict=True))
            if (key := (columns, after.stock, after.waste)) not in seen:
                seen.add(key)
                waiting.append(after)
    return None if waiting else False


def late_game(variant, chance):
    home = [chance.randint(5, 9) for _ in SUITS]
    cards = [card for card in pack(SUITS) if card.rank > home[SUITS.index(card.suit)]]
    chance.shuffle(cards)
    stock, waste = ([cards.pop() for _ in range(chance.randint(1, 4))] for _ in range(2))
    cards.sort(key=lambda card: card.rank + 20 * chance.random())
    count = chance.randint(4, 7)
    columns = [tuple(cards[index::count]) for index in range(count)] + [()] * (7 - count)
    face_down = [max(len(column) - 1, 0) for column in columns]
    return Position.of(variant, columns, face_down, home, stock, waste)


@pytest.mark.slow
@each_draw
def test_losses_that_the_outlines_miss_agree_with_brute_force(variant):
    """At draw 1 only one game in a thousand is such a loss, so some are named."""
    confirmed = 0
    for seed in (*range(2000), 2660, 4059, 5993, 11428, 15375, 18810, 20121, 20936):
        position = late_game(variant, random.Random(seed))
        is_lost = only(plan.prove, position, 1 << 10).outcome == EXHAUSTED
        if is_lost and only(plan.try_outlines, position).outcome == WON:
            answer = can_be_won(position, most=1500)
            assert not answer, write_board(position)
            confirmed += answer is False
    assert confirmed >= 8


@each_draw
def test_the_complete_search_calls_nothing_lost_that_a_beam_wins(variant):
    """From whole deals, on a winning line and straying from it. The beam puts off no card of
    the stock, asks nothing at draw 1, and keeps no table of what was within reach."""
    chance, outcomes = random.Random(1), Counter()
    for number in range(1, 61):
        position = deal(variant, number)
        line = only(plan.run_beam, position, 16, False).line
        for before in [*accumulate(line, Position.play, initial=position)][1:40:12]:
            assert only(plan.prove, before, 1 << 12, most=2000).outcome != EXHAUSTED
            after = before
            for _ in range(25):
                if moves := after.legal_moves():
                    after = after.play(chance.choice(moves))
            proof = only(plan.prove, after, 1 << 12, most=2000)
            if proof.outcome == EXHAUSTED:
                assert not only(plan.run_beam, after, 256, False).line, write_board(after)
            outcomes[proof.outcome] += 1
    assert outcomes[WON] >= 50
    assert outcomes[EXHAUSTED] >= 5


@each_draw
def test_wins_of_the_complete_search_are_real_lines_however_much_its_table_forgets(variant):
    kinds = Counter()
    for number in range(1, 41):
        position = deal(variant, number)
        roomy, cramped = (only(plan.prove, position, it, most=3000) for it in (1 << 13, 16))
        assert {roomy.outcome, cramped.outcome} != {WON, EXHAUSTED}
        if cramped.outcome == WON:
            assert wins(position, cramped.line)
            kinds.update(write_move(move)[0] for move in cramped.line)
    assert kinds["f"] > 10, "No card came back from a foundation."


@each_draw
def test_verdicts_are_lonelybots(variant):
    recorded = peers.recorded(variant, "lonelybot")
    verdicts = Counter()
    for number in range(1, 301):
        verdict = solve(deal(variant, number), Budget(None, positions=3000)).verdict
        verdicts[verdict] += 1
        if "unknown" not in (verdict, recorded[number].verdict):
            assert verdict == recorded[number].verdict, number
    assert verdicts[Verdict.UNWINNABLE] >= 10
    assert verdicts[Verdict.UNKNOWN] <= 60
