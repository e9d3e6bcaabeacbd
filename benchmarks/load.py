"""Many players at once, against one `paciencia serve` on this machine.

    python -m benchmarks.load                    # 2,000 players, 10,000 stored games
    python -m benchmarks.load --games 100000
    python -m benchmarks.load --hurry 10         # far past capacity

It starts its own server, runs benchmarks/players.py under Locust, and then checks that the
database holds every move that was made.
"""

import argparse
import contextlib
import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from paciencia.coach import prove_deal
from paciencia.coach.grades import Grade
from paciencia.rules import VARIANTS
from paciencia.web.db.datadir import DataDir
from paciencia.web.ops.preparing import prepare_site
from tests.support.lines import winning_line
from tests.support.postgres import Postgres
from tests.support.site import Site

TARGET_P99_MS = 250
TARGET_MB = 1000
ARRIVALS_A_SECOND = 12
DEALS_OF_EACH_GRADE = 10
MEMBER_EVERY = 4
LAST_MOVES_SECONDS = 80


def add_a_past(site: Site, players: int, games: int) -> list[dict[str, str]]:
    """Stock the deal pool, share the stored games among the players, and return their cookies."""
    os.environ["DATABASE_URL"] = site.database
    prepare_site(DataDir(site.data))
    from django.db import connection, transaction
    from django.test import Client

    from paciencia.web.models import Player, StoredGame
    from paciencia.web.play import deal_pool
    from paciencia.web.players import guests
    from tests.support.members import add_accounts, add_games

    with transaction.atomic():
        for variant in VARIANTS.values():
            numbers = iter(range(10**6, 10**7))
            proofs = (prove_deal(variant, number, shorten_for=0.02) for number in numbers)
            # To the server a grade is only a label, and true ones would take minutes to find.
            grades = [*Grade] * DEALS_OF_EACH_GRADE
            for grade, proved in zip(grades, filter(None, proofs), strict=False):
                deal_pool.put(variant, replace(proved, grade=grade))
        jars = [{guests.COOKIE: secrets.token_hex(16)} for _ in range(players)]
        owners = []
        for index, jar in enumerate(jars):
            if index % MEMBER_EVERY == 0:
                browser = Client()
                [account] = add_accounts([f"player {index}"])
                browser.force_login(account)
                jar |= {"sessionid": browser.cookies["sessionid"].value}
                jar |= {"paciencia_account": account.tag}
                owners.append(account.player_id)
            else:
                owners.append(Player.objects.create(guest_key=guest_key(jar)).pk)
        [veteran] = add_accounts(["veteran"])
        add_games(veteran, "spider-2", winning_line("spider-2", 1), count=1)
        copy_game(StoredGame.objects.get(), owners, games)
    connection.close()
    return jars


def guest_key(jar: dict[str, str]) -> str | None:
    from django.http import HttpRequest

    from paciencia.web.players.guests import browser_key

    request = HttpRequest()
    request.COOKIES = jar
    return browser_key(request)


def copy_game(game: Any, owners: list[int], count: int) -> None:  # noqa: ANN401
    """By SQL, since the ORM would take longer over 100,000 than the players do."""
    from django.db import connection

    own = ("id", "player_id", "key", "variant", "deal")
    same = ", ".join(f'"{it.column}"' for it in game._meta.fields if it.column not in own)
    chance = random.Random(1)
    rows = [
        (chance.choice(owners), f"past-{index:08}", chance.choice(list(VARIANTS)), str(index + 1))
        for index in range(count)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO paciencia_game (player_id, key, variant, deal, {same})"
            f" SELECT %s, %s, %s, %s, {same} FROM paciencia_game WHERE id = {game.pk}",
            rows,
        )


