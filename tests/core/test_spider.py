"""The rules of Spider, and its score."""

from collections import Counter

import pytest

from paciencia.deals import deal
from paciencia.game import Game
from paciencia.notation import read_move
from paciencia.rules import DEAL, VARIANTS, IllegalMoveError
from tests.support.boards import after, run, shown, sparse_board

ROW = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS"


def spider(*columns, **more):
    return sparse_board("spider-4", *columns, **more)


@pytest.mark.parametrize(
    ("game", "suits"), [("spider-1", "C"), ("spider-2", "CH"), ("spider-4", "CDHS")]
)
def test_the_deal(game, suits):
    position = deal(VARIANTS[game], 5)
    assert [len(column) for column in position.columns] == [6, 5, 5, 6, 5, 5, 6, 5, 5, 6]
    assert position.face_down == (5, 4, 4, 5, 4, 4, 5, 4, 4, 5)
    assert len(position.stock) == 50
    cards = Counter(sum(position.columns, position.stock))
    assert {card.suit for card in cards} == set(suits)
    assert list(cards.values()) == [8 // len(suits)] * 13 * len(suits)


def test_a_run_in_one_suit_goes_on_any_suit_with_no_spare_columns():
    position = spider("2C " + run("H", "Q", "2"), "KS", filler="AD")
    assert shown(after(position, "1-2x11"), 2) == "KS " + run("H", "Q", "2")


def test_a_run_or_part_of_one_goes_into_an_empty_column():
    position = spider("9H 8H 7H", "", filler="AD")
    assert shown(after(position, "1-2x3"), 2) == "9H 8H 7H"
    assert shown(after(position, "1-2x2"), 1) == "9H"


def test_mixed_suits_do_not_move_together():
    with pytest.raises(IllegalMoveError, match="descend in one suit"):
        after(spider("8H 7S", "9H"), "1-2x2")


def test_a_card_needs_one_a_rank_higher():
    with pytest.raises(IllegalMoveError, match="The 8 of hearts cannot go on the 10 of hearts"):
        after(spider("8H", "TH"), "1-2")


def test_a_card_turns_up_when_it_is_uncovered():
    position = spider("<2C> <3C> 8H 7H", "9S", "8S")
    assert shown(after(position, "1-3"), 1) == "<2C> <3C> 8H"
    assert shown(after(position, "1-2x2"), 1) == "<2C> 3C"


def test_a_face_down_card_is_never_part_of_a_run():
    position = spider("<8H> 7H", "9H")
    assert read_move("1-2x2") not in position.legal_moves()
    with pytest.raises(IllegalMoveError, match="face-down"):
        after(position, "1-2x2")


def test_a_face_down_king_does_not_complete_a_suit():
    position = after(spider("<KH> " + run("H", "Q", "2"), "AH"), "2-1")
    assert shown(position, 1) == "<KH> " + run("H", "Q")
    assert not any(position.foundations)


def test_dealing_puts_one_card_face_up_on_every_column_from_the_left():
    position = after(spider(stock=f"{ROW} {ROW}", filler="<2D> KD"), "deal")
    assert [shown(position, n) for n in range(1, 11)] == [f"<2D> KD {card}" for card in ROW.split()]
    assert len(position.stock) == 10


def test_dealing_is_refused_while_a_column_is_empty_and_costs_nothing():
    game = Game(spider("", stock=ROW, filler="KD"))
    with pytest.raises(IllegalMoveError, match="Every column needs a card"):
        game.act("deal")
    assert (game.score, game.move_count, game.position) == (500, 0, game.start)


def test_dealing_is_refused_once_the_stock_is_gone():
    with pytest.raises(IllegalMoveError, match="used up"):
        after(spider(filler="KD"), "deal")


def test_ordered_runs_an_empty_column_and_stock_are_not_stuck():
    position = spider("KH QH", "", stock=ROW, filler="KD")
    assert DEAL not in position.legal_moves()
    assert DEAL in after(position, "1-2").legal_moves()


def test_a_whole_suit_leaves_by_itself_and_the_card_beneath_turns_up():
    position = after(spider("<4C> <5C> " + run("H", "K", "3"), "9S 2H AH"), "2-1x2")
    assert shown(position, 1) == "<4C> 5C"
    assert position.foundations == (0, 0, 13, 0)


def test_king_to_ace_in_mixed_suits_stays():
    assert len(after(spider(run("H", "K", "2"), "AS"), "2-1").columns[0]) == 13


def test_a_suit_cannot_be_sent_by_hand():
    with pytest.raises(IllegalMoveError, match="leaves by itself"):
        after(spider("AS"), "1-f")


def test_a_deal_can_complete_suits_and_the_whole_row_is_still_dealt():
    stock = "AS AH 3S 4S 5S 6S 7S 8S 9S TS"
    position = after(
        spider(run("S", "K", "2"), run("H", "K", "2"), stock=stock, filler="KD"), "deal"
    )
    assert [shown(position, n) for n in (1, 2, 3, 10)] == ["", "", "KD 3S", "KD TS"]
    assert position.foundations == (0, 0, 13, 13)


def test_the_game_is_won_only_when_the_stock_has_gone_too():
    columns = run("S", "K", "2"), "AS"
    assert after(spider(*columns), "2-1").is_won
    assert not after(spider(*columns, stock=ROW), "2-1").is_won


def test_each_move_deal_undo_and_redo_costs_one_and_turning_up_nothing():
    game = Game(spider("<2C> 7H", "3C 8H", "<4C> 9D", stock=ROW, filler="KD"))
    scores = [game.score]
    for action in ("1-2", "deal", "undo", "redo", "hint"):
        game.act(action)
        scores.append(game.score)
    assert scores == [500, 499, 498, 497, 496, 496]


def test_a_suit_adds_a_hundred_which_undo_and_redo_cannot_farm():
    game = Game(spider("<4C> " + run("H", "K", "2"), "<5C> AH"))
    game.act("2-1")
    assert game.score == 599
    for turn in range(1, 21):
        game.undo()
        assert (game.score, game.position) == (500 - 2 * turn, game.start)
        game.redo()
        assert game.score == 599 - 2 * turn


def test_the_score_has_no_floor():
    game = Game(spider("7H"))
    for _ in range(300):
        game.act("1-2")
        game.undo()
    assert game.score == -100
