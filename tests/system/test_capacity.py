"""Past capacity the site says so at once, and afterwards it is as it was."""

import contextlib
import selectors
import sqlite3

from paciencia.web import gate
from tests.support.crowd import Client, connect, raw_request, stored_logs
from tests.support.site import Site


def test_more_requests_than_it_can_hold_get_503_and_a_time_to_return(tmp_path):
    count = gate.THREADS + 100
    with (
        Site(tmp_path, database="") as site,
        Client(site) as client,
        contextlib.closing(sqlite3.connect(site.data / "paciencia.sqlite3", timeout=60)) as jam,
        contextlib.ExitStack() as sockets,
        selectors.DefaultSelector() as waiting,
    ):
        jam.execute("BEGIN IMMEDIATE")  # Each request that gets a seat now keeps it.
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

        collect(count - gate.SEATS)
        assert all(b" 503 " in it and b"retry-after: 5" in it for it in answers.values())
        jam.rollback()
        collect(count)

        accepted = {game: ["hint"] for game, answer in answers.items() if b" 200 " in answer[:16]}
        assert stored_logs(site) == accepted
        assert client.send_batch("afterwards", 0, ["hint"]).status_code == 200
