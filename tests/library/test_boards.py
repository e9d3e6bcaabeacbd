"""What a bot asks of a `Board`."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import paciencia
from paciencia import UNKNOWN, Board, Card
from paciencia.game import Game
from paciencia.library.boards import position_of

KLONDIKE = paciencia.deal("klondike-3", 1)


def wandered(variant, count=40):
    board, chance, line = paciencia.deal(variant, 3), Random(3), []
    while len(line) < count and board.legal_moves():
        line.append(chance.choice(board.legal_moves()))
        board = board.play(line[-1])
    return board, line


@pytest.mark.parametrize("variant", paciencia.VARIANTS)
def test_a_board_is_rebuilt_from_its_piles_or_its_json(variant):
    for board in (played := wandered(variant)[0], played.as_seen()):
        names = ("face_down", "foundations", "stock", "waste", "cells")
        piles = {name: getattr(board, name) for name in names}
        assert Board.from_piles(variant, board.columns, **piles) == board
        assert Board.from_piles(**json.loads(board.to_json())) == board
        assert Board.from_json(board.to_json()) == board


def test_piles_may_be_text_and_absent_cards_are_home():
    board = Board.from_piles("freecell", ["KS", "kh qs", *[""] * 6], cells=[None, "QH"])
    assert board.cells == (None, Card(12, "H"), None, None)
    assert board.foundations == {"C": 13, "D": 13, "H": 11, "S": 11}
    assert board.play("c2-f 2-f 2-f 1-f").is_won


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"columns": [["1S"]] * 7}, "'1S' is not a card"),
        ({"columns": 7}, "piles are lists"),
        ({"face_down": [0, 1]}, "a count, from 0 up, for each column"),
        ({"face_down": [0, -1, 2, 3, 4, 5, 6]}, "a count, from 0 up"),
        ({"face_down": [1, 1, 2, 3, 4, 5, 6]}, "top card of column 1 is face down"),
        ({"foundations": {"H": 10**9}}, "cannot have 1000000000 cards"),
        ({"foundations": [0, 0, 0, 0]}, "maps the letters"),
        ({"cells": [None] * 5}, "no cell 5"),
        ({"stock": []}, "missing"),
        ({"talon": []}, "no field 'talon'"),
    ],
)
def test_wrong_piles_are_refused_with_the_cause(change, cause):
    with pytest.raises(paciencia.NotationError, match=cause):
        Board.from_json(json.dumps(json.loads(KLONDIKE.to_json()) | change))


@pytest.mark.parametrize("variant", paciencia.VARIANTS)
def test_the_score_is_the_tables(variant):
    board, line = wandered(variant, 80)
    game = Game(position_of(paciencia.deal(variant, 3)))
    for move in line:
        game.play(move)
    at_once = paciencia.deal(variant, 3).play(line)
    kept = pickle.loads(pickle.dumps(board.as_seen().shuffled(1)))
    assert game.score == board.score == at_once.score == kept.score


def test_stuck_is_not_won_and_not_merely_unknown():
    assert not Board.from_piles("freecell", ["KS", *[""] * 7]).play("1-f").is_stuck
    assert paciencia.deal("klondike-3", 10).is_stuck
    assert not paciencia.deal("klondike-3", 10).as_seen().is_stuck


@pytest.mark.parametrize("variant", ["spider-4", "klondike-1"])
def test_a_board_as_seen_keeps_no_trace_of_hidden_cards(variant):
    seen = paciencia.deal(variant, 1).as_seen()
    assert set(seen.stock) == {card for it in seen.columns for card in it[:-1]} == {UNKNOWN}
    assert pickle.dumps(seen) == pickle.dumps(seen.shuffled(5).as_seen())
    assert seen.as_seen() == seen


def test_klondikes_stock_is_known_once_it_has_been_gone_through():
    assert set(KLONDIKE.play("deal " * 7).as_seen().stock) == {UNKNOWN}
    again = KLONDIKE.play("deal " * 9)
    assert again == KLONDIKE
    assert again.as_seen().stock == again.as_seen().shuffled(1).as_seen().stock == KLONDIKE.stock
    assert again.as_seen().columns == KLONDIKE.as_seen().columns


def test_a_seed_gives_one_shuffle_for_ever():
    seen = KLONDIKE.as_seen()
    assert " ".join(map(str, seen.shuffled(7).stock[:5])) == "7D 6H 7S 5H 9C"
    assert len({seen.shuffled(7), seen.shuffled(8), seen.shuffled(), seen.shuffled()}) == 4
    assert KLONDIKE.shuffled(7) == KLONDIKE


def test_a_pickle_of_the_first_release_opens():
    stored = Path(__file__).parents[1] / "data" / "board-0.1.0.pickle"
    board = pickle.loads(stored.read_bytes())
    assert (board, board.play("deal").score) == (paciencia.deal("spider-2", 1), 499)


def test_a_deals_grade_is_a_word():
    grades = {paciencia.grade("bakers-dozen", number) for number in range(1, 7)}
    assert len(grades) > 1
    assert grades <= {"easy", "medium", "hard"}
