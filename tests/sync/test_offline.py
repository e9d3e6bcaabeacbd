"""The real table, with the server stopped, upgraded or reached over plain HTTP.

These stop a server of their own rather than use the browser's offline switch, which a service
worker's requests pass by.
"""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import paciencia
from paciencia.deals import deal
from paciencia.rules import VARIANTS
from paciencia.web.release import solver_files
from tests.support.chromium import PLAIN_HOST
from tests.support.site import PASSWORD, Site, wait_until
from tests.table.player import Player, piles_of

pytestmark = pytest.mark.slow

KEPT = "async (path) => Boolean(navigator.serviceWorker.controller && await caches.match(path))"
BUNDLE_FOLDER = "document.querySelector('[src$=\"/table.js\"]').src.replace('/table.js', '')"
SOLVERS_KEPT = """async () => {
  const requests = await (await caches.open((await caches.keys()).at(-1))).keys();
  return requests.flatMap(({ url }) => url.match(/\\w+(?=\\.wasm$)/) ?? []).sort();
}"""
# The Worker is for one variant at a time, so another one makes it load again.
LOAD_AFRESH = "async (variant) => (await load('solver/index')).prepare(variant)"
DEALS_AHEAD = "Object.keys(localStorage).filter((key) => key.includes('.proved.')).length"


def visit(page, path=None):
    page.goto(path) if path else page.reload()
    expect(page.locator("#game:not([aria-busy])")).to_be_visible()


def deal_a_row(page, moves_after):
    page.keyboard.press("d")
    expect(page.locator("#moves")).to_have_text(str(moves_after))


def cards(page):
    each = "(cards) => cards.map((card) => [card.dataset.pile, card.dataset.card])"
    return sorted(page.locator("[data-card]").evaluate_all(each))


def logs(site):
    return sorted(row["actions"] for row in site.query("SELECT actions FROM paciencia_game"))


def test_play_goes_on_across_reloads_while_the_server_is_away(new_context, tmp_path):
    with Site(tmp_path) as site:
        page = new_context(base_url=site.url, service_workers="allow").new_page()
        visit(page, "/play/spider-1?deal=1")
        deal_a_row(page, 1)
        wait_until(lambda: page.evaluate(KEPT, "/play/spider-1"), "the page to be kept")
        wait_until(lambda: page.evaluate(DEALS_AHEAD), "a deal to be fetched", seconds=90)
        site.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

        deal_a_row(page, 2)
        before = cards(page)
        visit(page)
        assert cards(page) == before
        page.locator("#undo").click()
        expect(page.locator("#unsynced")).to_be_visible()

        page.goto("/record")
        expect(page.locator("#game")).to_have_count(0)
        expect(page.locator("main")).to_contain_text("connection")
        page.goto("/")
        expect(page.locator("a[href='/play/spider-1']").first).to_be_visible()

        visit(page, "/play/spider-1")
        page.locator("#new-deal").click()
        page.locator("#confirm-yes").click()
        expect(page.locator("#proved")).to_be_visible()
        deal_a_row(page, 1)

        site.start()
        page.evaluate("dispatchEvent(new Event('online'))")
        wait_until(lambda: logs(site) == ["deal", "deal deal undo"], "both games to arrive")
        expect(page.locator("#unsynced")).to_be_hidden()

        # Now from the restarted server alone.
        before = cards(page)
        page.goto("/healthz")  # A table stores its game again as it closes.
        page.evaluate("localStorage.clear()")
        visit(page, "/play/spider-1")
        assert cards(page) == before


def test_after_the_home_page_alone_any_deal_opens_offline_and_so_does_a_daily(
    new_context, tmp_path
):
    with Site(tmp_path) as site:
        page = new_context(
            base_url=site.url, service_workers="allow", timezone_id="UTC", reduced_motion="reduce"
        ).new_page()
        page.goto("/")
        wait_until(lambda: page.evaluate(KEPT, "/play/spider-4"), "the tables to be kept")
        assert page.evaluate(SOLVERS_KEPT) == []
        site.stop()
        visit(page, "/play/spider-4?deal=77")
        assert Player(page, site).piles() == piles_of(deal(VARIANTS["spider-4"], 77))
        visit(page, "/play/bakers-dozen")
        expect(page.locator("#proved")).to_be_visible()
        page.locator("#new-deal").click()
        page.get_by_role("button", name="Deal anyway").click()
        expect(page.locator("#proved")).to_be_hidden()

        site.start()
        page.goto("/signup")
        page.get_by_label("Name").fill("ana")
        page.locator("[type=password]").fill(PASSWORD)
        page.get_by_role("button", name="Sign up").click()
        page.wait_for_url("/")
        today = "INSERT INTO paciencia_dailyboard (variant, date, deal, line)"
        site.query(f"{today} VALUES ('spider-1', current_date, '1', '')")
        visit(page, "/daily/spider-1")
        deal_a_row(page, 1)
        before, dated = cards(page), urlsplit(page.url).path
        wait_until(lambda: page.evaluate(KEPT, dated), "the Daily to be kept")
        account = page.context.new_page()
        account.goto("/account")
        site.stop()

        for path in (dated, "/daily/spider-1"):
            visit(page, path)
            assert cards(page) == before
            expect(page.locator("#daily-date")).not_to_contain_text("unranked")
        page.clock.set_system_time(datetime.now(UTC) + timedelta(days=2))
        visit(page, dated)
        expect(page.locator("#daily-date")).to_contain_text("unranked")
        account.get_by_role("button", name="Log out", exact=True).click()
        expect(account.get_by_role("alert")).to_contain_text("still logged in")
        account.evaluate("document.querySelector('#log-out').submit()")
        expect(account.get_by_role("heading", name="You are offline")).to_be_visible()


