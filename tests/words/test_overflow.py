"""German has the longest words. Every page must hold them on a small phone."""

import re
import secrets
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from paciencia.rules import VARIANTS
from tests.support.members import PASSWORD, put_daily
from tests.support.person import Person
from tests.support.routes import fill, routes, usual_values
from tests.support.site import Site
from tests.table import boards
from tests.words.translated import LANGUAGES

pytestmark = pytest.mark.slow

OVERFLOWING = """() => {
  const root = document.documentElement;
  const found = root.scrollWidth > root.clientWidth ? ["the page"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const isShown = parentElement.checkVisibility({ visibilityProperty: true });
    if (!isShown || !/\\p{L}{2}/u.test(data)) continue;
    range.selectNode(texts.currentNode);
    const text = range.getBoundingClientRect();
    let sticksOut = false;
    for (let box = parentElement; box; box = box.parentElement) {
      const { display, overflowX, clipPath, position } = getComputedStyle(box);
      const isForScreenReaders = clipPath !== "none";
      if (isForScreenReaders) sticksOut = false;
      if (isForScreenReaders || (overflowX === "auto" && box.matches(".tabs"))) break;
      if (display === "inline" || display === "contents") continue;
      const { left, right } = box.getBoundingClientRect();
      const holdsText = overflowX !== "visible" || box === root
        || box.matches("a, button, label, td, th, dt, li, p, h1, h2, h3, .panel, dl > div");
      sticksOut ||= holdsText && text.width > 0 && (text.left < left - 1 || text.right > right + 1);
      if (position === "fixed") break;
    }
    if (sticksOut) found.push(data.trim());
  }
  return found;
}"""
BAR = """[...document.querySelectorAll(".game-name, .figures dl, #tools .tool")]
  .map((it) => it.getBoundingClientRect().toJSON())"""
SHOW = """(it) => {
  document.querySelector("dialog[open]")?.close();
  document.querySelector(":popover-open")?.hidePopover();
  it.popover ? it.showPopover() : it.showModal();
}"""


class Phone(Person):
    def __init__(self, new_context, site, language="de"):
        size = {"width": 360, "height": 740}
        context = new_context(
            base_url=site.url, locale=language, viewport=size, reduced_motion="reduce"
        )
        super().__init__(context.new_page(), site)
        self.faults = {}

    def look(self):
        for text in self.page.evaluate(OVERFLOWING):
            self.faults.setdefault(text, self.page.url)

    def look_at(self, path):
        self.page.goto(path)
        expect(self.page.locator("#game[aria-busy]")).to_have_count(0)
        self.look()

    def look_at_menus(self):
        for part in self.page.locator("[popover], dialog:not(#confirm)").all():
            part.evaluate(SHOW)
            self.look()
        self.press("Escape")


def test_a_word_that_is_too_long_is_noticed(new_context, site):
    phone = Phone(new_context, site).visit("/play/freecell?deal=1")
    phone.page.locator("#undo").evaluate("(it) => it.lastChild.data = 'Zug'.repeat(20)")
    phone.look()
    assert "Zug" * 20 in phone.faults


def test_every_page_of_a_guest_and_of_a_member(new_context, tmp_path):
    day = str(datetime.now(UTC).date())
    paths = {fill(route, usual_values(day, 1)) for route in routes()}
    others = r"/(api|admin|healthz|metrics|offline/|logout|signup|login)|.*\.\w+$"
    pages = ["/nowhere", *sorted(path for path in paths if not re.match(others, path))]
    with Site(tmp_path, true_time=True) as site:
        line, phone = put_daily(site, day), Phone(new_context, site)
        for path in ("/", "/login", "/daily", "/record", "/signup"):
            phone.look_at(path)
        phone.page.fill("[name=username]", secrets.token_hex(2))
        phone.page.fill("[name=password]", PASSWORD)
        with phone.page.expect_navigation():
            phone.press("Enter")
        phone.skip_ahead(f"daily-{day}-spider-1", day, 0, ["deal", "restart", *line])
        phone.skip_ahead("game-one", "1", 0, ["deal", "undo", "hint", *line])
        phone.skip_ahead("game-two", "2", 0, ["deal"])
        for path in pages:
            phone.look_at(path)
        assert not phone.faults, str(phone.faults)


@pytest.mark.parametrize("language", [it for it in LANGUAGES if it != "de"])
def test_the_tightest_places_in_the_other_languages(new_context, site, language):
    phone = Phone(new_context, site, language)
    for path in ("/", "/play/spider-4?deal=1"):
        phone.look_at(path)
    assert not phone.faults, str(phone.faults)


def test_a_dailys_bar_holds_every_language_in_a_small_desktop_window(new_context, tmp_path):
    day = str(datetime.now(UTC).date())
    with Site(tmp_path, true_time=True) as site:
        member = Person(new_context(base_url=site.url).new_page(), site)
        member.sign_up("Ana")
        crowded = []
        for variant in ("spider-4", "bakers-dozen"):
            put_daily(site, day, variant)
            for language in LANGUAGES:
                member.visit(f"/daily/{variant}/{day}?lang={language}")
                for width in (1025, 1249):  # The narrowest of each plan.
                    member.page.set_viewport_size({"width": width, "height": 700})
                    name, figures, first, *_, last = member.page.evaluate(BAR)
                    gaps = figures["left"] - name["right"], first["left"] - figures["right"]
                    if min(*gaps, width - last["right"]) < 0:
                        crowded.append((variant, language, width, gaps))
        assert not crowded, str(crowded)


def test_every_table_its_menus_and_an_ending(new_context, site):
    phone = Phone(new_context, site)
    phone.sit_at(boards.one_from_winning()).page.click("#hint")
    expect(phone.page.locator("#message-action")).to_be_visible()
    phone.look()
    phone.page.click("#message-action")
    expect(phone.page.locator("#outcome")).to_be_visible()
    phone.look()
    for variant in VARIANTS:
        phone.look_at(f"/play/{variant}?deal=1")
    phone.look_at("/play/klondike-3?deal=1")
    phone.look_at_menus()
    phone.page.locator("[data-command=watch]").first.dispatch_event("click")
    expect(phone.page.locator("#watching")).to_be_visible()
    phone.look()
    assert not phone.faults, str(phone.faults)


def test_solve_my_board_and_playing_along(new_context, site):
    phone = Phone(new_context, site)
    phone.look_at("/solve/klondike-3")
    phone.page.check("[name=way][value=cards]", force=True)
    phone.look()
    phone.page.check("[name=way][value=text]", force=True)
    phone.page.click("#example")
    expect(phone.page.locator("#result")).to_have_attribute("data-verdict", "winnable")
    phone.look()
    phone.page.click("#along")
    expect(phone.page.locator("#advice")).to_have_attribute("data-state", "moves")
    phone.look()
    assert not phone.faults, str(phone.faults)
