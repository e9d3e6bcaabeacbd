"""Fingers, pens, keys, and hands that are quicker than the animations."""

import random

import pytest
from playwright.sync_api import expect

from paciencia.game import Game
from paciencia.rules import FOUNDATION
from tests.table.boards import board, one_from_winning
from tests.table.player import AT_REST, piles_of

pytestmark = pytest.mark.usefixtures("one_tab")


@pytest.mark.parametrize("count", [40, pytest.param(200, marks=pytest.mark.slow)])
def test_rapid_clicks_and_undos_are_none_of_them_dropped(new_player, count):
    # Each 5 can always move: between two of the 6s, or on to the next that is free.
    start = board("bakers-dozen", "6C 5C", "6D", "6H 5H", "6S", "2C")
    player = new_player(reduced_motion="no-preference").sit_at(start)
    player.page.evaluate(AT_REST)
    # One card lies low enough, and two high enough, for the top card to be under this point.
    points = [(x, y + 70) for x, y in (player.point(column, count=1) for column in (2, 4))]
    pitch = (points[1][0] - points[0][0]) / 2
    game, chance, actions = Game(start), random.Random(4), []

    for click in range(count):
        if game.line and chance.random() < 0.3:
            player.press("u")
            actions.append("undo")
        else:
            columns = game.position.columns
            source = chance.choice([at for at in range(4) if len(columns[at]) == 2])
            target = next(at % 4 for at in range(source, source + 4) if len(columns[at % 4]) == 1)
            aside = 12 * (click % 2)  # Or two in one spot would be a double click.
            player.page.mouse.click(points[0][0] + (source - 1) * pitch + aside, points[0][1])
            actions.append(f"{source + 1}-{target + 1}")
        game.act(actions[-1])

    assert (player.piles(), player.text("moves")) == (piles_of(game.position), str(count))
    stored = player.send_now().stored(lambda game: game["action_count"] == count)
    assert stored["actions"] == " ".join(actions)
    player.page.evaluate(AT_REST)
    settled = [player.boxes(f'[data-pile="{column}"]') for column in range(1, 14)]
    player.reload()
    assert [player.boxes(f'[data-pile="{column}"]') for column in range(1, 14)] == settled


@pytest.mark.slow
def test_a_card_can_be_dragged_while_the_deal_is_still_in_the_air(new_player):
    start = board("spider-1", "<2C> 5C", "<3C> 6C", stock="AC 2C " + "7C 8C " * 4)
    player = new_player(reduced_motion="no-preference").sit_at(start)
    player.page.evaluate(AT_REST)
    (x, y), to = player.point(1), player.point(2)
    player.press("d")
    player.page.mouse.move(x, y + 100)
    player.page.mouse.down()
    player.page.mouse.move(*to)
    player.page.mouse.up()
    assert player.pile(2) == ["down", "6C", "2C", "AC"]


def test_a_touch_drag_moves_the_card_and_not_the_page(phone):
    phone.sit_at(board("spanish-patience", "6C", *["2C", "2D", "2H", "2S", "3C", "3D"], "9S 5H"))
    (x, y), to = phone.point(8), phone.point(1)
    path = [(x, y - step) for step in range(20, 300, 40)]
    phone.touch((x, y), *path, to)
    assert phone.pile(1) == ["6C", "5H"]
    assert phone.page.evaluate("scrollY") == 0


def test_a_cancelled_pointer_returns_the_card(phone):
    phone.sit_at(board("spanish-patience", "9S 5H", "2C", "6C"))
    before = phone.boxes('[data-card="5H"]')
    phone.touch(phone.point(1), phone.point(3), ending="Cancel")
    assert (phone.boxes('[data-card="5H"]'), phone.text("moves")) == (before, "0")
    assert not phone.boxes(".mark")


def test_a_wobble_of_six_pixels_is_still_a_tap(phone):
    phone.sit_at(board("spanish-patience", "9S 2H AH"))
    x, y = phone.point(1)
    phone.touch((x, y), (x + 6, y + 6))
    assert phone.pile("f") == 1
    x, y = phone.point(1)
    phone.hold(1, 1, (x + 6, y + 6))
    phone.page.mouse.up()
    assert phone.pile("f") == 2


