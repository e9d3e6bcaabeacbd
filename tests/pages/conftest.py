import pytest
from axe_playwright_python.sync_playwright import Axe


@pytest.fixture
def check_access():
    """Fails if axe-core objects to a page, or to one part of it, or if it scrolls sideways."""

    def check(page, part=None):
        results = Axe().run(page, context=part)
        assert results.violations_count == 0, results.generate_report()
        root = "document.documentElement"
        assert page.evaluate(f"{root}.scrollWidth") <= page.evaluate(f"{root}.clientWidth")

    return check
