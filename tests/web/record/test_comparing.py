"""Grades, how a win compares with earlier ones, and the order of the history."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from paciencia.coach.grades import grade_of
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.pool import WorkerError
from paciencia.rules import VARIANTS
from paciencia.web.models import ProvedDeal, StoredGame
from paciencia.web.play.store import grade_next
from paciencia.web.record.figures import Outcome, personal_bests
from tests.support.lines import winning_line

SPIDER = VARIANTS["spider-1"]


def comparison(visitor, game):
    return visitor.get(f"/api/v1/games/{game}/comparison")


def grades():
    return dict(StoredGame.objects.values_list("key", "grade"))


def test_a_deal_has_the_pools_grade_at_once_and_any_other_is_graded_later(visitor):
    line = winning_line("spider-1", 1)
    ProvedDeal.objects.create(variant="spider-1", deal="2", line="deal", grade="hard")
    visitor.send(0, ["deal"], game="from-the-pool", deal="2")
    visitor.send(0, ["deal"], game="on-the-device", line=line, grade="hard")
    visitor.send(0, ["deal"], game="own-board", deal="board", board=write_board(deal(SPIDER, 1)))
    assert grades() == {"from-the-pool": "hard", "on-the-device": None, "own-board": None}
    with ThreadPoolExecutor(1) as workers:
        assert [grade_next(workers) for _ in range(3)] == [True, True, False]
    grade = grade_of(deal(SPIDER, 1))
    assert grades() == {"from-the-pool": "hard", "on-the-device": grade, "own-board": ""}
    visitor.send(1, ["undo"], game="on-the-device")
    assert visitor.game("on-the-device")["grade"] == grade
    assert b"".join(visitor.get("/account/export.json")).count(b'"grade": "') == 3


def test_a_deal_that_cannot_be_graded_holds_up_no_other(visitor, monkeypatch):
    def grade(start):
        if start == deal(SPIDER, 2):
            raise WorkerError
        return "easy"

    monkeypatch.setattr("paciencia.web.play.store.grading.grade_of", grade)
    visitor.send(0, ["deal"], game="the-older")
    visitor.send(0, ["deal"], game="the-failing", deal="2")
    with ThreadPoolExecutor(1) as workers:
        workers.alive = 0
        with pytest.raises(WorkerError):
            grade_next(workers)
        assert grades() == {"the-older": None, "the-failing": None}
        workers.alive = 1
        assert [grade_next(workers) for _ in range(3)] == [True, True, False]
    assert grades() == {"the-older": "easy", "the-failing": ""}


def test_statistics_have_the_results_of_each_grade(visitor):
    assert visitor.get("/record/spider-1").context["grades"] == []
    ProvedDeal.objects.create(variant="spider-1", deal="1", line="deal", grade="hard")
    visitor.send(0, ["deal"], game="a-hard-loss", left=True)
    visitor.send(0, winning_line("spider-1", 1), game="a-hard-win")
    visitor.send(0, ["deal"], game="still-in-play")
    visitor.send(0, ["deal"], game="not-graded", deal="2", left=True)
    rows = visitor.get("/record/spider-1").context["grades"]
    assert [(grade, count, wins.percent) for grade, count, wins in rows] == [
        ("easy", 0, None),
        ("medium", 0, None),
        ("hard", 2, 50),
    ]


def test_a_best_must_be_better_and_an_unaided_win_has_only_its_like_to_beat():
    earlier = [Outcome(1, 100, 60_900, 1200, False), Outcome(2, 80, 9_000, 1220, True)]
    assert personal_bests(Outcome(3, 100, 60_100, 1200, False), earlier) == []
    better = Outcome(3, 90, 59_999, 1210, False)
    assert personal_bests(better, earlier) == [
        "moves",
        "time",
        "score",
    ]
    assert personal_bests(Outcome(3, 90, 8_000, 1210, True), earlier) == ["time"]
    assert personal_bests(Outcome(3, 1, 1, None, False), []) == []


def test_a_win_is_compared_with_the_games_that_ended_before_it(visitor, new_visitor):
    line = winning_line("spider-1", 1)
    visitor.send(0, ["deal", "undo", *line], game="first-win", clock_ms=60_000)
    visitor.send(0, line, game="second-win", clock_ms=90_000)
    visitor.send(0, ["deal"], game="then-a-loss", left=True)
    visitor.send(0, line, game="third-win", clock_ms=30_000)
    found = [comparison(visitor, f"{it}-win").json() for it in ("first", "second", "third")]
    assert [(it["wins"], it["streak"], it["bests"]) for it in found] == [
        (1, 1, []),
        (2, 2, ["moves", "score"]),
        (3, 1, ["time"]),
    ]
    assert comparison(visitor, "then-a-loss").json()["code"] == "no_counted_win"
    assert comparison(new_visitor(), "first-win").status_code == 404


def test_the_history_and_the_export_go_by_when_games_were_played(visitor):
    visitor.send(0, ["deal"], game="played-now")
    visitor.send(0, ["deal"], game="played-offline", idle_ms=3_600_000)
    history = visitor.get("/record/spider-1").context["history"]
    assert [game.key for game in history] == ["played-now", "played-offline"]
    rows = b"".join(visitor.get("/account/games.csv")).decode().splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ["played-offline", "played-now"]


def test_home_knows_the_last_game_but_its_offline_copy_does_not(visitor):
    def latest(query=""):
        return visitor.get(f"/{query}").context["returning"]["latest"]

    assert latest() is None
    visitor.send(0, ["deal", "undo"])
    assert {"id": "game-one", "moves": 2, "is_over": False}.items() <= latest().items()
    visitor.send(2, [], left=True)
    assert (latest()["is_over"], latest("?offline")) == (True, None)
