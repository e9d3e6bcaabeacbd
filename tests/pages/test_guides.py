"""The page of rules, strategy and questions under each table."""

import re

import pytest
from playwright.sync_api import expect

from paciencia.rules import VARIANTS

pytestmark = pytest.mark.slow

TOPICS = ["Goal", "Set-up", "Rules", "At the table", "Winning", "Strategy", "Questions"]
TOPICS += ["More games"]
QUESTIONS = ["How is .+ played", "How does it differ", "Can every deal be won", "Is there a Daily"]
ADVICE = {
    "spanish-patience": ["Aces first", "empty column above", "Build on the Kings", "last filled"],
    "bakers-dozen": ["one at a time", "stays empty", "trap their own suit"],
    "spider-1": ["eight sets of Spades", "every card known", "Keep ten cards", "starts at 500"],
    "spider-2": ["four of Hearts", "every card known", "Build in suit", "Use Undo"],
    "spider-4": ["two ordinary decks", "every card known", "Empty a column early", "Deal last"],
    "klondike-1": ["draw one card", "every card known", "Only a King", "costs 100"],
    "klondike-3": ["draw three cards", "every card known", "Mind the count", "costs 20"],
    "freecell": ["Keep the cells free", "doubled for each empty column", "safe cards", "11982"],
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_guide_teaches_its_game(page, variant):
    page.goto(f"/play/{variant}?deal=1")
    guide = page.locator("#guide")
    expect(guide.locator("h3")).to_have_text(TOPICS)
    for question in QUESTIONS:
        answer = guide.locator("h4", has_text=re.compile(question)).locator("+ p")
        expect(answer).to_have_text(re.compile(r"\w+ \w+"))
    for words in ADVICE[variant]:
        expect(guide).to_contain_text(words)
    links = guide.locator("a").evaluate_all("links => links.map((link) => link.pathname)")
    others = {f"/play/{other}" for other in VARIANTS if other != variant}
    assert set(links) == {f"/daily/{variant}", f"/record/{variant}", *others}


@pytest.mark.parametrize(
    ("variant", "scheme"), list(zip(VARIANTS, ["light", "dark"] * len(VARIANTS), strict=False))
)
def test_a_guide_is_illustrated_and_readable_on_a_phone(new_context, check_access, variant, scheme):
    page = new_context(viewport={"width": 360, "height": 740}, color_scheme=scheme).new_page()
    page.goto(f"/play/{variant}?deal=1")
    figures = page.locator("#guide figure").all()
    assert figures
    for figure in figures:
        figure.scroll_into_view_if_needed()
        expect(figure.locator("svg.face")).to_have_count(figure.locator("[data-face]").count())
    expect(page.locator("#guide").locator("[data-card], [data-pile]")).to_have_count(0)
    check_access(page, "#guide")
