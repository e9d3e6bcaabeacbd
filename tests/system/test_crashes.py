"""Whatever goes wrong, every acknowledged action is in the database exactly once."""

import contextlib
import os
import random
import resource
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import find_variant
from paciencia.web.http import errors
from tests.support.crowd import (
    Client,
    Crowd,
    connect,
    raw_request,
    some_actions,
    stored_logs,
)
from tests.support.lines import wins
from tests.support.postgres import Postgres
from tests.support.site import Site, wait_until

KILLS = 50


def test_fifty_kills_during_play_lose_nothing(tmp_path):
    chance = random.Random(1)
    with Site(tmp_path, database="", true_time=True, restocking=True) as site, Crowd(site) as crowd:
        for kill in range(KILLS):
            crowd.wait_for_batches(chance.randint(4, 20))
            if kill % 5:
                os.killpg(site.process.pid, signal.SIGKILL)
            else:
                site.process.kill()  # The rest must follow of their own accord.
            site.process.wait()
            wait_until(lambda: not site.processes(), "every process to end")
            site.start()
        crowd.wait_for_batches(10)
        assert site.query("PRAGMA integrity_check") == [{"integrity_check": "ok"}]
    assert crowd.setbacks["no answer"] >= KILLS


def test_a_killed_web_process_is_replaced_and_takes_its_workers_with_it(tmp_path, database):
    with Site(tmp_path, database=database, restocking=True) as site, Crowd(site) as crowd:
        crowd.wait_for_batches(20)
        workers = site.workers()
        workers[0].suspend()
        site.web_process().kill()
        wait_until(lambda: not set(workers) & set(site.processes()), "its workers to end")
        crowd.wait_for_batches(20)
    assert crowd.setbacks["no answer"]


def test_workers_that_are_killed_or_hang_are_replaced_while_play_goes_on(tmp_path):
    site = Site(tmp_path, database="", restocking=True)
    with site, Crowd(site, size=1) as crowd, Client(site) as client:
        for number, mishap in enumerate([signal.SIGKILL, signal.SIGSTOP], 1):
            victims = site.workers()
            for worker in victims:
                worker.send_signal(mishap)
            crowd.wait_for_batches(10)
            board = write_board(deal(find_variant("spider-1"), number))

            def hint(board=board):
                response = client.answer("/api/v1/hints/spider-1", board=board)
                assert response.status_code == 200 or response.headers["Retry-After"]
                return response.json().get("line")

            assert wins("spider-1", board, wait_until(hint, "a hint", seconds=180))
            assert not set(victims) <= set(site.processes())
        assert site.status() == 200
    assert not crowd.setbacks


def test_a_database_that_goes_away_is_503_until_it_returns(tmp_path):
    with (
        Postgres() as postgres,
        Site(tmp_path, database=postgres.new_database(), restocking=True) as site,
        Crowd(site) as crowd,
        Client(site) as member,
    ):
        member.sign_up("ana")
        for _ in range(2):
            crowd.wait_for_batches(30)
            crowd.setbacks.clear()
            postgres.crash()
            wait_until(lambda: crowd.setbacks[errors.NO_DATABASE] > 10, "refusals", seconds=60)
            assert site.status() == 503
            for path in ("/", "/play/spider-1", "/account", "/api/v1/deals/spider-1"):
                response = member.get(path)
                assert (response.status_code, "Retry-After" in response.headers) == (503, True)
            assert set(crowd.setbacks) == {errors.NO_DATABASE}
            postgres.start()
        crowd.wait_for_batches(30)
        assert (site.status(), member.get("/account").status_code) == (200, 200)
    assert "The database failed: " in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


@pytest.fixture
def small_disk(tmp_path):
    """The data directory on a disk of its own, or None where this user may not mount one."""
    disk = tmp_path / "data"
    disk.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=32m,mode=700", "tmpfs", disk]
    if subprocess.run(command, capture_output=True).returncode:
        yield None
        return
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@contextlib.contextmanager
def filled(disk):
    with (disk / "ballast").open("wb", buffering=0) as ballast:
        with pytest.raises(OSError, match="No space left"):  # noqa: PT012
            while True:
                ballast.write(bytes(4096))
        yield
    (disk / "ballast").unlink()


