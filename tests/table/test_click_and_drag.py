import pytest
from playwright.sync_api import expect

from tests.table.boards import board, run

pytestmark = pytest.mark.usefixtures("one_tab")


def test_a_click_prefers_home_then_a_card_then_an_empty_column(player):
    player.sit_at(board("spanish-patience", "9S 5H AH", "", "2C", "8D 4C", "6D"))
    player.click(1)
    assert player.pile("f") == 1
    player.click(1)
    assert player.pile(5) == ["6D", "5H"]
    player.click(3)
    assert player.pile(2) == ["2C"]


def test_a_click_takes_the_run_along_and_only_a_top_card_goes_home(player):
    player.sit_at(board("spanish-patience", "9S 3H 2S", "", "4D", home="2H"))
    player.click(1, count=2)
    assert (player.pile(3), player.pile("f")) == (["4D", "3H", "2S"], 2)


def test_repeated_clicks_visit_each_parent_rightwards_whatever_its_suit(player):
    player.sit_at(board("spanish-patience", "6H", "8S 5H", "6C", "2S", "6D"))
    for source, target in [(2, 3), (3, 5), (5, 1), (1, 3)]:
        player.click(source)
        assert player.pile(target)[-1] == "5H"


def test_a_click_in_spider_prefers_the_same_suit(player):
    player.sit_at(board("spider-2", "<2C> 5H", "6C", "", "6H"))
    player.click(1)
    assert (player.pile(1), player.pile(4)) == (["2C"], ["6H", "5H"])


def test_a_double_click_plays_one_card_and_deals_one_row(player):
    player.sit_at(board("spanish-patience", "9S 2H AH"))
    player.page.mouse.dblclick(*player.point(1))
    assert player.pile(1) == ["9S", "2H"]

    player.visit("/play/spider-1?deal=1")
    player.page.mouse.dblclick(*player.point("stock", count=50))
    assert len(player.pile("stock")) == 40


def test_with_autoplay_off_a_click_moves_nothing_but_drags_and_keys_do(player):
    player.sit_at(board("spanish-patience", "9S AS AH", "2C"))
    assert player.pile("f") == 0, "Autoplay sends nothing home by itself."
    player.set(autoplay=False)
    player.click(1)
    assert player.text("moves") == "0"
    player.drag("1-2")
    assert player.pile(2) == ["2C", "AH"]
    player.press("ArrowRight", "Enter")
    assert player.pile(1) == ["9S"]


def test_a_drag_shows_the_legal_piles_and_drops_on_the_one_overlapped_most(player):
    player.sit_at(board("spanish-patience", "9S 5H", "2C", "6C", "6D", "8D"))

    def between(left, right, share):
        (x, y), (next_x, _) = player.point(left), player.point(right)
        return x + share * (next_x - x), y

    for at, column in [(between(3, 4, 0.4), 3), (between(3, 4, 0.6), 4), (between(4, 5, 0.7), 4)]:
        player.hold(1, 1, at)
        assert (player.marked("open"), player.marked("aimed")) == (["3", "4"], [str(column)])
        player.page.mouse.up()
        assert player.pile(column)[-1] == "5H"
        assert not player.boxes(".mark")
        player.press("u")


def test_a_card_dropped_on_any_foundation_finds_its_own(player):
    player.sit_at(board("bakers-dozen", "9S AC"))
    spades = player.boxes(".foundation")[3]
    player.hold(1, 1, (spades["left"] + spades["width"] / 2, spades["top"] + 5))
    player.page.mouse.up()
    assert player.boxes('[data-card="AC"]')[0]["left"] == player.boxes(".foundation")[0]["left"]
    player.hold("f", 1, player.point(1))
    player.page.mouse.up()
    assert player.pile("f") == 1, "Only Undo takes a card back."


def test_a_refused_drop_says_why_and_returns_the_card(player):
    player.sit_at(board("spanish-patience", "9S 5H", "2S", "2C"))
    before = player.boxes('[data-card="5H"]')
    player.drag("1-3")
    player.expect_message("The 5 of hearts cannot go on the 2 of clubs")
    assert (player.boxes('[data-card="5H"]'), player.text("moves")) == (before, "0")


