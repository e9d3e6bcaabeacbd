"""Choosing a deal, coming back to a game, and the clock."""

import re

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.rules import VARIANTS
from tests.table.boards import board, one_from_winning
from tests.table.player import piles_of

pytestmark = pytest.mark.usefixtures("one_tab")

SPANISH = VARIANTS["spanish-patience"]

# Headless Chromium never hides a tab, so the test says that it has.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.slow
def test_new_deals_are_winnable_until_the_switch_beside_the_button_is_off(player):
    player.visit("/play/spider-1")
    expect(player.page.locator("#proved")).to_have_text("Winnable with every card known")
    number = player.page.locator("#deal-number")
    first = number.text_content()
    player.button("New deal")
    expect(number).not_to_have_text(first)
    expect(player.page.locator("#proved")).to_be_visible()

    player.button("Deal options")
    player.page.get_by_role("switch", name="Winnable").uncheck()
    player.reload().button("New deal")
    expect(player.page.locator("#proved")).to_be_hidden()
    assert player.piles() == piles_of(deal(VARIANTS["spider-1"], int(number.text_content())))


@pytest.mark.slow
def test_a_deal_can_be_asked_for_by_number_and_shared_as_a_link(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"])
    player.visit("/play/spanish-patience?deal=1").button("Deal options")
    field = player.page.get_by_label("Deal number")
    for wrong in ("", "0", "1.5", "hun", "1" + "0" * 20):
        field.fill(wrong)
        field.press("Enter")
        expect(player.page.locator("#number-error")).to_contain_text("up to 20 digits")
    field.fill("#99,999,999,999,999,999,999")
    field.press("Enter")
    link = f"{player.site.url}/play/spanish-patience?deal={10**20 - 1}"
    expect(player.page).to_have_url(link)
    assert player.piles() == piles_of(deal(SPANISH, 10**20 - 1))
    expect(player.page.locator("#proved")).to_be_hidden()

    player.button("Deal options")
    player.button("Copy a link to this deal")
    player.expect_message("Copied")
    assert player.page.evaluate("navigator.clipboard.readText()") == link


@pytest.mark.slow
def test_leaving_a_game_in_progress_asks_first(player):
    player.visit("/play/spanish-patience?deal=1").click(1)
    played = player.piles()
    for leave in (lambda: player.press("n"), lambda: player.visit(f"/play/{SPANISH.id}?deal=2")):
        leave()
        expect(player.page.get_by_role("dialog", name="Leave this game?")).to_be_visible()
        player.button("Keep playing")
        assert player.piles() == played
    expect(player.page).not_to_have_url(re.compile("deal=2"))

    player.press("n")
    player.page.click("#confirm-yes")
    expect(player.page.locator("#deal-number")).not_to_have_text("1")
    number = player.text("deal-number")
    assert player.reload().text("deal-number") == number


@pytest.mark.slow
def test_a_link_to_an_earlier_game_asks_first_and_then_takes_it_up(player):
    player.visit("/play/spider-1?deal=1").press("d", "d")
    player.visit("/play/spider-1?deal=2").button("Play deal 2")
    expect(player.page.locator("#deal-number")).to_have_text("2")
    player.press("d")
    player.visit("/play/spider-1?deal=1").button("Keep playing")
    assert (player.text("deal-number"), player.text("moves")) == ("2", "1")

    player.visit("/play/spider-1?deal=1").button("Play deal 1")
    player.stored(lambda game: game["deal"] == "2" and game["was_left"])
    assert (player.text("deal-number"), player.text("moves")) == ("1", "2")
    assert (player.reload().text("deal-number"), player.text("moves")) == ("1", "2")


def test_a_game_comes_back_with_its_history_and_clock(new_player):
    player = new_player()
    player.page.clock.install()
    player.visit("/play/spanish-patience?deal=1").click(1)
    player.click(4)
    player.page.clock.fast_forward("10:00")
    player.press("u")
    played = player.piles()

    def help_and_back():
        player.page.get_by_role("link", name="How to play").click()
        player.page.go_back()

    def home_and_back():
        player.page.get_by_role("link", name="Paciencia, home").click()
        player.page.wait_for_url("/")
        player.page.go_back()

    def from_the_server_alone():
        player.send_now().stored(lambda game: game["action_count"] == 3)
        player.page.goto("/healthz")
        player.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        player.visit("/play/spanish-patience")

    for interruption in (player.reload, help_and_back, home_and_back, from_the_server_alone):
        interruption()
        assert (player.ready().piles(), player.text("moves")) == (played, "3")
        assert player.text("clock").startswith("10:")
    player.press("y")
    assert player.pile("f") == 2
    player.press("u", "u")
    assert player.piles() == piles_of(deal(SPANISH, 1))


def test_the_clock_runs_from_the_first_move_to_the_win_while_the_tab_is_seen(new_player):
    player = new_player()
    clock = player.page.clock
    clock.install(time=0)
    player.sit_at(one_from_winning()).set(autoComplete=False)
    clock.pause_at(3600)
    assert player.text("clock") == "0:00"
    player.drag("2-3")
    clock.run_for("01:05")
    assert player.text("clock") == "1:05"
    player.page.evaluate(SET_HIDDEN, True)
    clock.run_for("00:30")
    player.page.evaluate(SET_HIDDEN, False)
    clock.run_for("00:02")
    player.drag("3-1")
    clock.run_for("00:30")
    assert player.text("clock") == "1:07"
    assert player.text("outcome-text") == "2 moves in 1:07, scoring 1298."


def test_pause_hides_the_cards_stops_the_clock_and_takes_no_moves(new_player):
    player = new_player()
    player.page.clock.install()
    player.sit_at(board("spider-1", "5C", "6C", "3C", "4C", stock=10)).click(1)
    player.button("Menu")
    player.button("Pause")
    expect(player.page.locator("[data-card]:visible")).to_have_count(0)
    stopped = player.text("clock")
    player.page.clock.fast_forward("05:00")
    player.click(3)
    heard = player.heard()
    player.press("u", "d", "h", "r", "c")
    assert player.heard() == heard
    assert (player.text("moves"), player.text("clock")) == ("1", stopped)
    player.button("Resume")
    player.click(3)
    assert player.text("moves") == "2"
    assert player.text("clock").startswith("0:")


@pytest.mark.slow
def test_settings_take_effect_at_once_and_are_remembered(player):
    player.sit_at(one_from_winning())
    player.press("s")
    for name in ("Show the clock", "Show the score", "Dark", "Wine", "Forest"):
        player.page.get_by_label(name, exact=True).click()
    expect(player.page.locator("#clock")).to_be_hidden()
    player.reload()
    expect(player.page.locator("#clock")).to_be_hidden()
    expect(player.page.locator("#score")).to_be_hidden()
    looks = player.page.evaluate("({ ...document.documentElement.dataset })")
    chosen = {"theme": "dark", "felt": "wine", "back": "forest"}
    assert looks == chosen | {"deck": "two", "speed": "normal", "suits": "SDHC"}
    player.click(2)
    assert player.text("outcome-text") == "1 move."


def test_sound_is_off_until_asked_for(new_player):
    player = new_player()
    player.page.add_init_script("""
      window.sounds = 0;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (at) { sounds += 1; start.call(this, at); };
      // As on iOS, where it does not start by itself.
      Object.defineProperty(AudioContext.prototype, "state", { value: "suspended" });
      AudioContext.prototype.resume = async () => { window.resumed = true; };
    """)
    player.visit("/play/spanish-patience?deal=1").click(1)
    assert player.page.evaluate("sounds") == 0
    player.set(sound=True)
    player.click(4)
    assert player.page.evaluate("[sounds, resumed]") == [1, True]


def test_the_address_always_names_the_game_on_the_table(player):
    player.visit("/play/spider-1?deal=7").press("d")
    player.visit("/play/spider-1?deal=007")
    assert not player.page.locator("dialog[open]").count()
    player.page.get_by_role("link", name="How to play").click()
    player.button("New deal")
    player.page.click("#confirm-yes")
    expect(player.page.locator("#moves")).to_have_text("0")
    player.page.go_back()
    expect(player.page).to_have_url("/play/spider-1")


def test_a_pause_outlasts_a_reload_and_a_move_in_another_tab(new_player):
    player = new_player()
    player.visit("/play/spider-1?deal=1").press("d", "p")
    other = player.in_new_tab()
    other.visit("/play/spider-1").press("d")
    expect(player.page.locator("#moves")).to_have_text("2")
    expect(player.page.locator("[data-card]:visible")).to_have_count(0)
    expect(player.reload().page.locator("#pause")).to_be_visible()
    player.press("p")
    expect(player.reload().page.locator("#pause")).to_be_hidden()
