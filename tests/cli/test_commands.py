"""`paciencia deal`, `solve` and `survey`."""

import errno
import json
import signal
import sys
from subprocess import PIPE

import psutil
import pytest
from click.testing import CliRunner

from paciencia.cli import main
from paciencia.deals import deal
from paciencia.notation import read_moves, write_board
from paciencia.rules import VARIANTS
from tests.solver.endgames import wins

SPANISH = VARIANTS["spanish-patience"]


def paciencia(command, **options):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False, **options)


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
    assert heading == f"Winnable in {len(moves.split())} moves."
    assert wins(position, read_moves(moves))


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
        ("solve spider-1 won.txt", "won.txt: Spider, 1 suit has 10 columns"),
        ("solve spanish-patience won.txt slip.txt", "slip.txt: 7H appears twice and 7D is missing"),
        ("solve spanish-patience absent.txt", "absent.txt: No such file"),
        ("survey spider-1 --deals 9-3", "runs backwards"),
        ("survey spider-1 --deals 1-x", "'x' is not a deal number"),
        ("survey spider-1 --deals 1-2 --out won.txt", "already holds something"),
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
    assert "the limit is 65536 bytes" in result.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_survey_writes_each_deal_once_in_order(jobs, tmp_path):
    result = paciencia(f"survey spanish-patience --deals 2601-2700 --jobs {jobs} --out out.jsonl")
    rows = [json.loads(row) for row in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [row["deal"] for row in rows] == [str(number) for number in range(2601, 2701)]
    assert [row["deal"] for row in rows if row["verdict"] != "winnable"] == ["2662"]
    assert wins(deal(SPANISH, 2700), read_moves(" ".join(rows[-1]["moves"])))
    assert "99 winnable, 1 unwinnable, 0 unknown" in result.stdout


def test_a_survey_can_write_to_standard_output():
    result = paciencia("survey spider-1 --deals 7 --out -")
    assert json.loads(result.stdout)["deal"] == "7"
    assert "deals 7-7: 1 winnable" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_surveys_workers_end_with_it(ending):
    arguments = "-m paciencia survey spanish-patience --deals 1-1000000 --jobs 2 --out -"
    with psutil.Popen([sys.executable, *arguments.split()], stdout=PIPE, stderr=PIPE) as survey:
        survey.stdout.readline()
        workers = survey.children()
        survey.send_signal(ending)
        _, errors = survey.communicate(timeout=30)
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert len(workers) >= 2
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    assert b"Traceback" not in errors


def test_a_full_disk_is_reported_without_a_traceback(monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("click.echo", fail)
    result = paciencia("deal spider-1 1")
    assert result.exit_code == 1
    assert "No space left on device" in result.stderr
