"""In a pseudo-language whose vowels all have accents, a plain vowel has bypassed gettext.

Every text that a page holds at any moment is read, shown or not, so a dialog need not be open.
Left out are the guides, which are written whole for each language, and `translate="no"`.
"""

import re
from datetime import UTC, datetime
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from tests.support.lines import winning_line
from tests.support.members import PASSWORD, put_daily
from tests.support.person import Person
from tests.support.routes import fill, routes, usual_values
from tests.table import boards

pytestmark = pytest.mark.slow

READ_EVERYTHING = """{
  const SKIPPED = "script, style, noscript, [translate=no], [lang=en]";
  const ATTRIBUTES = ["aria-label", "aria-description", "aria-roledescription", "aria-valuetext",
    "title", "placeholder", "alt", "content"];
  const seen = new Set();
  const report = (text, element) => {
    if (!text?.trim() || seen.has(text) || !element || element.closest(SKIPPED)) return;
    seen.add(text);
    reportText(text, `${location.pathname} #${element.closest("[id]")?.id ?? ""}`);
  };
  const read = (node) => {
    if (node instanceof Text) report(node.data, node.parentElement ?? document.body);
    if (!(node instanceof Element) || node.matches("meta:not([name=description])")) return;
    for (const name of ATTRIBUTES) report(node.getAttribute(name), node);
    (node.content ?? node).childNodes?.forEach(read);
  };
  new MutationObserver((changes) => {
    for (const { type, target, attributeName, addedNodes } of changes) {
      if (type === "attributes") report(target.getAttribute(attributeName), target);
      else (type === "childList" ? addedNodes : [target]).forEach(read);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true,
    attributeFilter: ATTRIBUTES });
}"""
SUBMIT = """(form, fields) => {
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  form.submit();
}"""
"""Unlike a click, this also sends what the browser would refuse by itself."""
NOT_WORDS = re.compile(
    "|".join([*VARIANTS, r"Paciencia|Ctrl|https?://\S+|\S+@example.org|Typed\w*|\w+ \d+, \d{4}"])
)
"""Ids of games, the site's name, a key, links, what these tests type, and the browser's dates."""


def bypasses_gettext(text):
    words = NOT_WORDS.sub("", text)
    return bool(re.search("[aeiou]", words) or (words.isascii() and re.search("[a-z]{2}", words)))


class Reader(Person):
    """A player who notes each text, and where it was first seen."""

    def __init__(self, context, site):
        self.texts = {}
        context.expose_function("reportText", self.texts.setdefault)
        context.add_init_script(READ_EVERYTHING)
        super().__init__(context.new_page(), site)

    def untranslated(self):
        self.page.evaluate("reportText('', '')")
        return {" ".join(it.split()): at for it, at in self.texts.items() if bypasses_gettext(it)}

    def submit(self, path, **fields):
        if not self.page.url.endswith(path):
            self.page.goto(path)
        with self.page.expect_navigation():
            self.page.locator("form[method=post]").evaluate(SUBMIT, fields)

    def open(self, position):
        query = urlencode({"board": write_board(position).strip()})
        self.page.goto(f"/play/{position.variant.id}?{query}")
        self.ready().agree()

    def agree(self):
        if self.page.locator("#confirm").is_visible():
            self.page.locator("#confirm-yes").press("Enter")

    def command(self, *names):
        """Run each, agree to what it asks, and let the server answer."""
        for name in names:
            self.page.locator(f"[data-command={name}]").first.dispatch_event("click")
            self.agree()
            self.until_quiet()
            self.page.evaluate("document.querySelector('dialog[open]')?.close()")

    def until_quiet(self):
        now = self.page.evaluate("performance.now()")
        self.page.wait_for_function("(since) => isQuiet(since)", arg=now, timeout=60_000)


COUNT_REQUESTS = """{
  const realFetch = fetch;
  let [open, lastAt] = [0, 0];
  window.fetch = (...request) => {
    open++;
    return realFetch(...request).then((response) => {
      lastAt = performance.now() + (response.status === 202 ? 1000 : 0);
      return response;
    }).finally(() => open--);
  };
  window.isQuiet = (since) => !open && performance.now() > Math.max(since, lastAt) + 100;
}"""


