"""What is removed with time, and what never is."""

import threading
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from paciencia.web.models import Attempt, Player, StoredGame
from paciencia.web.ops import expiry
from paciencia.web.play import store


@pytest.fixture
def sweep():
    def until_done():
        job = expiry.Sweep(clock=timezone)
        while job(None):
            pass
        return job

    return until_done


def test_a_guest_goes_400_days_after_their_last_move(new_visitor, new_member, set_clock, sweep):
    gone, back, ana = new_visitor(), new_visitor(), new_member("ana")
    for player in (gone, back, ana):
        player.send(0, ["deal"])
    gone.send(0, ["deal", "deal"], game="game-two", branch_of="game-one")
    Player.objects.update(created_at="2031-01-01 12:00Z")
    StoredGame.objects.update(played_at="2031-01-01 12:00Z")
    set_clock("2031-06-01 12:00")
    back.send(0, ["deal"], game="game-two")
    StoredGame.objects.filter(player__guest_key=None).update(played_at="2020-01-01 12:00Z")
    StoredGame.objects.filter(pk=StoredGame.objects.latest("pk").pk).update(
        played_at="2031-06-01 12:00Z"
    )

    set_clock("2032-02-05 11:59")
    sweep()
    assert (Player.objects.count(), StoredGame.objects.count()) == (3, 5)
    set_clock("2032-02-05 12:00")
    sweep()
    assert (Player.objects.count(), StoredGame.objects.count()) == (2, 3)
    assert back.game()["actions"] == ["deal"]
    assert gone.send(1, ["undo"]).status_code == 409, "so that a browser sends what it still has"
    assert gone.send(0, ["deal", "undo"]).status_code == 200


def test_counted_tries_and_logins_go_when_they_end(new_visitor, set_clock, sweep, monkeypatch):
    monkeypatch.setattr(expiry, "ROWS_AT_ONCE", 1)
    set_clock("2031-01-01 12:00")
    new_visitor().sign_up("ana")
    new_visitor().sign_up("ben")
    left = []
    for time in ("2031-01-01 12:59", "2031-01-01 13:00", "2032-02-05 12:00"):
        set_clock(time)
        sweep()
        left.append((Attempt.objects.count(), Session.objects.count()))
    assert left == [(2, 2), (0, 2), (0, 0)]


def test_between_sweeps_it_costs_no_query(db, sweep, django_assert_num_queries):
    job = sweep()
    with django_assert_num_queries(0):
        assert not job(None)


def test_a_guest_who_comes_back_during_the_sweep_is_kept(visitor, set_clock, monkeypatch):
    visitor.send(0, ["deal"])
    set_clock("2099-01-01 12:00")
    remove = store.expire_guest

    def after_a_move(*arguments):
        visitor.send(1, ["undo"])
        return remove(*arguments)

    monkeypatch.setattr(store, "expire_guest", after_a_move)
    expiry.remove_some(timezone.now())
    assert visitor.game()["actions"] == ["deal", "undo"]


@pytest.mark.django_db(transaction=True)
def test_several_servers_may_sweep_at_once(new_visitor, set_clock):
    for _ in range(10):
        new_visitor().send(0, ["deal"])
    set_clock("2099-01-01 12:00")
    finished = []

    def server():
        finished.append(expiry.remove_some(timezone.now()))
        connection.close()

    servers = [threading.Thread(target=server) for _ in range(3)]
    for step in (threading.Thread.start, threading.Thread.join):
        for it in servers:
            step(it)
    assert (len(finished), Player.objects.count(), StoredGame.objects.count()) == (3, 0, 0)


@pytest.mark.parametrize("has_swept_before", [True, False])
def test_a_clock_that_jumps_ahead_deletes_nothing(
    visitor, new_member, set_clock, tmp_path, has_swept_before
):
    def start_and_sweep():
        expiry.Sweep(expiry.TrustedClock(tmp_path / "clock"))(None)

    ana = new_member("ana")
    visitor.send(0, ["deal"])
    if has_swept_before:
        start_and_sweep()
    true_time = timezone.now().replace(tzinfo=None)
    set_clock("2099-01-01 12:00")
    start_and_sweep()
    new_member("ben").send(0, ["deal"])
    start_and_sweep()

    set_clock(true_time)
    start_and_sweep()
    assert (visitor.game()["actions"], ana.is_logged_in) == (["deal"], True)
    assert not Attempt.objects.filter(expires_at__year=2099).exists()


def test_the_trusted_clock_catches_up_while_the_server_runs(db, set_clock, tmp_path, monkeypatch):
    uptime = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(expiry, "time", uptime)
    set_clock("2031-01-11 00:00")
    (tmp_path / "clock").write_text("2031-01-01T00:00Z")
    clock, days = expiry.TrustedClock(tmp_path / "clock"), []
    for day in (0, 2, 5, 50):
        uptime.monotonic = lambda day=day: day * 86_400
        days.append(clock.now().day)
    assert days == [1, 5, 11, 11]


def test_one_start_with_the_clock_far_behind_does_not_stop_expiry(db, set_clock, tmp_path):
    (tmp_path / "clock").write_text("2031-01-01T00:00Z")
    years = []
    for system_time in ("1970-01-01 00:00", "2031-01-02 00:00"):
        set_clock(system_time)
        years.append(expiry.TrustedClock(tmp_path / "clock").now().year)
    assert years[0] == 1970
    assert years[1] >= 2030