def test_the_stock_is_refused_with_an_empty_column_at_no_cost(player):
    player.sit_at(board("spider-1", "5C", "", "7C", "", stock=10))
    player.click("stock")
    player.expect_message("Every column needs a card before you can deal.")
    assert player.marked("refused") == ["2", "4"]
    assert (player.text("moves"), player.text("score")) == ("0", "500")


def test_a_run_that_is_too_long_is_refused_at_no_cost(player):
    player.sit_at(board("spanish-patience", "9S 5H 4C 3D", "", "6C"))
    for attempt in (lambda: player.click(1, count=3), lambda: player.drag("1-3x3")):
        attempt()
        player.expect_message("That run has 3 cards, and only 2 can move there now.")
        assert (player.marked("refused"), player.text("moves")) == (["1"], "0")


def test_a_face_down_card_is_in_no_run_and_no_suit(player):
    player.sit_at(board("spider-1", f"<KC> {run('C', 'Q', '2')}", "<5C> AC", ""))
    x, y = player.point(1, count=12)
    player.page.mouse.click(x, y - 4)
    player.expect_message("A face-down card cannot be moved.")
    player.drag("2-1")
    assert (len(player.pile(1)), player.pile("f")) == (13, 0)
    player.press("u")
    assert player.pile(2) == ["down", "AC"]


def test_a_suit_is_collected_once_the_whole_row_is_dealt(player):
    player.sit_at(board("spider-1", run("C", low="2"), "9C", stock="AC " + "3C 4C 5C " * 3))
    player.click("stock")
    assert (player.pile(1), player.pile(2), player.pile("f")) == ([], ["9C", "3C"], 13)
    assert player.pile(10)[-1] == "5C"


def test_safe_cards_go_home_only_when_asked_and_only_when_nothing_needs_them(player):
    player.sit_at(board("spanish-patience", "9S 3H 2H AH 5C", "6D", "8C AC 7D"))
    player.drag("1-2")
    assert player.pile("f") == 0
    player.press("u")
    player.set(sendHome=True)
    player.drag("1-2")
    assert (player.pile(1), player.text("moves")) == (["9S", "3H"], "5")


def test_a_card_dropped_squarely_on_a_wrong_column_does_not_jump_to_its_neighbour(player):
    player.sit_at(board("spanish-patience", "9S 5H", "2S", "2C", "6C"))
    (_, y), [neighbour] = player.point(3), player.boxes('[data-card="6C"]')
    player.hold(1, 1, (neighbour["left"] + 3 - neighbour["width"] / 2, y))
    assert not player.marked("aimed")
    player.page.mouse.up()
    player.expect_message("The 5 of hearts cannot go on the 2 of clubs")

    player.page.mouse.click(player.point(1)[0], player.point("f")[1] + 20)
    assert "stock" not in player.heard(), "The felt where another game has its stock is only felt."


def test_the_second_half_of_a_double_click_does_nothing_except_on_undo_and_redo(player):
    player.sit_at(board("spider-1", "5C", "6C", stock=20)).press("d", "d")
    page = player.page
    page.evaluate("table.addEventListener('pointerdown', () => { window.reachedTheCards = true })")
    for name, moves in [("#undo", "4"), ("#redo", "6")]:
        page.mouse.dblclick(*player.middle(name))
        assert player.text("moves") == moves

    page.mouse.dblclick(*player.middle("#new-deal"))
    expect(page.locator("#confirm")).to_be_visible()
    page.mouse.dblclick(*player.middle("#confirm-yes"))
    expect(page.locator("#moves")).to_have_text("0")
    player.press("p")
    page.mouse.dblclick(*player.middle("#resume"))
    expect(page.locator("#pause")).to_be_hidden()
    page.mouse.dblclick(*player.middle("#coach"))
    expect(page.locator("#coach-menu")).to_be_visible()
    assert not page.evaluate("window.reachedTheCards")
