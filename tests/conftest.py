"""One real server and one real browser, shared by every test that needs them."""

import contextlib
import os
import signal

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.support import chromium, modules
from tests.support.site import Site

# Playwright keeps an event loop in the main thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# A script's background job ignores Ctrl+C, and so would the programs that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

PATIENCE_MS = 15_000
ACCESS_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def blank(browser):
    """One empty page for all tests of pure logic, where `await load("game/game")` is a module."""
    return modules.open_blank(browser.new_page())


@contextlib.contextmanager
def profiles(browser, site):
    """Makes browser profiles, from Playwright's options. A page error in any is a failure."""
    contexts, errors = [], []
    usual = {"base_url": site.url, "service_workers": "block"}

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def make(**options):
        context = browser.new_context(**usual | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error.stack or str(event.error)))
        context.on("console", note_violation)
        context.add_init_script(modules.DEFINE_LOAD)
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        # Chromium can hang if it is closed while a page that has reloaded itself is on its way.
        for left_open in context.pages:
            with contextlib.suppress(Error):
                left_open.goto("about:blank")
        context.close()
    assert not errors, "\n".join(errors)


@pytest.fixture
def new_context(browser, site):
    with profiles(browser, site) as make:
        yield make


@pytest.fixture(scope="module")
def module_context(browser, site):
    """As `new_context`, for profiles that the tests of a file share."""
    with profiles(browser, site) as make:
        yield make


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture
def check_access():
    """Fails if axe-core objects to a page, or to one part of it, or if it scrolls sideways."""

    def check(page, part=None):
        results = Axe().run(page, part, {"runOnly": ACCESS_RULES, "resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
        root = "document.documentElement"
        assert page.evaluate(f"{root}.scrollWidth") <= page.evaluate(f"{root}.clientWidth")

    return check
