"""Solve my board, and the way back: a position on the table as text or as a link."""

import re
from itertools import zip_longest
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from tests.support.chromium import PLAIN_HOST
from tests.support.site import Site, wait_until
from tests.table.boards import stuck_spider

pytestmark = pytest.mark.slow

COLUMNS = ": JS QS\n: KS\n" + ":\n" * 11
ENDGAME = "Foundations: C-K D-K H-K S-T\n" + COLUMNS
LOST = ENDGAME.replace("JS QS\n: KS", "JS QS KS\n:")
SPIDER = write_board(deal(VARIANTS["spider-2"], 1))
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def solve(page, text=None):
    if text is not None:
        page.get_by_label("The board as text").fill(text)
    page.get_by_role("button", name="Can it be won?").click()


def at_the_table(page):
    expect(page.locator("#game:not([aria-busy])")).to_be_visible()


def shared(page):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Share this position").click()
    return page.get_by_label("The position as text")


def offered(page):
    """The board that Play it would open."""
    return page.locator("#play").evaluate("(it) => new URL(it.href).searchParams.get('board')")


def test_a_pasted_board_is_solved_played_and_saved(page, site, check_access):
    page.goto("/")
    page.get_by_role("link", name="Solve my board").click()
    solve(page, COLUMNS.replace("S", "\u2660"))
    expect(page.locator("#verdict")).to_have_text("It can be won")
    expect(page.locator("#notes")).to_contain_text("AS to TS")
    expect(page.locator("#line li").last).to_have_text("King of spades: 2 → home")
    check_access(page)

    page.get_by_role("link", name="Play it").click()
    at_the_table(page)
    page.locator("[data-card=QS]").click()
    query = "SELECT 1 FROM paciencia_game WHERE deal = 'board' AND board = ? AND won_moves = 4"
    wait_until(lambda: site.query(query, ENDGAME), "the win to be saved")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("#moves")).to_have_text("4")


def test_the_solution_can_be_watched(page):
    page.goto("/solve")
    solve(page, ENDGAME)
    page.get_by_role("link", name="Watch the solution").click()
    expect(page.locator("[data-card=KS]")).to_have_attribute("data-pile", "f")

    page.route("**/api/v1/boards/**", lambda route: route.abort())
    page.go_back()
    expect(page.locator("#verdict")).to_have_text("It can be won")
    page.get_by_role("link", name="Play it").click()
    at_the_table(page)
    expect(page.locator("[data-card=KS]")).to_have_attribute("data-pile", "2")


@pytest.mark.parametrize("has_moved", [False, True])
def test_a_partly_watched_board_is_left_unasked_unless_the_player_has_moved(page, has_moved):
    page.goto("/solve/spider-2")
    solve(page, SPIDER)
    page.get_by_role("link", name="Watch the solution").click()
    expect(page.locator("#moves")).not_to_have_text("0")
    page.get_by_role("button", name="Take over").click()
    if has_moved:
        page.get_by_label(re.compile("Stock, . deals left")).press("Enter")
    page.go_back()
    page.get_by_role("link", name="Play it").click()
    at_the_table(page)
    if has_moved:
        page.get_by_role("button", name="Play that board").click()
    expect(page.locator("#moves")).to_have_text("0")
    expect(page.locator("#confirm")).to_be_hidden()
    expect(page.get_by_role("button", name="Review", exact=True)).to_be_visible(visible=has_moved)


def test_a_board_is_played_in_the_suits_that_it_was_brought_in(page):
    page.goto("/solve/spider-1")
    solve(page, write_board(deal(VARIANTS["spider-1"], 1)).replace("C", "H"))
    page.get_by_role("link", name="Play it").click()
    at_the_table(page)
    page.get_by_label("Stock, 5 deals left").press("Enter")
    page.goto("/play/spider-1")
    expect(page.get_by_label("Queen of hearts, column 1, top card")).to_be_visible()
    assert " 8H QH\n" in shared(page).input_value()
    expect(page.get_by_text("C stands for spades")).to_be_hidden()

    page.goto("/play/spider-1?deal=1")
    page.get_by_role("button", name="Play deal 1").click()
    expect(page.get_by_label(re.compile("of spades, column 1, top card"))).to_be_visible()


def test_the_server_too_gives_its_reason_in_the_suits_that_were_brought(page):
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto("/solve/spider-1")
    solve(page, write_board(stuck_spider()).replace("C", "H"))
    expect(page.locator("#grounds")).to_contain_text("The 4 of hearts in column 3 can never move.")


