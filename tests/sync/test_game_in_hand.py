"""Which game a table opens with, after an outage, a login, a link or a restore."""

import secrets

import pytest

from tests.support.lines import winning_line
from tests.support.site import PASSWORD, wait_until


def submit(context, path, **fields):
    token = next(it["value"] for it in context.cookies() if it["name"] == "csrftoken")
    assert context.request.post(path, form=fields, headers={"X-CSRFToken": token}).ok


@pytest.fixture
def login():
    return {"username": f"Ana {secrets.token_hex(4)}", "password": PASSWORD}


def test_another_browser_gets_the_game_played_last_and_never_an_abandoned_one(
    open_tab, other_browser, site
):
    here = open_tab()
    here.cut_off()
    here.page.clock.set_fixed_time("2020-01-01 10:00")
    first = here.start("deal")
    here.page.clock.set_fixed_time("2020-01-01 11:00")
    second = here.start("deal", number="2")
    here.page.clock.set_fixed_time("2020-01-04 12:00")
    here.reconnect()
    age = "SELECT round(julianday() - julianday(played_at)) AS days FROM paciencia_game"
    assert site.query(f"{age} WHERE key = ?", first) == [{"days": 3}]

    there = open_tab(other_browser())
    assert there.resume()["id"] == second
    here.start(number="3")
    assert here.call("flush")
    there.reload()
    assert there.resume() is None


@pytest.mark.slow
def test_a_login_brings_the_game_in_progress_a_link_any_other_and_its_end_is_told(
    open_tab, profile, new_context, login
):
    home = open_tab()
    submit(profile, "/signup", **login)
    home.reload()
    in_progress = home.start("deal", number="2")
    home.sync_now()

    elsewhere = new_context()
    away = open_tab(elsewhere)
    won = away.start()
    away.record(*winning_line("spider-1", 1), has_won=True)
    away.sync_now()
    submit(elsewhere, "/login", **login)
    away.reload()
    assert (away.resume()["id"], away.page.evaluate("store.notice")) == (in_progress, None)

    linked = open_tab(elsewhere, query=f"?game={won}")
    assert (linked.resume()["id"], linked.page.evaluate("location.search")) == (won, "")
    assert linked.status["unsynced"] == 0

    submit(elsewhere, "/account/password", password=PASSWORD, new_password="a fresh pack of cards")
    home.reload()
    assert "logged out" in home.page.evaluate("store.notice.text")
    home.reload()
    assert home.page.evaluate("store.notice") is None


@pytest.mark.slow
@pytest.mark.parametrize("is_reloaded", [False, True], ids=["left open", "opened again"])
def test_a_daily_that_a_restore_replaces_goes_on_as_the_players_own_board(
    open_tab, profile, site, login, is_reloaded
):
    day = f"2021-03-0{1 + is_reloaded}"
    insert = "INSERT INTO paciencia_dailyboard (variant, date, deal, line) VALUES (?, ?, '1', '')"
    site.query(insert, "spider-1", day)
    profile.request.get("/api/v1/session")
    profile.add_cookies([{"name": "paciencia_zone", "value": "UTC", "url": site.url}])
    submit(profile, "/signup", **login)
    tab, requests = open_tab(path=f"/daily/spider-1/{day}"), []
    tab.page.on("request", lambda request: requests.append(request.url))
    tab.cut_off()
    old = tab.call("deal", {"winnable": True})
    tab.record("deal", "undo", "deal")
    site.query("UPDATE paciencia_dailyboard SET deal = '2' WHERE date = ?", day)

    if is_reloaded:
        tab.reload()
        assert tab.resume() is None
        assert tab.call("deal", {"winnable": True})["board"] != old["board"]
    tab.reconnect()
    told = tab.page.evaluate("store.notice?.text ?? replaced[0].why")
    assert "deal this Daily again" in told
    games = (
        "SELECT deal, board, actions FROM paciencia_game JOIN paciencia_account USING (player_id)"
    )
    kept = wait_until(lambda: site.query(f"{games} WHERE name = ?", login["username"]), "the game")
    assert kept == [{"deal": "board", "board": old["board"], "actions": "deal undo deal"}]
    assert not [url for url in requests if "/deals/" in url]


def test_an_outage_asks_once_for_lasting_storage(open_tab, profile):
    tab = open_tab()
    tab.page.evaluate("() => { window.asked = 0; navigator.storage.persist = async () => ++asked }")
    tab.start("deal")
    assert tab.page.evaluate("asked") == 0
    profile.set_offline(True)
    tab.record("undo")
    tab.record("redo")
    wait_until(lambda: not tab.status["online"], "the outage to show")
    assert tab.page.evaluate("asked") == 1
