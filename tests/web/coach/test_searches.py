"""The queue in front of the workers, and each player's share. Jobs end when a test says so."""

from concurrent.futures import Future

import pytest

from paciencia.coach import Hint
from paciencia.coach.outlook import Outlook
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.pool import WorkerError
from paciencia.rules import VARIANTS
from paciencia.solver.verdicts import Verdict
from paciencia.web import limits, services
from paciencia.web.coach import quota, searches
from paciencia.web.coach.quota import Asker
from paciencia.web.models import Attempt
from tests.support.disk import full_disk

UNKNOWN = Hint(Verdict.UNKNOWN)
LOST = Outlook(Verdict.UNWINNABLE, {})


class Server:
    """One server's searches, and the jobs that its workers have been given."""

    def __init__(self):
        self.jobs = []
        self.searches = searches.Searches(self)

    def submit(self, job):
        self.last_job = job
        self.jobs.append(Future())
        return self.jobs[-1]

    def finish(self, answer, seconds=0):
        next(job for job in self.jobs if not job.done()).set_result((answer, seconds))

    def ask(self, visitor, number, route="hints"):
        services.current().searches = self.searches
        board = write_board(deal(VARIANTS["spider-1"], number))
        return visitor.get(f"/api/v1/{route}/spider-1", {"board": board})

    def status(self, *question):
        return self.ask(*question).status_code


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(searches, "WAIT_SECONDS", 0)
    # Each second is a row, so smaller shares are quicker to spend.
    monkeypatch.setattr(limits, "SOLVER_SECONDS_PER_HOUR", 10)
    monkeypatch.setattr(limits, "SOLVER_SECONDS_PER_NETWORK", 30)
    monkeypatch.setattr(services.current(), "searches", None)
    return Server()


def test_asking_again_joins_the_same_search(server, new_visitor):
    ana, ben = new_visitor(), new_visitor()
    assert [server.status(who, 1) for who in (ana, ana, ben)] == [202] * 3
    assert len(server.jobs) == 1
    server.finish(UNKNOWN)
    assert server.ask(ben, 1).json() == {
        "verdict": "unknown",
        "line": [],
        "guess": None,
        "reason": None,
    }


def test_a_player_has_one_search_at_a_time(server, visitor):
    server.ask(visitor, 1)
    for route in ("hints", "take-backs", "outlooks"):
        refusal = server.ask(visitor, 2, route)
        assert (refusal.status_code, refusal["Retry-After"]) == (429, "1")
    server.finish(UNKNOWN)
    assert server.status(visitor, 2) == 202


@pytest.mark.parametrize("route", ["hints", "take-backs", "outlooks"])
def test_a_search_has_less_memory_than_the_librarys(server, visitor, route):
    server.ask(visitor, 1, route)
    assert server.last_job.args[0].args[-1].megabytes == limits.SEARCH_MEGABYTES


def test_a_full_queue_says_so(server, new_visitor):
    for number in range(1, limits.SEARCHES_AT_ONCE + 1):
        assert server.status(new_visitor(), number) == 202
    refusal = server.ask(new_visitor(), 99)
    assert (refusal.status_code, refusal["Retry-After"]) == (503, "1")
    assert len(server.jobs) == limits.SEARCHES_AT_ONCE


def test_outlooks_hold_one_worker_at_most_and_never_keep_out_a_hint(server, new_visitor):
    players = [new_visitor() for _ in range(limits.SEARCHES_AT_ONCE)]
    for number, player in enumerate(players, start=1):
        assert server.status(player, number, "outlooks") == 202
    assert (server.status(new_visitor(), 99, "outlooks"), len(server.jobs)) == (503, 1)
    assert (server.status(players[0], 1), len(server.jobs)) == (202, 2)

    server.jobs[0].set_exception(WorkerError())
    server.jobs[2].set_result((LOST, 0))
    assert server.ask(players[1], 2, "outlooks").json() == {
        "verdict": "unwinnable",
        "moves": {},
        "reason": None,
    }
    assert len(server.jobs) == 4


@pytest.mark.parametrize(("verdict", "again"), [(Verdict.UNKNOWN, 202), (Verdict.UNWINNABLE, 200)])
def test_only_a_verdict_is_remembered(server, visitor, verdict, again):
    server.ask(visitor, 1)
    server.finish(Hint(verdict))
    assert [server.status(visitor, 1) for _ in range(2)] == [200, again]


def test_a_failed_search_is_not_remembered(server, visitor):
    server.ask(visitor, 1)
    server.jobs[0].set_exception(WorkerError())
    assert [server.status(visitor, 1) for _ in range(2)] == [503, 202]


def test_a_question_may_go_to_a_different_server_each_time(server, visitor):
    other = Server()
    assert [each.status(visitor, 1) for each in (server, other)] == [202, 202]
    server.finish(UNKNOWN)
    assert [each.status(visitor, 1) for each in (other, server)] == [202, 200]


def test_a_share_spent_on_one_server_is_spent_on_all_for_an_hour(server, new_visitor, set_clock):
    ana, ben, other = new_visitor(), new_visitor(), Server()
    set_clock("2031-03-10 12:00")
    server.ask(ana, 1)
    server.finish(UNKNOWN, limits.SOLVER_SECONDS_PER_HOUR - 1)
    assert server.status(ana, 2) == 202
    server.finish(UNKNOWN, 1)
    assert server.status(ben, 3) == 202, "Ana never came back for that answer, but pays for it."

    set_clock("2031-03-10 12:20")
    refusal = other.ask(ana, 4)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "2400")
    assert "40 minutes" in refusal.json()["detail"]
    assert not other.jobs
    set_clock("2031-03-10 13:00")
    assert other.status(ana, 4) == 202


def test_outlooks_cannot_use_up_the_share_for_hints(server, visitor):
    server.ask(visitor, 1, "outlooks")
    server.finish(LOST, limits.SOLVER_SECONDS_PER_HOUR)
    assert [server.status(visitor, 2, route) for route in ("outlooks", "hints")] == [429, 202]


def test_fractions_of_a_second_add_up(db, monkeypatch):
    chances = (tenth / 10 + 0.05 for tenth in range(10))
    monkeypatch.setattr(quota.random, "random", lambda: next(chances))
    for _ in range(10):
        quota.charge(Asker("ana", None), "lane", 0.3)
    assert Attempt.objects.count() == 3


def test_new_cookies_do_not_renew_the_share_of_an_address(server, new_visitor, new_member):
    for number in range(1, limits.SOLVER_SECONDS_PER_NETWORK // limits.SOLVER_SECONDS_PER_HOUR + 1):
        assert server.status(new_visitor(), number) == 202
        server.finish(UNKNOWN, limits.SOLVER_SECONDS_PER_HOUR)
    askers = new_visitor(), new_member("ana"), new_visitor(address="192.0.2.1")
    assert [server.status(it, number) for number, it in enumerate(askers, 90)] == [429, 202, 202]


def test_a_hint_is_given_even_if_its_cost_cannot_be_stored(server, visitor):
    server.ask(visitor, 1)
    server.finish(UNKNOWN, 3)
    with full_disk():
        assert server.status(visitor, 1) == 200
