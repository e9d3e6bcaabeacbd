"""What the tests of the coach look for."""

from playwright.sync_api import expect


def expect_sign(player, sign):
    expect(player.page.locator("#coach:not(.stale)")).to_have_text(sign)


def actions(player, count):
    return player.stored(lambda game: game["action_count"] == count)["actions"]
