"""axe-core finds nothing against WCAG 2.2 AA, or its own best practices."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from paciencia.rules import VARIANTS
from tests.table.boards import board, one_from_winning

pytestmark = pytest.mark.slow

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
SCHEMES = pytest.mark.parametrize(
    "options",
    [
        {"color_scheme": "light"},
        {"color_scheme": "dark", "viewport": {"width": 390, "height": 844}},
    ],
    ids=["light-laptop", "dark-phone"],
)


def check(player, part=None):
    """The whole page, or only the part that is new since it was last checked."""
    options = {"runOnly": TAGS, "resultTypes": ["violations"]}
    results = Axe().run(player.page, context=part, options=options)
    assert not results.violations_count, f"{player.page.url}\n{results.generate_report()}"


@SCHEMES
def test_every_page(new_player, options):
    player = new_player(**options)
    for address in ("/", "/nowhere", "/play/spider-1?deal=x"):
        player.page.goto(address)
        check(player)
    for variant in VARIANTS:
        check(player.visit(f"/play/{variant}?deal=1"))


@SCHEMES
def test_every_menu_and_dialog(new_player, options):
    player = new_player(**options).visit("/play/spanish-patience?deal=1")
    player.click(1)
    for button in ("Spanish Patience", "Deal options", "Coach", "Menu"):
        player.button(button)
        check(player, ":popover-open")
        player.press("Escape")
    for key in ("s", "?", "n"):
        player.press(key)
        check(player, "dialog[open]")
        player.press("Escape")
    player.hint()
    check(player, ".foot")
    player.press("v")
    player.page.wait_for_selector("#watching")
    player.press("p")
    check(player, "#game")
    player.press("Escape", "p")
    check(player, ".stage")


@SCHEMES
def test_the_endings(new_player, options):
    stuck = board("bakers-dozen", "JH QH KH", "QS KS JS", home="KC KD TH TS")
    for position, title in [(one_from_winning(), "You won"), (stuck, "No moves left")]:
        player = new_player(**options).sit_at(position)
        player.click(2)
        player.expect_outcome(title)
        check(player, "#game")
