"""Card sizes, tall columns, and telling suits apart."""

import io
import re
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from paciencia.web.release import STATIC
from tests.table.boards import board, run, tall_column
from tests.table.screens import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SCREENS, inside, overlap, resize

pytestmark = pytest.mark.usefixtures("one_tab")

LEAST_WIDTH = {
    ("spanish-patience", PHONE): 44,
    ("spanish-patience", PHONE_ON_ITS_SIDE): 44,
    ("spider-4", PHONE): 34,
    ("spider-4", PHONE_ON_ITS_SIDE): 44,
}

# Whether each face-up card of column 1 is the thing seen at both lower corners of its index.
READABLE = """() => [...document.querySelectorAll('[data-pile="1"]:not([data-card="down"])')]
  .map((card) => {
    const { left, top, width, height } = card.getBoundingClientRect();
    const y = top + height * (width < 76 ? 0.32 : 0.26) - 1.5;
    return [0.1, 0.9].every((x) => card.contains(document.elementFromPoint(left + x * width, y)));
  })"""


@pytest.mark.parametrize("variant", ["spanish-patience", "spider-4"])
def test_every_screen_shows_all_cards_and_controls_without_scrolling(player, variant):
    player.visit(f"/play/{variant}?deal={10**20 - 1}")
    for width, height in SCREENS:
        resize(player, (width, height))
        window = {"left": 0, "top": 0, "right": width, "bottom": height}
        cards, [table] = player.boxes("[data-card], .slot"), player.boxes("#table")
        assert all(inside(card, table) for card in cards), (width, height)
        assert all(inside(box, window) for box in player.boxes("#table, #tools button, dd[id]"))
        assert player.page.evaluate("document.documentElement.scrollWidth") == width
        assert min(card["width"] for card in cards) >= LEAST_WIDTH.get(
            (variant, (width, height)), 30
        )
        span = max(card["right"] for card in cards) - min(card["left"] for card in cards)
        assert span > 0.8 * table["width"], "The cards should fill the window."


def test_thirteen_columns_take_two_rows_on_a_phone_with_controls_under_either_thumb(phone):
    phone.visit("/play/bakers-dozen?deal=1")
    assert len({box["top"] for box in phone.boxes(".base.slot")}) == 2
    assert all(box["top"] > 844 * 0.9 for box in phone.boxes("#tools button"))
    for left_handed in (False, True):
        phone.set(leftHanded=left_handed)
        for screen in (PHONE_ON_ITS_SIDE, PHONE):
            resize(phone, screen)
            assert (phone.boxes("#undo")[0]["left"] < screen[0] / 2) == left_handed


def test_spider_has_its_stock_at_the_top_left_and_foundations_at_the_top_right(player):
    player.visit("/play/spider-1?deal=1")
    for screen in (PHONE_ON_ITS_SIDE, (768, 1024), LAPTOP):
        resize(player, screen)
        stock, *columns = player.boxes(".base.slot")
        homes = player.boxes(".foundation")
        assert len(homes) == 8
        assert stock["top"] == homes[0]["top"] <= columns[0]["top"]
        assert stock["left"] <= columns[0]["left"]
        assert homes[-1]["right"] >= columns[-1]["right"]
    assert columns[0]["top"] == stock["top"], "On a laptop the columns get the whole height."


@pytest.mark.parametrize("variant", ["spider-1", "klondike-3"])
def test_on_an_upright_phone_the_stock_lies_under_the_chosen_thumb(player, variant):
    resize(player, PHONE)
    player.visit(f"/play/{variant}?deal=1")
    for left_handed, left in ((False, ("4", "21")), (True, ("3", "18"))):
        player.set(leftHanded=left_handed)
        [stock] = player.boxes('[data-slot="stock"]')
        assert stock["top"] > 0.66 * 844
        assert stock["left"] < 20 if left_handed else stock["right"] > 370
        player.click("stock")
        assert player.page.locator(".stock-count").text_content() in left
    resize(player, (375, 553))
    assert player.boxes('[data-slot="stock"]')[0]["top"] < 60, "A short table has no room below."


