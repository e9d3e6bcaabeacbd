"""Watching the solution. The page's clock moves only when a test moves it."""

import pytest
from playwright.sync_api import expect

from tests.table.boards import fork

pytestmark = pytest.mark.slow

MOVE_MS = 1400


@pytest.fixture
def watcher(player):
    player.page.clock.install(time=0)
    player.visit("/play/spanish-patience?deal=1").hint()
    player.page.clock.pause_at(3600)
    player.press("v")
    expect(player.page.locator("#watching")).to_be_visible()
    return player


def moves_after(player, milliseconds):
    player.page.clock.run_for(milliseconds)
    return int(player.text("moves"))


def test_it_plays_pauses_steps_and_hurries(watcher):
    assert moves_after(watcher, 2 * MOVE_MS) == 2
    watcher.button("Pause")
    assert moves_after(watcher, 5 * MOVE_MS) == 2
    watcher.button("Step")
    watcher.press(".", "x")
    assert moves_after(watcher, 5 * MOVE_MS) == 4
    assert len(watcher.marked("hint-from")) == 1
    watcher.press("p")
    assert moves_after(watcher, 2 * MOVE_MS) == 8


@pytest.mark.parametrize("how", ["button", "escape", "card", "undo"])
def test_the_player_can_take_over(watcher, how):
    moves_after(watcher, MOVE_MS)
    {
        "button": lambda: watcher.button("Take over"),
        "escape": lambda: watcher.press("Escape"),
        "card": lambda: watcher.hold(5, 1, watcher.point(6)),
        "undo": lambda: watcher.press("u"),
    }[how]()
    expect(watcher.page.locator("#tools")).to_be_visible()
    assert moves_after(watcher, 5 * MOVE_MS) == 1 + (how == "undo")


def test_the_address_can_ask_for_it_and_the_win_counts_as_helped(player):
    player.sit_at(fork()).visit("/play/bakers-dozen?watch")
    expect(player.page.locator("#watching")).to_be_visible()
    assert "watch" not in player.page.url
    player.press("x", "x")
    player.expect_outcome("You won")
    expect(player.page.locator("#tools")).to_be_visible()
    assert player.stored(lambda game: game["won_at"])["won_helped"]


def test_a_link_cannot_play_out_a_game_that_is_under_way(player):
    player.sit_at(fork()).drag("4-f")
    player.visit("/play/bakers-dozen?watch")
    player.button("Keep playing")
    player.drag("2-1")
    assert player.stored(lambda game: game["action_count"] == 2)["actions"] == "4-f 2-1"
    player.press("v")
    player.expect_message("This game can no longer be won.")
    expect(player.page.locator("#watching")).to_be_hidden()