def test_a_new_release_takes_over_and_a_tab_left_open_keeps_its_own_files(new_context, tmp_path):
    package = tmp_path / "next/paciencia"
    shutil.copytree(Path(paciencia.__file__).parent, package)
    with (package / "web/static/paciencia/dist/table.js").open("a") as module:
        module.write("\nwindow.isNextRelease = true;\n")

    with Site(tmp_path) as site:
        context = new_context(base_url=site.url, service_workers="allow")
        left_open, page = context.new_page(), context.new_page()
        visit(left_open, "/play/spider-1?deal=1")
        wait_until(lambda: left_open.evaluate(KEPT, "/play/spider-1"), "the page to be kept")
        wait_until(lambda: left_open.evaluate(SOLVERS_KEPT) == ["spider"], "its solver alone")

        site.source = package.parent
        site.restart()
        visit(page, "/play/spider-2?deal=1")
        assert page.evaluate("window.isNextRelease")
        is_active = "(it) => it.active.state === 'activated' && !it.installing && !it.waiting"
        wait_until(lambda: len(page.evaluate("caches.keys()")) == 2, "the new cache")
        wait_until(lambda: page.evaluate(f"navigator.serviceWorker.ready.then({is_active})"), "it")

        # The second tab was a second visit.
        wait_until(lambda: page.evaluate(SOLVERS_KEPT) == sorted(solver_files()), "every solver")

        deal_a_row(left_open, 1)
        wait_until(lambda: logs(site) == ["deal"], "the old release's move")

        site.stop()
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        # Each tab starts a solver now, which must be its own release's.
        for tab in (left_open, page):
            tab.evaluate(LOAD_AFRESH, VARIANTS["spider-4"].declaration())
            folders = {worker.url.rpartition("/")[0] for worker in tab.workers}
            assert folders == {tab.evaluate(BUNDLE_FOLDER)}
        assert left_open.evaluate(BUNDLE_FOLDER) != page.evaluate(BUNDLE_FOLDER)

        visit(left_open)
        assert left_open.evaluate("window.isNextRelease")
        expect(left_open.locator("#moves")).to_have_text("1")


def test_a_game_is_saved_over_plain_http_on_a_home_network(new_context, tmp_path):
    with Site(tmp_path, "--host", "0.0.0.0") as site:
        page = new_context(base_url=f"http://{PLAIN_HOST}:{site.port}").new_page()
        visit(page, "/play/spider-1")
        assert not page.evaluate("isSecureContext || 'serviceWorker' in navigator")
        deal_a_row(page, 1)
        wait_until(lambda: logs(site) == ["deal"], "the move")
        visit(page)
        expect(page.locator("#moves")).to_have_text("1")


def test_a_browser_that_keeps_no_cookies_can_still_play(new_context):
    context = new_context()
    context.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '' })")
    page = context.new_page()
    visit(page, "/play/spider-1")
    deal_a_row(page, 1)
    expect(page.locator("#unsynced")).to_be_visible()
    deal_a_row(page, 2)


def test_the_site_can_be_installed(page):
    page.goto("/")
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    objections = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert (manifest["manifest"]["name"], manifest["errors"]) == ("Paciencia Solitaire", [])
    assert {it["errorId"] for it in objections} <= {"in-incognito"}


def test_solve_my_board_opens_offline_once_it_has_been_opened(new_context, tmp_path):
    with Site(tmp_path) as site:
        page = new_context(base_url=site.url, service_workers="allow").new_page()
        page.goto("/solve/bakers-dozen")
        wait_until(lambda: page.evaluate(KEPT, "/solve/bakers-dozen"), "the page to be kept")
    page.reload()
    page.get_by_label("Pick the cards").check()
    for column in deal(VARIANTS["bakers-dozen"], 1).columns:
        page.keyboard.type("".join(map(str, column)))
    page.get_by_role("button", name="Can it be won?").click()
    expect(page.locator("#verdict")).to_have_text("It can be won")
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("#own-board")).to_be_visible()