@pytest.fixture
def reader(new_context, pseudo_site):
    context = new_context(base_url=pseudo_site.url, reduced_motion="reduce", timezone_id="UTC")
    context.add_init_script(COUNT_REQUESTS)
    return Reader(context, pseudo_site)


def check(reader):
    found = reader.untranslated()
    assert not found, "\n".join(f"{where}: {text}" for text, where in found.items())


def test_text_that_bypasses_gettext_is_noticed(reader):
    reader.page.goto("/privacy")
    check(reader)
    reader.page.evaluate("""async () => {
      const { listed } = await load("i18n");
      document.querySelector("h1").title = "Try";
      document.querySelector("h2").textContent = listed(["7", "the Queen"]);
      const passing = document.body.appendChild(document.createElement("dialog"));
      passing.innerHTML = "<input placeholder='Your name'>Are you sure?";
      setTimeout(() => passing.remove());
    }""")
    assert set(reader.untranslated()) == {"Try", "«7 ánd the Queen»", "Your name", "Are you sure?"}


def test_every_page_of_a_guest_and_of_a_member(reader, pseudo_site):
    day = str(datetime.now(UTC).date())
    line = put_daily(pseudo_site, day)
    paths = {fill(route, usual_values(day, 1)) for route in routes()}
    files = r"/(api|admin|healthz|metrics|offline/pages)|.*\.\w+$"
    pages = sorted(path for path in paths if not re.match(files, path))
    errors = ["/nowhere", "/play/Typed", "/play/spider-1?deal=0", "/daily/spider-1/Typed"]
    errors += ["/daily/spider-1/9999-01-01", "/daily/spider-1/2001-01-01", "/admin/"]

    def visit_all():
        for path in [*pages, *errors]:
            reader.page.goto(path)

    visit_all()
    reader.submit("/signup", username="Typed1", password=PASSWORD)
    reader.skip_ahead(f"daily-{day}-spider-1", day, 0, ["deal", "restart", *line])
    reader.skip_ahead("game-one", "1", 0, ["deal", "undo", "hint", *line])
    reader.skip_ahead("game-two", "2", 0, ["deal"])
    visit_all()
    reader.page.goto(f"/daily/spider-1/{day}/results")
    reader.page.click("#share")
    expect(reader.page.locator("#shared")).not_to_be_empty()
    manifest = reader.page.request.get("/manifest.webmanifest").json()
    for text in (manifest["description"], *(it["name"] for it in manifest["shortcuts"])):
        reader.texts[text] = "the manifest"
    check(reader)


def test_the_forms_their_refusals_and_the_mail(reader, inbox):
    new, email = "a fresh pack of cards", "typed@example.org"
    for name, password in [("", ""), ("<>", "short"), ("x", "password1"), ("-x", "1928374650123")]:
        reader.submit("/signup", username=name, password=password, email="no address")
    reader.submit("/signup", username="Typed2", password=PASSWORD, email=email)
    reader.submit("/account/password", password="wrong", new_password="Typed2222")
    reader.submit("/account/password", password=PASSWORD, new_password=new)
    for address in ("", email):
        reader.submit("/account/email", email=address, password=new)
    reader.submit("/account")
    reader.page.goto("/account/export.json?account=ended")
    reader.submit("/signup", username="Typed2", password=PASSWORD)
    for _ in range(6):
        reader.submit("/login", username="Nobody", password="wrong")
    reader.submit("/login", csrfmiddlewaretoken="stale")

    reader.submit("/reset", email=email)
    link = inbox.link()
    reader.texts |= dict.fromkeys([inbox[0]["Subject"], inbox[0].get_content()], "the mail")
    reader.submit(link, new_password1=PASSWORD, new_password2=new)
    reader.submit(link, new_password1=PASSWORD, new_password2=PASSWORD)
    reader.submit("/account/delete", password=PASSWORD)
    expect(reader.page.locator("[data-forget]")).to_be_visible()
    check(reader)


