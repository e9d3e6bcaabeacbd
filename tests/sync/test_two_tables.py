"""Two tabs of one browser, each with the real table."""

from playwright.sync_api import expect

from tests.support.site import wait_until
from tests.table.player import Player


def test_moves_and_settings_reach_the_other_tab_and_the_game_is_stored_once(profile, site):
    first = Player(profile.new_page(), site).visit("/play/spider-1?deal=1")
    second = profile.new_page()
    first.press("d")
    second.goto("/play/spider-1")
    expect(second.locator("#moves")).to_have_text("1")

    second.keyboard.press("u")
    expect(first.page.locator("#moves")).to_have_text("2")
    first.press("y")
    expect(second.locator("#moves")).to_have_text("3")
    first.page.evaluate("load('sync/settings').then((it) => it.saveSettings({felt: 'wine'}))")
    expect(second.locator("html")).to_have_attribute("data-felt", "wine")

    first.page.evaluate("dispatchEvent(new Event('online'))")
    logs = ["deal undo redo"]
    wait_until(lambda: [game["actions"] for game in first.stored_games()] == logs, "the game")
