"""Text, history, pictures and the server's log take a family that they have never heard of."""

import json
import pickle
import random
from xml.etree import ElementTree

import pytest

from paciencia.deals import deal
from paciencia.game import Game
from paciencia.importers import import_board, import_moves
from paciencia.library import Board
from paciencia.notation import read_board, read_move, write_board
from paciencia.rules import VARIANTS, IllegalMoveError
from tests.trial.family import TRIAL
from tests.web.conftest import Visitor

MIDDLE = read_board(
    TRIAL,
    """\
Foundations: C-K D-K H-5 S-4
Stock: KH QH JH TH
Waste: 9H 8H 7H 6H
: <KS> 6S
: QS 5S
: JS
: TS
: 9S
: 8S
: 7S
""",
)


def played(actions):
    game = Game(MIDDLE)
    for action in actions.split():
        game.act(action)
    return game


def test_random_games_round_trip_as_text_and_undo_to_the_deal():
    chance, written = random.Random(1), set()
    for start in (deal(TRIAL, 1), MIDDLE):
        game, history = Game(start), []
        for _ in range(150):
            history.append((game.position, game.score))
            move = str(chance.choice(game.position.legal_moves()))
            game.act(move)
            written |= {*move.split("-")}
            text = write_board(game.position)
            assert read_board(TRIAL, text) == game.position
        assert import_board(TRIAL, text.lower()) == game.position
        assert import_moves(" ".join(map(str, game.line))) == game.line
        assert pickle.loads(pickle.dumps(game.position)) == game.position
        for expected in reversed(history):
            game = Game.resume(start, json.loads(json.dumps(game.snapshot())))
            game.undo()
            assert (game.position, game.score) == expected
    assert {"deal", "w", "c1", "f", "fh"} <= written


def test_the_text_form_has_the_cell_and_the_waste():
    lines = write_board(played("1-c1 deal").position).splitlines()
    assert lines[1:5] == ["Freecells: 6S", "Stock: TH", "Waste: 9H 8H 7H 6H KH QH JH", ": KS"]


def test_the_score_depends_on_history_and_undo_restores_it():
    scores = [played(it).score for it in ("w-f", "w-f fh-7", "w-f fh-7 7-f", "w-f fh-7 undo")]
    assert scores == [10, 0, 10, 10]
    assert played("w-f w-f restart").score == 0


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("1-c1 2-c1", "A cell holds one card"),
        ("1-c2", "There is no cell 2"),
        ("c1-f", "That pile is empty"),
        ("w-6x2", "Only the top card"),
        ("fh-f", "The 5 of hearts is already home"),
    ],
)
def test_moves_of_the_other_piles_are_refused_with_the_reason(actions, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        played(actions)


def test_moves_in_words():
    words = [Board(MIDDLE).describe(move) for move in ("w-7", "1-c1", "fh-1")]
    assert words == [
        "6 of hearts onto the 7 of spades",
        "6 of spades to cell 1",
        "5 of hearts onto the 6 of spades",
    ]
    assert Board(played("deal deal").position).describe("deal") == "Turn the waste over"


def test_the_picture_shows_the_cell_and_three_cards_of_the_waste():
    picture = ElementTree.fromstring(Board(MIDDLE.play(read_move("1-c1")))._repr_svg_())
    names = [title.text for title in picture.iterfind("{*}g/{*}title")]
    assert names[:4] == ["8 of hearts", "7 of hearts", "6 of hearts", "6 of spades"]


def test_the_server_replays_and_scores_a_game(db, monkeypatch):
    monkeypatch.setitem(VARIANTS, TRIAL.id, TRIAL)
    visitor, game = Visitor(), {"variant": TRIAL.id, "deal": "board"}
    first = visitor.send(0, ["1-c1", "w-f", "fh-7"], board=write_board(MIDDLE), **game)
    second = visitor.send(3, ["deal", "deal", "deal", *["undo"] * 4], **game)
    assert [it.json()["score"] for it in (first, second)] == [0, 10]
