"""The coach in a browser without WebAssembly, where the server answers.

Answers that no position is sure to give, such as "could not tell", are supplied here too.
"""

import time

import pytest
from playwright.sync_api import expect

from paciencia.solver import solve
from tests.support.boards import board, run
from tests.support.site import wait_until
from tests.table.boards import fork, tall_column
from tests.table.coaching import actions, expect_sign

OUTLOOKS = "**/api/v1/outlooks/**"
HINTS = "**/api/v1/hints/**"
FAIR_HINTS = "**/api/v1/fair-hints/**"
TAKE_BACKS = "**/api/v1/take-backs/**"


@pytest.fixture
def new_player(new_player):
    def make(**options):
        player = new_player(**options)
        player.page.add_init_script("delete globalThis.WebAssembly")
        return player

    return make


def test_the_server_gives_every_kind_of_help(player):
    routes = set()
    player.page.on("request", lambda it: routes.add(it.url.split("/")[-2]))
    player.sit_at(fork()).drag("4-f")
    player.hint()
    player.drag("2-1")
    player.drag("4-f")
    player.coach(showOutlook=True)
    expect_sign(player, "Lost")
    player.press("b")
    player.expect_message("Back 2 moves. You lost by moving the Queen of spades")
    assert routes >= {"hints", "outlooks", "take-backs"}

    player.coach(showOutlook=False)
    player.page.context.set_offline(True)
    player.drag("3-2")
    player.press("h")
    player.expect_message("Help from here needs the connection.")


def test_a_line_that_does_not_win_is_not_believed(player):
    answer = {"verdict": "winnable", "line": ["4-f"], "guess": None}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.sit_at(fork()).press("w")
    player.expect_message("The server's solution does not win.")


def test_where_the_solver_could_not_tell_a_move_is_labelled_a_guess(player):
    # No position keeps every future solver in doubt, so this answer alone is supplied.
    answer = {"verdict": "unknown", "line": [], "guess": "1-2", "reason": {"text": "Odds."}}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.sit_at(board("spider-1", "5C", "6C")).press("h")
    player.expect_message("A guess: Move the 5 of spades")
    player.expect_message("could not tell whether this can be won. Odds.")
    answer["guess"] = None
    player.press("h")
    expect(player.page.locator("#message-text")).to_contain_text("could not tell")
    assert not player.boxes(".mark")


@pytest.mark.slow
def test_even_could_not_tell_is_help(player):
    answer = {"verdict": "unknown", "line": [], "guess": None}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.visit("/play/spider-1?deal=1").press("h")
    player.expect_message("could not tell")
    player.press("d")
    assert player.stored(lambda game: game["has_moved"])["actions"] == "hint deal"


@pytest.mark.slow
def test_an_answer_for_a_position_that_was_left_is_dropped(player):
    player.visit("/play/spanish-patience?deal=1")
    held = []
    player.page.route(HINTS, held.append)
    with player.page.expect_request(HINTS):
        player.press("h")
    player.click(1)
    with player.page.expect_event("requestfinished", lambda request: "/hints/" in request.url):
        held[0].fulfill(json={"verdict": "unwinnable", "line": [], "guess": None})
    assert player.stored(lambda game: game["actions"])["actions"] == "1-f"
    assert "cannot be won" not in player.heard()
    expect(player.page.locator("#message")).to_be_hidden()


@pytest.mark.slow
def test_a_long_hint_on_a_small_phone_covers_no_card(new_player):
    # A guess has the longest small print, and only a supplied answer is sure to be one.
    answer = {"verdict": "unknown", "line": [], "guess": "1-2"}
    phone = new_player(viewport={"width": 360, "height": 640}).sit_at(tall_column("spider-1"))
    phone.page.route(HINTS, lambda route: route.fulfill(json=answer))

    def lowest():
        return max(card["bottom"] for card in phone.boxes(".card"))

    before = lowest()
    phone.hint()
    top = phone.boxes("#message")[0]["top"]
    assert before > top
    wait_until(lambda: lowest() <= top, "the cards to give way")


