from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe


@pytest.fixture
def new_context(new_context):
    """These tests only read pages, so they skip the deal's animation and the offline cache."""
    return partial(new_context, reduced_motion="reduce", service_workers="block")


@pytest.fixture
def check_access():
    """Fails if axe-core objects to a page, or to one part of it, or if it scrolls sideways."""

    def check(page, part=None):
        results = Axe().run(page, context=part)
        assert results.violations_count == 0, results.generate_report()
        root = "document.documentElement"
        assert page.evaluate(f"{root}.scrollWidth") <= page.evaluate(f"{root}.clientWidth")

    return check