@pytest.mark.parametrize("variant", ["spider-1", "klondike-1"])
@pytest.mark.slow
def test_the_stocks_count_and_the_deals_details_stay_in_their_places(player, variant):
    player.visit(f"/play/{variant}")
    expect(player.page.locator("#proved")).to_be_visible()
    for screen in ((360, 400), (360, 740), PHONE_ON_ITS_SIDE, LAPTOP):
        resize(player, screen)
        top_card = player.boxes('[data-pile="stock"]')[-1]
        assert inside(*player.boxes(".stock-count"), top_card), screen
        assert inside(*player.boxes(".deal"), *player.boxes(".foot")), screen


def test_on_an_upright_phone_spider_spends_its_spare_height_on_strips_to_tap(player):
    resize(player, PHONE)
    player.visit("/play/spider-1?deal=1").press("d")
    tops = [box["top"] for box in player.boxes('[data-pile="1"]')]
    assert tops[1] - tops[0] >= 20
    assert tops[-1] - tops[-2] >= 32


@pytest.mark.slow
def test_a_phone_on_its_side_shows_each_menu_whole(player):
    resize(player, PHONE_ON_ITS_SIDE)
    player.visit("/play/spider-1?deal=1")
    for opener in player.page.locator("[popovertarget]").all():
        opener.click()
        menu = player.page.locator(":popover-open")
        assert menu.evaluate("(it) => it.scrollHeight <= it.clientHeight"), menu.get_attribute("id")
        player.press("Escape")


def test_every_rank_of_twenty_one_cards_shows_whole_and_backs_keep_their_colour(player):
    hidden = "<2C> <3C> <4C> <5C> <6C>"
    tall = (f"{run('C', 'Q', '2')} {run('H', 'J', '2')}", f"{hidden} {run('H', 'Q')} KC KH KC KH")
    player.sit_at(board("spider-2", *tall))
    assert len(player.pile(1)) == len(player.pile(2)) == 21
    for screen in (PHONE, PHONE_ON_ITS_SIDE, LAPTOP):
        resize(player, screen)
        for pile in (1, 2):
            faces = f'[data-pile="{pile}"]:not([data-card="down"])'
            tops = sorted(box["top"] for box in player.boxes(faces))
            for part in ("rank", "suit"):
                boxes = player.boxes(f"{faces} .face-{part}")
                boxes.sort(key=lambda box: box["top"])
                assert all(box["bottom"] < top for box, top in zip(boxes, tops[1:], strict=False))
                assert min(box["height"] for box in boxes) >= 7.5, screen
        first, *_, last = player.boxes('[data-pile="2"][data-card="down"]')
        backs = (first["left"], first["top"], last["right"], last["top"])
        picture = Image.open(io.BytesIO(player.page.screenshot())).convert("RGB")
        red, green, _ = ImageStat.Stat(picture.crop(backs)).mean
        assert red > 1.5 * green, screen


def test_all_three_drawn_cards_show_their_rank_and_suit(player):
    player.visit("/play/klondike-3?deal=7").press("d")
    for screen in ((320, 568), PHONE, PHONE_ON_ITS_SIDE, LAPTOP):
        resize(player, screen)
        cards = player.boxes('[data-pile="waste"]')
        for face, cover in zip(player.pile("waste")[:2], cards[1:], strict=True):
            parts = player.boxes(f'[data-card="{face}"] :is(.face-rank, .face-suit)')
            assert not any(overlap(*pair) for pair in combinations([*parts, cover], 2)), screen


@pytest.mark.parametrize("variant", ["spanish-patience", "spider-1", "klondike-3", "freecell"])
@pytest.mark.slow
def test_the_cards_of_a_tall_column_can_be_reached_and_read(player, variant):
    height = len(player.sit_at(tall_column(variant)).pile(1))
    assert height == (30 if variant.startswith("sp") else 19)
    for screen in (PHONE, PHONE_ON_ITS_SIDE, LAPTOP):
        resize(player, screen)
        [table] = player.boxes("#table")
        assert all(inside(card, table) for card in player.boxes('[data-pile="1"]'))
        if not all(player.page.evaluate(READABLE)):
            player.page.mouse.move(*player.point(1, count=8))
            player.page.mouse.down()
            expect(player.page.locator(".veil")).to_be_visible()
            player.page.mouse.up()
            assert all(player.page.evaluate(READABLE)), screen
        player.click(1)
        assert len(player.pile(1)) == height - 1
        expect(player.page.locator(".veil")).to_be_hidden()
        player.press("u")


