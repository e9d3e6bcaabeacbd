"""Can I still win, the warning and Take me back, with the browser's own solver."""

import pytest
from playwright.sync_api import expect

from paciencia.notation import read_moves
from tests.table.boards import board, fork, one_from_winning
from tests.table.coaching import actions, expect_sign
from tests.table.player import piles_of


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

    player.page.add_init_script("delete globalThis.WebAssembly")
    player.page.route("**/api/v1/outlooks/**", lambda route: route.abort())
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
def test_take_me_back_with_no_move_made_is_no_help(player):
    player.sit_at(fork()).press("b")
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


@pytest.mark.slow
def test_a_lost_spider_game_says_why_and_tells_twin_cards_apart(player):
    player.visit("/play/spider-1?deal=3")
    for move in read_moves("deal deal 8-3 7-9 1-3 deal 6-1 deal 5-3 10-3 deal"):
        player.press("d") if move.is_deal else player.drag(move)
    player.press("w")
    player.expect_message("The 4 of spades in column 3 can never move.")
    player.press("b")
    player.expect_message(
        "You lost by moving the 3 of spades in column 5 to the 4 of spades in column 3."
    )
    assert "5" in player.marked("mistake")
