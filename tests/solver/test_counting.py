"""The counting game must never lose where Spider can be won, and its reasons must be true."""

import random
from collections import Counter
from itertools import count, islice, pairwise

import pytest

from paciencia.cards import KING, SUITS, card_name, pack
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position, positions_along
from paciencia.rules.flaws import find_flaw
from paciencia.solver import Budget, solve
from paciencia.solver.codes import EXHAUSTED, WON
from paciencia.solver.host import ask
from paciencia.solver.reasons import FULL_SEARCH, how_unlikely, why_lost
from paciencia.solver.spider import plan
from paciencia.solver.spider.settings import SURE
from tests.solver.endgames import brute_force
from tests.solver.in_browser import with_solver

LEVELS = [VARIANTS[f"spider-{suits}"] for suits in (4, 2, 4, 1, 4)]
BUDGET = Budget(None, megabytes=16, positions=10**6)
sizes = pytest.mark.parametrize("size", [400, pytest.param(100_000, marks=pytest.mark.slow)])


def only(entry, position, *numbers):
    return ask(plan.FAMILY, entry, position, BUDGET, *numbers)


def endgame(chance):
    """Few moves, up to two deals, and face-down cards. Often one suit lies in two or three runs,
    with its King on other cards, or with cards in the stock that will fall on their own run."""
    variant = chance.choice(LEVELS)
    suits, deals = chance.sample(variant.rules.suits, chance.randint(4, 5)), chance.randrange(3)
    suits = suits[: chance.randint(2 + deals, 5)] if deals < 2 else suits
    cuts = sorted(chance.sample(range(1, KING), chance.randint(1, 2)))
    runs = [pack(suits[0])[::-1][a:b] for a, b in pairwise([0, *cuts, KING])]
    runs *= chance.random() < 0.6
    # Cards that are all odd, or all even, have no moves among them.
    parity, bias = chance.randrange(2), chance.uniform(0.4, 1.1)
    cards = pack("".join(suits[bool(runs) :]))
    cards.sort(key=lambda card: chance.random() + bias * (card.rank % 2 == parity))
    stock, tops, rest = cards[: 10 * deals], cards[10 * deals :][:10], cards[10 * deals + 10 :]
    chance.shuffle(rest)
    columns = [(*rest[index::10], top) for index, top in enumerate(tops)]
    face_down = [chance.randrange(len(column)) for column in columns]
    for index, piece in enumerate(runs):
        if stock and chance.random() < 0.6:
            # The run's last card, or a King on its own, is dealt in place of another.
            place = 10 * chance.randrange(deals) + index
            columns[index + 5] = (stock[place], *columns[index + 5])
            stock[place] = piece.pop()
        columns[index] += tuple(piece)
    order = chance.sample(range(10), 10)
    home = [KING * (variant.rules.suits.count(suit) - suits.count(suit)) for suit in SUITS]
    return Position.of(
        variant,
        [columns[at] for at in order],
        [face_down[at] for at in order],
        home,
        tuple(stock[row + at] for row in range(0, len(stock), 10) for at in order),
    )


def endgames(seed):
    chance = random.Random(seed)
    return (it for it in (endgame(chance) for _ in count()) if not find_flaw(it))


def carelessly_played(seed):
    chance = random.Random(seed)
    for number in count(1):
        position = deal(chance.choice(LEVELS), number)
        for _ in range(chance.randint(10, 80)):
            if moves := position.legal_moves():
                position = position.play(chance.choice(moves))
        yield position


@sizes
def test_it_is_won_from_every_position_on_a_winning_line(size):
    won = Counter()
    for starts in zip(carelessly_played(1), *[endgames(1)] * 6, strict=False):
        for start in starts:
            line = solve(start, Budget(None, positions=30_000)).moves
            # The second half of a line is too easy to test anything.
            for position in positions_along(start, line)[: len(line) // 2]:
                outcome = only(plan.count, position, 1 << 10).outcome
                assert outcome != EXHAUSTED, position
                won[bool(position.stock)] += outcome == WON
        if won.total() >= size:
            break
    assert min(won[True], won[False]) > size / 10


@sizes
def test_no_loss_of_it_is_won_by_brute_force(size):
    confirmed = Counter()
    for position in islice(endgames(2), size):
        if only(plan.count, position, 1 << 10).outcome == EXHAUSTED:
            can_be_won, _ = brute_force.__wrapped__(position, 12)
            assert not can_be_won, position
            # Where brute force gives up, a beam may still find a win. It knows no counting.
            assert can_be_won is False or not only(plan.run_beam, position, 30, SURE, 0, True).line
            confirmed[bool(position.stock)] += can_be_won is False
    assert min(confirmed[True], confirmed[False]) > size / 200


def reachable(position, chance):
    """The nearest positions, and then some far ones."""
    near, seen = [position], {position}
    for current in islice(near, 25):
        fresh = [it for it in map(current.play, current.legal_moves()) if it not in seen]
        seen.update(fresh)
        near += fresh
    for _ in range(60):
        if moves := position.legal_moves():
            seen.add(position := position.play(chance.choice(moves)))
    return seen


def is_true_of(reason, start, later):
    """Read back from the sentence's own values."""
    if reason.code == "no-suit":
        return later.foundations == start.foundations
    index = reason.params["column"] - 1
    if reason.code == "stuck-column":
        return later.columns[index][:1] == start.columns[index][:1] != ()
    column = start.columns[index]
    names = [card_name(card) for card in column]
    at = names.index(reason.params["card"], start.face_down[index])
    stays = later.columns[index][: at + 1] == column[: at + 1]
    if reason.code == "stuck-card":
        return stays
    assert reason.code == "no-parent"
    return stays and all(it and it[-1].rank != column[at].rank + 1 for it in later.columns)


@pytest.mark.parametrize("size", [300, pytest.param(2000, marks=pytest.mark.slow)])
def test_each_reason_is_true_of_every_position_that_follows(size):
    chance, given = random.Random(3), Counter()
    for position in [*islice(endgames(3), size), *islice(carelessly_played(3), size // 10)]:
        answer = only(plan.count, position, 1 << 12)
        assert answer.outcome == EXHAUSTED or not answer.obstacle
        if answer.obstacle:
            reason = why_lost(position, answer.obstacle)
            assert all(is_true_of(reason, position, it) for it in reachable(position, chance))
            given[reason.code] += 1
    assert min(given["no-parent"], given["stuck-card"]) > size / 100


def test_the_browser_gives_the_same_reasons(blank):
    level = LEVELS[0]
    positions = [it for it in islice(endgames(4), 400) if it.variant == level]
    reasons = [solve(it, Budget(None, positions=20_000)).reason for it in positions]
    examples = {
        it.code: (position, it) for position, it in zip(positions, reasons, strict=True) if it
    }
    body = """
      const reasons = [];
      for (const position of positions) reasons.push((await solver.solve(position)).reason);
      return reasons;"""
    said = with_solver(blank, level, [position for position, _ in examples.values()], body)
    assert len(examples) >= 2
    assert said == [str(reason) for _, reason in examples.values()]


def test_only_a_full_search_says_how_unlikely_a_win_is():
    hard = deal(LEVELS[0], 14934)
    assert solve(hard, Budget(None, positions=1000)).reason is None
    assert how_unlikely(hard, FULL_SEARCH).code == "no-win-found"
    assert how_unlikely(deal(VARIANTS["bakers-dozen"], 417), FULL_SEARCH) is None
