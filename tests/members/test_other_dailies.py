"""A Daily of Klondike and of FreeCell, from the first move to its review."""

import pytest
from playwright.sync_api import expect

from tests.table.test_hints import FOLLOW_HINTS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("variant", ["klondike-3", "freecell"])
def test_a_daily_is_won_by_hints_and_then_replayed_and_reviewed(new_person, name, variant):
    person = new_person()
    person.sign_up(name)
    person.page.goto(f"/daily/{variant}")
    person.page.wait_for_selector("#game:not([aria-busy])", timeout=90_000)
    person.press("h")
    person.button("Show the hint")
    person.page.evaluate(FOLLOW_HINTS)
    person.expect_outcome("You won")
    moves = person.text("moves")
    person.send_now().wait_until_saved()

    page = person.visit(person.page.locator("a.review").first.get_attribute("href")).page
    expect(page.get_by_role("heading", name="Won")).to_be_visible(timeout=60_000)
    over = int(moves) - int(person.text("review-par"))
    assert sum(map(int, page.locator(".cost").all_text_contents())) == max(over, 0)
    person.press("End")
    assert person.piles() == {"f": 52}
    page.goto(f"/record/{variant}")
    expect(page.locator('a[href^="/replay/"]')).to_have_count(1)
