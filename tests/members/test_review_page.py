"""A game's replay and its review, with the real solver."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.coach.lost_games import LOST_GAMES
from tests.support.lines import winning_line
from tests.support.site import wait_until
from tests.table.screens import SCREENS, inside, overlap, resize

pytestmark = pytest.mark.slow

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


@pytest.mark.parametrize("size", [(360, 640), (1366, 768), (844, 390)], ids=str)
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
    expect(fatal.locator(".played")).to_be_in_viewport(ratio=1)
    assert guest.marked("mistake")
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
    page.get_by_role("link", name="Back to the game").click()
    page.wait_for_url("**/play/**")
    guest.ready().press("u")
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


def test_a_won_game_is_reviewed_unasked_and_every_move_over_par_is_explained(new_person):
    line = winning_line("spider-1", 1)
    guest = new_person().visit("/play/spider-1?deal=2")
    guest.skip_ahead("a-won-game", "1", 0, ["deal", "restart", *["deal", "undo"] * 10, *line])
    busy = {"status": 503, "json": {"detail": "The solver is busy."}}
    guest.page.route("**/review", lambda route: route.fulfill(**busy), times=1)
    page = guest.visit("/replay/a-won-game").page
    expect(page.locator("#review-text")).to_have_text("The solver is busy.")
    guest.button("Try again")
    expect(page.get_by_role("heading", name="Won")).to_be_visible(timeout=60_000)
    over = len(line) + 20 - int(guest.text("review-par"))
    assert guest.text("review-text").startswith(
        f"{over} moves over par. That is since your restart"
    )
    expect(page.get_by_text("so par may drop")).to_be_visible()
    assert "hint" not in log_of(guest, "a-won-game")
    costs = [int(cost) for cost in page.locator(".cost").all_text_contents()]
    assert (sum(costs), costs) == (over, sorted(costs, reverse=True))
    assert page.locator("#plot .detour.band").count() == len(costs)
    # The first deal itself gains ground, if the best known win begins with it.
    largest = page.locator(".turning-point").first
    expect(largest).to_contain_text(re.compile(r"Moves [12] to \d+ gained nothing.*10 undos"))

    before = guest.piles()
    page.get_by_role("button", name="Watch the better way").first.click()
    expect(page.locator("#outlook")).to_contain_text("The better way: move")
    assert guest.piles() != before
    largest.click()
    assert (guest.piles(), guest.text("watch-label")) == (before, "Play")


@pytest.mark.parametrize("variant", ["spider-1", "klondike-3"])
def test_a_replay_fits_every_screen(new_person, variant):
    guest = new_person().visit(f"/play/{variant}?deal=2")
    batch = {"variant": variant, "deal": "1", "index": 0, "actions": winning_line(variant, 1)[:20]}
    guest.post("/api/v1/games/a-game-begun/actions", data=batch)
    guest.visit("/replay/a-game-begun").press("End")
    for width, height in SCREENS[:-2]:
        resize(guest, (width, height))
        window = {"left": 0, "top": 0, "right": width, "bottom": height}
        parts = guest.boxes("#table, #review, .timeline, .tool, .figures dl")
        assert all(inside(part, window) for part in parts), width
        assert not any(overlap(*pair) for pair in combinations(parts, 2)), width
        [table] = guest.boxes("#table")
        assert all(
            inside(it, table) for it in guest.boxes("[data-card], .stock-count:not([hidden])")
        ), width


def test_the_replays_controls_follow_the_players_settings(new_person):
    guest = lose(new_person(viewport={"width": 390, "height": 844}))
    guest.visit("/replay/a-lost-game").press("p")
    expect(guest.page.locator("#step")).not_to_have_text("0 / 30")
    guest.press("P")
    assert guest.text("watch-label") == "Play"

    guest.visit("/play/bakers-dozen").set(leftHanded=True, shortcuts=False)
    guest.visit("/replay/a-lost-game").press("p")
    assert guest.text("watch-label") == "Play"
    for width, height, edge in (390, 844, "left"), (1366, 768, "left"), (844, 390, "top"):
        guest.page.set_viewport_size({"width": width, "height": height})
        places = [box[edge] for box in guest.boxes(".tool")]
        assert places == sorted(set(places))
