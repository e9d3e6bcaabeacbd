"""Deals are fetched before they are wanted."""

import pytest
from playwright.sync_api import Error

from tests.support.lines import wins
from tests.support.site import wait_until

pytestmark = pytest.mark.slow

GRADES = ("easy", "medium", "hard")
SHELVES = """Object.keys(localStorage)
  .filter((key) => key.includes(".proved.")).map((key) => key.split(".")[5])"""


def is_stocked(tab):
    shelves = tab.page.evaluate(SHELVES)
    return len(shelves) >= 4 and set(shelves) >= set(GRADES)


def test_deals_of_every_grade_need_no_network(open_tab, profile):
    tab = open_tab(variant="spanish-patience")
    wait_until(lambda: is_stocked(tab), "deals to be fetched", seconds=90)
    profile.set_offline(True)
    spare = len(tab.page.evaluate(SHELVES)) - len(GRADES)

    deals = [tab.call("deal", {"winnable": True, "grade": grade}) for grade in GRADES]
    assert tuple(it["grade"] for it in deals) == GRADES
    # With no network, any winnable deal stands in for the grade that has run out.
    deals += [tab.call("deal", {"winnable": True, "grade": "hard"}) for _ in range(spare)]
    assert len({it["deal"] for it in deals}) == len(deals) >= 4
    assert all(it["proved"] and wins(it["variant"], it["board"], it["line"]) for it in deals)
    tab.page.evaluate("window.Worker = undefined")
    with pytest.raises(Error, match="A new winnable deal needs the connection"):
        tab.call("deal", {"winnable": True})
    assert tab.resume()["id"] == deals[-1]["id"]
    assert not tab.call("deal", {"winnable": False})["proved"]


def test_a_grade_that_has_run_out_gives_way_to_another(open_tab, profile):
    profile.route("**/deals/*grade=hard*", lambda route: route.fulfill(json=[]))
    tab = open_tab(variant="spanish-patience")
    for _ in range(6):
        dealt = tab.call("deal", {"winnable": True, "grade": "hard"})
        if dealt["grade"] != "hard":
            break
    assert (dealt["proved"], dealt["grade"] in ("easy", "medium")) == (True, True)
