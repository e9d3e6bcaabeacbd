"""The forms, and the header above them, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.members import PASSWORD

CLICK_TWICE = """(button) => {
  const sent = [];
  addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
  button.click();
  button.click();
  return sent;
}"""


def test_a_password_can_be_shown_and_a_form_is_sent_once(new_person, name):
    page = new_person().page
    page.goto("/signup?next=/account")
    password, show = page.get_by_label("Password"), page.get_by_label("Show what is typed")
    page.get_by_label("Name").fill(name)
    password.fill(PASSWORD)
    page.evaluate("load('pages/forms').then(() => {})")
    for kind in ("text", "password"):
        show.press("Enter")
        expect(password).to_have_attribute("type", kind)
    show.dblclick()
    expect(password).to_have_attribute("type", "text")

    assert page.get_by_role("button", name="Sign up").evaluate(CLICK_TWICE) == [True, False]
    expect(page.get_by_role("heading", name=name)).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("size", ["150%", "200%"])
def test_with_enlarged_text_the_header_stays_on_a_phones_screen(new_person, name, size):
    ana = new_person(viewport={"width": 360, "height": 740})
    ana.sign_up(name)
    for path in ("/", "/account", "/account/password", "/daily", "/record/spider-1", "/offline"):
        ana.page.goto(path)
        ana.page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)
        heading = ana.page.locator("h1").bounding_box()
        for link in ana.boxes(".masthead a"):
            assert 0 <= link["left"] < link["right"] - 40 <= 320, path
            assert link["bottom"] <= heading["y"], path
        assert ana.page.evaluate("document.documentElement.scrollWidth") <= 360, path
