"""The CPU time that Django and the rules take for one sync, with no network and no disk wait.

    python -m benchmarks.sync
    python -m benchmarks.sync --against ../another-checkout/src

With `--against`, the two take turns in processes of their own, so both meet the same machine.
"""

import argparse
import io
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

PLAYERS = 20
MEMBER_EVERY = 4
ACTIONS_PER_SYNC = 3
ROUNDS = 40
TOKEN = "a" * 32


def some_log(variant_id: str) -> list[str]:
    from paciencia.deals import deal
    from paciencia.game import Game
    from paciencia.notation import write_move
    from paciencia.rules import VARIANTS

    chance, game, log = random.Random(1), Game(deal(VARIANTS[variant_id], 1)), list[str]()
    while len(log) < (ROUNDS + 1) * ACTIONS_PER_SYNC:
        log.append(chance.choice([*map(write_move, game.position.legal_moves())] or ["undo"]))
        game.act(log[-1])
    return log


def headers_of(player: int) -> dict[str, str]:
    from django.test import Client

    from paciencia.web.models import Account, Player

    cookies, tag = f"paciencia_guest={player:032x}; csrftoken={TOKEN}; paciencia_zone=UTC", ""
    if player % MEMBER_EVERY == 0:
        account, browser = Account(player=Player.objects.create()), Client()
        account.rename(f"player {player}")
        account.save()
        browser.force_login(account)
        tag = account.tag
        cookies += f"; sessionid={browser.cookies['sessionid'].value}; paciencia_account={tag}"
    return {
        **{"HTTP_HOST": "localhost", "HTTP_ORIGIN": "http://localhost", "HTTP_COOKIE": cookies},
        **{"HTTP_X_ACCOUNT": tag, "HTTP_X_CSRFTOKEN": TOKEN, "HTTP_ACCEPT_ENCODING": "gzip"},
        **{"REQUEST_METHOD": "POST", "CONTENT_TYPE": "application/json"},
        **{"REMOTE_ADDR": "127.0.0.1", "wsgi.url_scheme": "http"},
        "PATH_INFO": f"/api/v1/games/game-{player:04}/actions",
    }


def open_site(data: Path) -> Callable[[int], float]:
    """Gives a function that has every player send their nth batch: CPU seconds for each."""
    (data / "secret-key").write_text("for the benchmark only")
    os.environ |= {"PACIENCIA_DATA": str(data), "DJANGO_SETTINGS_MODULE": "paciencia.web.settings"}
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application

    site = get_wsgi_application()
    call_command("migrate", verbosity=0)
    logs = [(it, some_log(it)) for it in ("spanish-patience", "spider-1", "spider-4")]
    players = [(headers_of(it), *logs[it % len(logs)]) for it in range(PLAYERS)]

    def play_round(nth: int) -> float:
        index, requests = nth * ACTIONS_PER_SYNC, []
        for headers, variant, log in players:
            batch = {"variant": variant, "deal": "1", "index": index, "clock_ms": 2000 * index}
            body = json.dumps(batch | {"actions": log[index:][:ACTIONS_PER_SYNC]}).encode()
            content = {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            requests.append(headers | content)
        began = time.process_time()
        for request in requests:
            response = site(request, lambda *_: None)  # type: ignore[arg-type]
            assert response.status_code == 200, response
            response.close()
        return (time.process_time() - began) / PLAYERS

    return play_round


def serve_rounds() -> None:
    """Play a round for each line of standard input, and print what it cost."""
    with tempfile.TemporaryDirectory(prefix="paciencia-sync-") as data:
        play_round = open_site(Path(data))
        play_round(0)  # It creates the games.
        for nth, _ in enumerate(sys.stdin, start=1):
            print(play_round(nth), flush=True)


def rounds_of(source: Path) -> Iterator[float]:
    command = [sys.executable, "-W", "ignore", "-m", "benchmarks.sync", "--serve"]
    environment = os.environ | {"PYTHONPATH": str(source), "DATABASE_URL": ""}
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as child:
        assert child.stdin
        assert child.stdout
        for _ in range(ROUNDS):
            print(file=child.stdin, flush=True)
            yield float(child.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--against", type=Path, help="the src directory of another version")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve_rounds()
        return
    sources = [Path(__file__).parents[1] / "src", *filter(None, [options.against])]
    rounds = list(zip(*map(rounds_of, sources), strict=True))
    for source, seconds in zip(sources, zip(*rounds, strict=True), strict=True):
        print(f"{1000 * statistics.median(seconds):.2f} ms for a sync at the median: {source}")
    if options.against:
        print(f"Ratio: {statistics.median(ours / theirs for ours, theirs in rounds):.2f}")


if __name__ == "__main__":
    main()
