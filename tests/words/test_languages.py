"""The real site in Spanish, French and German."""

import re
import secrets
from urllib.parse import urlencode

import pytest
from django.utils import translation
from playwright.sync_api import expect

from paciencia.cards import SUITS, Card, card_name, pack
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from paciencia.web.languages import translate
from tests.support.members import PASSWORD
from tests.support.person import Person
from tests.support.site import Site, wait_until
from tests.table import boards
from tests.words.translated import LANGUAGES, browser_catalogue, in_browser

pytestmark = pytest.mark.slow

KEPT_IN = """async (path) => navigator.serviceWorker.controller
  && (await caches.match(path, { ignoreVary: true }))?.headers.get("Content-Language")"""


@pytest.fixture
def speaker(new_context, site):
    def make(locale, site=site, **options):
        context = new_context(locale=locale, base_url=site.url, reduced_motion="reduce", **options)
        return Person(context.new_page(), site)

    return make


def expect_language(player, language):
    expect(player.page.locator("html")).to_have_attribute("lang", language)


def pick(player, language):
    if player.page.locator("#menu").count():
        player.page.click("[popovertarget=menu]")
    with player.page.expect_navigation():
        player.page.select_option("#language", language)
    expect_language(player, language)


def win_by_hints(player, language):
    page = player.page
    while not page.locator("#outcome").is_visible():
        moves = player.text("moves")
        page.click("#hint")
        expect(page.locator("#message-action")).to_have_text(in_browser(language, "Play it"))
        assert not re.search(r"%\(|\||undefined|object", player.text("message-text"))
        page.click("#message-action")
        expect(page.locator("#moves")).not_to_have_text(moves)
        page.wait_for_function("() => !document.getAnimations().length")
    player.expect_outcome(in_browser(language, "You won"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_game_is_won_with_only_that_languages_catalogue(speaker, language):
    player, asked = speaker(language), []
    player.page.on("request", lambda it: asked.extend(re.findall(r"catalogues/(.*)\.js", it.url)))
    player.sit_at(boards.one_from_winning())
    expect_language(player, language)
    win_by_hints(player, language)
    assert player.send_now().stored(lambda game: game["won_at"])
    assert asked == [language]


def test_a_switch_keeps_the_game_which_is_then_won_offline(speaker, tmp_path):
    with Site(tmp_path) as site:
        player = speaker("fr-FR", site, service_workers="allow")
        page = player.page
        page.goto("/solve/freecell")
        wait_until(lambda: page.evaluate(KEPT_IN, "/solve/freecell") == "fr", "French", seconds=90)
        player.sit_at(boards.one_from_winning()).set(autoComplete=False)
        player.drag("1-3x2")
        expect(page.locator("#moves")).to_have_text("1")
        address, piles = page.url, player.piles()
        pick(player, "de")
        assert (player.ready().piles(), page.url) == (piles, address)
        site.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

        for path in ("/", "/solve/freecell", "/play/klondike-3?deal=1", "/record", address):
            page.goto(path)
            expect_language(player, "de")
        player.ready().page.click("[popovertarget=menu]")
        page.select_option("#language", "es")
        refusal = in_browser("de", "Another language needs the connection.")
        expect(page.locator("#language-note")).to_have_text(refusal)
        expect(page.locator("#language")).to_have_value("de")
        player.press("Escape")
        player.drag("3-1x2")
        player.drag("2-1")
        player.expect_outcome(in_browser("de", "You won"))


def test_a_choice_outlives_its_cookie_and_follows_the_account(speaker):
    def enter(player, path):
        player.page.goto(path)
        player.page.fill("[name=username]", name)
        player.page.fill("[name=password]", PASSWORD)
        with player.page.expect_navigation():
            player.press("Enter")

    name, first, second = f"Ana {secrets.token_hex(4)}", speaker("en-GB"), speaker("de-DE")
    first.page.goto("/privacy?lang=fr")
    pick(first, "es")
    assert first.page.url.endswith("/privacy")
    first.page.context.clear_cookies(name="paciencia_language")
    first.page.goto("/")
    expect_language(first, "es")
    enter(first, "/signup")
    stored = "SELECT 1 FROM paciencia_account WHERE name = ? AND settings LIKE '%\"es\"%'"
    wait_until(lambda: first.page.evaluate("1") and first.site.query(stored, name), "the choice")

    enter(second, "/login")
    expect_language(second, "es")
    pick(second, "en")
    first.page.reload()
    expect_language(first, "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_table_and_solve_my_board_know_the_52_cards_by_the_same_names(speaker, language):
    with translation.override(language):
        names = {str(card): translate(card_name(card)) for card in pack(SUITS)}
    assert len(set(names.values())) == 52
    player = speaker(language).visit("/play/freecell?deal=1")
    each = "(cards) => cards.map((it) => [it.dataset.card, it.ariaLabel.split(',')[0]])"
    labels = player.page.locator("[data-card]").evaluate_all(each)
    assert {card: label.lower() for card, label in labels} == {
        card: name.lower() for card, name in names.items()
    }

    page, start = player.page, deal(VARIANTS["freecell"], 1)
    page.goto("/solve/freecell")
    typed = "\n".join(", ".join(names[str(card)] for card in column) for column in start.columns)
    page.fill("#text", typed)
    with page.expect_response("**/api/v1/boards/**") as reading:
        page.click("#solve")
    assert reading.value.json()["board"] == write_board(start)
    expect(page.locator("#verdict")).to_have_text(in_browser(language, "It can be won"))


@pytest.mark.parametrize(
    ("language", "signs", "typed"),
    [("es", "JQK", "jp qd kc 10t"), ("fr", "VDR", "vp dk rc tt"), ("de", "BDK", "bp dk kh 0t")],
)
def test_cards_show_the_languages_letters_and_are_typed_by_them(speaker, language, signs, typed):
    page = speaker(language).page
    page.goto("/solve/freecell")
    page.check("[name=way][value=cards]", force=True)
    assert "".join(page.locator("#pack .suit").first.locator("b").all_inner_texts()[-3:]) == signs
    page.locator("#pack button").first.focus()
    page.keyboard.type(typed.replace(" ", ""))
    picked = page.locator("#pack [aria-disabled=true]")
    cards = Card(11, "S"), Card(13, "H"), Card(10, "C"), Card(12, "D")
    with translation.override(language):
        names = [translate(card_name(card)) for card in cards]
    assert picked.evaluate_all("(keys) => keys.map((it) => it.ariaLabel)") == names


def test_playing_along_takes_a_french_king_and_goes_on_in_another_language(speaker):
    player = speaker("fr")
    page = player.page
    columns = ": <??> <??> QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C\n" + ":\n" * 9
    board = f"Foundations:{' C-K' * 7}\n{columns}"
    page.goto("/solve/spider-1/along?" + urlencode({"board": board}))
    expect(page.locator("#advice")).to_have_attribute("data-state", "moves")
    player.press("r")
    expect(page.locator("[data-card=KC]:not([data-pile^=f])")).to_have_count(1)
    piles = player.piles()
    pick(player, "de")
    assert player.ready().piles() == piles

    page.goto("/nowhere")
    pick(player, "es")


def test_a_letter_that_is_another_suit_in_english_is_asked_about(speaker):
    page = speaker("es").page
    page.goto("/solve/klondike-1")
    page.fill("#text", "".join(f"{'? ' * depth}{depth + 2}C\n" for depth in range(7)))
    with page.expect_response("**/api/v1/boards/**") as reading:
        page.click("#solve")
    assert "2H" in reading.value.json()["board"]
    with page.expect_response("**/api/v1/boards/**") as reading:
        page.locator("#assumptions label:has([value=english-letters])").click()
    assert "2C" in reading.value.json()["board"]


@pytest.mark.parametrize(("language", "counts"), [("fr", (1, 1, 2)), ("de", (2, 1, 2))])
def test_plurals_and_contexts_are_the_languages_own(speaker, language, counts):
    """French takes the singular for none."""
    page = speaker(language).page
    page.goto("/privacy")
    said = page.evaluate("""async () => {
      const { ngettext, pgettext } = await load("i18n");
      const moves = [0, 1, 2].map((count) => ngettext("%(count)s move", "%(count)s moves", count));
      return [...moves, pgettext("playback", "Play")];
    }""")
    words = browser_catalogue(language)
    moves = [words.ngettext("%(count)s move", "", it) % {"count": n} for n, it in enumerate(counts)]
    assert said == [*moves, words.pgettext("playback", "Play")]
