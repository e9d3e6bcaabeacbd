import random

import pytest

from tests.support.site import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def tabs(open_tab):
    """Two tabs on a game of one move, which the server has."""
    first = open_tab()
    game = first.start("deal")
    first.sync_now()
    second = open_tab()
    assert second.resume()["id"] == game
    return first, second, game


def record_at_once(tabs, actions):
    """Both tabs move before either has heard of the other's move."""
    for tab in tabs:
        tab.page.evaluate("window.deaf = true")
    for tab, action in zip(tabs, actions, strict=True):
        tab.record(action)
    for tab in tabs:
        tab.page.evaluate("window.deaf = false, dispatchEvent(new Event('storage'))")


@pytest.mark.parametrize("offline", [False, True], ids=["online", "offline"])
def test_each_tab_follows_the_others_moves(tabs, profile, logs, offline):
    first, second, game = tabs
    profile.set_offline(offline)
    first.record("undo")
    assert wait_until(lambda: second.replaced, "news")[-1]["actions"] == ["deal", "undo"]
    second.record("redo")
    assert wait_until(lambda: first.replaced, "news")[-1]["why"] == ""

    profile.set_offline(False)
    first.wait_until_synced()
    assert logs(game) == [["deal", "undo", "redo"]]


@pytest.mark.parametrize("offline", [False, True], ids=["online", "offline"])
def test_moves_made_at_the_same_moment_are_both_kept(tabs, profile, logs, offline):
    first, second, game = tabs
    profile.set_offline(offline)
    record_at_once((first, second), ("undo", "deal"))
    profile.set_offline(False)

    wait_until(lambda: len(logs(game)) == 2, "the branch")
    assert sorted(logs(game)) == [["deal", "deal"], ["deal", "undo"]]
    (told,) = wait_until(lambda: first.replaced + second.replaced, "the notice")
    assert "Both versions are kept" in told["why"]

    first.record("redo")
    second.record("undo")
    expected = [["deal", "deal", "undo"], ["deal", "undo", "redo"]]
    wait_until(lambda: sorted(logs(game)) == expected, "both games to go on")


def test_a_reload_brings_back_each_tabs_own_game(tabs):
    first, second, game = tabs
    other = second.start("deal", number="2")
    first.reload()
    second.reload()
    assert (first.resume()["id"], second.resume()["id"]) == (game, other)


def test_a_stale_tabs_clock_takes_no_move_back(tabs):
    first, second, _ = tabs
    first.record("undo", clock_ms=9000)
    second.call("saveClock", 100)
    first.reload()
    assert (first.resume()["actions"], first.resume()["clockMs"]) == (["deal", "undo"], 9000)


class TestAnotherDevice:
    @pytest.fixture
    def devices(self, tabs, other_browser, open_tab):
        here, _, game = tabs
        there = open_tab(other_browser())
        assert there.resume()["id"] == game
        there.record("undo", "redo")
        there.sync_now()
        return here, game

    def test_coming_back_to_the_tab_brings_its_moves(self, devices):
        here, _ = devices
        here.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert wait_until(lambda: here.replaced, "news")[0]["actions"] == ["deal", "undo", "redo"]

    def test_the_same_move_is_no_divergence(self, devices, logs):
        here, game = devices
        here.record("undo")
        assert wait_until(lambda: here.replaced, "news")[0]["id"] == game
        assert logs(game) == [["deal", "undo", "redo"]]

    def test_a_different_move_becomes_a_branch(self, devices, logs):
        here, game = devices
        here.record("deal")
        here.wait_until_synced()
        assert logs(game) == [["deal", "undo", "redo"], ["deal", "deal"]]
        here.reload()
        assert here.resume()["actions"] == ["deal", "deal"]


@pytest.mark.parametrize("seed", range(3))
def test_no_move_is_lost_among_races_outages_and_reloads(tabs, profile, site, seed):
    *pair, game = tabs
    chance = random.Random(seed)
    # Each tab plays in bursts by itself, and notes every log that its player saw.
    play = """async ([pauses, actions]) => {
      let log = (await store.resume(null)).actions;
      replaced.length = 0;
      window.playing = (async () => {
        const seen = [];
        for (const [index, action] of actions.entries()) {
          await new Promise((resolve) => setTimeout(resolve, pauses[index]));
          log = [...(replaced.splice(0).pop()?.actions ?? log), action];
          store.record([action], 0);
          seen.push(log.join(" "));
        }
        return seen;
      })();
    }"""
    seen = []
    for _ in range(6):
        profile.set_offline(chance.random() < 0.4)
        for tab in pair:
            pauses = chance.choices([0, 0, 5, 30, 200], k=15)
            tab.page.evaluate(play, [pauses, chance.choices(["hint", "restart"], k=15)])
        seen += [log for tab in pair for log in tab.page.evaluate("playing")]
        profile.set_offline(False)
        chance.choice(pair).reload()
    for tab in pair:
        tab.wait_until_synced()

    owner = "SELECT player_id FROM paciencia_game WHERE key = ?"
    rows = site.query(f"SELECT * FROM paciencia_game WHERE player_id = ({owner})", game)
    stored = [row["actions"] for row in rows]
    assert [log for log in seen if not any(it.startswith(log) for it in stored)] == []
    assert len(set(stored)) == len(stored)
    assert [row["key"] for row in rows if row["branch_of_id"] is None] == [game]