def play(site: Site, plan: dict[str, Any], directory: Path) -> dict[str, Any]:
    """Run Locust to its end, watching the memory and the CPU time of the server's processes."""
    (directory / "plan.json").write_text(json.dumps(plan))
    command = [
        *(sys.executable, "-m", "locust", "-f", str(Path(__file__).with_name("players.py"))),
        *("--headless", "--only-summary", "--loglevel", "ERROR", "--host", site.url),
        *("--users", str(len(plan["cookies"])), "--spawn-rate", str(ARRIVALS_A_SECOND)),
        *("--run-time", str(plan["deadline"]), "--exit-code-on-error", "0"),
    ]
    server, peak = psutil.Process(site.process.pid), 0
    web = site.web_process()
    at_start = sum(web.cpu_times()[:2])
    log = directory / "locust.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=directory, stdout=output, stderr=output) as locust,
    ):
        try:
            while locust.poll() is None:
                with contextlib.suppress(psutil.NoSuchProcess):
                    family = [server, *server.children(recursive=True)]
                    peak = max(peak, sum(it.memory_info().rss for it in family))
                time.sleep(0.25)
        finally:
            locust.kill()
    if not (directory / "outcome.json").exists():
        sys.exit(f"Locust failed:\n{log.read_text()}")
    outcome: dict[str, Any] = json.loads((directory / "outcome.json").read_text())
    return outcome | {"megabytes": peak / 1e6, "web_seconds": sum(web.cpu_times()[:2]) - at_start}


def report(outcome: dict[str, Any], stored: int, options: argparse.Namespace) -> bool:
    """Print the figures, and say whether they meet the targets."""
    print(f"{options.players:,} players, {options.games:,} stored games. Milliseconds:")
    print(f"{'':8}{'a second':>9}{'median':>8}{'p95':>8}{'p99':>8}{'slowest':>8}")
    for name, (rate, *times) in sorted(outcome["steady"].items()):
        print(f"{name:8}{rate:9.1f}" + "".join(f"{it:8.0f}" for it in times))
    refused, errors = outcome["refused"], outcome["errors"]
    print(f"Of all {outcome['requests']:,} requests, arrivals included:")
    print(f"  refused with Retry-After: {sum(refused.values()):,} {refused or ''}")
    print(f"  other errors: {sum(errors.values()):,} {errors or ''}")
    print(f"Actions made {outcome['made']:,}, acknowledged {outcome['acknowledged']:,}, ", end="")
    print(f"in the database {stored:,}.")
    print(f"Peak memory of the server's processes: {outcome['megabytes']:.0f} MB, as summed RSS.")
    cost = 1000 * outcome["web_seconds"] / outcome["requests"]
    own = 1000 * outcome["own_seconds"] / outcome["requests"]
    print(f"CPU time for each request: {cost:.2f} ms in the web process, {own:.2f} in Locust.")
    is_sound = not errors and outcome["made"] == outcome["acknowledged"] == stored
    is_small = outcome["megabytes"] < TARGET_MB
    if options.hurry > 1:
        return bool(is_sound and is_small)
    is_quick = outcome["steady"]["sync"][3] < TARGET_P99_MS
    return bool(is_sound and is_small and is_quick and not refused)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--games", type=int, default=10_000, help="stored beforehand")
    parser.add_argument("--seconds", type=int, default=50, help="of play once all have arrived")
    parser.add_argument("--hurry", type=float, default=1, help="move and sync this much faster")
    parser.add_argument("--postgres", action="store_true", help="its memory is not counted")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="paciencia-load-")))
        database = stack.enter_context(Postgres()).new_database() if options.postgres else ""
        site = Site(directory, database=database, true_time=True)
        cookies = add_a_past(site, options.players, options.games)
        stack.enter_context(site)
        deadline = options.players // ARRIVALS_A_SECOND + options.seconds + LAST_MOVES_SECONDS
        plan = {"cookies": cookies, "seconds": options.seconds, "hurry": options.hurry}
        outcome = play(site, plan | {"deadline": deadline}, directory)
        [row] = site.query(
            "SELECT sum(action_count) AS actions FROM paciencia_game WHERE substr(key, 1, 5) = ?",
            "load-",
        )
        complaints = [it for it in site.log.read_text().splitlines() if " ERROR " in it]
    print(*complaints[:5], sep="\n", end="\n" * bool(complaints), file=sys.stderr)
    holds = report(outcome, row["actions"] or 0, options)
    print("The targets hold." if holds else "The targets do NOT hold.")
    sys.exit(not holds)


if __name__ == "__main__":
    main()
