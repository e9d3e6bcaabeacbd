"""What players of FreeCell expect of the table."""

import pytest

from tests.support.boards import board
from tests.table.boards import long_runs
from tests.table.coaching import actions
from tests.table.player import name_of, piles_of

pytestmark = pytest.mark.usefixtures("one_tab")


def test_safe_cards_go_home_by_default_and_are_undone_with_their_move(player):
    start = board("freecell", "9S 3H 2H AH 5C", "6D", "8C AC 7D")
    player.sit_at(start).drag("1-2")
    moved = player.piles()
    assert (moved["1"], player.text("moves")) == (["9S", "3H"], "3")
    player.reload().press("u")
    assert (player.piles(), player.text("moves")) == (piles_of(start), "6")
    player.press("y")
    assert player.piles() == moved
    player.set(sendHome=False)
    player.reload().click(3)
    assert player.pile(3) == ["8C", "AC"]
    assert actions(player.send_now(), 10).startswith("1-2 1-f 1-f undo undo undo redo redo redo")


@pytest.mark.slow
def test_a_run_moves_at_once_within_the_limit_and_a_refusal_says_how_many_can(player):
    player.sit_at(long_runs()).click(1, 5)
    player.expect_message("That run has 5 cards, and only 4 can move there now.")
    assert (player.marked("refused"), player.text("moves")) == (["1"], "0")
    player.click("c3")
    player.click("c1")
    player.click("c2")
    player.expect_message("The King of diamonds has nowhere to go.")
    player.press("u", "u")
    player.click(1, 4)
    assert player.pile(4) == ["9C", "8H", "7S", "6H", "5S"]


@pytest.mark.slow
def test_a_click_goes_to_a_cell_last(player):
    player.visit("/play/freecell?deal=1").click(3)
    player.click(3)
    assert (player.pile("c1"), player.pile(2)[-2:]) == (["2H"], ["9C", "8D"])


@pytest.mark.slow
def test_deal_11982_could_never_be_won(player):
    player.visit("/play/freecell?deal=11982").drag("1-c1")
    player.press("h")
    player.expect_message("This deal could never be won.")


@pytest.mark.slow
def test_a_game_is_won_by_taps_that_follow_hints(phone):
    columns = "9H KS TS QH", "9S KH JH QS", "TH JS", "TC KD", "TD KC", "JC QD", "JD QC", ""
    phone.sit_at(board("freecell", *columns, home="9C 9D 8H 8S"))
    while phone.pile("f") < 52:
        move = phone.hint()
        phone.tap(name_of(move.source), move.count)
    phone.expect_outcome("You won")
