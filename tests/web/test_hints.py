"""Hints from the real server, and the queue in front of the workers."""

from concurrent.futures import Future

import pytest

from paciencia.coach import Hint
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from paciencia.solver.verdicts import Verdict
from paciencia.web import limits, searches, solving
from paciencia.web.workers import WorkerError
from tests.support.lines import wins
from tests.support.site import wait_until


def board(number, variant="spider-1"):
    return write_board(deal(VARIANTS[variant], number))


def ask(http, variant, text):
    def answered():
        response = http.get(f"/api/v1/hints/{variant}", params={"board": text})
        return response.status_code != 202 and response

    return wait_until(answered, "a hint", seconds=60).json()


@pytest.mark.parametrize("variant", ["spanish-patience", "spider-1"])
def test_a_hint_is_a_whole_line_to_the_win(http, variant):
    hint = ask(http, variant, board(1, variant))
    assert (hint["verdict"], hint["guess"]) == ("winnable", None)
    assert wins(variant, board(1, variant), hint["line"])


def test_a_lost_position_gets_its_verdict(http):
    # Each Jack lies under its own Queen, and neither Queen has a free King to go to.
    lost = "Foundations: C-K D-K H-T S-T\n: KS JS QS\n: KH JH QH\n" + ":\n" * 11
    assert ask(http, "bakers-dozen", lost) == {"verdict": "unwinnable", "line": [], "guess": None}


@pytest.mark.parametrize(
    ("variant", "text", "status"),
    [
        ("klondike", board(1), 404),
        ("spider-2", board(1), 422),
        ("spider-1", "", 422),
        ("spider-1", ": 1Z", 422),
        ("spider-1", " " * 2001 + board(1), 422),
    ],
    ids=["variant", "other cards", "empty", "no card", "too long"],
)
def test_a_bad_board_is_refused(client, variant, text, status):
    response = client.get(f"/api/v1/hints/{variant}", {"board": text})
    assert response.status_code == status
    assert response.json()["detail"]


class TestTheQueue:
    """With workers that finish only when the test says so."""

    @pytest.fixture(autouse=True)
    def _held_workers(self, monkeypatch):
        self.jobs = []
        monkeypatch.setattr(searches, "WAIT_SECONDS", 0)
        monkeypatch.setattr(solving, "searches", searches.Searches(self))

    def submit(self, job):
        self.jobs.append(Future())
        return self.jobs[-1]

    def ask(self, visitor, number):
        return visitor.get("/api/v1/hints/spider-1", {"board": board(number)})

    def test_asking_again_joins_the_same_search(self, new_visitor):
        ana, ben = new_visitor(), new_visitor()
        assert [self.ask(who, 1).status_code for who in (ana, ana, ben)] == [202] * 3
        (job,) = self.jobs
        job.set_result(Hint(Verdict.UNKNOWN))
        assert self.ask(ben, 1).json() == {"verdict": "unknown", "line": [], "guess": None}

    def test_a_player_has_one_search_at_a_time(self, visitor):
        self.ask(visitor, 1)
        refusal = self.ask(visitor, 2)
        assert (refusal.status_code, refusal["Retry-After"]) == (429, "1")
        self.jobs[0].set_result(Hint(Verdict.UNKNOWN))
        assert self.ask(visitor, 2).status_code == 202

    def test_a_full_queue_says_so(self, new_visitor):
        for number in range(1, limits.SEARCHES_AT_ONCE + 1):
            assert self.ask(new_visitor(), number).status_code == 202
        refusal = self.ask(new_visitor(), 99)
        assert (refusal.status_code, refusal["Retry-After"]) == (503, "1")
        assert len(self.jobs) == limits.SEARCHES_AT_ONCE

    @pytest.mark.parametrize(
        ("verdict", "again"), [(Verdict.UNKNOWN, 202), (Verdict.UNWINNABLE, 200)]
    )
    def test_only_a_verdict_is_remembered(self, visitor, verdict, again):
        self.ask(visitor, 1)
        self.jobs[0].set_result(Hint(verdict))
        assert [self.ask(visitor, 1).status_code for _ in range(2)] == [200, again]

    def test_a_failed_search_is_not_remembered(self, visitor):
        self.ask(visitor, 1)
        self.jobs[0].set_exception(WorkerError())
        assert [self.ask(visitor, 1).status_code for _ in range(2)] == [503, 202]
