"""A record as its player sees it, and every page of a member's under axe-core."""

import json

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.game import Game
from paciencia.rules import VARIANTS
from tests.support.lines import winning_line
from tests.support.members import PASSWORD
from tests.table.player import piles_of

pytestmark = pytest.mark.slow


def after(actions):
    game = Game(deal(VARIANTS["spider-1"], 1))
    for action in actions:
        game.act(action)
    return piles_of(game.position)


def test_a_guest_wins_once_loses_once_and_replays_the_win(new_person, check_access):
    line = winning_line("spider-1", 1)
    guest = new_person(viewport={"width": 360, "height": 740}, color_scheme="dark")
    guest.visit("/play/spider-1?deal=2").press("d")
    guest.visit("/play/spider-1?deal=1").button("Play deal 1")
    guest.stored(lambda game: game["was_left"])
    guest.press("d", "u")
    game = guest.stored(lambda game: game["action_count"] == 2)["key"]
    guest.skip_ahead(game, "1", 2, line[:-1])
    guest.reload().drag(line[-1])
    guest.press("u", "y")
    guest.reload().button("Menu")
    guest.follow("Statistics")

    expect(guest.page.locator(".tiles dd[id]")).to_have_text(
        ["2", "1", "50%", "1", f"{1298 - len(line):,}"]
    )
    expect(guest.page.locator(".history .tag")).to_have_text(["Won", "Lost"])
    expect(guest.page.locator("#wins").get_by_role("row", name="Best score")).to_contain_text(
        f"{1298 - len(line):,}"
    )
    check_access(guest.page)

    guest.page.get_by_role("link", name="Replay").first.click()
    log = ["deal", "undo", *line, "undo", "redo"]
    assert guest.ready().piles() == after([])
    for key, steps in [("ArrowRight", 1), ("ArrowRight", 2), ("End", len(log)), ("ArrowLeft", -1)]:
        guest.press(key)
        assert guest.piles() == after(log[:steps])
    assert guest.text("caption") == "Undo."
    guest.button("Play")
    expect(guest.page.locator("#caption")).to_have_text("Redo. Won.")


@pytest.mark.parametrize(
    ("width", "scheme", "day"), [(360, "dark", "2033-01-10"), (1366, "light", "2033-02-10")]
)
def test_every_page_is_accessible_and_fits(
    new_person, check_access, site, put_dailies, name, width, scheme, day
):
    site.set_clock(f"{day} 12:00")
    line = put_dailies(day, day.replace("-10", "-11"))
    size = {"width": width, "height": 740}
    ana = new_person(viewport=size, color_scheme=scheme, timezone_id="UTC")

    def check(*paths):
        for path in paths:
            assert ana.page.goto(path).ok
            check_access(ana.page)

    check("/login", "/reset", "/reset/x/y", "/privacy", "/daily", "/record/spider-2", "/signup")
    ana.enter("Sign up", "<b>", "short")
    check_access(ana.page)
    ana.sign_up(name.ljust(24, "W"))
    check("/daily/spider-1", f"/daily/spider-1/{day}/results")
    ana.skip_ahead(f"daily-{day}-spider-1", day, 0, line)
    ana.skip_ahead("an-ordinary-win", "1", 0, line)
    check("/daily", "/daily/spider-1", f"/daily/spider-1/{day}/results", "/record/spider-1")
    check("/replay/an-ordinary-win", "/account", "/account/password", "/account/delete")

    with ana.page.expect_download() as download:
        ana.follow("download them")
    assert "an-ordinary-win" in download.value.path().read_text()
    ana.page.get_by_label("Password").fill(PASSWORD)
    ana.button("Delete my account")
    expect(ana.page.get_by_role("heading", name="Your account is deleted")).to_be_visible()
    check_access(ana.page)
    # All that is left is the tab's own note that it is open.
    assert json.loads(ana.storage()) == [{}, {"paciencia.1.visiting": "true"}]
