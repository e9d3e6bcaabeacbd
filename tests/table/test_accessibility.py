"""axe-core finds nothing against WCAG 2.2 AA, or its own best practices."""

import pytest

from paciencia.rules import VARIANTS
from tests.table.boards import board, one_from_winning

SCHEMES = pytest.mark.parametrize(
    "options",
    [
        {"color_scheme": "light"},
        {"color_scheme": "dark", "viewport": {"width": 390, "height": 844}},
    ],
    ids=["light-laptop", "dark-phone"],
)


def test_a_table_in_play(player, check_access):
    player.visit("/play/spider-2?deal=1").press("d", "m")
    check_access(player.page, "#game")


@pytest.mark.slow
@SCHEMES
def test_every_page(new_player, options, check_access):
    player = new_player(**options)
    for address in ("/", "/nowhere", "/play/spider-1?deal=x"):
        player.page.goto(address)
        check_access(player.page)
    for variant in VARIANTS:
        check_access(player.visit(f"/play/{variant}?deal=1").page)


@pytest.mark.slow
@SCHEMES
def test_every_menu_and_dialog(new_player, options, check_access):
    player = new_player(**options).visit("/play/spanish-patience?deal=1")
    player.click(1)
    for button in ("Spanish Patience", "Deal options", "Coach", "Menu"):
        player.button(button)
        check_access(player.page, ":popover-open")
        player.press("Escape")
    for key in ("s", "?", "n"):
        player.press(key)
        check_access(player.page, "dialog[open]")
        player.press("Escape")
    player.hint()
    check_access(player.page, ".foot")
    player.press("v")
    player.page.wait_for_selector("#watching")
    player.press("p")
    check_access(player.page, "#game")
    player.press("Escape", "p")
    check_access(player.page, ".stage")
    player.visit("/play/spider-4?deal=1").button("Hint options")
    check_access(player.page, ":popover-open")


@pytest.mark.slow
@SCHEMES
def test_the_endings(new_player, options, check_access):
    stuck = board("bakers-dozen", "JH QH KH", "QS KS JS", home="KC KD TH TS")
    for position, title in [(one_from_winning(), "You won"), (stuck, "No moves left")]:
        player = new_player(**options).sit_at(position)
        player.click(2)
        player.expect_outcome(title)
        check_access(player.page, "#game")