def test_a_pen_drags(new_player):
    player = new_player()
    player.sit_at(board("spanish-patience", "9S 5H", "6D", "6C"))
    session = player.page.context.new_cdp_session(player.page)
    start, end = player.point(1), player.point(3)
    for kind, (x, y) in [("Pressed", start), ("Moved", end), ("Released", end)]:
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "clickCount": 1}
        session.send("Input.dispatchMouseEvent", event | {"pointerType": "pen"})
    assert player.pile(3) == ["6C", "5H"]


def test_a_game_can_be_won_by_taps_alone_choosing_between_two_destinations(phone):
    phone.sit_at(board("bakers-dozen", "JH QH", "KH", "KS", home="KC KD TH QS"))
    phone.set(tapToPlace=True, autoplay=False, autoComplete=False)
    phone.tap(1)
    assert (phone.marked("held"), phone.marked("open")) == (["1"], ["2", "3"])
    phone.tap(3)
    assert phone.pile(3) == ["KS", "QH"]
    for column in (1, 3, 2, 3):
        phone.tap(column)
        phone.tap("f")
    phone.expect_outcome("You won")


@pytest.mark.slow
def test_a_whole_game_can_be_won_by_keyboard_with_everything_announced(player):
    player.visit("/play/bakers-dozen?deal=1").set(autoplay=False)
    while not player.page.evaluate("table.contains(document.activeElement)"):
        player.press("Tab")
    expect(player.page.locator(":focus")).to_have_accessible_name(
        "Ace of diamonds, column 1, top card"
    )
    player.press("c", "ArrowUp", "Enter")
    heard = player.heard()
    assert "From the top: Ace of diamonds, 5 of clubs, Jack of hearts and 6 of hearts." in heard
    assert "Cards move one at a time in this game." in heard
    player.press("ArrowDown", "Enter", "u")
    assert "Ace of diamonds to its foundation. Undone: Ace of diamonds back" in player.heard()

    while not player.page.evaluate("outcome.dataset.outcome"):
        move = player.hint()
        steps = move.target - move.source
        arrows = ["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps)
        by_hand = ["Space", *arrows, "Space"]
        player.press(*(by_hand if move.target != FOUNDATION and abs(steps) < 5 else ["Enter"]))
    assert "You won." in player.heard()


def test_the_keys_reach_runs_empty_columns_and_the_stock(player):
    player.sit_at(board("spider-2", "<2C> 5H 4H", "", stock=10))
    player.press("ArrowRight", "ArrowUp", "ArrowUp", "Space", "ArrowRight")
    assert "Holding the 5 of hearts and 1 more card. It can go to column 2." in player.heard()
    expect(player.page.locator(":focus")).to_have_accessible_name("Column 2, empty")
    player.press("Space")
    assert "Turned up the 2 of spades in column 1." in player.heard()
    expect(player.page.locator(":focus")).to_have_attribute("data-card", "4H")
    player.press("Space", "Escape", "Home")
    assert not player.boxes(".mark")
    expect(player.page.locator(":focus")).to_have_accessible_name("Stock, 1 deal left")
    player.press("Enter")
    assert player.pile(2)[:2] == ["5H", "4H"]
    assert not player.pile("stock")


def test_the_focus_returns_to_the_cards_from_a_button_that_has_gone(player):
    player.sit_at(board("bakers-dozen", "JH QH KH", "QS KS JS", home="KC KD TH TS"))
    player.press("ArrowRight", "ArrowRight", "Enter", "Tab")
    expect(player.page.locator("#outcome :focus")).to_have_text("Take me back")
    player.press("Tab")
    expect(player.page.locator("#outcome :focus")).to_have_text("Undo")
    for keys in (["Enter"], ["p", "Enter"]):
        player.press(*keys)
        expect(player.page.locator(":focus")).to_have_attribute("data-card", "JS")


def test_a_screen_reader_can_activate_a_card_by_its_name(player):
    player.visit("/play/spanish-patience?deal=1")
    player.page.get_by_role("button", name="Ace of diamonds").evaluate("(card) => card.click()")
    expect(player.page.locator('[data-slot="1"]')).to_match_aria_snapshot("""
      - group "Column 1, 3 cards":
        - button "6 of hearts, column 1, under 2 cards"
        - button "Jack of hearts, column 1, under 1 card"
        - button "5 of clubs, column 1, top card"
    """)


def test_a_screen_reader_that_presses_the_middle_of_a_covered_card_plays_that_card(player):
    player.sit_at(board("spider-1", "5C 4C", "6C"))
    [box, _] = player.boxes('[data-pile="1"]')
    middle = {"clientX": box["x"] + box["width"] / 2, "clientY": box["y"] + box["height"] / 2}
    player.page.locator('[data-card="5C"][data-pile="1"]').evaluate(
        """(card, at) => ["pointerdown", "pointerup", "click"]
          .map((type) => card.dispatchEvent(new PointerEvent(type, { bubbles: true, ...at })))""",
        middle,
    )
    assert (player.pile(2), player.text("moves")) == (["6C", "5C", "4C"], "1")


def test_shortcut_keys_are_listed_toggle_full_screen_and_can_be_turned_off(player):
    player.visit("/play/spanish-patience?deal=1").press("?")
    expect(player.page.get_by_role("dialog", name="Shortcut keys")).to_contain_text("Full screen")
    player.press("Escape")
    for count in (1, 0):
        player.press("f")
        expect(player.page.locator(":fullscreen")).to_have_count(count)
    player.click(1)
    player.set(shortcuts=False)
    player.press("u")
    assert player.pile("f") == 1
    player.press("Control+z")
    assert player.pile("f") == 0


@pytest.mark.parametrize("preference", ["no-preference", "reduce"])
@pytest.mark.slow
def test_motion_is_by_transforms_only_and_not_at_all_when_reduced(new_player, preference):
    player = new_player(reduced_motion=preference)
    player.page.add_init_script("""
      window.animated = new Set();
      const { animate } = Element.prototype;
      Element.prototype.animate = function (keyframes, timing) {
        for (const property of Object.keys(keyframes)) animated.add(property);
        return animate.call(this, keyframes, timing);
      };
    """)
    player.sit_at(one_from_winning()).press("ArrowRight", "ArrowRight", "Enter")
    player.expect_outcome("You won")
    animated = player.page.evaluate("[...animated]")
    assert animated == ([] if preference == "reduce" else ["transform"])


def test_a_tap_just_after_a_flick_is_not_lost(phone):
    phone.sit_at(board("spanish-patience", "9S 5H", "2C", "2D", "2H", "2S", "6C"))
    (x, y), (end, _), undo = phone.point(1), phone.point(6), phone.middle("#undo")
    phone.touch((x, y), *((x + (end - x) * step / 6, y) for step in range(1, 7)))
    phone.touch(undo)
    expect(phone.page.locator("#moves")).to_have_text("2")


def test_a_hint_neither_spoils_a_drag_nor_lets_space_scroll_the_game_away(player):
    player.sit_at(one_from_winning()).set(autoComplete=False)
    player.hint()
    player.press("Space")
    assert (player.marked("held"), player.page.evaluate("scrollY")) == (["2"], 0)
    player.press("Escape")
    player.hold(2, 1, player.point(3))
    player.hint()
    assert player.marked("aimed") == ["3"]
    player.page.mouse.up()
    assert player.pile(3) == ["AC"]


def test_keys_leave_the_game_alone_while_the_guide_is_read_and_there_are_ways_back(phone):
    phone.visit("/play/spider-1?deal=1").press("ArrowRight", "Home")
    back = phone.page.get_by_role("link", name="Back to the game")
    phone.page.get_by_role("link", name="How to play").click()
    expect(back).to_be_in_viewport()
    phone.press("d", "Enter")
    assert phone.text("moves") == "0"
    back.click()
    expect(back).to_be_hidden()
    assert phone.page.evaluate("scrollY") == 0

    phone.page.evaluate("scrollTo(0, 100)")
    expect(phone.page.locator(".scrolled")).to_be_attached()
    x, y = phone.point(5)
    phone.touch((x, y), *((x, y + step) for step in range(30, 300, 30)))
    phone.page.wait_for_function("() => scrollY === 0")
