"""What players of Klondike expect of the table."""

import re

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.rules import DEAL, VARIANTS
from tests.support.boards import after, board
from tests.table.boards import turning_stock
from tests.table.coaching import actions
from tests.table.player import piles_of

pytestmark = pytest.mark.usefixtures("one_tab")


def test_every_quick_click_on_the_stock_draws_and_undo_goes_back_across_the_turn(player):
    start = deal(VARIANTS["klondike-3"], 1)
    spot = player.visit("/play/klondike-3?deal=1").middle('[data-slot="stock"]')
    for _ in range(8):
        player.page.mouse.click(*spot)
    expect(player.page.locator('[data-slot="stock"].turns-over')).to_be_visible()
    player.page.mouse.click(*spot)
    assert player.piles() == piles_of(start)
    player.press("u")
    assert player.piles() == piles_of(after(start, "deal " * 8))
    assert player.text("moves") == "10"


@pytest.mark.slow
def test_safe_cards_wait_to_be_asked_and_one_that_is_brought_back_stays(player):
    columns = "<KD> <QC> TH", "<KH> 9D", "<KS> <KC> <QS> <QH> <QD> JC", "<JH> <JS> JD"
    player.sit_at(board("klondike-3", *columns, waste="TD TS TC", home="9C 8D 9H 9S"))
    player.drag("2-f")
    assert (player.pile("f"), player.text("score")) == (36, "15")
    player.set(sendHome=True)
    player.drag("fs-1")
    assert (player.pile(1)[-2:], player.text("score")) == (["TH", "9S"], "0")
    player.drag("2-5")
    # The tens on the waste stay, since three are drawn.
    assert (player.pile("f"), player.pile("waste")) == (37, ["TD", "TS", "TC"])


@pytest.mark.slow
def test_being_stuck_is_noticed_although_the_stock_can_turn(player):
    player.visit("/play/klondike-3?deal=64")
    expect(player.page.locator("#outcome")).to_be_hidden()
    player.click(5)
    player.expect_outcome("No card left to play")


@pytest.mark.slow
def test_auto_complete_plays_off_the_stock_but_leaves_turning_it_over_to_the_player(player):
    columns = "KS QH JS", "KH"
    player.sit_at(board("klondike-1", *columns, stock="QS JH TS", home="KC KD TH 9S"))
    player.press("d", "d", "d")
    player.expect_outcome("You won")
    assert actions(player.send_now(), 10).startswith("deal deal w-f deal w-f")


@pytest.mark.slow
def test_drawing_until_a_card_shows_is_one_hint(player):
    player.sit_at(board("klondike-1", "<KS> JS", stock="QS 9S TS", home="KC KD KH 8S"))
    assert player.hint() == DEAL
    player.expect_message("Draw until the 9 of spades shows. That card goes home.")
    player.click("stock")
    player.expect_message("Draw until the 9 of spades shows.")
    assert (player.marked("hint-from"), player.heard().count("Draw until")) == (["stock"], 1)
    player.click("stock")
    player.expect_message("Send the 9 of spades home.")
    player.press("u", "u", "h")
    player.button("Play it")
    assert player.pile("waste") == ["QS", "9S"]


@pytest.mark.slow
def test_a_game_is_won_by_keyboard_alone_with_hints_announced(player):
    position = turning_stock("klondike-3")
    player.sit_at(position).set(autoComplete=False)
    while not position.is_won:
        position = position.play(player.hint())
        player.press("Enter")
        assert player.piles() == piles_of(position)
    player.expect_outcome("You won")


@pytest.mark.slow
def test_a_fair_hint_names_a_card_of_the_stock_only_once_it_has_been_seen(player):
    player.sit_at(board("klondike-1", "<KS> JS", stock="QS 9S TS", home="KC KD KH 8S"))
    player.coach(fairHints=True)
    assert player.hint() == DEAL
    for _ in range(3):
        player.expect_message("Look through the stock first.")
        player.click("stock")
    expect(player.page.locator("#message")).to_be_hidden()
    assert player.hint() == DEAL
    player.expect_message(re.compile("Draw until the 9 of spades shows.*only the cards that you"))
