"""Two players, 21 hours apart, at one board. Both the server's clock and theirs are the test's."""

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.rules import VARIANTS
from tests.support.lines import wins
from tests.support.site import wait_until
from tests.table.player import piles_of

pytestmark = pytest.mark.slow

DAY, MORROW = "2031-01-10", "2031-01-11"
GAME = f"daily-{DAY}-spider-1"


def sit_down(person, name):
    """As a guest who has followed a link to the Daily."""
    person.page.clock.install()
    person.page.goto("/daily/spider-1")
    expect(person.page.locator("[data-card]")).to_have_count(0)
    person.follow("Sign up")
    person.enter("Sign up", name)
    expect(person.ready().page).to_have_url("/daily/spider-1")
    expect(person.page.locator("#daily-date")).to_have_attribute("datetime", DAY)


def pass_midnight(person, site, time):
    expect(person.page.locator("#next-daily")).to_contain_text("Next board in 10 min")
    site.set_clock(time)
    person.page.clock.fast_forward("15:00")
    expect(person.page.get_by_role("link", name="A new board is ready")).to_be_visible()


def finish(person, actions_so_far, line):
    """Only the last move is by hand, after a reload that must bring back the same date."""
    person.wait_until_saved()
    person.skip_ahead(GAME, DAY, actions_so_far, line[:-1])
    person.reload().drag(line[-1])
    person.expect_outcome("You won")


def test_at_utc_plus_13_and_minus_8_a_game_over_midnight_counts_for_its_own_date(
    new_person, site, put_dailies
):
    line = put_dailies(DAY, MORROW, "2031-01-12")
    par = len(line)
    ana = new_person(
        timezone_id="Pacific/Auckland", permissions=["clipboard-read", "clipboard-write"]
    )
    ben = new_person(timezone_id="America/Los_Angeles")

    site.set_clock("2031-01-10 10:50")
    sit_down(ana, "Ana of Auckland")
    start = ana.piles()
    ana.press("d", "u")
    pass_midnight(ana, site, "2031-01-10 11:05")
    finish(ana, 2, line)
    expect(ana.page.locator("#standing")).to_contain_text("Rank 1 of 1 unaided")
    ana.press("u", "y")
    ana.wait_until_saved()
    ana.reload()
    expect(ana.page.locator("#standing")).to_contain_text(f"{par + 2} moves in 15:")
    ana.button("Copy result")
    ana.expect_message("Copied")
    shared = ana.page.evaluate("navigator.clipboard.readText()")
    assert "10 January 2031" in shared
    assert not [move for move in line if f" {move}" in shared]

    # Whatever else Ben has played, he gets the same cards.
    site.set_clock("2031-01-11 07:50")
    ben.visit("/play/spider-1?deal=1").press("d")
    sit_down(ben, "Ben of Seattle")
    assert ben.piles() == start == piles_of(deal(VARIANTS["spider-1"], 1))
    ben.press("h")
    ben.button("Show the hint")
    ben.expect_message("looked at the hidden cards")
    ben.drag(line[0])  # The device finds its own line, which need not be this one.
    pass_midnight(ben, site, "2031-01-11 08:05")
    finish(ben, 2, line[1:])
    expect(ben.page.locator("#standing")).to_contain_text("Rank 1 of 1 with hints")

    ben.page.locator("#outcome").get_by_role("link", name="Leaderboard").click()
    expect(ben.page.locator("#unaided tbody tr")).to_contain_text([f"Ana of Auckland{par + 2}"])
    expect(ben.page.locator("#helped tbody tr")).to_contain_text([f"Ben of Seattle You{par}"])
    expect(ben.page.get_by_role("link", name="10 January, won")).to_be_visible()

    ana.follow("A new board is ready")
    expect(ana.page.locator("#daily-date")).to_have_attribute("datetime", MORROW)
    assert (ana.ready().text("moves"), ben.visit("/play/spider-1").text("deal-number")) == (
        "0",
        "1",
    )


def test_the_first_at_a_board_waits_for_the_solver_and_the_next_day_is_dealt_ahead(
    new_person, site, put_dailies, name
):
    site.set_clock("2032-05-01 12:00")
    ana = new_person(timezone_id="UTC")
    ana.sign_up(name)
    ana.page.set_default_timeout(90_000)
    assert ana.page.goto("/daily/bakers-dozen").status == 202
    assert sum(map(len, ana.ready().piles().values())) == 52

    boards = "SELECT deal, line FROM paciencia_dailyboard WHERE date LIKE '2032-05-%' ORDER BY date"
    wait_until(lambda: len(site.query(boards)) == 2, "the next day's board", seconds=90)
    today, tomorrow = site.query(boards)
    daily = ana.page.request.get("/api/v1/daily/bakers-dozen/2032-05-01").json()
    assert wins("bakers-dozen", daily["board"], today["line"].split())
    assert daily["par"] == len(today["line"].split())
    assert today["deal"] != tomorrow["deal"]
    assert ana.page.request.get("/api/v1/daily/bakers-dozen/2032-05-03").status == 404
