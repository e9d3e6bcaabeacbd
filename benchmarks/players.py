"""Locust's players, for benchmarks/load.py. Each asks the server what a browser would, and when.

A player follows the line that came with the deal. Now and then they stray from it and take a hint,
which their own device finds, so the server hears only the actions. The times and the back-off are
those of js/sync/.
"""

import json
import random
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import gevent  # type: ignore[import-untyped]
from locust import FastHttpUser, events, task
from locust.env import Environment

from paciencia.coach.grades import Grade
from paciencia.notation import read_board, read_move, write_move
from paciencia.rules import VARIANTS

MOVE_SECONDS = 2
MOVES_PER_HINT = 150
MOVES_PER_GIVING_UP = 300

QUICK_BATCHES = 5
FIRST_GATHER_SECONDS = 1
GATHER_SECONDS = 4.4
DEALS_AHEAD = 4
DEAL_POLL_SECONDS = 0.3

BEGAN = time.process_time()
PLAN = json.loads(Path("plan.json").read_text())
unclaimed = list(enumerate(PLAN["cookies"]))
players: list["Player"] = []
refused: Counter[str] = Counter()
errors: Counter[str] = Counter()
outcome: dict[str, Any] = {"requests": 0, "steady": {}}
closing = gevent.event.Event()


@dataclass(eq=False)
class Game:
    deal: dict[str, Any]
    id: str = field(default_factory=lambda: f"load-{secrets.token_hex(10)}")
    actions: list[str] = field(default_factory=list)
    depth: int = 0
    """How far along the line it is."""
    synced: int = 0
    was_left: bool = False


