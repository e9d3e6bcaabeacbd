"""Makes the small site that later releases must still open: `python -m tests.support.old_site`.

Run it once for each release that changes what is stored. Never remake a released one.
"""

import gzip
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import find_variant
from tests.support.crowd import Client, some_actions
from tests.support.lines import winning_line
from tests.support.site import PASSWORD, Site

RELEASES = Path(__file__).parent.parent / "data/releases"
DAY = "2026-12-24"
DAILY = f"/api/v1/daily/spider-1/{DAY}"


def play_as_guest(client):
    won, actions = winning_line("spider-1", 1), some_actions(1, count=12)
    imported = write_board(deal(find_variant("spider-4"), 7))
    return [
        client.send_batch("guest-won", 0, won, variant="spider-1", line=won, clock_ms=312_000),
        client.send_batch("guest-under-way", 0, actions, clock_ms=41_000),
        client.send_batch(
            "guest-imported", 0, ["deal"], variant="spider-4", deal="board", board=imported
        ),
    ]


def play_as_member(client):
    client.sign_up("Año Nuevo")
    token = {"X-CSRFToken": client.cookies["csrftoken"]}
    won = winning_line("spanish-patience", 1)
    board = client.answer(DAILY).json()["board"]
    daily = client.answer("/api/v1/hints/spider-1", board=board, daily=DAY).json()["line"]
    spider = {"variant": "spider-2", "deal": "99999999999999999999"}
    return [
        client.post("/api/v1/settings", json={"settings": {"theme": "dark"}}, headers=token),
        client.send_batch("member-won", 0, won, clock_ms=200_000, left=True),
        client.send_batch("member-under-way", 0, ["deal", "deal", "undo"], **spider),
        client.send_batch(
            "member-branch", 0, ["hint", "deal"], branch_of="member-under-way", **spider
        ),
        client.send_batch("member-daily", 0, daily, variant="spider-1", deal=DAY, clock_ms=99_000),
    ]


def describe(client, answers):
    """Who the player is, and what the site told them of their games."""
    urls = [answer.raise_for_status().url.path for answer in answers]
    paths = [url.removesuffix("/actions") for url in urls if "/games/" in url]
    games = [client.get(path).raise_for_status().json() for path in paths]
    for game in games:
        del game["idle_ms"]
    return {"cookies": dict(client.cookies), "games": games}


def api_names(client):
    """What a generated client is named by: operations, and schemas with their fields."""
    api = client.get("/api/v1/openapi.json").json()
    operations = {
        f"{method} {path}": operation["operationId"]
        for path, methods in api["paths"].items()
        for method, operation in methods.items()
    }
    schemas = {
        name: [*it.get("properties", ())] for name, it in api["components"]["schemas"].items()
    }
    return {"operations": operations, "schemas": schemas}


def make(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as directory:
        site = Site(Path(directory), database="", restocking=True)
        site.set_clock(f"{DAY}T12:00")
        with site, Client(site) as guest, Client(site) as member:
            (folder / "api.json").write_text(json.dumps(api_names(guest)) + "\n")
            facts = {
                "day": DAY,
                "secret_key": (site.data / "secret-key").read_text(),
                "guest": describe(guest, play_as_guest(guest)),
                "member": describe(member, play_as_member(member)),
                "login": {"username": "Año Nuevo", "password": PASSWORD},
                "settings": {"theme": "dark"},
                "daily": {key: member.get(DAILY).json()[key] for key in ("board", "par", "helped")},
            }
        site.query("VACUUM")
        site.command("backup", folder / "site.backup").check_returncode()
        database = (site.data / "paciencia.sqlite3").read_bytes()
    (folder / "paciencia.sqlite3.gz").write_bytes(gzip.compress(database, mtime=0))
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    make(RELEASES / version("paciencia"))
