"""Auto complete, Undo and Restart, the score, being stuck, and winning."""

import pytest
from playwright.sync_api import expect

from tests.table.boards import board, one_from_winning, run
from tests.table.player import AT_REST

pytestmark = pytest.mark.usefixtures("one_tab")


def nearly_in_order():
    """After 1-2 no card lies on a lower one, though there are gaps and equal ranks."""
    return board("bakers-dozen", "9H JH", "QS", "KS KH TH", home="JC JD 8H 9S")


def test_auto_complete_counts_each_card_and_undo_does_not_set_it_off_again(player):
    player.sit_at(nearly_in_order())
    player.drag("1-2")
    player.expect_outcome("You won")
    assert player.text("moves") == "14"
    player.press("u")
    assert (player.pile("f"), player.text("moves")) == (51, "15")
    expect(player.page.locator("#outcome")).to_be_hidden()


def test_auto_complete_waits_for_order_and_can_be_turned_off(player):
    player.sit_at(nearly_in_order())
    player.drag("3-1")
    assert player.text("moves") == "1"
    player.press("u")
    player.set(autoComplete=False)
    player.drag("1-2")
    assert player.text("moves") == "3"


@pytest.mark.slow
def test_closing_the_tab_during_auto_complete_is_a_win(new_player):
    player = new_player(reduced_motion="no-preference")
    player.page.clock.install()
    player.sit_at(nearly_in_order()).page.evaluate(AT_REST)
    player.page.clock.pause_at("2100-01-01")
    player.click(1)
    assert player.page.evaluate("outcome.hidden"), "The cards should still be flying."
    tab, player.page = player.page, player.page.context.new_page()
    tab.close(run_before_unload=True)
    assert player.stored(lambda game: game["won_at"])["action_count"] == 14


def test_every_move_deal_undo_and_redo_counts_and_restart_starts_afresh(player):
    player.sit_at(board("spider-1", "<9C> 5C", "6C", stock=20))
    start = player.piles()
    player.click(1)
    player.click("stock")
    played = player.piles()
    for name in ("Undo", "Undo", "Undo"):
        player.page.get_by_role("button", name=name).click(force=True)
    assert (player.piles(), player.text("moves")) == (start, "4")
    player.button("Redo")
    player.button("Redo")
    assert (player.piles(), player.text("moves"), player.text("score")) == (played, "6", "494")

    player.button("Restart")
    player.page.click("#confirm-yes")
    expect(player.page.locator("#moves")).to_have_text("0")
    assert (player.piles(), player.text("score")) == (start, "500")
    game = player.send_now().stored(lambda game: game["actions"].endswith("restart"))
    assert game["actions"] == "1-2 deal undo undo redo redo restart"
    assert len(player.stored_games()) == 1


@pytest.mark.slow
def test_undoing_and_redoing_a_suit_never_raises_the_score(player):
    player.sit_at(board("spider-1", run("C", low="2"), "AC"))
    player.drag("2-1")
    assert player.text("score") == "599"
    for lap in range(1, 21):
        player.press("u")
        assert player.text("score") == str(500 - 2 * lap)
        player.press("y")
        assert player.text("score") == str(599 - 2 * lap)


def test_stuck_is_announced_when_no_move_is_left_and_only_then(player):
    player.sit_at(board("bakers-dozen", "JH QH KH TS", "QS KS JS", home="KC KD TH 9S"))
    notice = player.page.locator("#outcome")
    player.drag("1-f")
    expect(notice).to_be_hidden()
    player.drag("2-f")
    player.expect_outcome("No moves left")
    assert "No moves left" in player.heard()
    notice.get_by_role("button", name="Undo").click()
    expect(notice).to_be_hidden()
    player.drag("2-f")
    notice.get_by_role("button", name="Look at the cards").click()
    expect(notice).to_be_hidden()
    expect(player.page.locator("#undo")).to_be_focused()


@pytest.mark.slow
def test_a_stuck_game_is_not_ended_unasked_except_from_its_own_panel(player):
    player.sit_at(board("bakers-dozen", "JH QH KH TS", "QS KS JS", home="KC KD TH 9S"))
    player.drag("1-f")
    player.drag("2-f")
    player.button("Look at the cards")
    player.press("r")
    player.button("Keep playing")
    player.visit("/play/bakers-dozen?deal=5").button("Keep playing")
    assert player.text("moves") == "2"
    player.page.locator("#outcome").get_by_role("button", name="Restart").click()
    expect(player.page.locator("#moves")).to_have_text("0")


def test_ordered_runs_with_an_empty_column_and_stock_are_not_stuck(player):
    runs = [run("C", "K", "Q")] * 6 + [run("C", "7", "6")] * 3
    player.sit_at(board("spider-1", *runs, "", stock=60, home="KC KC"))
    expect(player.page.locator("#outcome")).to_be_hidden()
    player.drag("1-10")
    player.click("stock")
    assert player.text("moves") == "2"


def test_a_dead_spider_game_has_its_own_notice(player):
    player.sit_at(board("spider-1", run("C", low="2"), "AC", stock=10, home="KC " * 6))
    expect(player.page.locator("#outcome")).to_be_hidden()
    player.drag("2-1")
    player.expect_outcome("Too few cards to deal")


LAST_MOVES = {
    "drag": lambda player: player.drag("2-1"),
    "click": lambda player: player.click(2),
    "key": lambda player: player.press("ArrowRight", "ArrowRight", "Enter"),
}


@pytest.mark.parametrize("finish", LAST_MOVES.values(), ids=LAST_MOVES)
@pytest.mark.slow
def test_a_win_is_declared_however_it_came_and_counts_once(player, finish):
    player.sit_at(one_from_winning())
    finish(player)
    player.expect_outcome("You won")
    player.press("u")
    expect(player.page.locator("#outcome")).to_be_hidden()
    player.press("y")
    player.expect_outcome("You won")
    player.reload().expect_outcome("You won")
    assert player.stored(lambda game: game["action_count"] == 3)["won_moves"] == 1
    assert len(player.stored_games()) == 1


@pytest.mark.slow
def test_a_won_game_is_announced_once_and_what_follows_it_is_a_new_game(new_player):
    player = new_player()
    player.page.clock.install()
    player.sit_at(one_from_winning()).set(autoComplete=False)
    player.drag("2-3")
    player.page.clock.fast_forward("05:00")
    player.drag("3-1")
    player.press("p", "p")
    assert player.heard().count("You won") == 1
    player.reload().expect_outcome("You won")
    assert "You won" not in player.heard()

    player.button("Play again")
    expect(player.page.locator("#clock")).to_have_text("0:00")
    player.drag("2-3")
    player.press("n")
    expect(player.page.get_by_role("dialog", name="Leave this game?")).to_be_visible()


def test_coming_to_play_after_a_win_brings_a_new_deal(player):
    player.sit_at(one_from_winning()).drag("2-1")
    player.page.goto("/")
    player.page.get_by_role("link", name="Play Spider, 1 suit Gentle").click()
    assert (player.ready().text("moves"), player.pile("f")) == ("0", 0)