def test_an_assumption_can_be_changed_and_the_board_then_shared(page, check_access):
    rows = zip_longest(*sorted(deal(VARIANTS["spider-1"], 1).columns, key=len, reverse=True))
    stock = write_board(deal(VARIANTS["spider-1"], 1)).splitlines()[0]
    text = "\n".join([stock, *(" ".join(str(card) for card in row if card) for row in rows)])
    page.goto("/solve/spider-1")
    solve(page, text.replace("C", "H"))
    expect(page.get_by_label("1, 2, 3 and 4")).to_be_checked()
    expect(page.locator("#line li").first).to_contain_text("of hearts")
    page.get_by_label("1, 4, 7 and 10").press("Space")
    expect(page.locator("#verdict")).to_have_text("It can be won")
    expect(page.get_by_label("1, 4, 7 and 10")).to_be_focused()
    check_access(page)

    page.get_by_role("button", name="Share").click()
    board = page.get_by_label("The position as text").input_value()
    assert [line.count("H") for line in board.splitlines()[1:5]] == [6, 5, 5, 6]
    page.goto(page.get_by_label("A link to the position").input_value())
    expect(page.locator("#text")).to_have_value(board.strip())


def test_a_server_s_error_is_not_blamed_on_the_connection(page):
    page.goto("/solve")
    page.route("**/api/v1/boards/**", lambda route: route.fulfill(status=500, body="<h1>500</h1>"))
    solve(page, COLUMNS.lower())
    expect(page.locator("#problem")).to_contain_text("The server had an error")


def test_a_fault_is_pointed_at_and_the_text_outlives_a_change_of_game(page, check_access):
    page.goto("/solve/spider-1")
    solve(page, LOST.replace("KS", "KX"))
    expect(page.locator("#problem")).to_contain_text("Line 2: 'KX' is not a card")
    selected = "(it) => it.value.slice(it.selectionStart, it.selectionEnd)"
    assert page.locator("#text").evaluate(selected) == ": JS QS KX"
    check_access(page)

    page.get_by_role("link", name="Baker\N{RIGHT SINGLE QUOTATION MARK}s Dozen").click()
    expect(page.locator("#text")).to_have_value(LOST.replace("KS", "KX"))
    solve(page, LOST)
    expect(page.locator("#verdict")).to_have_text("It cannot be won")
    expect(page.locator("#relaxed")).to_contain_text("comes back from a foundation")
    expect(page.locator("#watch")).to_be_hidden()
    page.locator("#text").press("x")
    expect(page.locator("#result")).to_be_hidden()


def test_a_file_is_read_in_whatever_encoding_and_a_huge_one_refused(page):
    def choose(data):
        file = {"name": "board.txt", "mimeType": "text/plain", "buffer": data}
        page.get_by_label("Open a file").set_input_files(file)

    page.goto("/solve")
    choose(ENDGAME.encode("utf-16"))
    expect(page.locator("#verdict")).to_have_text("It can be won")
    choose(b"x" * 70_000)
    expect(page.locator("#problem")).to_contain_text("the limit is 65536 bytes")
    expect(page.locator("#text")).to_have_value(ENDGAME)


def test_a_board_is_tapped_in_on_a_phone(new_context, check_access):
    page = new_context(**PHONE).new_page()
    page.goto("/solve")
    page.get_by_label("Pick the cards").tap()
    for name in ("Jack of spades", "Queen of spades", "2 of hearts"):
        page.get_by_role("button", name=name).tap()
    page.get_by_role("button", name="Remove").tap()
    page.get_by_label("Column 2: empty").tap()
    page.get_by_role("button", name="King of spades").tap()
    page.get_by_role("button", name="Clear").tap()
    page.get_by_role("button", name="Undo").tap()
    page.get_by_label("A new deal").tap()
    page.reload()

    expect(page.get_by_label("A new deal")).not_to_be_checked()
    expect(page.locator("#next-card")).to_have_text("Column 2 · 49 cards left")
    expect(page.get_by_role("button", name="King of spades")).to_be_disabled()
    solve(page)
    expect(page.locator("#verdict")).to_have_text("It can be won")
    assert offered(page) == ENDGAME.strip()
    check_access(page)


def test_each_step_of_picking_is_in_view_on_a_small_phone(new_context):
    def is_uncovered(selector):
        script = """(it) => { const { x, y, width, height } = it.getBoundingClientRect();
          return it.contains(document.elementFromPoint(x + width / 2, y + height / 2)); }"""
        return page.locator(selector).evaluate(script)

    page = new_context(viewport={"width": 360, "height": 640}, has_touch=True).new_page()
    page.goto("/solve/spider-1")
    page.get_by_label("Pick the cards").check()
    assert all(map(is_uncovered, ("#long-columns", "#piles", "#pack")))
    page.reload()
    expect(page.locator("#next-card")).to_have_text("Column 1: what shows?")
    page.keyboard.type("k349jq2278")
    assert all(map(is_uncovered, ("#piles", "#solve")))

    solve(page)
    expect(page.locator("#verdict")).to_have_text("It can probably be won")
    page.get_by_role("link", name="Play along").click()
    page.wait_for_url("**/along*")
    page.go_back()
    expect(page.locator("#verdict")).to_be_in_viewport()


