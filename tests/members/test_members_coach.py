import pytest
from playwright.sync_api import expect

from tests.table.boards import fork

pytestmark = pytest.mark.slow

DAY = "2031-02-10"


def test_the_coachs_switches_never_cost_a_daily_its_rank_unasked(
    new_person, site, put_dailies, name
):
    def hinted():
        return site.query(
            "SELECT 1 FROM paciencia_dailyboard_hinted JOIN paciencia_account account"
            " ON account.id = account_id WHERE name = ?",
            name,
        )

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
    saved = ana.page.request.get(f"/api/v1/games/daily-{DAY}-spider-1").json()
    assert (saved["actions"], ana.text("coach-sign"), hinted()) == (line[:1], "Coach", [])

    ana.press("w")
    ana.button("Ask the coach")
    ana.expect_message("This game can still be won.")
    assert hinted()
    ana.drag(line[1])
    expect(ana.page.locator("#coach:not(.stale)")).to_have_text("Winnable")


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
