"""Stores a site caught in the middle of play: `python -m tests.support.site_in_play SOURCE`.

SOURCE is the `src` directory of a release, whose own server and pages write the sample. Later
releases must go on from it. Never remake a stored one.
"""

import gzip
import json
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from paciencia.rules.unknown import as_seen
from tests.support import chromium
from tests.support.crowd import Client
from tests.support.lines import winning_line
from tests.support.old_site import DAY, RELEASES
from tests.support.site import Site, wait_until

FOLDER = "in-play"
TABLE = "/play/spider-1"


def play_almost_to_the_end(client):
    """By then each game has dealt its stock, turned its cards and sent most of them home."""
    games = []
    for variant in VARIANTS:
        line, key = winning_line(variant, 1), f"under-way-{variant}"
        actions = [*line[:-1], "undo"]
        client.send_batch(key, 0, actions, variant=variant).raise_for_status()
        game = client.get(f"/api/v1/games/{key}").json()
        games.append({name: game[name] for name in ("id", "variant", "deal", "board", "actions")})
    return games


def leave_moves_unsent(browser, site, cookies, number):
    """The server gets a game's first move, and neither its next two nor the game after it."""
    context = browser.new_context(base_url=site.url, service_workers="block")
    context.set_default_timeout(120_000)
    context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies.items()])
    page = context.new_page()

    def press(keys, moves_after):
        page.wait_for_selector("#game:not([aria-busy])")
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#moves")).to_have_text(str(moves_after), timeout=120_000)

    page.goto(f"{TABLE}?deal={number}")
    press("d", 1)
    stored = "SELECT 1 FROM paciencia_game WHERE deal = ?"
    wait_until(lambda: site.query(stored, str(number)), "the first move", seconds=120)
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    context.add_init_script("window.fetch = () => Promise.reject(new TypeError())")
    press("du", 3)
    page.goto(f"{TABLE}?deal={number + 1}")
    page.locator("#confirm-yes").click()
    expect(page.locator("#deal-number")).to_have_text(str(number + 1), timeout=120_000)
    press("dd", 2)
    storage = page.evaluate("({ ...localStorage })")
    context.close()
    unsent = {number: "deal deal undo", number + 1: "deal deal"}
    return {"storage": storage, "unsent": unsent}


def position_in_play_along(page):
    page.get_by_role("button", name="Share").click()
    return page.get_by_label("The position as text").input_value()


def play_along(browser, site):
    """Follows the first advice, and names the card that turns up."""
    board = write_board(as_seen(deal(VARIANTS["spider-2"], 1)))
    path = "/solve/spider-2/along?" + urlencode({"board": board})
    with browser.new_context(base_url=site.url, service_workers="block") as context:
        page = context.new_page()
        page.goto(path)
        page.wait_for_selector("#steps li")
        page.keyboard.press("Enter")
        page.locator("#pack").get_by_label("King of hearts").click()
        position = position_in_play_along(page)
        assert position.count("KH") == board.count("KH") + 1
        return {"path": path, "position": position, "storage": page.evaluate("({...localStorage})")}


def make(source):
    project = tomllib.loads((source.parent / "pyproject.toml").read_text())["project"]
    folder = RELEASES / project["version"] / FOLDER
    assert not folder.exists(), f"{folder} must never be made again."
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        site, players = Site(Path(directory), database="", restocking=True), {}
        site.source = source
        site.set_clock(f"{DAY}T12:00")
        browser = chromium.launch(playwright)
        with site:
            for number, name in ((10, "guest"), (20, "member")):
                with Client(site) as client:
                    if name == "member":
                        client.sign_up(name)
                    cookies = dict(client.cookies)
                    players[name] = {
                        "cookies": cookies,
                        **leave_moves_unsent(browser, site, cookies, number),
                        "games": play_almost_to_the_end(client),
                    }
            along = play_along(browser, site)
        folder.mkdir()
        (folder / "play-along.json").write_text(json.dumps(along) + "\n")
        site.query("VACUUM")
        site.command("backup", folder / "site.backup").check_returncode()
        database = (site.data / "paciencia.sqlite3").read_bytes()
        facts = {"day": DAY, "secret_key": (site.data / "secret-key").read_text(), **players}
    (folder / "paciencia.sqlite3.gz").write_bytes(gzip.compress(database, mtime=0))
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    make(Path(sys.argv[1]).resolve())
