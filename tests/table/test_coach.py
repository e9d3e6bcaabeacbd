"""Can I still win, the warning and Take me back, with the real solver unless it says otherwise."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.site import wait_until
from tests.table.boards import board, fork, one_from_winning, run
from tests.table.player import piles_of

OUTLOOKS = "**/api/v1/outlooks/**"
HINTS = "**/api/v1/hints/**"
FAIR_HINTS = "**/api/v1/fair-hints/**"
TAKE_BACKS = "**/api/v1/take-backs/**"


def expect_sign(player, sign):
    expect(player.page.locator("#coach:not(.stale)")).to_have_text(sign)


def actions(player, count):
    return player.stored(lambda game: game["action_count"] == count)["actions"]


@pytest.mark.slow
def test_a_verdict_is_given_on_request_and_remembered_with_its_position(player):
    player.sit_at(fork()).drag("4-f")
    expect_sign(player, "Coach")
    player.button("Coach")
    player.button("Can I still win?")
    player.expect_message("This game can still be won.")
    player.drag("2-1")
    expect_sign(player, "Coach")
    player.press("w")
    player.expect_message("This game can no longer be won.")
    assert actions(player, 3) == "4-f hint 2-1"

    player.page.context.set_offline(True)
    for key, sign in [("u", "Winnable"), ("y", "Lost")]:
        player.press(key)
        expect_sign(player, sign)
    player.press("b")
    player.expect_message("Back 1 move.")


@pytest.mark.slow
def test_verdicts_outlast_a_reload(player):
    player.sit_at(fork()).coach(showOutlook=True)
    expect_sign(player, "Winnable")
    player.drag("2-1")
    expect_sign(player, "Lost")

    for questions in (OUTLOOKS, HINTS):
        player.page.route(questions, lambda route: route.abort())
    player.page.reload()
    expect_sign(player, "Lost")
    player.press("u")
    expect_sign(player, "Winnable")


@pytest.mark.slow
def test_no_longer_is_told_from_never_could_though_nothing_was_asked_before(player, new_player):
    player.sit_at(fork()).drag("2-1")
    player.press("w")
    player.expect_message("This game can no longer be won.")

    doomed = board("bakers-dozen", "JH KH QH", "JS QS KS", home="KC KD TH TS")
    other = new_player().sit_at(doomed)
    other.click(1)
    other.press("b")
    other.expect_message("This deal could never be won.")
    assert other.text("moves") == "1"


def test_always_on_follows_the_game_and_offers_the_way_back(player):
    player.sit_at(fork()).coach(showOutlook=True)
    expect_sign(player, "Winnable")
    player.drag("2-1")
    expect_sign(player, "Lost")
    player.expect_message("This game can no longer be won.")
    player.page.locator("#message").get_by_role("button", name="Take me back").dblclick(delay=60)
    player.expect_message("You lost by moving the Queen of spades to the King of hearts.")
    assert player.marked("mistake") == ["2", "1"]
    expect_sign(player, "Winnable")
    assert actions(player, 3) == "hint 2-1 undo"
    player.coach(showOutlook=False)
    expect_sign(player, "Coach")


def test_a_move_proved_to_lose_is_held_back_until_it_is_made_again(player):
    player.sit_at(fork()).coach(warnOfLoss=True)
    assert actions(player, 1) == "hint"
    player.page.mouse.dblclick(*player.point(2))
    player.expect_message("After that move, the game cannot be won.")
    assert player.piles() == piles_of(fork())
    player.drag("2-1")
    player.press("u", "y")
    assert (player.piles(), player.marked("mistake")) == (piles_of(fork()), ["2", "1"])
    player.button("Play anyway")
    player.drag("3-1")
    assert actions(player, 5) == "hint 2-1 undo redo 3-1", "A lost game has nothing to warn of."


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
    player.sit_at(fork()).page.route(OUTLOOKS, held.append)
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
def test_take_me_back_names_the_move_that_lost_and_shows_a_better(player):
    player.sit_at(fork())
    for move in ("4-f", "2-1", "4-f", "4-f", "3-1"):
        player.drag(move)
    player.expect_outcome("No moves left")
    player.page.locator("#outcome").get_by_role("button", name="Take me back").click()
    player.expect_message("Back 4 moves. You lost by moving the Queen of spades to the King of")
    player.expect_message("Try sending the Jack of hearts home.")
    assert player.marked("hint-from") == ["4"]
    assert actions(player, 10).endswith("3-1 hint undo undo undo undo")
    player.button("Play it")
    player.press("b")
    player.expect_message("This game can still be won.")


@pytest.mark.slow
def test_in_spider_the_way_back_costs_its_undos(player):
    # Finishing the suit before the deal leaves too few cards to deal onto.
    start = board(
        "spider-1", run("C", low="2"), "AC", "KC", "QC", "JC", home="KC " * 6, stock=run("C", "T")
    )
    player.page.route(
        TAKE_BACKS,
        lambda route: route.fulfill(json={"last_winnable": 0, "first_lost": 3, "line": ["5-6"]}),
    )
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

    player.sit_at(fork()).page.route(HINTS, refuse_once)
    player.hint()
    assert "The solver is busy." in player.heard()
    assert times[1] - times[0] >= 1


@pytest.mark.slow
def test_a_long_retry_after_is_honoured_without_asking_again(player):
    asked = []

    def refuse(route):
        asked.append(route.request.url)
        route.fulfill(status=429, headers={"Retry-After": "600"}, json={"detail": "Had enough."})

    player.sit_at(fork()).page.route(HINTS, refuse)
    for move in ("4-f", "4-f"):
        player.press("h")
        player.expect_message("Had enough.")
        player.drag(move)
    assert (len(asked), actions(player, 2)) == (1, "4-f 4-f")


@pytest.mark.slow
def test_a_finished_game_links_to_its_review(player):
    player.sit_at(one_from_winning()).click(2)
    player.page.locator("#outcome").get_by_role("link", name="Review this game").click()
    player.page.wait_for_url("**/replay/**")
    [game] = player.stored_games()
    assert (game["key"] in player.page.url, game["actions"]) == (True, "2-1")


@pytest.mark.slow
def test_a_game_that_was_left_offers_its_review(player):
    player.visit("/play/spanish-patience?deal=1").click(1)
    player.press("n")
    player.button("New deal")
    player.expect_message("See how your last game went.")
    player.button("Review")
    player.page.wait_for_url("**/replay/**")
    assert player.stored_games()[0]["key"] in player.page.url


@pytest.mark.slow
def test_a_grade_can_be_chosen_only_for_winnable_deals_and_is_shown(player):
    easy_deals = "SELECT 1 FROM paciencia_proveddeal WHERE variant = 'spider-1' AND grade = 'easy'"
    wait_until(lambda: len(player.site.query(easy_deals)) >= 4, "easy deals", seconds=300)
    player.visit("/play/spider-1?deal=1").button("Deal options")
    winnable, easy = player.page.get_by_role("switch"), player.page.get_by_label("Easy")
    winnable.uncheck()
    expect(easy).to_be_disabled()
    winnable.check()
    easy.check()
    player.press("Escape")
    for _ in range(3):
        last = player.text("deal-number")
        player.press("n")
        expect(player.page.locator("#deal-number")).not_to_have_text(last)
        assert player.text("deal-grade") == "easy"
    assert player.reload().text("deal-grade") == "easy"


@pytest.mark.slow
def test_an_answer_during_a_drag_does_not_cost_the_move(player):
    held = []
    player.sit_at(fork()).page.route(HINTS, held.append)
    with player.page.expect_request(HINTS):
        player.press("w")
    player.hold(2, 1, player.point(1))
    held[0].continue_()
    player.expect_message("This deal can be won.")
    player.page.mouse.up()
    assert actions(player, 2) == "hint 2-1"


@pytest.mark.slow
def test_take_me_back_with_no_move_made_is_no_help(player):
    player.sit_at(fork()).page.route(TAKE_BACKS, lambda route: pytest.fail("It asked."))
    player.press("b")
    expect(player.page.locator("#message")).to_be_hidden()
    player.drag("4-f")
    assert actions(player, 1) == "4-f"


@pytest.mark.slow
def test_the_keys_keep_their_place_when_a_message_offers_the_way_back(player):
    player.sit_at(fork()).drag("2-1")
    player.press("w")
    player.expect_message("This game can no longer be won.")
    player.page.locator("#message-action").focus()
    player.press("Enter")
    player.expect_message("Back 1 move.")
    expect(player.page.locator("#table .card:focus")).to_have_count(1)