class Player(FastHttpUser):
    network_timeout = connection_timeout = 10.0

    def on_start(self) -> None:
        number, cookies = unclaimed.pop()
        self.chance = random.Random(number)
        self.variant = self.chance.choice(list(VARIANTS.values()))
        token = secrets.token_hex(16)
        cookies = cookies | {"csrftoken": token, "paciencia_zone": "UTC"}
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "Content-Type": "application/json",
            "Accept-Encoding": "gzip",
            "Origin": str(self.host),
            "X-CSRFToken": token,
            "X-Account": cookies.get("paciencia_account", ""),
        }
        self.ahead: list[dict[str, Any]] = []
        self.games: list[Game] = []
        self.outbox: list[Game] = []
        self.sender: gevent.Greenlet | None = None
        self.at_once = gevent.event.Event()
        self.batches = 0
        self.has_stopped = False
        players.append(self)

    @task
    def play(self) -> None:
        self.insist("page", f"/play/{self.variant.id}")
        game = self.new_game()
        # They arrive at every stage of a game, so that games end at their usual rate.
        self.advance(game, self.chance.randrange(min(400, len(game.deal["line"]))))
        while not closing.wait(MOVE_SECONDS * self.chance.uniform(0.75, 1.25) / PLAN["hurry"]):
            is_won = game.depth == len(game.deal["line"])
            if is_won or self.chance.randrange(MOVES_PER_GIVING_UP) == 0:
                game = self.new_game()
            elif self.chance.randrange(MOVES_PER_HINT) == 0:
                self.stray(game)
            else:
                self.advance(game, 1)
                if game.depth == len(game.deal["line"]):
                    self.compare(game)
        self.has_stopped = True
        gevent.sleep(PLAN["deadline"])

    def compare(self, won: Game) -> None:
        """The ending sends the last moves at once, and asks how the win compares."""
        self.at_once.set()
        while won in self.outbox:
            gevent.sleep(0.1)
        self.insist("ending", f"/api/v1/games/{won.id}/comparison")

    def new_game(self) -> Game:
        if self.games and self.games[-1].actions:
            self.games[-1].was_left = True
            self.record(self.games[-1], [])
        while not self.ahead:
            self.top_up()
            gevent.sleep(0 if self.ahead else DEAL_POLL_SECONDS)
        self.games.append(Game(self.ahead.pop(0)))
        self.top_up()
        return self.games[-1]

    def top_up(self) -> None:
        self.fetch_deals(count=DEALS_AHEAD - len(self.ahead))
        for grade in Grade:
            if not any(deal["grade"] == grade for deal in self.ahead):
                self.fetch_deals(count=1, grade=grade)

    def fetch_deals(self, count: int, **wish: str) -> None:
        if count > 0:
            held = [*self.ahead, *(game.deal for game in self.games[-12:])]
            query = {"count": count, "held": ",".join(it["deal"] for it in held), **wish}
            self.ahead += json.loads(
                self.insist("deals", f"/api/v1/deals/{self.variant.id}", query)
            )

    def advance(self, game: Game, moves: int) -> None:
        self.record(game, game.deal["line"][game.depth : game.depth + moves])
        game.depth += moves

    def stray(self, game: Game) -> None:
        position = read_board(self.variant, game.deal["board"])
        for move in game.deal["line"][: game.depth]:
            position = position.play(read_move(move))
        detour = self.chance.choice(position.legal_moves())
        self.record(game, [write_move(detour), "hint", "undo"])

    def record(self, game: Game, actions: list[str]) -> None:
        game.actions += actions
        if game.actions and game not in self.outbox:
            self.outbox.append(game)
        if game.was_left:
            self.at_once.set()
        if not self.sender:
            self.sender = gevent.spawn(self.send_all)

    @property
    def gather_seconds(self) -> float:
        seconds = FIRST_GATHER_SECONDS if self.batches < QUICK_BATCHES else GATHER_SECONDS
        return float(seconds / PLAN["hurry"])

    def send_all(self) -> None:
        self.at_once.wait(self.gather_seconds)
        self.at_once.clear()
        failures = 0
        while self.outbox:
            game = self.outbox[0]
            actions, left = game.actions[game.synced :][:500], game.was_left
            batch = {
                **{"variant": self.variant.id, "deal": game.deal["deal"], "index": game.synced},
                **{"actions": actions, "clock_ms": 2000 * len(game.actions)},
                **{"left": left, "idle_ms": 400},
                **({"line": game.deal["line"], "branch_of": None} if game.synced == 0 else {}),
            }
            status, _, retry_after = self.ask("sync", f"/api/v1/games/{game.id}/actions", batch)
            if status != 200:
                failures += 1
                gevent.sleep(max(retry_after, self.back_off(failures)))
                continue
            failures = 0
            self.batches += 1
            game.synced += len(actions)
            if game.synced == len(game.actions) and left == game.was_left:
                self.outbox.remove(game)
            else:
                gevent.sleep(self.gather_seconds / 2)

    def back_off(self, failures: int) -> float:
        return float(min(30, 2 ** (failures - 1)) * self.chance.uniform(0.75, 1.25))

    def insist(self, name: str, path: str, query: dict[str, Any] | None = None) -> bytes:
        failures = 0
        while True:
            status, body, retry_after = self.ask(name, f"{path}?{urlencode(query or {})}")
            if status == 200:
                return body
            failures += 1
            gevent.sleep(max(retry_after, self.back_off(failures)))

    def ask(self, name: str, path: str, batch: object = None) -> tuple[int, bytes, float]:
        method, body = ("POST", json.dumps(batch)) if batch else ("GET", None)
        answer: Any = self.client.request(method, path, name, body, headers=dict(self.headers))
        self.client.cookiejar.clear()
        outcome["requests"] += 1
        status = answer.status_code
        retry_after = float(answer.headers.get("Retry-After") or 0) if status else 0
        if status in (429, 503) and retry_after:
            refused[f"{name} {status}"] += 1
        elif status not in (200, 202):
            errors[f"{name} {status or repr(answer.error)}"] += 1
        return status, answer.content, retry_after


def conduct(environment: Environment) -> None:
    """Measure while all are playing. Then let each send its last moves."""
    while unclaimed:
        gevent.sleep(0.1)
    gevent.sleep(QUICK_BATCHES * MOVE_SECONDS)
    environment.stats.reset_all()
    gevent.sleep(PLAN["seconds"])
    for entry in environment.stats.entries.values():
        if entry.num_requests:
            times = map(entry.get_response_time_percentile, (0.5, 0.95, 0.99))
            rate = entry.num_requests / PLAN["seconds"]
            outcome["steady"][entry.name] = [rate, *times, entry.max_response_time]
    closing.set()
    while any(player.outbox or not player.has_stopped for player in players):
        gevent.sleep(0.1)
    assert environment.runner
    environment.runner.quit()


def begin(environment: Environment) -> None:
    gevent.spawn(conduct, environment)


def note_failure(exception: Exception, **_: object) -> None:
    errors[f"player {exception!r}"] += 1


def finish(environment: Environment) -> None:
    games = [game for player in players for game in player.games]
    outcome["made"] = sum(len(game.actions) for game in games)
    outcome["acknowledged"] = sum(game.synced for game in games)
    outcome["own_seconds"] = time.process_time() - BEGAN
    Path("outcome.json").write_text(json.dumps(outcome | {"refused": refused, "errors": errors}))


hooks: Any = events
hooks.test_start.add_listener(begin)
hooks.user_error.add_listener(note_failure)
hooks.quitting.add_listener(finish)
