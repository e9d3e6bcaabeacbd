import pytest
from playwright.sync_api import Error

from tests.support.site import wait_until
from tests.sync.conftest import BATCHES

DAMAGE = """(damage) => {
  localStorage["paciencia.1.settings"] = "";
  for (const key of Object.keys(localStorage)) localStorage[key] = damage;
}"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_a_reload_brings_back_the_game_its_clock_its_hint_and_the_settings(open_tab):
    tab = open_tab()
    assert tab.resume() is None
    game = tab.start("deal", "undo")
    tab.call("saveClock", 4200.4)
    tab.call("keepHint", {"board": "a board", "line": ["deal"]})
    tab.page.evaluate("sync.saveSettings({sound: true, felt: 7, novelty: 1})")
    tab.page.evaluate("sync.saveSettings({deck: 'four'})")
    for typed in ("0", "seven", "", "..", "1/2"):
        with pytest.raises(Error, match="not a deal number"):
            tab.call("deal", {"number": typed})
    assert tab.resume()["id"] == game
    tab.reload()

    saved = tab.resume()
    assert (saved["id"], saved["actions"], saved["clockMs"]) == (game, ["deal", "undo"], 4200)
    assert saved["hint"] == {"board": "a board", "line": ["deal"]}
    # A setting keeps its type, and one that another release has stored is kept.
    loaded = tab.page.evaluate("sync.loadSettings({sound: false, felt: 'green', novelty: 0})")
    assert loaded == {"sound": True, "felt": "green", "novelty": 1}


def test_a_mark_of_help_is_sent_but_is_not_counted_as_a_move(open_tab):
    tab = open_tab()
    tab.start()
    wait_until(lambda: tab.status, "the store to settle")
    status = tab.page.evaluate("store.record(['hint', 'deal'], 5); lastStatus")
    assert (status["unsynced"], status["moves"]) == (2, 1)


def test_quick_moves_travel_together_and_a_long_backlog_in_several_batches(open_tab, logs):
    tab, batches, backlog = open_tab(), [], ["undo", "redo"] * 600
    tab.page.on("request", lambda it: it.method == "POST" and batches.append(it.post_data_json))
    game = tab.start()
    wait_until(lambda: tab.status, "the store to settle")
    moves = "for (const action of ['deal', 'undo', 'redo']) store.record([action], 5)"
    assert tab.page.evaluate(f"{moves}; lastStatus.unsynced") == 3
    tab.wait_until_synced()
    tab.record(*backlog)
    tab.sync_now()

    sizes = [(it["index"], len(it["actions"])) for it in batches]
    assert sizes == [(0, 3), (3, 500), (503, 500), (1003, 200)]
    assert logs(game) == [["deal", "undo", "redo", *backlog]]


def test_leaving_sends_the_last_moves_and_the_clock(open_tab, site):
    tab = open_tab()
    game = tab.start()
    tab.page.clock.install()
    tab.page.clock.pause_at("2100-01-01")
    tab.record("deal")
    tab.page.evaluate("addEventListener('pagehide', () => store.saveClock(777))")
    tab.page.goto("/healthz")

    query = "SELECT 1 FROM paciencia_game WHERE key = ? AND actions = 'deal' AND clock_ms = 777"
    wait_until(lambda: site.query(query, game), "the last batch")


def test_a_batch_whose_answer_was_lost_is_stored_once(open_tab, logs):
    tab = open_tab()
    tab.page.route(BATCHES, lambda route: (route.fetch(), route.abort()), times=1)
    game = tab.start("deal")
    assert not tab.call("flush")
    assert tab.page.evaluate("window.hasFailed")
    tab.record("deal")
    tab.sync_now()
    assert (logs(game), tab.status["online"]) == ([["deal", "deal"]], True)


def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(open_tab, logs):
    tab, tries = open_tab(), []
    tab.page.on("request", lambda it: it.method == "POST" and tries.append(it))
    busy = {"status": 503, "headers": {"Retry-After": "600"}, "json": {"detail": "Busy."}}
    tab.page.route(BATCHES, lambda route: route.fulfill(**busy), times=1)
    tab.page.clock.install()
    game = tab.start("deal")
    tab.page.clock.fast_forward(1000)
    wait_until(lambda: tab.status.get("online") is False, "the refusal to show")

    tab.record("undo")
    tab.page.clock.fast_forward(500_000)
    assert len(tries) == 1
    tab.page.clock.fast_forward(131_000)
    tab.wait_until_synced()
    assert logs(game) == [["deal", "undo"]]


def test_games_played_offline_all_arrive_even_from_another_page(open_tab, profile, logs):
    tab = open_tab()
    tab.cut_off()
    games = [tab.start("deal", number=str(number)) for number in range(1, 9)]
    assert tab.status["unsynced"] == 8
    tab.page.close()

    open_tab(variant="bakers-dozen")
    wait_until(lambda: all(logs(game) == [["deal"]] for game in games), "every game")


@pytest.mark.slow
def test_old_games_that_the_server_has_are_forgotten_here_but_not_there(open_tab):
    tab = open_tab(query="?deal=1")
    first = tab.start("deal")
    for number in range(2, 9):
        tab.start("deal", number=str(number))
    tab.sync_now()
    tab.start(number="9")
    assert tab.resume("1") is None

    tab.reload()
    assert tab.resume("1")["id"] == first


def test_a_game_that_the_server_refuses_holds_up_no_other(open_tab, logs):
    tab = open_tab()
    illegal, legal = tab.start("undo"), tab.start("deal", number="2")
    assert not tab.call("flush")
    assert tab.status["unsynced"] == 1
    assert (logs(illegal), logs(legal)) == ([], [["deal"]])
    assert tab.resume("1")["actions"] == ["undo"]


def test_after_cookies_are_cleared_the_game_is_saved_afresh(open_tab, profile, logs):
    tab = open_tab()
    game = tab.start("deal")
    tab.sync_now()
    profile.clear_cookies()
    tab.record("undo")
    assert tab.call("flush")
    assert logs(game) == [["deal"], ["deal", "undo"]]


@pytest.mark.slow
def test_with_damaged_storage_the_game_comes_from_the_server(open_tab):
    tab = open_tab()
    game = tab.start("deal")
    tab.sync_now()
    for damage in ("{", "null", '{"actions": 3}'):
        tab.page.evaluate(DAMAGE, damage)
        tab.reload()
        assert (tab.resume()["id"], tab.resume()["actions"]) == (game, ["deal"])
        assert tab.page.evaluate("sync.loadSettings({sound: false})") == {"sound": False}
    assert tab.call("deal", {"winnable": True})["proved"]


def test_with_no_storage_the_server_keeps_the_game(open_tab, profile):
    profile.add_init_script(NO_STORAGE)
    tab = open_tab()
    dealt = tab.call("deal", {"winnable": True})
    tab.record(*dealt["line"][:3], clock_ms=1500)
    tab.wait_until_synced()
    assert tab.status["durable"] is False
    settings = "sync.saveSettings({sound: true}), sync.loadSettings({sound: false})"
    assert tab.page.evaluate(settings) == {"sound": True}

    tab.reload()
    assert tab.resume() == {**dealt, "actions": dealt["line"][:3], "clockMs": 1500}


def test_full_storage_keeps_what_it_had_and_play_goes_on(open_tab, logs):
    tab = open_tab()
    game = tab.start("deal")
    tab.page.evaluate(
        """() => {
          for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage[`filler ${size}`] = "x".repeat(size); } catch {}
          }
        }"""
    )
    tab.record("deal")
    tab.wait_until_synced()
    assert (tab.status["durable"], logs(game)) == (False, [["deal", "deal"]])
    assert game in tab.page.evaluate("JSON.stringify(localStorage).replaceAll('x', '')")
