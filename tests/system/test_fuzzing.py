"""Whatever is sent, a real server never answers 5xx. PostgreSQL is the fussier of its databases."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import find_variant
from tests.support.lines import winning_line
from tests.support.members import PASSWORD
from tests.support.routes import PARAMETER, fill, routes, usual_values
from tests.support.site import Site

TOKEN = "a-token-for-the-metrics"
TODAY = datetime.now(UTC).date().isoformat()
BOARD = write_board(deal(find_variant("spider-1"), 1))
# Mixed in with what Schemathesis makes up, which would seldom get past the first check.
REAL = {
    "path.variant": ["spider-1"],
    "path.id": ["game-one", "game-two"],
    "path.number": ["1"],
    "path.date": [TODAY],
    "query.board": [BOARD],
    "query.moves": ["deal"],
    "query.daily": [TODAY],
    "body.variant": ["spider-1"],
    "body.deal": ["1", TODAY, "board"],
    "body.board": [BOARD],
    "body.index": [0, 1],
    "body.actions[*]": ["deal", "undo", "hint", "restart"],
}
# Percent-encoded: NUL, half of a surrogate pair, no UTF-8 at all, a digit that `int` refuses,
# numbers beyond SQL and beyond Python, and dates at the ends of the calendar.
AWKWARD = ["%00", "%ED%A0%80", "%FF", "%C2%B2", "-1", "9" * 30, "9" * 5000, "0001-01-01"]
AWKWARD += ["9999-12-31", "%0D%0A"]
QUERY = ["deal", "page", "next", "month", "q", "p", "o", "board", "daily", "held", "moves"]


@pytest.fixture
def site(tmp_path, database):
    site = Site(tmp_path, database=database)
    site.variables["PACIENCIA_METRICS_TOKEN"] = TOKEN
    with site:
        line = " ".join(winning_line("spider-1", 1))
        site.query(
            "INSERT INTO paciencia_dailyboard (variant, date, deal, line)"
            " VALUES ('spider-1', ?, '1', ?)",
            TODAY,
            line,
        )
        yield site
    assert "Traceback" not in site.log.read_text()


def enter(client, as_member):
    """With one game, and the headers that a browser's writes have."""
    client.get("/api/v1/session")
    if as_member:
        fields = {"username": "ana", "password": PASSWORD}
        client.post("/signup", data=fields, headers={"X-CSRFToken": client.cookies["csrftoken"]})
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    batch = {"variant": "spider-1", "deal": "1", "index": 0, "actions": ["deal"]}
    client.post("/api/v1/games/game-one/actions", json=batch).raise_for_status()


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        yield client


def answers(client):
    """Each route and status that the server has counted."""
    text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return set(re.findall(r'requests_total\{route="(.*?)",status="(\d+)"', text))


def configuration():
    lists = (f"d{n} = {{ values = {json.dumps(it)} }}" for n, it in enumerate(REAL.values()))
    uses = (f'"{it}" = {{ dictionary = "d{n}", probability = 0.8 }}' for n, it in enumerate(REAL))
    return "\n".join(["[dictionaries]", *lists, "[parameters]", *uses])


@pytest.mark.parametrize(
    ("database", "as_member"), [("sqlite", False), ("postgres", True)], indirect=["database"]
)
def test_schemathesis_finds_no_server_error(site, client, as_member, tmp_path):
    enter(client, as_member)
    (tmp_path / "schemathesis.toml").write_text(configuration())
    cookies = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"),
        *("-H", f"Cookie: {cookies}", "-H", f"X-CSRFToken: {client.cookies['csrftoken']}"),
        *("--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"),
        *("--seed", "1", "--max-examples", "40", "--phases", "coverage,fuzzing"),
        *("--generation-with-security-parameters", "false", "--suppress-health-check", "all"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr

    # That it got past the first checks, and was who it was meant to be.
    served = {route for route, status in answers(client) if status.startswith("2")}
    assert {"/api/v1/hints/<variant>", "/api/v1/games/<id>"} <= served
    assert ("/api/v1/daily/<variant>/<date>" in served) == as_member


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_awkward_text_in_any_address_cookie_or_form_is_no_server_error(site, client):
    enter(client, as_member=True)
    site.command("staff", "ana")
    (account,) = site.query("SELECT id FROM paciencia_account")
    usual = usual_values(TODAY, account["id"])
    stranger = {"Cookie": f"csrftoken={client.cookies['csrftoken']}"}
    for route in set(routes()):
        path = fill(route, usual)
        page = client.get(path, headers=stranger).text + client.get(path).text
        fields = set(re.findall(r'<input[^>]* name="(\w+)"', page)) - {"csrfmiddlewaretoken"}
        for text in AWKWARD:
            for name in PARAMETER.findall(route):
                client.get(fill(route, usual | {name: text}))
            client.get(f"{path}?" + "&".join(f"{name}={text}" for name in QUERY))
            if fields and route != "/logout" and not route.endswith("/delete/"):
                body = "&".join(f"{name}={text}" for name in fields)
                for who in ({}, stranger):
                    kind = {"Content-Type": "application/x-www-form-urlencoded"}
                    client.post(path, content=body, headers=kind | who)
    # JSON can hold half of a surrogate pair, which UTF-8 cannot.
    for text in ("\0", "\ud800"):
        batch = {"variant": "spider-1", "deal": "board", "index": 0, "actions": ["deal"]}
        bodies = [batch | {name: text} for name in ("variant", "deal", "board", "branch_of")]
        bodies += [{"settings": {text: text}}, {"settings": {"felt": text}}, {text: text}]
        for route in set(routes()):
            for body in bodies if route.startswith("/api/") else ():
                path = fill(route, usual | {"id": "game-two"})
                client.post(path, content=json.dumps(body))
    assert ("/api/v1/settings", "422") in answers(client), "and not refused unread"
    # Last, since the server replaces cookies that it cannot read.
    for text in [*AWKWARD, r'"\000aaaaaaaaaa"']:
        cookies = "; ".join(f"{name}={text}" for name in [*client.cookies, "messages"])
        client.get("/daily", headers={"Cookie": f"{cookies}; paciencia_zone={text}"})
    assert [it for it in answers(client) if it[1].startswith("5")] == []
