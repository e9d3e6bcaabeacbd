"""The home page, and the notices that share its frame."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from paciencia.rules import VARIANTS
from tests.table.player import Player

pytestmark = pytest.mark.slow

SCREENS = [(360, 740, "light"), (720, 900, "dark"), (3840, 2160, "light")]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_game_has_a_button_that_leads_to_its_table(page, variant):
    page.goto("/")
    name = variant.name.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}")
    page.get_by_role("main").get_by_role("link", name=f"Play {name}").click()
    expect(page).to_have_url(f"/play/{variant.id}")
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)


@pytest.mark.parametrize(("width", "height", "scheme"), SCREENS)
def test_home_is_accessible_and_fits(new_context, check_access, width, height, scheme):
    size = {"width": width, "height": height}
    page = new_context(viewport=size, color_scheme=scheme).new_page()
    page.goto("/")
    check_access(page)


def test_a_phone_shows_every_game_at_once_and_a_returning_player_their_own_first(
    new_context, site, check_access
):
    page = new_context(viewport={"width": 390, "height": 844}).new_page()
    page.goto("/")
    expect(page.locator("#continue")).to_be_hidden()
    Player(page, site).visit("/play/spider-2?deal=7").press("d", "d")
    page.goto("/")
    first, *games = page.locator(".games a").all()
    expect(first).to_contain_text("Continue Spider, 2 suits 2 moves so far")
    assert len(games) == len(VARIANTS)
    for link in (first, *games):
        expect(link).to_be_in_viewport(ratio=1)
    check_access(page)
    first.press("Enter")
    expect(page.locator("#deal-number")).to_have_text("7")
    expect(page.locator("#moves")).to_have_text("2")


def test_illustrations_are_drawn_but_are_not_cards_in_play(page):
    page.goto("/")
    page.locator(".courts").scroll_into_view_if_needed()
    expect(page.locator(".courts svg.face")).to_have_count(12)
    expect(page.locator("[data-card], [data-pile]")).to_have_count(0)


def test_home_wears_the_look_chosen_at_the_table(page):
    look = {"theme": "dark", "felt": "wine", "deck": "four", "back": "indigo"}
    styles = """() => [
        getComputedStyle(document.body).backgroundColor,
        getComputedStyle(document.querySelector(".hero")).backgroundColor,
        getComputedStyle(document.querySelector(".hero .suit-D")).color,
        getComputedStyle(document.querySelector(".hero .card-back")).backgroundImage,
    ]"""
    page.goto("/")
    page.wait_for_selector(".hero .suit-D")
    before = page.evaluate(styles)
    page.evaluate(
        """async (look) => {
            (await load("sync/settings")).saveSettings(look);
        }""",
        look,
    )
    page.reload()
    page.wait_for_selector(".hero .suit-D")
    assert all(old != new for old, new in zip(before, page.evaluate(styles), strict=True))


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/play/whist", 404, "no game called"),
        ("/play/spider-1?deal=<b>" + "x" * 200, 400, "<b>x"),
        ("/offline", 200, "You are offline"),
    ],
    ids=["404", "400", "offline"],
)
def test_a_notice_gives_the_cause_and_a_way_home(new_context, check_access, path, status, words):
    page = new_context(viewport={"width": 360, "height": 740}).new_page()
    assert page.goto(path).status == status
    expect(page.get_by_role("main")).to_contain_text(words)
    check_access(page)
    page.get_by_role("link", name="Choose a game").click()
    expect(page).to_have_url("/")


def test_the_server_error_page_needs_no_request_or_database():
    assert "Something went wrong" in render_to_string("500.html")