@pytest.mark.parametrize(
    "variant", ["spanish-patience", "bakers-dozen", "spider-2", "klondike-3", "freecell"]
)
def test_the_table_its_commands_and_its_refusals(reader, variant):
    page = reader.visit(f"/play/{variant}?deal=1").page
    for move in winning_line(variant, 1)[:3]:
        reader.drag(move)
    for move in ("1-2", "2-3x2", "3-f", "4-5x3", "5-4"):
        reader.drag(move)
    page.locator("#table [tabindex='0']").first.focus()
    reader.press(
        "c", "ArrowRight", "ArrowUp", "Space", "ArrowLeft", "Space", "Escape", "Enter", "d"
    )
    reader.command("undo", "redo", "pause", "pause", "copy-link", "share-position", "restart")
    reader.command(
        "undo", "hint", "outlook", "take-back", "watch", "speed", "pause", "step", "watch"
    )
    if VARIANTS[variant].rules.hides_cards:
        reader.coach(fairHints=True)
        reader.command("hint")
    for typed in ("Typed", "0", "7"):
        page.locator("#number-field").evaluate(
            "(field, typed) => { field.value = typed; field.form.requestSubmit(); }", typed
        )
    reader.agree()
    reader.press("Escape")
    reader.command("new-deal")
    page.context.set_offline(True)
    reader.command("new-deal", "hint", "outlook")
    page.context.set_offline(False)
    check(reader)


def test_endings_warnings_and_reviews(reader):
    def review():
        reader.wait_until_saved()
        reader.page.goto(reader.page.locator("a.review").first.get_attribute("href"))
        if reader.ready().page.locator("#review-start").is_visible():
            reader.page.click("#review-start")
        expect(reader.page.locator("#review-figures")).not_to_have_attribute("hidden", "")
        reader.press("Home", *["ArrowRight"] * 8, "p", "p")
        for point in reader.page.locator(".turning-point").all():
            point.dispatch_event("click")

    reader.open(boards.one_from_winning())
    reader.set(autoComplete=False)
    reader.press("d")
    reader.drag("2-3")
    reader.command("undo")
    reader.drag("2-1")
    expect(reader.page.locator("#outcome")).to_be_visible()
    review()

    reader.open(boards.fork())
    reader.coach(showOutlook=True, warnOfLoss=True)
    reader.until_quiet()
    reader.drag("2-1")
    reader.page.click("#message-action")
    reader.command("outlook", "hint", "take-back", "redo")
    review()

    reader.open(boards.board("spider-1", "KC", "KC", "KC", home="KC " * 4, stock=40))
    reader.press("d", "d", "d", "d", "d")
    reader.command("hint", "outlook")
    check(reader)


@pytest.mark.parametrize("variant", ["spanish-patience", "spider-1"])
def test_solve_my_board(reader, variant):
    page = reader.page
    page.goto(f"/solve/{variant}")
    page.click("#example")
    board = page.input_value("#text")
    lines = board.splitlines()
    odd = ["", "Typed", "AS AS AS", "\n".join(lines[:-1]), board + ": 5H", board[:-4], "x" * 9000]
    for text in (*odd, board.replace(": ", ""), board):
        page.fill("#text", text)
        page.locator("#solve").press("Enter")
        reader.until_quiet()
    expect(page.locator("#result")).to_be_visible()
    page.check("[name=way][value=cards]", force=True)
    for button in ("take-off", "undo", "next-pile", "hide-more", "hide-fewer", "clear", "solve"):
        page.locator(f"#{button}").dispatch_event("click")
    page.locator("#pack button").first.press("Enter")
    reader.press("7", "c", "n", "Backspace")
    check(reader)


def test_playing_along(reader):
    page = reader.page
    columns = ": <??> <??> <??> 4C\n: KC QC JC TC 9C 8C 7C 6C 5C\n" + ":\n" * 8
    page.goto("/solve/spider-1?" + urlencode({"board": f"Foundations:{' C-K' * 7}\n{columns}"}))
    expect(page.locator("#result")).to_have_attribute("data-verdict", "winnable")
    page.click("#along")
    for keys in (["Enter", "k", "3", "Backspace", "k", "Backspace", "3"], ["2"], ["Enter"]):
        expect(page.locator("#advice")).to_have_attribute("data-state", "moves")
        reader.press(*keys)
    reader.command("undo", "correct", "restart")
    check(reader)
