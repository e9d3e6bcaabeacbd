"""What the table shows besides the cards' places, and the settings that go with it."""

import re

import pytest
from playwright.sync_api import expect

from paciencia.rules import Move
from tests.table.boards import board, run

pytestmark = pytest.mark.usefixtures("one_tab")

COLOURS = """(cards) => cards.map((card) => [
  getComputedStyle(card.firstChild).backgroundColor,
  getComputedStyle(card.querySelector("svg")).color,
])"""
SHOWN_SETTINGS = """(inputs) => inputs.filter((it) => !it.closest(".setting").hidden)
  .map((it) => it.name)"""


def luminance(colour):
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def dimmed(player, pile):
    colours = player.page.locator(f'[data-pile="{pile}"]').evaluate_all(COLOURS)
    return sum(luminance(paper) < 0.7 for paper, _ in colours)


def test_spider_dims_what_cannot_move_and_keeps_it_readable(player):
    player.sit_at(board("spider-4", "9C 9D 9H 9S 8H 7H", "9H", stock=10))
    assert dimmed(player, 1) == 4
    for theme, deck in (("light", "two"), ("dark", "two"), ("dark", "four")):
        player.set(theme=theme, deck=deck)
        for paper, ink in player.page.locator('[data-pile="1"]').evaluate_all(COLOURS):
            assert luminance(paper) + 0.05 >= 4.5 * (luminance(ink) + 0.05), (theme, ink)
    player.drag(Move(0, 1, 2))
    assert (dimmed(player, 1), dimmed(player, 2)) == (3, 0)
    player.set(dim=False)
    assert dimmed(player, 1) == 0


def test_other_games_dim_only_when_asked(player):
    player.sit_at(board("bakers-dozen", "9C 8C 7C"))
    assert dimmed(player, 1) == 0
    player.set(dim=True)
    assert dimmed(player, 1) == 2


def test_two_suit_spider_shows_spades_and_shares_its_own_text(player):
    player.sit_at(board("spider-2", "5C", "6H", "9C", stock=10))
    card = player.page.get_by_role("button", name="5 of spades, column 1")
    expect(card).to_have_attribute("data-card", "5C")
    expect(card.locator(".suit-S")).to_be_visible()
    player.drag("1-3")
    player.expect_message("The 5 of spades cannot go on the 9 of spades")
    assert player.page.locator("#message [data-short]").first.get_attribute("data-short") == "5♠"
    player.button("Menu")
    player.button("Share this position")
    player.button("Show it")
    link = player.page.locator("#position-link")
    expect(link).to_be_visible()
    piles, address = player.piles(), link.input_value()
    assert player.visit(address).piles() == piles


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("spider-1", {"dim", "showScore"}),
        ("klondike-1", {"sendHome", "showScore", "deck"}),
        ("freecell", {"sendHome", "dim", "deck"}),
    ],
)
def test_a_table_shows_only_the_settings_of_its_own_game(player, variant, expected):
    player.visit(f"/play/{variant}?deal=1")
    shown = player.page.locator("#settings input").evaluate_all(SHOWN_SETTINGS)
    assert set(shown) & {"sendHome", "dim", "showScore", "deck"} == expected


def test_the_last_move_is_ringed_across_undo_and_reload(player):
    def is_ringed(face):
        [card] = player.boxes(f'[data-card="{face}"]')
        return player.boxes(".last-move") == [card]

    player.sit_at(board("spanish-patience", "9S 5H", "6S", "9D 2S", "3C"))
    expect(player.page.locator(".last-move")).to_be_hidden()
    player.drag("1-2")
    player.drag("3-4")
    assert is_ringed("2S")
    player.press("u")
    assert is_ringed("5H")
    player.reload()
    assert is_ringed("5H")
    expect(player.page.locator(".last-move")).to_have_css("opacity", "1")
    player.press("m")
    expect(player.page.locator(".last-move")).to_have_css("opacity", "0")


def test_what_can_move_goes_round_plays_by_key_and_is_not_help(player):
    player.sit_at(board("spider-2", "<2C> 5H", "6C", "6H", stock=10))
    for words in ("5 of hearts to the 6 of hearts", "5 of hearts to the 6 of spades"):
        player.button("What can move?")
        player.expect_message(words)
    player.button("Next")
    player.expect_message("Deal from the stock. 3 of 3.")
    player.press("m", "m")
    assert "1 card from column 1 to column 2. 2 of 3." in player.heard()
    player.press("Enter")
    assert player.pile(2) == ["6C", "5H"]
    assert player.send_now().stored(lambda game: game["actions"])["actions"] == "1-2"


def test_spider_finishes_by_itself_and_undo_does_not_set_it_off_again(player):
    columns = (f"{run('C', low='9')} AC", run("C", "8", "5"), "<4C> 2C", "3C")
    player.sit_at(board("spider-1", *columns, home="KC " * 7))
    player.drag("3-4")
    player.expect_outcome("You won")
    assert player.text("moves") == "5"
    expect(player.page.locator(".last-move")).to_be_hidden()
    player.press("u")
    assert player.pile("f") == 7 * 13


def test_the_chosen_speed_sets_how_long_a_card_flies(new_player):
    player = new_player(reduced_motion="no-preference")
    player.page.add_init_script(
        """const { animate } = Element.prototype;
        Element.prototype.animate = function (frames, timing) {
          if (this.dataset.card === "5H") window.flight = timing.duration;
          return animate.call(this, frames, timing);
        };"""
    )
    player.sit_at(board("spanish-patience", "5H", "6D"))
    flights = []
    for speed in ("slow", "normal", "fast", "off"):
        player.set(speed=speed)
        player.page.evaluate("window.flight = 0")
        player.press("m", "Enter")
        flights.append(player.page.evaluate("flight"))
        player.press("u")
    assert flights[0] > flights[1] > flights[2] > flights[3] == 0
