"""The rules of Spanish Patience and Baker's Dozen."""

import pytest

from paciencia.cards import pack
from paciencia.deals import deal
from paciencia.notation import write_move
from paciencia.rules import VARIANTS, IllegalMoveError, Move
from tests.support.boards import after, run, shown, sparse_board

both = pytest.mark.parametrize("game", ["spanish-patience", "bakers-dozen"])


@both
def test_one_open_pack_lies_in_thirteen_columns_of_four(game):
    position = deal(VARIANTS[game], 77)
    assert [len(column) for column in position.columns] == [4] * 13
    assert sorted(sum(position.columns, ())) == sorted(pack("CDHS"))
    assert not any(position.face_down + position.foundations + position.stock)


def test_both_games_have_the_same_deals():
    spanish, bakers = VARIANTS["spanish-patience"], VARIANTS["bakers-dozen"]
    assert deal(spanish, 123456).columns == deal(bakers, 123456).columns


def test_kings_sink_and_every_other_order_is_kept():
    variant = VARIANTS["spanish-patience"]
    dealt = sparse_board(variant.id, "6S TH AH KC", "2D KS 9D KH", filler="3C 4C 5C 6C").columns
    position = variant.rules.lay_out(
        variant, [card for row in zip(*dealt, strict=True) for card in row]
    )
    assert shown(position, 1) == "KC 6S TH AH"
    assert shown(position, 2) == "KS KH 2D 9D"


@both
def test_foundations_rise_by_suit_from_the_ace(game):
    position = sparse_board(game, "3H 2H AH", "2S")
    with pytest.raises(
        IllegalMoveError, match="2 of spades cannot go home before the Ace of spades"
    ):
        after(position, "1-f 2-f")
    assert after(position, "1-f 1-f 1-f").foundations == (0, 0, 3, 0)


@both
def test_cards_go_home_one_at_a_time(game):
    with pytest.raises(IllegalMoveError, match="one at a time"):
        sparse_board(game, "2H AH").play(Move(0, -1, 2))


@both
def test_a_card_that_is_home_stays_there(game):
    position = sparse_board(game, "6S", home="5H", filler="KC")
    assert position.legal_moves() == []
    with pytest.raises(IllegalMoveError):
        position.play(Move(-1, 0))


@both
@pytest.mark.parametrize("parent", ["8C", "8D", "8H", "8S"])
def test_a_card_goes_on_one_a_rank_higher_of_any_suit(game, parent):
    assert shown(after(sparse_board(game, "7H", parent), "1-2"), 2) == f"{parent} 7H"


@both
@pytest.mark.parametrize(
    ("card", "parent"), [("7H", "7S"), ("7H", "9H"), ("7H", "6H"), ("KH", "AH")]
)
def test_a_card_goes_on_no_other(game, card, parent):
    with pytest.raises(IllegalMoveError, match="it needs a card one rank higher"):
        after(sparse_board(game, card, parent), "1-2")


@pytest.mark.parametrize("card", ["AS", "7H", "KD"])
def test_only_spanish_patience_refills_a_column(card):
    assert shown(after(sparse_board("spanish-patience", f"2C {card}"), "1-2"), 2) == card
    with pytest.raises(IllegalMoveError, match="An emptied column stays empty"):
        after(sparse_board("bakers-dozen", f"2C {card}"), "1-2")


def test_bakers_dozen_moves_one_card_however_many_columns_are_empty():
    with pytest.raises(IllegalMoveError, match="one at a time"):
        after(sparse_board("bakers-dozen", "7H 6H", "8H"), "1-2x2")


@pytest.mark.parametrize(
    ("empty", "onto_a_card", "into_an_empty_column"), [(0, 1, 0), (1, 2, 1), (2, 4, 2), (3, 8, 4)]
)
def test_each_spare_empty_column_doubles_the_run(empty, onto_a_card, into_an_empty_column):
    mixed = "2C TH 9S 8D 7C 6H 5S 4D 3C 2H"
    longest = {"card": 0, "empty": 0}
    for count in range(1, 10):
        parent = "A23456789TJQK"[count + 1] + "S"
        position = sparse_board("spanish-patience", mixed, parent, *[""] * empty, filler="KC")
        for kind, move in (("card", Move(0, 1, count)), ("empty", Move(0, 2, count))):
            if move in position.legal_moves():
                longest[kind] = count
                assert (
                    position.play(move).columns[move.target][-count:]
                    == position.columns[0][-count:]
                )
    assert longest == {"card": onto_a_card, "empty": into_an_empty_column}


def test_a_run_that_is_too_long_is_refused_with_the_limit():
    position = sparse_board("spanish-patience", "2C 7H 6S 5D", "8C", "", filler="KC")
    with pytest.raises(IllegalMoveError, match="That run has 3 cards, and only 2 can move"):
        after(position, "1-2x3")


def test_cards_out_of_order_do_not_move_together():
    with pytest.raises(IllegalMoveError, match="descend in rank"):
        after(sparse_board("spanish-patience", "7H 5D", "8C"), "1-2x2")


@both
def test_there_is_no_stock(game):
    with pytest.raises(IllegalMoveError, match="no stock"):
        after(deal(VARIANTS[game], 1), "deal")


@both
def test_the_game_is_won_when_all_four_foundations_are_complete(game):
    position = sparse_board(game, run("S", low="Q"), home="KC KD KH JS")
    assert not after(position, "1-f").is_won
    assert after(position, "1-f 1-f").is_won


def test_a_card_that_can_only_shuttle_is_not_stuck():
    position = sparse_board("bakers-dozen", "2C 8H 7H", "3C 8S", filler="KC")
    assert [write_move(move) for move in position.legal_moves()] == ["1-2"]


@both
@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("14-1", "There is no column 14"),
        ("1-14", "There is no column 14"),
        ("1-1", "already in that column"),
        ("3-1", "Column 3 is empty"),
        ("1-2x2", "Column 1 does not hold 2 cards"),
    ],
)
def test_impossible_moves_say_why(game, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(sparse_board(game, "7H", "8H"), move)
