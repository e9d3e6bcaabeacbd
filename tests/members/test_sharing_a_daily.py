"""A Daily's position, once copied, can be given to the solver."""

import pytest
from playwright.sync_api import expect

from tests.support.members import put_daily
from tests.support.site import wait_until

pytestmark = pytest.mark.slow

DAY = "2024-02-29"


def test_sharing_a_daily_asks_first_and_counts_as_help(new_person, site, name):
    put_daily(site, DAY, "spanish-patience")
    person = new_person()
    person.sign_up(name)
    person.page.goto(f"/daily/spanish-patience/{DAY}")
    person.ready().button("Menu")
    person.button("Share this position")
    expect(person.page.locator("#confirm-text")).to_contain_text("will count as helped")
    person.button("Show it")

    expect(person.page.locator("#position")).to_be_visible()
    link = person.page.get_by_label("A link to the position").input_value()
    assert link.startswith(f"{site.url}/play/spanish-patience?board=")
    query = "SELECT 1 FROM paciencia_game WHERE deal = ? AND actions = 'hint'"
    wait_until(lambda: site.query(query, DAY), "the game to be marked")
