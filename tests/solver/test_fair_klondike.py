"""Fair Klondike hints, which know the stock once it has been seen, and no face-down card."""

import random
from functools import reduce

import pytest

from paciencia.coach.fair import fair_line
from paciencia.deals import deal
from paciencia.rules import DEAL, VARIANTS, Position
from paciencia.rules.unknown import as_seen, shuffled
from paciencia.solver import host
from paciencia.solver.klondike.plan import FAMILY

DRAWS = ["klondike-1", "klondike-3"]


@pytest.fixture(autouse=True)
def few_play_outs(monkeypatch):
    for draw in DRAWS:
        monkeypatch.setattr(host.usual_settings(FAMILY, VARIANTS[draw]).fair, "play_outs", 30)


def game(draw, number):
    """Each position at which a line is asked for, with that line. The last has none."""
    position, line = deal(VARIANTS[draw], number), None
    while line != ():
        line = fair_line(position)
        yield position, line
        position = reduce(Position.play, line, position)


@pytest.mark.parametrize("draw", DRAWS)
def test_permuting_the_face_down_cards_never_changes_a_fair_hint(draw):
    chance, compared = random.Random(draw), 0
    for number in (1, 2, 3, 4):
        for position, line in game(draw, number):
            seen = as_seen(position, stock_seen=True)
            twin = shuffled(seen, chance)
            assert fair_line(twin) == fair_line(seen) == line
            compared += twin != position
    assert compared > 30


@pytest.mark.parametrize("draw", DRAWS)
def test_a_line_ends_with_the_first_card_that_it_turns_up(draw):
    for number in (5, 6, 7):
        for position, line in game(draw, number):
            if line and (hidden := sum(position.face_down)):
                all_but_last = reduce(Position.play, line[:-1], position)
                assert sum(all_but_last.face_down) == hidden
                assert sum(all_but_last.play(line[-1]).face_down) == hidden - 1


@pytest.mark.parametrize("draw", DRAWS)
def test_a_stock_that_has_not_been_seen_is_looked_through(draw):
    assert fair_line(as_seen(deal(VARIANTS[draw], 1))) == (DEAL,)


@pytest.mark.parametrize("draw", DRAWS)
def test_fair_hints_alone_win_a_good_share_of_deals(draw):
    ends = [list(game(draw, number))[-1][0] for number in range(1, 21)]
    assert sum(end.is_won for end in ends) >= 5
