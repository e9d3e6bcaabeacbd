"""`paciencia deal`, `solve` and `check`, and what all commands share."""

import errno
import json
import re
from importlib.metadata import version

import pytest

from benchmarks.careless import badly_played
from paciencia.cli import main
from paciencia.deals import deal
from paciencia.importers import import_moves
from paciencia.notation import read_moves, write_board
from paciencia.rules import FOUNDATION, VARIANTS, Move, wins
from tests.support.boards import posted
from tests.support.command import paciencia

SPANISH = VARIANTS["spanish-patience"]


@pytest.fixture(autouse=True)
def boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "won.txt").write_text(write_board(deal(SPANISH, 1)), encoding="utf-16")
    (tmp_path / "lost.txt").write_text(write_board(deal(SPANISH, 2662)))
    (tmp_path / "slip.txt").write_text(write_board(deal(SPANISH, 1)).replace("7D", "7H"))


def test_a_printed_deal_can_be_piped_to_solve():
    printed = paciencia("deal spider-2 99999999999999999999").stdout
    position = deal(VARIANTS["spider-2"], 10**20 - 1)
    assert printed == write_board(position)
    heading, moves = paciencia("solve spider-2 -", input=printed).stdout.split("\n", 1)
    assert heading == f"Winnable in {len(moves.splitlines())} moves."
    assert wins(position, import_moves(moves))


@pytest.mark.parametrize(
    ("game", "name", "rule"),
    [
        ("spider-1", "relaxed-deal.txt", "cannot deal onto an empty column"),
        ("bakers-dozen", "back-from-foundation.txt", "no card comes back from a foundation"),
    ],
)
def test_a_brought_board_that_is_lost_names_the_rule_that_other_apps_relax(game, name, rule):
    verdict, rules = paciencia(f"solve {game} -", input=posted(name)).stdout.splitlines()
    assert (verdict[:13], rule in rules) == ("Cannot be won", True)
    answer = json.loads(paciencia(f"solve {game} - --json", input=posted(name)).stdout)
    assert answer["rules"]["text"] == rules


@pytest.mark.parametrize("command", ["solve spider-1 -", "advise spider-1 -"])
@pytest.mark.parametrize(("suit", "name"), [("S", "spades"), ("H", "hearts"), ("", "spades")])
def test_a_board_is_answered_in_its_own_suit(command, suit, name):
    result = paciencia(command, input=re.sub(r"\w+", rf"\g<0>{suit}", posted("ranks-only.txt")))
    assert f"which completes {name}" in result.stdout
    assert "clubs" not in result.stdout + result.stderr


def test_a_board_is_shown_in_its_own_suit_but_json_keeps_to_ours(tmp_path):
    (tmp_path / "moves.txt").write_text("2-1x3")
    board = re.sub(r"\w+", r"\g<0>S", posted("ranks-only.txt"))
    assert ": KS QS JS" in paciencia("check spider-1 - moves.txt", input=board).stdout
    result = paciencia("check spider-1 - moves.txt --json", input=board)
    assert json.loads(result.stdout)["board"].startswith(": KC QC JC")
    assert "spades become clubs" in result.stderr


def test_json_gives_a_line_for_each_board_in_order():
    result = paciencia("solve spanish-patience lost.txt won.txt --json")
    lost, won = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 0
    assert (lost["verdict"], lost["moves"], won["verdict"]) == ("unwinnable", [], "winnable")
    assert wins(deal(SPANISH, 1), read_moves(" ".join(won["moves"])))
    assert isinstance(won["seconds"], float)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("solve spanish-patience --deal 2662", "Cannot be won"),
        ("solve spider-4 --deal 14934 --seconds 0.001", "Could not tell in 0.001 s"),
        ("solve spanish-patience lost.txt won.txt", "lost.txt: Cannot be won"),
    ],
)
def test_every_verdict_exits_with_zero(command, answer):
    result = paciencia(command)
    assert result.exit_code == 0
    assert result.stdout.startswith(answer)


def test_a_lost_spider_game_is_given_its_reason():
    lost = write_board(badly_played(VARIANTS["spider-4"], 42))
    reason = json.loads(paciencia("solve spider-4 - --json", input=lost).stdout)["reason"]
    assert reason["text"].startswith("The Ace of clubs in column")
    verdict, _rules = paciencia("solve spider-4 -", input=lost).stdout.splitlines()
    assert verdict == f"Cannot be won. {reason['text']}"