@pytest.mark.slow
def test_a_fair_hint_that_loses_is_held_back_and_the_last_offers_the_way_back(player):
    # Finishing the suit before the deal leaves too few cards to deal onto.
    start = board(
        "spider-1",
        run("C", low="2"),
        "AC",
        *["KC", "QC", "JC"],
        home="KC " * 6,
        stock=run("C", "T"),
    )
    lines = iter([["2-1"], []])
    player.page.route(FAIR_HINTS, lambda route: route.fulfill(json={"line": next(lines)}))
    player.sit_at(start).coach(warnOfLoss=True, fairHints=True)
    player.hint()
    player.button("Play it")
    player.expect_message("After that move, the game cannot be won.")
    player.button("Play anyway")
    player.press("h")
    player.expect_message("No move looks of any use.")
    expect(player.page.locator("#message-action")).to_have_text("Take me back")


@pytest.mark.slow
def test_no_move_waits_for_the_coach_and_a_late_answer_is_dropped(player):
    held = []
    player.page.route(OUTLOOKS, held.append)
    player.sit_at(fork())
    with player.page.expect_request(OUTLOOKS):
        player.coach(warnOfLoss=True, showOutlook=True)
    player.drag("2-1")
    assert player.pile(1)[-1] == "QS"
    with player.page.expect_event("requestfinished", lambda it: "/outlooks/" in it.url):
        held[0].fulfill(json={"verdict": "winnable", "moves": {}})
    expect_sign(player, "Checking")
    assert actions(player, 1) == "2-1"
    for route in held[1:]:
        route.abort()


@pytest.mark.slow
def test_in_spider_the_way_back_costs_its_undos(player):
    # Finishing the suit before the deal leaves too few cards to deal onto.
    start = board(
        "spider-1", run("C", low="2"), "AC", "KC", "QC", "JC", home="KC " * 6, stock=run("C", "T")
    )
    answer = {"last_winnable": 0, "first_lost": 3, "line": [*map(str, solve(start).moves)]}
    player.page.route(TAKE_BACKS, lambda route: route.fulfill(json=answer))
    player.sit_at(start)
    for move in ("4-3", "5-3", "2-1"):
        player.drag(move)
    player.expect_outcome("Too few cards to deal")
    before = int(player.text("score"))
    player.press("b")
    player.expect_message("Back 3 moves, for 3 points. This can be won. The solver could not tell")
    assert "You lost" not in player.heard()
    assert int(player.text("score")) == before - 100 - 3


@pytest.mark.slow
def test_a_busy_solver_is_waited_for_and_the_player_is_told(player):
    times = []

    def refuse_once(route):
        times.append(time.monotonic())
        if len(times) > 1:
            return route.continue_()
        return route.fulfill(status=503, headers={"Retry-After": "1"}, json={"detail": "Busy."})

    player.page.route(HINTS, refuse_once)
    player.sit_at(fork())
    player.hint()
    assert "The solver is busy." in player.heard()
    assert times[1] - times[0] >= 1


@pytest.mark.slow
def test_a_long_retry_after_is_honoured_without_asking_again(player):
    asked = []

    def refuse(route):
        asked.append(route.request.url)
        route.fulfill(status=429, headers={"Retry-After": "600"}, json={"detail": "Had enough."})

    player.page.route(HINTS, refuse)
    player.sit_at(fork())
    for move in ("4-f", "4-f"):
        player.press("h")
        player.expect_message("Had enough.")
        player.drag(move)
    assert (len(asked), actions(player, 2)) == (1, "4-f 4-f")


@pytest.mark.slow
def test_an_answer_during_a_drag_does_not_cost_the_move(player):
    held = []
    player.page.route(HINTS, held.append)
    player.sit_at(fork())
    with player.page.expect_request(HINTS):
        player.press("w")
    player.hold(2, 1, player.point(1))
    held[0].continue_()
    player.expect_message("This deal can be won.")
    player.page.mouse.up()
    assert actions(player, 2) == "hint 2-1"


def test_a_click_on_the_hinted_card_plays_the_hint(player):
    # A click would otherwise choose the nearer King.
    start = board("bakers-dozen", "JH QH", "KS", "KH", home="KC KD TH QS")
    answer = {"verdict": "winnable", "line": ["1-3", "1-f", "3-f", "3-f", "2-f"], "guess": None}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    hinted = player.sit_at(start).hint()
    player.click(1)
    assert player.stored(lambda game: game["has_moved"])["actions"].split()[1] == str(hinted)
