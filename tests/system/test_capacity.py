"""Past capacity the site says so at once, and afterwards it is as it was."""

import contextlib
import selectors
import sqlite3

from django.urls import reverse

from paciencia.web.http import admission
from paciencia.web.http.group_commit import GROUP_SIZE, GROUPS_WAITING
from tests.support.crowd import Client, connect, cookies_of, raw_request, stored_logs
from tests.support.site import Site, wait_until


def test_more_requests_than_it_can_hold_get_503_and_a_time_to_return(tmp_path):
    count = GROUP_SIZE * (1 + GROUPS_WAITING) + 100
    with (
        Site(tmp_path, database="") as site,
        Client(site) as client,
        contextlib.closing(sqlite3.connect(site.data / "paciencia.sqlite3", timeout=60)) as jam,
        contextlib.ExitStack() as sockets,
        selectors.DefaultSelector() as waiting,
    ):
        jam.execute("BEGIN IMMEDIATE")  # Each request that enters now stays in.
        for number in range(count):
            connection = sockets.enter_context(connect(site))
            connection.sendall(raw_request(client, f"game-{number:04}", 0, ["hint"]))
            waiting.register(connection, selectors.EVENT_READ, f"game-{number:04}")

        answers = {}

        def collect(goal):
            while len(answers) < goal:
                ready = waiting.select(timeout=60)
                assert ready
                for key, _ in ready:
                    answers[key.data] = waiting.unregister(key.fileobj).fileobj.recv(4000).lower()

        collect(count - GROUP_SIZE)
        assert all(b" 503 " in it and b"retry-after: 5" in it for it in answers.values())
        jam.rollback()
        collect(count)

        accepted = {game: ["hint"] for game, answer in answers.items() if b" 200 " in answer[:16]}
        assert stored_logs(site) == accepted
        assert client.send_batch("afterwards", 0, ["hint"]).status_code == 200


def test_stalled_uploads_keep_nobody_out_and_are_closed(tmp_path):
    with (
        Site(tmp_path, database="") as site,
        Client(site) as client,
        contextlib.ExitStack() as held,
    ):
        stalled = [held.enter_context(connect(site)) for _ in range(500)]
        for connection in stalled:
            connection.sendall(raw_request(client, "stalled-game", 0, ["hint"])[:-5])
        assert client.send_batch("whole-game", 0, ["hint"]).status_code == 200
        assert client.get("/healthz").status_code == 200

        statuses = set()
        for connection in stalled:
            with connection.makefile("rb") as answer:
                statuses.add(answer.read().split()[1])
        assert statuses == {b"408"}
        assert stored_logs(site) == {"whole-game": ["hint"]}
        site.stop()
        assert (site.process.returncode, "Traceback" in site.log.read_text()) == (0, False)


def test_stalled_downloads_keep_nobody_out_and_are_dropped(tmp_path):
    with (
        Site(tmp_path, database="") as site,
        Client(site) as client,
        contextlib.ExitStack() as held,
    ):
        for number in range(100):
            client.send_batch(f"game-{number:04}", 0, ["hint"])
        # Noise, which no buffer on the way can hold, compressed or not.
        site.query("UPDATE paciencia_game SET actions = hex(randomblob(75000))")
        path = reverse("export")
        asking = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies_of(client)}\r\n\r\n"

        def games():
            # The answer that gets in is the one to check. A second could find its place taken.
            answer = client.get(path)
            return answer.status_code != 503 and answer.raise_for_status().json()["games"]

        for _ in range(admission.DOWNLOADS):
            connection = held.enter_context(connect(site))
            connection.sendall(asking.encode())
            assert connection.recv(12) == b"HTTP/1.1 200"
        assert client.get(path).status_code == 503
        assert client.send_batch("meanwhile", 0, ["hint"]).status_code == 200

        assert len(wait_until(games, "one to be dropped", seconds=120)) == 101