def test_shortest_searches_on_past_the_first_line():
    command = "solve spider-1 --deal 1 --json --seconds 0.2"
    first, short = (json.loads(paciencia(command + flag).stdout) for flag in ("", " --shortest"))
    assert short["positions"] > first["positions"]
    assert len(short["moves"]) <= len(first["moves"])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("deal klondike 1", "There is no game called 'klondike'"),
        ("deal spider-1 0", "'0' is not a deal number"),
        ("deal spider-1 100000000000000000000", "is not a deal number"),
        ("solve spider-1", "Give either board files"),
        ("solve spider-1 won.txt --deal 1", "Give either board files"),
        ("solve spider-1 --deal 1 --seconds nan", "'nan' is not a time"),
        ("solve spider-1 --deal 1 --seconds 0", "'0' is not a time"),
        ("solve spider-1 won.txt", "won.txt: Line 11: Spider, 1 suit has 10 columns"),
        ("solve spanish-patience won.txt slip.txt", "slip.txt: Lines 8 and 13: 7H appears"),
        ("solve spanish-patience absent.txt", "absent.txt: No such file"),
        ("solve freecell 617", "give --deal 617"),
        ("check freecell 617 -", "give --deal 617"),
        ("survey spider-1 --deals 9-3", "runs backwards"),
        ("survey spider-1 --deals 1-x", "'x' is not a deal number"),
        ("solve spider-1 - -", "only one of the files"),
        ("check spider-1 won.txt", "and then the file of moves"),
        ("check spider-1 - -", "only one of the files"),
        ("slove", "Did you mean 'solve'?"),
        ("survey spider-1 --deals 1-2 --out won.txt", "Line 1 is not a survey's"),
        ("survey spider-1 --deals 1-2 --out new --plot a.gif", "must end in one of .png"),
        ("survey spider-1 --deals 1-2 --out new --plot absent/a.png", "no such directory"),
        ("survey spider-1 --deals 1-2 --out a.png --plot a.png", "the same file"),
        ("survey spider-1 --deals 1-2 --scheduler=", "needs an address"),
        ("survey spider-1 --deals 1-2 --out absent/out.jsonl", "No such file"),
    ],
)
def test_bad_input_exits_with_two_and_changes_nothing(command, message, tmp_path):
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = paciencia(command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert before == {file: file.read_bytes() for file in tmp_path.iterdir()}


def test_an_oversized_board_is_refused():
    result = paciencia("solve spider-1 -", input=": AC\n" * 100_000)
    assert result.exit_code == 2
    assert "the limit is" in result.stderr


def test_check_reads_back_a_solution_in_words_or_in_json():
    for flag in ("", " --json"):
        solution = paciencia("solve spanish-patience won.txt" + flag).stdout
        checked = paciencia("check spanish-patience won.txt -", input=solution)
        assert re.fullmatch(r"Won in \d+ legal moves\.\n", checked.stdout)


def test_check_shows_where_an_unfinished_game_stands():
    board = write_board(deal(SPANISH, 1).play(Move(0, FOUNDATION)))
    words = paciencia("check spanish-patience --deal 1 -", input="1-f")
    assert (words.exit_code, words.stdout) == (0, "Not won after 1 legal move.\n" + board)
    row = json.loads(paciencia("check spanish-patience --deal 1 - --json", input="1-f").stdout)
    assert row == {"played": 1, "won": False, "board": board}


def test_check_gives_an_illegal_moves_number_and_reason():
    result = paciencia("check spanish-patience --deal 1 -", input="1-f 4-f 2-3")
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search("Move 3.*5 of spades cannot go on the 9 of spades", result.stderr)


def test_what_the_reader_assumed_goes_to_standard_error():
    board = write_board(deal(SPANISH, 1)).replace(" AD", "")
    result = paciencia("solve spanish-patience - --json", input=board)
    assert json.loads(result.stdout)["verdict"] == "winnable"
    assert re.match("standard input: .*AD", result.stderr)


def test_no_summary_of_a_command_is_cut_short():
    assert "...\n" not in paciencia("--help", terminal_width=78).stdout.partition("Commands:")[2]


def test_every_command_has_help_whose_examples_name_it():
    for name in main.list_commands(None):
        shown = paciencia(f"{name} --help").stdout
        assert name in paciencia("--help").stdout
        assert set(re.findall(r"(?m)^ +paciencia (\S+)", shown)) <= {name}
        assert shown.startswith(f"Usage: main {name} ")


def test_the_version_is_the_packages():
    assert paciencia("--version").stdout == f"paciencia, version {version('paciencia')}\n"


def test_a_full_disk_is_reported_without_a_traceback(monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("click.echo", fail)
    result = paciencia("deal spider-1 1")
    assert result.exit_code == 1
    assert "No space left on device" in result.stderr
