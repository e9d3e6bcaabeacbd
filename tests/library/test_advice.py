"""Advice and verdicts on boards with unknown cards, from Python and the command line."""

import json
import sys
from pathlib import Path

import pytest

import paciencia
from paciencia import UNKNOWN, advise
from paciencia.library import searches
from tests.support.boards import run
from tests.support.command import paciencia as command

FOUR_UNKNOWN = Path(__file__).parents[1] / "data" / "four-unknown.txt"
ENDGAME = "Foundations: C-K D-K H-K S-0\n: <??> <??> 3S\n" + "".join(
    f": {cards}\n" for cards in ("<6S> <5S> 4S", "<9S> <8S> 7S", "TS", "JS", "QS", "KS")
)
SPIDER_END = (
    f"Foundations:{' C-K' * 6}\n: <??> <??> <??> {run('C', low='3')}\n: {run('C', low='2')}\n"
    + ":\n" * 8
)


def in_view(board):
    columns = [column[down:] for column, down in zip(board.columns, board.face_down, strict=True)]
    return [card for cards in (*columns, board.waste) for card in cards]


def follow(real, seen):
    """Plays the advice for `seen` on both, as a player would. Gives each line's end."""
    while moves := advise(seen).moves:
        for move in moves:
            assert UNKNOWN not in in_view(seen)
            real, seen = real.play(move), seen.play(move)
        pairs = zip(in_view(real), in_view(seen), strict=False)
        shown = [card for card, known in pairs if known == UNKNOWN]
        assert shown or seen.is_won
        seen = seen.reveal(shown)
        yield real


@pytest.mark.parametrize("variant", ["spider-1", "klondike-1", "freecell"])
def test_each_line_ends_at_the_first_unknown_card_and_some_game_is_won(variant):
    deals = (paciencia.deal(variant, number) for number in range(1, 9))
    assert any(board.is_won for real in deals for board in follow(real, real.as_seen()))


def test_a_draw_of_three_is_followed_through_the_stock_and_on():
    real = paciencia.deal("klondike-3", 1)
    ends = list(follow(real, real.as_seen()))
    assert [len(board.waste) for board in ends[:8]] == list(range(3, 25, 3))
    assert sum(ends[-1].face_down) < sum(real.face_down)


@pytest.mark.parametrize("variant", ["spider-2", "klondike-3"])
def test_permuting_the_hidden_cards_never_changes_the_advice(variant):
    board = paciencia.deal(variant, 2)
    for seed in range(12):
        twin = board.as_seen().shuffled(seed)
        assert twin != board
        assert advise(board) == advise(twin) == advise(board.as_seen())
        board = board.play(advise(board).moves)


def test_advice_ends_even_for_a_caller_who_forgets_the_stock():
    board, asked = paciencia.deal("klondike-3", 4), set()
    while moves := advise(board).moves:
        assert board not in asked
        asked.add(board)
        board = paciencia.read_board("klondike-3", str(board.play(moves)))
    assert len(asked) > 8


def test_face_down_cards_that_the_player_knows_are_used():
    board = paciencia.read_board("spider-4", FOUR_UNKNOWN.read_text())
    assert list(follow(board.shuffled(1), board))[-1].is_won


def test_a_card_that_has_turned_up_must_be_named_first():
    with pytest.raises(paciencia.PacienciaError, match="on top of the waste"):
        advise(paciencia.deal("klondike-1", 1).as_seen().play("deal"))
    with pytest.raises(paciencia.PacienciaError, match="face up in column 1"):
        advise(paciencia.deal("spider-1", 1).as_seen().play("deal"))


def test_few_unknown_cards_are_tried_in_every_arrangement():
    row = json.loads(command("solve spider-4 --json", FOUR_UNKNOWN).stdout)
    assert (row["verdict"], row["moves"]) == ("winnable", [])
    assert row["arrangements"] == {"tried": 24, "winnable": 24, "unwinnable": 0, "complete": True}


