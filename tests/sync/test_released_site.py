"""Players who were in the middle of a game go on after an upgrade, or a restore by a later release.

The samples were written by each release's own server and pages: see `tests.support.site_in_play`.
"""

import gzip
import json

import pytest
from playwright.sync_api import expect

from paciencia.game import Game
from paciencia.notation import read_board
from paciencia.rules import find_variant
from tests.support.crowd import Client
from tests.support.old_site import RELEASES
from tests.support.site import Site, wait_until
from tests.support.site_in_play import FOLDER, TABLE, position_in_play_along

pytestmark = pytest.mark.slow


def upgrade(site, sample, facts):
    site.data.mkdir()
    database = gzip.decompress((sample / "paciencia.sqlite3.gz").read_bytes())
    (site.data / "paciencia.sqlite3").write_bytes(database)
    (site.data / "secret-key").write_text(facts["secret_key"])


def restore(site, sample, facts):
    site.command("restore", sample / "site.backup").check_returncode()


def check_unsent_moves_arrive(site, context, player):
    cookies = player["cookies"].items()
    context.add_cookies([{"name": name, "value": it, "url": site.url} for name, it in cookies])
    page = context.new_page()
    page.goto("/healthz")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", player["storage"])
    left, in_hand = player["unsent"]
    page.goto(f"{TABLE}?deal={in_hand}")
    expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")

    def stored():
        columns = "SELECT deal, actions, ends_at IS NOT NULL AS has_ended FROM paciencia_game"
        rows = site.query(f"{columns} WHERE deal IN (?, ?)", left, in_hand)
        return {row["deal"]: (row["actions"], row["has_ended"]) for row in rows}

    expected = {deal: (log, deal == left) for deal, log in player["unsent"].items()}
    wait_until(lambda: stored() == expected, "the unsent moves")


def check_undoes_to_its_deal(site, client, game, owner):
    """The server undoes from its stored snapshot alone, and must agree with a replay."""
    assert game.items() <= client.get(f"/api/v1/games/{game['id']}").json().items()
    replayed = Game(read_board(find_variant(game["variant"]), game["board"]))
    for action in game["actions"]:
        replayed.act(action)
    index, depth = len(game["actions"]), len(replayed.line)
    for actions in (["undo"] * depth, ["redo"] * (depth + 1)):
        client.send_batch(game["id"], index, actions, variant=game["variant"]).raise_for_status()
        index += len(actions)
        for action in actions:
            replayed.act(action)
        snapshot = "SELECT snapshot FROM paciencia_game WHERE key = ? ORDER BY id"
        stored = json.loads(site.query(snapshot, game["id"])[owner]["snapshot"])
        assert read_board(replayed.start.variant, stored["board"]) == replayed.position
        assert (replayed.position == replayed.start) == (actions[0] == "undo")


@pytest.mark.parametrize("open_sample", [upgrade, restore])
@pytest.mark.parametrize(
    "sample", sorted(RELEASES.glob(f"*/{FOLDER}")), ids=lambda it: it.parent.name
)
def test_logins_games_and_unsent_moves_outlast_the_release(
    tmp_path, new_context, sample, open_sample
):
    facts = json.loads((sample / "facts.json").read_text())
    site = Site(tmp_path, database="")
    site.set_clock(f"{facts['day']}T18:00")
    open_sample(site, sample, facts)
    with site:
        for owner, name in enumerate(("guest", "member")):
            player = facts[name]
            check_unsent_moves_arrive(site, new_context(base_url=site.url), player)
            with Client(site) as client:
                for cookie, value in player["cookies"].items():
                    client.cookies.set(cookie, value, domain="127.0.0.1")
                assert (client.get("/account").status_code == 200) == (name == "member")
                for game in player["games"]:
                    check_undoes_to_its_deal(site, client, game, owner)


@pytest.mark.parametrize(
    "sample", sorted(RELEASES.glob(f"*/{FOLDER}/play-along.json")), ids=lambda it: it.parts[-3]
)
def test_a_game_of_play_along_outlasts_the_release(page, sample):
    facts = json.loads(sample.read_text())
    page.goto("/healthz")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", facts["storage"])
    page.goto(facts["path"])
    page.wait_for_selector("#steps li")
    assert position_in_play_along(page) == facts["position"]
