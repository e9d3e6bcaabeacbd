"""A survey of somebody's own policy."""

import json
import subprocess
import sys
import threading

import pytest

import paciencia
from paciencia import UNKNOWN, PacienciaError, PolicyError, survey_policy
from tests.support.command import paciencia as command
from tests.survey.rows import deals_in

BOT = """
import paciencia

def home_first(board):
    moves = board.legal_moves()
    return next((move for move in moves if move.target == paciencia.FOUNDATION), moves[-1])
"""


def dealer(board):
    return "deal"


def rows_in(out):
    return [json.loads(line) for line in out.read_text().splitlines()]


def test_a_policy_sees_no_hidden_card_but_remembers_the_stock():
    stocks = []

    def watcher(board):
        assert board.columns[6][:6] == (UNKNOWN,) * 6
        stocks.append(board.stock)
        return paciencia.DEAL

    result = survey_policy("klondike-3", range(1, 2), watcher, jobs=1)
    assert (stocks[0], stocks[9]) == ((UNKNOWN,) * 24, paciencia.deal("klondike-3", 1).stock)
    assert result.endings == {"won": 0, "stuck": 0, "resigned": 0, "looped": 1}
    assert "Looped    1  (1)" in str(result)


def test_wins_replay_and_the_baseline_is_the_fair_player(out):
    result = survey_policy("freecell", range(1, 4), paciencia.advise, jobs=1, out=out)
    assert all(
        paciencia.deal("freecell", int(it["deal"])).play(it["moves"]).is_won for it in rows_in(out)
    )
    assert (result.won, result.baseline_won, result.interval[1]) == (3, None, 1)
    idle = survey_policy("freecell", range(1, 4), lambda _: None, jobs=1, baseline=True)
    assert (idle.won, idle.endings["resigned"], idle.baseline_won) == (0, 3, 3)


def test_it_goes_on_from_a_torn_file_and_refuses_another_policys(out):
    whole = survey_policy("klondike-3", range(1, 6), dealer, jobs=1, out=out)
    out.write_bytes(out.read_bytes()[:-40])
    assert survey_policy("klondike-3", range(1, 6), dealer, jobs=1, out=out) == whole
    assert deals_in(out) == [1, 2, 3, 4, 5]
    before = out.read_bytes()

    def edited(board):
        return None

    with pytest.raises(PacienciaError, match="survey of dealer, not of edited"):
        survey_policy("klondike-3", range(1, 6), edited, jobs=1, out=out)
    edited.__name__ = "dealer"
    with pytest.raises(PacienciaError, match="another version of dealer"):
        survey_policy("klondike-3", range(1, 6), edited, jobs=1, out=out)
    assert "not of the solver" in command("survey klondike-3 --deals 1-5 --out", out).stderr
    assert out.read_bytes() == before


def spin(board):
    while True:
        try:  # noqa: SIM105
            board.legal_moves()
        except Exception:
            pass


@pytest.mark.parametrize(
    ("policy", "report"),
    [
        (lambda board: 1 / 0, r"(?s)raised ZeroDivisionError.*test_policies.py.*1 / 0"),
        (lambda board: sys.exit(3), "raised SystemExit"),
        (lambda board: "1-f", "played 1-f, which is illegal. The .* cannot go home"),
        (lambda board: "deal w-f", "An unknown card cannot move"),
        (lambda board: 7, "answered 7, which is not a move"),
        (lambda board: "left", "answered 'left', which is not a move"),
        (spin, r"(?s)gave no answer in 0.3 s.*in spin"),
    ],
)
def test_a_failing_policy_is_reported_with_the_deal_and_the_board(policy, report):
    with pytest.raises(PolicyError, match=report) as failure:
        survey_policy("klondike-3", range(7, 9), policy, jobs=1, seconds=0.3)
    assert str(failure.value).startswith("On deal 7, at move 1, ")
    assert str(failure.value).endswith(str(paciencia.deal("klondike-3", 7).as_seen()))


def test_the_deals_before_a_failure_are_kept(out):
    fifth = paciencia.deal("freecell", 5)
    with pytest.raises(PolicyError, match="On deal 5"):
        survey_policy(
            "freecell", range(1, 9), lambda it: 0 if it == fifth else None, jobs=1, out=out
        )
    assert deals_in(out) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("deals", "policy", "cause"),
    [
        (range(5), dealer, "run from 1"),
        (range(1, 9, 2), dealer, "steps of 1"),
        ([1, 2], dealer, "a range such as"),
        (range(1, 3), "dealer", "function of a board"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(deals, policy, cause):
    with pytest.raises((PacienciaError, TypeError), match=cause):
        survey_policy("klondike-1", deals, policy)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--policy greedy", "names no policy"),
        ("--policy absent.py:greedy", "No such file"),
        ("--policy absent:greedy", "No module named"),
        ("--policy bot.py:greedy", "no function called greedy"),
        ("--policy broken.py:greedy", "broken.py, line 2"),
        ("--policy fair --shortest", "Leave out --shortest"),
        ("--baseline", "needs a --policy"),
    ],
)
def test_the_command_refuses_a_policy_that_it_cannot_use(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "broken.py").write_text("import os\nos.nothing")
    result = command(f"survey freecell --deals 1-2 {options}")
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.slow
def test_a_script_with_no_guard_and_the_command_share_a_file(out, tmp_path, start):
    call = "print(paciencia.survey_policy('freecell', range(1, 31), home_first, jobs=2, out=%r))"
    (tmp_path / "script.py").write_text(BOT + call % out.name)
    (tmp_path / "bot.py").write_text(BOT)
    said = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert said.count("FreeCell, deals 1-30, played by home_first") == 1
    job = f"paciencia survey freecell --deals 1-60 --jobs 2 --out {out.name} --plot plot.svg"
    said, errors = start(f"{job} --policy bot.py:home_first").communicate(timeout=120)
    assert ("deals 1-60" in said, "Going on from deal 31" in errors) == (True, True)
    assert deals_in(out) == list(range(1, 61))
    assert "of deals are won" in (tmp_path / "plot.svg").read_text()


@pytest.mark.slow
def test_a_policy_that_cannot_travel_is_told_what_to_do():
    lock = threading.Lock()
    with pytest.raises(PolicyError, match="Try it with one job"):
        survey_policy("freecell", range(1, 9), lambda _: lock and None, jobs=2)
