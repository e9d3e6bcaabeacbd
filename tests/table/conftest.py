import pytest

from tests.table.player import Player

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture
def new_player(new_context, site):
    """Makes players, from Playwright's options. Cards move at once unless motion is asked for."""

    def make(**options):
        usual = {"viewport": LAPTOP, "reduced_motion": "reduce", "service_workers": "block"}
        return Player(new_context(**usual | options).new_page(), site)

    return make


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture
def phone(new_player):
    return new_player(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