def test_a_verdict_is_decided_only_if_it_holds_of_every_arrangement():
    text = ENDGAME.replace("<??> <??> 3S", "<3S> <??> ??")
    solution = paciencia.solve(paciencia.read_board("klondike-1", text))
    assert (solution.verdict, solution.moves) == ("unknown", ())
    assert str(solution.reason) == (
        "The solver won 1 of the 2 possible arrangements of the unknown cards. 1 cannot be won."
    )
    lost = paciencia.solve(paciencia.read_board("klondike-1", ENDGAME))
    assert (lost.verdict, lost.arrangements.unwinnable) == ("unwinnable", 2)


def test_many_are_sampled_and_called_so_and_decide_nothing():
    solution = paciencia.solve(paciencia.deal("spider-1", 1).as_seen())
    assert (solution.verdict, solution.arrangements.complete) == ("unknown", False)
    assert str(solution.reason) == "The solver won 50 of 50 shuffles of the hidden cards."


def test_the_budget_is_for_all_arrangements_together():
    board = paciencia.read_board("spider-4", FOUR_UNKNOWN.read_text())
    first, second = (paciencia.solve(board, seconds=None, positions=1) for _ in range(2))
    assert first.arrangements == second.arrangements
    assert (first.verdict, first.arrangements.tried) == ("unknown", 1)
    assert not first.arrangements.complete


def test_the_command_gives_the_librarys_moves():
    text = command("deal spider-1 1 --as-seen").stdout
    moves = advise(paciencia.deal("spider-1", 1)).moves
    row = json.loads(command("advise spider-1 - --json", input=text).stdout)
    assert (row["moves"], row["won"]) == (list(map(str, moves)), False)
    in_words = command("advise spider-1 --deal 1")
    assert paciencia.read_moves(in_words.stdout) == list(moves)
    assert "turned up in column" in in_words.stderr


def test_playing_along_takes_slips_and_undo(tmp_path):
    (file := tmp_path / "board.txt").write_text(SPIDER_END)
    result = command("advise spider-1 --along", file, input="KC\nzz\n2c\nundo\nac\nAC\n2C\n")
    for said in "KC is not among", "'ZZ' is not a card", "The board was", "That wins the game":
        assert said in result.stderr
    assert result.exit_code == 0


@pytest.mark.parametrize("answers", ["as\nas\n2s\n", "a\n1\n2\n", "ace of spades\nA \u2660\n2\n"])
def test_playing_along_takes_cards_as_the_board_may_have_them(tmp_path, answers):
    (file := tmp_path / "board.txt").write_text(SPIDER_END.replace("C", "S"))
    result = command("advise spider-1 --along", file, input=answers)
    assert (result.exit_code, "That wins the game" in result.stderr) == (0, True)
    assert "completes spades" in result.stdout


def test_a_review_refuses_unknown_cards_and_a_check_plays_on(tmp_path):
    (file := tmp_path / "board.txt").write_text(SPIDER_END)
    refused = command("review spider-1", file, "-", input="1-3x11")
    assert (refused.exit_code, "every card to be known" in refused.stderr) == (2, True)
    assert ": <??> <??> ??\n" in command("check spider-1", file, "-", input="1-3x11").stdout
    with pytest.raises(paciencia.PacienciaError, match="known, and 3 are not"):
        paciencia.review(paciencia.read_board("spider-1", SPIDER_END), [])


@pytest.mark.parametrize("in_notebook", [True, False])
def test_only_a_person_is_told_of_compiling(in_notebook, monkeypatch, capsys):
    def compile_in_three_steps(_, on_progress):
        for done in range(4):
            on_progress(done, 3)

    monkeypatch.setattr(searches.solver, "prepare", compile_in_three_steps, raising=False)
    if in_notebook:
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    paciencia.solve(paciencia.deal("spanish-patience", 1))
    assert capsys.readouterr().err.count("Compiling the solver") == in_notebook
