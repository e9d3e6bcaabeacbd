import pytest

from tests.table.player import Player

LAPTOP = {"width": 1366, "height": 768}
USUAL = {"viewport": LAPTOP, "reduced_motion": "reduce"}


@pytest.fixture
def new_player(new_context, site):
    """Makes players, from Playwright's options. Cards move at once unless motion is asked for."""
    return lambda **options: Player(new_context(**USUAL | options).new_page(), site)


@pytest.fixture(scope="module")
def one_tab(module_context):
    """In a file that uses this, each `player` is a new guest in the same tab, which is quicker.

    A test there that installs a clock, a script or a route takes a `new_player` instead.
    """
    return module_context(**USUAL).new_page()


@pytest.fixture
def player(request, new_player, site):
    if "one_tab" not in request.fixturenames:
        return new_player()
    page = request.getfixturevalue("one_tab")
    page.goto("/healthz")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.set_viewport_size(LAPTOP)
    return Player(page, site)


@pytest.fixture
def phone(new_player):
    return new_player(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
