"""History, and what must hold throughout any game."""

import base64
import json
import pickle
import random
from collections import Counter
from pathlib import Path

import pytest

import paciencia
from paciencia.cards import KING, SUITS, Card, pack
from paciencia.deals import deal
from paciencia.game import Game
from paciencia.notation import NotationError, read_board, read_move, write_board, write_move
from paciencia.rules import (
    CELLS,
    DEAL,
    FOUNDATION,
    FOUNDATION_OF,
    VARIANTS,
    WASTE,
    IllegalMoveError,
    Move,
)
from tests.support.boards import sparse_board
from tests.support.wandering import wander

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
SAMPLES = Path(__file__).parents[1] / "data" / "games-0.1.0.jsonl"
RELEASED = [json.loads(line) for line in SAMPLES.read_text().splitlines()]


def played(position, actions):
    game = Game(position)
    for action in actions.split():
        game.act(action)
    return game


@pytest.fixture
def start():
    return sparse_board("spanish-patience", "2C 7H", "8H", "8S", "AD")


def test_moves_undos_and_redos_each_count_one(start):
    game = played(start, "1-2 4-f undo undo redo")
    assert (game.move_count, game.line, game.score) == (5, [read_move("1-2")], None)


def test_a_new_move_leaves_nothing_to_redo(start):
    with pytest.raises(IllegalMoveError, match="nothing to redo"):
        played(start, "1-2 undo 1-3 redo")


def test_restart_returns_to_the_deal_with_a_fresh_counter_and_score():
    game = played(deal(VARIANTS["spider-2"], 1), "deal deal undo restart")
    assert (game.position, game.move_count, game.score) == (game.start, 0, 500)
    for action in ("undo", "redo"):
        with pytest.raises(IllegalMoveError, match=f"nothing to {action}"):
            game.act(action)


def test_a_hint_marks_the_game_as_helped_even_past_a_restart(start):
    assert not played(start, "1-2").helped
    assert played(start, "hint restart").helped


def test_a_win_stays_a_win_after_an_undo():
    position = sparse_board("bakers-dozen", "KS", home="KC KD KH QS")
    assert not Game(position).has_won
    game = played(position, "1-f undo")
    assert game.has_won
    assert not game.position.is_won


@pytest.mark.parametrize("action", ["2-1", "deal", "redo", "", "jump", "1-2 1-3", "UNDO!"])
def test_a_refused_action_changes_nothing(action):
    game = played(deal(VARIANTS["bakers-dozen"], 1), "1-f")
    before = game.snapshot()
    with pytest.raises((IllegalMoveError, NotationError)):
        game.act(action)
    assert game.snapshot() == before


def test_a_snapshot_of_a_later_format_is_not_misread(start):
    with pytest.raises(ValueError, match="format 3"):
        Game.resume(start, Game(start).snapshot() | {"format": 3})


@every_variant
@pytest.mark.parametrize("seed", range(3))
def test_cards_are_conserved_text_round_trips_and_undo_restores(variant, seed):
    start = deal(variant, 40_000 + seed)
    game, history = Game(start), []
    for move in wander(start, seed):
        history.append(game.position)
        game.act(write_move(move))
        position = game.position
        home = [
            Card(1 + index % KING, suit)
            for suit, count in zip(SUITS, position.foundations, strict=True)
            for index in range(count)
        ]
        in_play = sum(position.columns + position.cells, position.stock + position.waste)
        assert Counter([*home, *in_play]) == Counter(pack(variant.rules.suits))
        assert read_board(variant, write_board(position)) == position
    end = game.position
    for position in reversed(history):
        game = Game.resume(start, json.loads(json.dumps(game.snapshot())))
        game.undo()
        assert game.position == position
    for _ in history:
        game.redo()
    assert (game.position, game.move_count) == (end, 3 * len(history))
    assert end.is_won


@every_variant
def test_the_legal_moves_are_exactly_those_that_can_be_played(variant):
    position = deal(variant, 9)
    columns = range(len(position.columns))
    conceivable = [DEAL] + [
        Move(source, target, count)
        for source in (*columns, *CELLS, WASTE, *FOUNDATION_OF.values())
        for target in (FOUNDATION, *columns, *CELLS)
        for count in range(1, 14)
    ]
    sample = random.Random(1)
    for move in wander(position, 1):
        if sample.random() < 0.1:
            allowed = {m for m in conceivable if variant.rules.refusal(position, m) is None}
            assert Counter(position.legal_moves()) == Counter(allowed)
        position = position.play(move)


@pytest.mark.parametrize("kept", RELEASED, ids=lambda kept: kept["variant"])
def test_a_snapshot_of_format_1_opens_whole_and_undoes_to_its_deal(kept):
    start, old = deal(VARIANTS[kept["variant"]], kept["deal"]), kept["snapshot"]
    game = Game.resume(start, old)
    assert (write_board(game.position), game.move_count) == (old["board"], old["move_count"])
    game = Game.resume(start, game.snapshot())
    for action in ["redo"] * len(old["undone"]) + ["undo"] * len(old["done"] + old["undone"]):
        game.act(action)
    assert (game.position, game.line) == (start, [])


@pytest.mark.parametrize("kept", RELEASED, ids=lambda kept: kept["variant"])
def test_what_the_first_release_pickled_is_the_same_now(kept):
    values = [paciencia.read_board(kept["variant"], kept["board"]), Move(2, 6, 4), DEAL]
    assert pickle.loads(base64.b64decode(kept["pickle"])) == values
