"""A record as its player sees it, and every page of a member's under axe-core."""

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.game import Game
from paciencia.rules import VARIANTS
from tests.coach.lost_games import LOST_GAMES
from tests.support.lines import winning_line
from tests.support.members import PASSWORD
from tests.support.site import wait_until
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
    guest.follow("Your record")

    expect(guest.page.locator(".tiles dd")).to_have_text(["2", "1", "50%", "1"])
    expect(guest.page.locator(".history .tag")).to_have_text(["Won", "Lost"])
    expect(guest.page.get_by_role("row", name="Best score")).to_contain_text(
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


LOST = LOST_GAMES[8]


def lose(person, but_for=0):
    """Opens the table on a game that is lost at move 22, with its last moves left to play."""
    person.visit("/play/bakers-dozen?deal=1")
    moves = LOST["moves"][: len(LOST["moves"]) - but_for]
    batch = {"variant": "bakers-dozen", "deal": str(LOST["deal"]), "index": 0, "actions": moves}
    person.post("/api/v1/games/a-lost-game/actions", data=batch)
    return person.visit(f"/play/bakers-dozen?deal={LOST['deal']}")


def log_of(person, game="a-lost-game"):
    answer = person.page.request.get(f"/api/v1/games/{game}")
    assert answer.ok, answer.text()
    return answer.json()["actions"]


@pytest.mark.parametrize("size", [(360, 740), (1366, 768), (844, 390)], ids=str)
def test_a_review_shows_the_move_that_lost_and_counts_as_help(new_person, check_access, size):
    guest = lose(new_person(viewport=dict(zip(("width", "height"), size, strict=True))))
    page = guest.visit("/replay/a-lost-game").page
    expect(page.locator("#review-text")).to_contain_text("counts as help")
    check_access(page)
    assert log_of(guest) == LOST["moves"]

    guest.button("Review it")
    expect(page.get_by_role("heading", name="Lost at move 22")).to_be_visible(timeout=60_000)
    fatal = page.get_by_role("button", name="Move 22 lost the game")
    expect(fatal).to_have_attribute("aria-current", "step")
    assert (guest.text("step"), page.locator(".mark.hint-from").count()) == ("21 / 30", 1)
    assert guest.text("outlook").startswith("Can be won in ")
    check_access(page)

    guest.press("ArrowRight")
    assert (guest.text("outlook"), page.locator(".mark").count()) == ("Cannot be won.", 0)
    plot = page.locator("#plot").bounding_box()
    page.mouse.click(plot["x"] + plot["width"] / 6, plot["y"] + plot["height"] / 2)
    assert guest.text("step") == "5 / 30"
    fatal.click()
    assert guest.text("caption").startswith("Better: ")

    assert log_of(guest) == [*LOST["moves"], "hint"]
    guest.visit(f"/play/bakers-dozen?deal={LOST['deal']}").press("u")
    wait_until(lambda: log_of(guest)[-2:] == ["hint", "undo"], "the game to go on from its mark")


def hold_back_moves(person):
    """Only the table's: another page of the same browser gets through."""
    person.page.route("**/actions", lambda route: route.abort())
    return person.page.context.new_page()


def test_a_replay_waits_for_moves_that_the_server_lacks(new_person):
    guest = lose(new_person(), but_for=1)
    other_tab = hold_back_moves(guest)
    guest.press("u")
    assert log_of(guest) == LOST["moves"][:-1]
    other_tab.goto("/replay/a-lost-game")
    expect(other_tab.locator("#step")).to_have_text("0 / 30")


def test_a_replay_waits_for_a_game_that_the_server_has_not_heard_of(new_person):
    guest = new_person().visit("/play/spider-1?deal=3")
    other_tab = hold_back_moves(guest)
    with guest.page.expect_request("**/actions") as sent:
        guest.press("d")
    assert other_tab.goto(f"/replay/{sent.value.url.split('/')[-2]}").status == 404
    expect(other_tab.locator("#step")).to_have_text("0 / 1")


def test_a_busy_server_says_so_and_a_won_game_is_reviewed_unasked(new_person):
    line = winning_line("spider-1", 1)
    guest = new_person().visit("/play/spider-1?deal=2")
    guest.skip_ahead("a-won-game", "1", 0, ["deal", "undo", *line])
    busy = {"status": 503, "json": {"detail": "The solver is busy."}}
    guest.page.route("**/review", lambda route: route.fulfill(**busy), times=1)
    page = guest.visit("/replay/a-won-game").page
    expect(page.locator("#review-text")).to_have_text("The solver is busy.")
    guest.button("Try again")
    expect(page.get_by_role("heading", name="Won")).to_be_visible(timeout=60_000)
    over = len(line) + 2 - int(guest.text("review-par"))
    assert guest.text("review-text") == f"{over} moves over par."
    assert "hint" not in log_of(guest, "a-won-game")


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
    assert ana.storage() == "[{},{}]"
