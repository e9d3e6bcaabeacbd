"""Games and settings go with the player, and leave with them."""

import pytest
from playwright.sync_api import expect

from tests.support.members import PASSWORD
from tests.support.site import wait_until

pytestmark = pytest.mark.slow

KEPT_PAGES = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  const pages = (await cache.keys()).filter(({ url }) => !url.includes("/static/"));
  return Promise.all(pages.map(async (page) => (await cache.match(page)).text()));
}"""


def felt(person):
    return person.page.evaluate("document.documentElement.dataset.felt")


def tag_of(person):
    cookies = person.page.context.cookies()
    return next(it["value"] for it in cookies if it["name"] == "paciencia_account")


def test_a_guests_game_joins_the_account_follows_it_and_leaves_with_it(new_person, name):
    home, away = new_person(service_workers="allow"), new_person()
    home.page.clock.install()
    home.visit("/play/spider-1?deal=77").set(felt="wine")
    home.press("d", "d")
    home.page.clock.fast_forward("10:00")
    home.press("u")
    board = home.piles()
    home.button("Menu")
    home.follow("Log in")
    home.follow("Sign up")
    home.enter("Sign up", name)

    assert (home.ready().piles(), home.text("moves"), felt(home)) == (board, "3", "wine")
    assert home.text("clock").startswith("10:")

    # The deal that this browser was given as a guest has no move, and so gives way.
    away.visit("/play/spider-1?deal=78")
    away.page.goto("/login?next=/play/spider-1")
    away.enter("Log in", name.upper())
    assert (away.ready().piles(), felt(away)) == (board, "wine")
    assert away.text("clock").startswith("10:")
    away.press("y", "u", "u")
    assert len(away.pile("stock")) == 50

    home.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    away.visit("/play/spider-1?deal=79").button("Play deal 79")
    expect(away.page.locator("#deal-number")).to_have_text("79")
    away.press("d")
    away.wait_until_saved()
    assert home.visit("/play/spider-1").text("deal-number") == "79"

    tag = tag_of(home)
    table, home.page = home.page, home.page.context.new_page()
    home.page.goto("/account")
    traces = (tag, r"\"79\"", r"\"wine\"")
    assert all(trace in home.storage() for trace in traces)
    with table.expect_navigation():
        home.button("Log out")
    expect(home.page.get_by_role("heading", name="You are logged out")).to_be_visible()

    left = [home.storage(), *home.page.evaluate(KEPT_PAGES), str(home.page.context.cookies())]
    home.page = table
    left.append(home.ready().storage())
    assert not [trace for trace in (name, *traces) if trace in "".join(left)]
    assert (home.text("moves"), felt(home)) == ("0", "green")


def test_logging_out_asks_before_it_drops_moves_that_the_server_refused(new_person, name):
    ana = new_person()
    ana.sign_up(name)
    refusal = {"status": 422, "json": {"detail": "An account may keep no more games."}}
    ana.page.context.route("**/api/v1/games/**", lambda route: route.fulfill(**refusal))
    ana.visit("/play/spider-1?deal=1").press("d")
    ana.page.goto("/account")
    ana.button("Log out")
    expect(ana.page.get_by_role("alert")).to_contain_text("would be lost")


def test_moves_that_were_never_sent_outlast_a_login_and_go_to_nobody_else(new_person, name, site):
    ana, elsewhere = new_person(), new_person()
    ana.sign_up(name)
    ana.page.context.route("**/api/v1/games/**", lambda route: route.abort())
    ana.visit("/play/spider-1?deal=8181").press("d")
    ana.page.goto("/account")
    ana.button("Log out")
    expect(ana.page.get_by_role("alert")).to_contain_text("would be lost")

    elsewhere.page.goto("/login")
    elsewhere.enter("Log in", name)
    new = "a fresh pack of cards"
    elsewhere.post("/account/password", form={"password": PASSWORD, "new_password": new})
    ana.page.goto("/record/spider-1")
    ana.page.context.unroute("**/api/v1/games/**")
    assert ana.visit("/play/spider-1?deal=8181").text("moves") == "0"

    ana.page.goto("/login?next=/record/spider-1")
    ana.enter("Log in", name, new)
    expect(ana.page.locator("#played")).to_have_text("1")
    owners = "SELECT name FROM paciencia_game LEFT JOIN paciencia_account USING (player_id)"
    assert wait_until(lambda: site.query(f"{owners} WHERE deal = '8181'"), "it") == [{"name": name}]


def test_a_login_and_its_game_outlast_a_restart_of_the_server(new_person, name, site):
    ana = new_person()
    ana.page.goto("/signup?next=/play/spider-1")
    ana.enter("Sign up", name)
    ana.ready().press("d", "d", "u")
    ana.wait_until_saved()
    board = ana.piles()
    site.restart()
    ana.page.goto("/healthz")  # A table stores its game again as it closes.
    ana.page.evaluate("localStorage.clear()")
    assert (ana.visit("/play/spider-1").piles(), ana.text("moves")) == (board, "3")
    ana.press("y")
    assert len(ana.pile("stock")) == 30
    ana.page.goto("/account")
    expect(ana.page.locator("main")).to_contain_text(name)
