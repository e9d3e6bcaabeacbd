"""`paciencia review`."""

import json
import re

import pytest
from click.testing import CliRunner

import paciencia
from paciencia.cli.review import review
from paciencia.deals import deal
from paciencia.notation import read_moves, write_board
from paciencia.rules import VARIANTS, wins
from tests.coach.lost_games import LOST_GAMES, opened
from tests.support.lines import winning_line
from tests.support.wandering import wander

GAME = LOST_GAMES[0]


def run(command, moves=GAME["moves"]):
    return CliRunner().invoke(review, command.split(), " ".join(moves), catch_exceptions=False)


def test_json_names_the_last_winnable_position_and_a_win_from_it(tmp_path, monkeypatch):
    start, moves = opened(GAME)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text(write_board(start))
    (tmp_path / "moves.txt").write_text("\n".join(GAME["moves"]))
    found = json.loads(run("bakers-dozen board.txt moves.txt --seconds 2 --json").stdout)
    assert (found["verdict"], found["last_winnable"], found["first_lost"]) == ("unwinnable", 18, 19)
    assert found["timeline"][0] == {"verdict": "winnable", "moves_left": found["par"]}
    assert len(found["timeline"]) == 1 + found["played"] == 26
    point = found["turning_points"][-1]
    assert (point["at"], point["slip"], point["move"]) == (18, "losing", GAME["moves"][18])
    assert wins(start, [*moves[:18], *read_moves(" ".join(point["line"]))])


@pytest.mark.parametrize(
    ("command", "moves", "phrases"),
    [
        ("bakers-dozen --deal 2", GAME["moves"], ["Lost at move 19 of 25.", "Played  5-2 ", " x"]),
        ("bakers-dozen --deal 2", ["9-6"], ["Still winnable after 1 move, in ", "Par is "]),
        ("spanish-patience --deal 2662", [], ["This board could never be won."]),
    ],
)
def test_the_outcome_in_words(command, moves, phrases):
    output = run(f"{command} - --seconds 1", moves).stdout
    assert [phrase for phrase in phrases if phrase not in output] == []


def test_a_win_over_par_is_explained():
    moves = [str(move) for move in wander(deal(VARIANTS["bakers-dozen"], 1), seed=1)]
    found = json.loads(run("bakers-dozen --deal 1 - --seconds 0.3 --json", moves).stdout)
    assert sum(detour["cost"] for detour in found["detours"]) == len(moves) - found["par"] > 0
    assert all(detour["at"] < detour["until"] for detour in found["detours"])

    words = run("bakers-dozen --deal 1 - --seconds 0.3", moves).stdout
    costs = [int(cost) for cost in re.findall(r"gained nothing, at a cost of (\d+)", words)]
    assert costs == sorted(costs, reverse=True)
    assert f"Par is {len(moves) - sum(costs)}." in words
    assert "It sends" not in words


def test_cards_that_have_twins_go_by_their_columns():
    board = paciencia.deal("spider-1", 3).play("deal deal 8-3 7-9 1-3 deal 6-1 deal")
    assert board.describe("5-3") == "3 of clubs in column 5 onto the 4 of clubs in column 3"
    assert board.describe("8-3") == "3 of clubs in column 8 onto the 4 of clubs in column 3"


def test_a_win_stands_even_with_no_time_and_anything_else_is_left_open():
    line = winning_line("spider-1", 1)
    assert f"Won in {len(line)} moves." in run("spider-1 --deal 1 - --seconds 1e-9", line).stdout
    assert "Could not tell." in run("spider-1 --deal 1 - --seconds 1e-9", line[:5]).stdout


@pytest.mark.parametrize(
    ("command", "moves", "cause"),
    [
        ("bakers-dozen --deal 2 -", ["9-6", "deal"], "Move 2"),
        ("bakers-dozen -", [], "Give a board"),
        ("bakers-dozen - -", [], "only one"),
        ("bakers-dozen nowhere.txt -", [], "nowhere.txt"),
        ("bakers-dozen --deal 2 - --seconds 0", [], "above 0"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(command, moves, cause):
    result = run(command, moves)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
