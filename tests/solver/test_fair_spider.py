"""Fair Spider hints, which may depend on nothing that the player cannot see."""

import random
from functools import reduce

import pytest

from paciencia.coach.fair import fair_line
from paciencia.deals import deal
from paciencia.errors import PacienciaError
from paciencia.importers import import_board
from paciencia.notation import write_move
from paciencia.rules import DEAL, VARIANTS, Position
from paciencia.solver import host, plan_fairly
from paciencia.solver.spider.plan import FAMILY
from tests.support.wandering import wander

LEVELS = ["spider-1", "spider-2", "spider-4"]


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    for level in LEVELS:
        player = host.usual_settings(FAMILY, VARIANTS[level]).player
        monkeypatch.setattr(player, "positions", 500)


def reshuffled(position, chance):
    """The same to look at, with the face-down cards and the stock dealt anew."""
    piles = list(zip(position.columns, position.face_down, strict=True))
    unseen = [*position.stock, *(card for column, down in piles for card in column[:down])]
    chance.shuffle(unseen)
    columns = [(*(unseen.pop() for _ in range(down)), *column[down:]) for column, down in piles]
    return position.replace(columns=tuple(columns), stock=tuple(unseen))


def unseen_count(position):
    return len(position.stock) + sum(position.face_down)


@pytest.mark.parametrize("level", LEVELS)
def test_permuting_the_hidden_cards_never_changes_a_fair_hint(level):
    chance, compared = random.Random(level), 0
    for number in (1, 2, 3):
        position = deal(VARIANTS[level], number)
        for index, move in enumerate(wander(position, number)):
            if index % 4 == 0 and (twin := reshuffled(position, chance)) != position:
                assert fair_line(twin) == fair_line(position)
                compared += 1
            position = position.play(move)
    assert compared > 30


@pytest.mark.parametrize("level", LEVELS)
def test_a_line_stops_at_the_first_new_card_and_lines_never_circle(level):
    for number in (1, 2):
        position, seen = deal(VARIANTS[level], number), set()
        while line := fair_line(position):
            assert position not in seen
            seen.add(position)
            all_but_last = reduce(Position.play, line[:-1], position)
            assert unseen_count(all_but_last) == unseen_count(position)
            position = all_but_last.play(line[-1])
        assert not position.stock


@pytest.mark.parametrize(("level", "least"), [("spider-1", 27), ("spider-2", 18), ("spider-4", 6)])
def test_fair_hints_alone_win_their_share_of_thirty_deals(level, least):
    """Every line is played through the rules, so this also tries the moving of mixed sequences."""
    wins = 0
    for number in range(1, 31):
        position = deal(VARIANTS[level], number)
        while line := fair_line(position):
            position = reduce(Position.play, line, position)
        wins += position.is_won
    assert wins >= least


def test_empty_columns_are_filled_before_a_deal_even_by_splitting_the_only_run():
    run = "QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC"
    board = f"Stock: KC KC KC KC {run} {run} {run}\n: {run}\n" + ":\n" * 9
    position = import_board(VARIANTS["spider-1"], board)
    moves = []
    while DEAL not in moves:
        line = fair_line(position)
        assert line
        position, moves = reduce(Position.play, line, position), [*moves, *line]
    assert len(moves) == 10, [write_move(move) for move in moves]


def test_a_game_that_is_as_good_as_won_gets_the_plain_move():
    columns = ": <??> <??> <??> 4C\n: KC QC JC TC 9C 8C 7C 6C 5C\n" + ":\n" * 8
    position = import_board(VARIANTS["spider-1"], "Foundations:" + " C-K" * 7 + "\n" + columns)
    assert [write_move(move) for move in fair_line(position)] == ["1-2"]


def test_a_game_that_hides_nothing_gets_the_whole_way_to_the_win():
    position = deal(VARIANTS["spanish-patience"], 1)
    assert reduce(Position.play, fair_line(position), position).is_won
    with pytest.raises(PacienciaError, match="Spanish Patience hides no cards"):
        plan_fairly(position)
