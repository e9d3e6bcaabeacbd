"""Players who keep playing through whatever happens to the server, and remember what it promised.

Unlike a browser, they never send an acknowledged action again, so nothing can hide a loss.
"""

import json
import random
import secrets
import socket
import threading
import time
from collections import Counter

import httpx

from paciencia.deals import deal
from paciencia.game import Game
from paciencia.notation import write_move
from paciencia.rules import find_variant
from tests.support.site import PASSWORD, wait_until

VARIANT = "spanish-patience"
ACTIONS_PER_GAME = 40


class Client(httpx.Client):
    """One browser's cookies. They hold for every port, as they would behind a load balancer."""

    def __init__(self, site, **options):
        super().__init__(base_url=site.url, trust_env=False, timeout=60, **options)
        self.get("/api/v1/session")

    def __enter__(self):
        return self

    def send_batch(self, game, index, actions, to=None, variant=VARIANT, deal="1", **more):
        batch = {"variant": variant, "deal": deal, "index": index, "actions": actions, **more}
        url = f"{to.url if to else ''}/api/v1/games/{game}/actions"
        return self.post(url, json=batch, headers={"X-CSRFToken": self.cookies["csrftoken"]})

    def submit(self, url, **fields):
        return self.post(url, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def sign_up(self, name):
        assert self.submit("/signup", username=name, password=PASSWORD).status_code == 302

    def log_of(self, game):
        return self.get(f"/api/v1/games/{game}").json().get("actions", [])

    def answer(self, url, **query):
        """Ask again for as long as the server says 202."""

        def ask():
            response = self.get(url, params=query)
            return response.status_code != 202 and response

        return wait_until(ask, url, seconds=120)


def some_actions(seed, count=ACTIONS_PER_GAME):
    """Legal on deal 1, and varied enough that one lost or doubled would show."""
    chance, game, actions = random.Random(seed), Game(deal(find_variant(VARIANT), 1)), []
    while len(actions) < count:
        choices = [write_move(move) for move in game.position.legal_moves()]
        actions.append(chance.choice([*choices, "hint", *["undo"] * bool(game.line)]))
        game.act(actions[-1])
    return actions


class Crowd:
    """Plays from `with` to its end, and then checks the database against what was acknowledged."""

    def __init__(self, site, size=4):
        self.site = site
        self.logs = {}
        """By game, the actions that the server has acknowledged."""
        self.batches = 0
        self.setbacks = Counter()
        self._faults = []
        self._leaving = threading.Event()
        self._abandoned = False
        self._clients = [Client(site) for _ in range(size)]
        self._threads = [threading.Thread(target=self._play, args=[it]) for it in self._clients]

    def wait_for_batches(self, count):
        goal = self.batches + count
        wait_until(lambda: self._faults or self.batches >= goal, "play to go on", seconds=120)
        assert not self._faults

    def acknowledged(self):
        return {game: list(log) for game, log in self.logs.copy().items() if log}

    def _play(self, client):
        try:
            while not self._leaving.is_set():
                game = secrets.token_hex(8)
                actions, log = some_actions(game), self.logs.setdefault(game, [])
                while len(log) < len(actions) and not self._leaving.is_set():
                    batch = actions[len(log) :][: random.randint(1, 3)]
                    self._insist(client, game, len(log), batch)
                    log += batch
                    self.batches += 1
        except Exception as error:
            self._faults.append(error)

    def _insist(self, client, game, index, batch):
        while not self._abandoned:
            try:
                response = client.send_batch(game, index, batch)
            except httpx.TransportError:
                self.setbacks["no answer"] += 1
            else:
                if response.status_code == 200:
                    assert response.json()["action_count"] == index + len(batch)
                    return
                assert response.status_code == 503, response.text
                assert int(response.headers["Retry-After"]) > 0
                self.setbacks[response.json()["detail"]] += 1
            time.sleep(0.05)

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, failure, *_):
        self._abandoned = bool(failure)
        self._leaving.set()
        for thread in self._threads:
            thread.join(120)
        self._abandoned = True
        for client in self._clients:
            client.close()
        if not failure:
            assert not self._faults
            assert stored_logs(self.site) == self.acknowledged()


def stored_logs(site):
    rows = site.query("SELECT key, actions FROM paciencia_game")
    logs = {row["key"]: row["actions"].split() for row in rows}
    assert len(logs) == len(rows), "A game is stored twice."
    return logs


def cookies_of(client):
    return "; ".join(f"{name}={value}" for name, value in client.cookies.items())


def raw_request(client, game, index, actions):
    body = json.dumps({"variant": VARIANT, "deal": "1", "index": index, "actions": actions})
    cookies = cookies_of(client)
    return (
        f"POST /api/v1/games/{game}/actions HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n"
        f"X-CSRFToken: {client.cookies['csrftoken']}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


def connect(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=60)
