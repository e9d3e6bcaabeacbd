import pytest
from playwright.sync_api import expect

from tests.support.site import wait_until
from tests.table.boards import fork

pytestmark = pytest.mark.slow

DAY = "2031-02-10"


def test_the_coachs_switches_never_cost_a_daily_its_rank_unasked(
    new_person, site, put_dailies, name
):
    line = put_dailies(DAY, "2031-02-11")
    site.set_clock(f"{DAY} 12:00")
    ana = new_person(timezone_id="UTC")
    ana.sign_up(name)
    ana.visit("/daily/spider-1").coach(showOutlook=True, warnOfLoss=True)
    ana.drag(line[0])
    for key in ("w", "b", "v"):
        ana.press(key)
        ana.button("Keep playing")
    ana.wait_until_saved()
    game = f"/api/v1/games/daily-{DAY}-spider-1"
    saved = ana.page.request.get(game).json()
    assert (saved["actions"], ana.text("coach-sign")) == (line[:1], "Coach")

    ana.page.context.set_offline(True)
    ana.press("w")
    ana.button("Ask the coach")
    ana.expect_message("This game can still be won.")
    ana.drag(line[1])
    expect(ana.page.locator("#coach:not(.stale)")).to_have_text("Winnable")

    # Help that was given offline counts, even against a win in another browser.
    ana.page.context.set_offline(False)
    wait_until(lambda: "hint" in ana.page.request.get(game).json()["actions"], "the help to arrive")
    ana.skip_ahead("in-another-browser", DAY, 0, line)
    [result] = site.query(
        "SELECT helped FROM paciencia_result JOIN paciencia_account account"
        " ON account.id = account_id WHERE name = ?",
        name,
    )
    assert result["helped"]


def test_a_guests_verdicts_go_with_them_into_an_account(new_person, name):
    guest = new_person().sit_at(fork())
    guest.drag("2-1")
    guest.press("w")
    guest.expect_message("This game can no longer be won.")
    guest.sign_up(name)
    guest.page.route("**/api/v1/{hints,outlooks,take-backs}/**", lambda route: route.abort())
    guest.page.add_init_script("delete globalThis.WebAssembly")
    guest.visit("/play/bakers-dozen").press("w")
    guest.expect_message("This game can no longer be won.")