@contextlib.contextmanager
def unable_to_grow(site):
    """The kernel then refuses the server's writes past the present end of SQLite's log."""
    web, size = site.web_process(), (site.data / "paciencia.sqlite3-wal").stat().st_size
    usual = web.rlimit(resource.RLIMIT_FSIZE)
    web.rlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    web.rlimit(resource.RLIMIT_FSIZE, usual)


def test_a_full_disk_is_503_until_there_is_room(tmp_path, small_disk):
    with Site(tmp_path, database="", restocking=True) as site, Crowd(site) as crowd:
        # Any user can set the limit. Only some can also fill a real disk.
        for lack_of_room in [unable_to_grow(site), *([filled(small_disk)] if small_disk else [])]:
            crowd.wait_for_batches(10)
            crowd.setbacks.clear()
            with lack_of_room, Client(site) as visitor:
                wait_until(lambda: crowd.setbacks[errors.NO_DATABASE] > 10, "refusals", 120)
                assert visitor.get("/play/spider-1").status_code == 200
                wait_until(lambda: site.status() == 503, "the health check to notice")
            assert set(crowd.setbacks) == {errors.NO_DATABASE}
        crowd.wait_for_batches(20)
        assert site.status() == 200
        assert site.query("PRAGMA integrity_check") == [{"integrity_check": "ok"}]


def test_requests_repeated_reordered_or_cut_off_count_once(tmp_path, database):
    chance, actions = random.Random(1), some_actions(1)
    with Site(tmp_path, database=database) as site, Client(site) as client:
        whole = raw_request(client, "cut-short", 0, actions[:3])
        for length in (10, whole.index(b"{") - 2, whole.index(b"{"), len(whole) - 1):
            with connect(site) as connection:
                connection.sendall(whole[:length])
                connection.shutdown(socket.SHUT_WR)
                assert not connection.recv(100).startswith(b"HTTP/1.1 2")
        assert stored_logs(site) == {}

        for index in range(0, 12, 3):
            with connect(site) as connection:  # The sender leaves before the answer.
                connection.sendall(raw_request(client, "unheard-of", index, actions[index:][:3]))
            assert client.send_batch("unheard-of", index, actions[index:][:3]).status_code == 200

        def send(index):
            batch = actions[index:][: chance.randint(1, 6)]
            response = client.send_batch("shuffled", index, batch)
            assert response.status_code in (200, 409)
            return index + len(batch) if response.status_code == 200 else 0

        acknowledged = 0
        with ThreadPoolExecutor(8) as threads:
            while acknowledged < len(actions):
                near = range(max(0, acknowledged - 4), min(acknowledged + 6, len(actions)))
                storm = chance.sample([*near] * 3, len(near) * 3)
                acknowledged = max(acknowledged, *threads.map(send, storm))
                assert client.log_of("shuffled") == actions[:acknowledged]
        assert stored_logs(site) == {"unheard-of": actions[:12], "shuffled": actions}


def test_sigterm_answers_the_request_in_hand_and_takes_no_more(tmp_path):
    def is_refusing():
        try:
            connect(site).close()
        except ConnectionError:
            return True

    with Site(tmp_path, database="") as site, Client(site) as client, connect(site) as connection:
        request = raw_request(client, "last-game", 0, ["hint"])
        heading, body = request.split(b"\r\n\r\n")
        connection.sendall(heading + b"\r\nExpect: 100-continue\r\n\r\n")
        assert connection.recv(1000).startswith(b"HTTP/1.1 100")
        site.process.terminate()
        wait_until(is_refusing, "the port to close")
        connection.sendall(body)
        assert connection.recv(1000).startswith(b"HTTP/1.1 200")
        assert site.process.wait(timeout=20) == 0
        wait_until(lambda: not site.processes(), "every process to end")
        assert stored_logs(site) == {"last-game": ["hint"]}
    assert "Traceback" not in site.log.read_text()