def test_face_down_cards_are_squeezed_before_face_up_ones(player):
    hidden = "<2C> <3C> <4C> <5C> <6C>"
    player.sit_at(board("spider-1", f"{hidden} 9C 8C", f"{hidden}" + " 9C 8C" * 4 + " 7C 7C 7C"))

    def steps(column):
        tops = [box["top"] for box in player.boxes(f'[data-pile="{column}"]')]
        return tops[1] - tops[0], tops[6] - tops[5]

    (short_down, short_up), (tall_down, tall_up) = steps(1), steps(2)
    assert tall_down < short_down
    assert tall_up == pytest.approx(short_up, abs=1)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_covered_card_shows_its_rank_and_suit_even_in_grey(player, screen):
    faces = ["8C", "8D", "8H", "8S", "9S", "6S"]
    tops = ["2C", "2D", "2H", "2S", "3C", "3D"]
    player.sit_at(board("spanish-patience", *map(" ".join, zip(faces, tops, strict=True))))
    resize(player, screen)
    picture = Image.open(io.BytesIO(player.page.screenshot())).convert("L")

    def ink(face):
        """The card's strip in pure black and white, so that no shade of grey can help."""
        [box] = player.boxes(f'[data-card="{face}"]')
        depth = box["height"] * (0.32 if box["width"] < 76 else 0.26) - 2
        strip = (box["left"] + 2, box["top"] + 2, box["right"] - 2, box["top"] + depth)
        return picture.crop(strip).point(lambda grey: 255 * (grey < 170))

    for one, other in combinations(faces, 2):
        differing = ImageStat.Stat(ImageChops.difference(ink(one), ink(other))).sum[0] / 255
        assert differing >= 12, (one, other)


def test_the_four_colour_deck_has_four_colours(player):
    player.visit("/play/spanish-patience?deal=1")
    inks = "(faces) => new Set(faces.map((face) => getComputedStyle(face).color)).size"
    assert player.page.locator("[data-card] svg").evaluate_all(inks) == 2
    player.set(deck="four")
    assert player.page.locator("[data-card] svg").evaluate_all(inks) == 4


@pytest.mark.slow
def test_enlarged_text_leaves_every_control_on_screen_and_clear_of_the_others(new_player):
    player = new_player()
    player.visit("/play/spider-4?deal=1")
    session = player.page.context.new_cdp_session(player.page)
    for by_browser in (False, True):
        player.page.evaluate(
            f"document.documentElement.style.fontSize = '{200 - 100 * by_browser}%'"
        )
        session.send("Page.setFontSizes", {"fontSizes": {"standard": 32 if by_browser else 16}})
        for width, height in [(360, 640), PHONE, PHONE_ON_ITS_SIDE, LAPTOP]:
            resize(player, (width, height))
            window = {"left": 0, "top": 0, "right": width, "bottom": height}
            boxes = player.boxes("#table, #tools button, .figures dl, .game-name")
            assert all(inside(box, window) for box in boxes), (width, by_browser)
            assert not any(overlap(*pair) for pair in combinations(boxes, 2)), (width, by_browser)


def test_a_browser_without_popovers_still_has_its_menus(new_player):
    player = new_player()
    player.page.add_init_script("delete HTMLElement.prototype.showPopover")
    player.visit("/play/spanish-patience?deal=1")
    menus = player.page.locator(".menu:visible")
    expect(menus).to_have_count(0)
    expect(player.page.locator(".too-old")).to_be_hidden()
    player.button("Coach")
    player.button("Menu")
    expect(menus).to_have_id("menu")
    player.click(1)
    assert (menus.count(), player.text("moves")) == (0, "0")
    player.click(1)
    player.button("Menu")
    player.button("Pause")
    assert (menus.count(), player.text("moves")) == (0, "1")


def test_no_stylesheet_needs_light_dark_which_older_iphones_lack():
    sheets = {path.name: path.read_text() for path in STATIC.rglob("*.css")}
    assert "base.css" in sheets
    assert not [name for name, text in sheets.items() if re.search(r":[^;{}]*light-dark\(", text)]