def test_a_spider_deal_is_entered_by_keyboard_hidden_cards_and_stock_too(page, check_access):
    stock, columns = SPIDER.split("\n", 1)
    *most, _ = re.findall(r"\b\w\w\b", columns + stock)
    page.goto("/solve/spider-2")
    page.get_by_label("Pick the cards").check()
    page.get_by_label("I know the hidden cards").check()
    page.get_by_label("1, 4, 7, 10").check()
    page.get_by_label("clubs and hearts").check()
    page.get_by_role("button", name="Ace of hearts, 4 left").focus()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("button", name="Ace of clubs")).to_be_focused()
    page.keyboard.type("".join(most).lower())
    solve(page)
    expect(page.locator("#problem")).to_contain_text("Deal 5 of the stock needs a card")
    check_access(page)

    page.get_by_role("button", name=", 1 left").press("Enter")
    solve(page)
    expect(page.locator("#result")).to_be_visible()
    assert offered(page) == SPIDER.strip()


WHOLE_SUIT = "".join(rank + "s" for rank in "kqjt98765432a")


@pytest.mark.parametrize(
    ("variant", "invalid", "mending"),
    [
        ("spanish-patience", "jsks", "nqs"),
        ("spider-1", WHOLE_SUIT[:-2], "nas"),
        ("spider-1", WHOLE_SUIT, "<nas"),
    ],
    ids=["a gap in the cards at home", "part of a suit at home", "a finished suit"],
)
def test_a_picked_board_is_solved_offline_once_it_is_valid(page, variant, invalid, mending):
    page.goto(f"/solve/{variant}")
    page.get_by_label("Pick the cards").check()
    if VARIANTS[variant].rules.hides_cards:
        page.locator("#knows-hidden").check()
    page.locator("#is-fresh").uncheck()
    page.keyboard.type(invalid)
    page.route("**/api/**", lambda route: route.abort())
    solve(page)
    expect(page.locator("#problem")).to_have_text("Reading a board needs the connection.")

    page.locator("#is-fresh").focus()
    for key in mending:
        page.keyboard.press("Backspace" if key == "<" else key)
    solve(page)
    expect(page.locator("#verdict")).to_have_text("It can be won")


def test_a_board_from_a_link_does_not_end_a_game_unasked(page):
    link = "/play/spanish-patience?" + urlencode({"board": ENDGAME})
    page.goto("/play/spanish-patience?deal=1")
    at_the_table(page)
    page.locator("[data-card=AD]").click()
    page.goto(link)
    page.get_by_role("button", name="Keep playing").click()
    expect(page.locator("#moves")).to_have_text("1")

    page.goto(link)
    page.locator("#confirm-yes").click()
    expect(page.locator("[data-card=KS]")).to_have_attribute("data-pile", "2")
    page.reload()
    expect(shared(page)).to_have_value(ENDGAME)


def test_showing_hidden_cards_is_asked_for_and_counts_as_help(page, site, check_access):
    page.goto("/play/spider-2?deal=31337")
    at_the_table(page)
    text = shared(page)
    page.get_by_role("button", name="Keep playing").click()
    expect(text).to_be_hidden()
    shared(page)
    page.get_by_role("button", name="Show it").click()

    expect(text).to_have_value(write_board(deal(VARIANTS["spider-2"], 31337)))
    check_access(page, "#position")
    query = "SELECT 1 FROM paciencia_game WHERE deal = '31337' AND actions = 'hint'"
    wait_until(lambda: site.query(query), "the game to be marked")


def test_a_position_is_copied_and_its_link_opened_on_plain_http(new_context, tmp_path):
    with Site(tmp_path, "--host", "0.0.0.0") as site:
        page, friend = (
            new_context(base_url=f"http://{PLAIN_HOST}:{site.port}").new_page() for _ in range(2)
        )
        page.goto("/play/spanish-patience?deal=1")
        at_the_table(page)
        assert not page.evaluate("'clipboard' in navigator")
        page.locator("[data-card=AD]").click()
        board = shared(page).input_value()
        page.get_by_role("button", name="Copy link").click()
        expect(page.locator("#position-news")).to_have_text("Copied the link.")

        page.goto("/solve")
        page.locator("#text").press("ControlOrMeta+v")
        friend.goto(page.locator("#text").input_value())
        at_the_table(friend)
        expect(shared(friend)).to_have_value(board)
        assert board.startswith("Foundations: C-0 D-A")
