"""The trial family on the real table, with a real server that has it registered."""

import os
from pathlib import Path

import pytest

from paciencia.notation import write_board
from tests.support.site import Site
from tests.table.player import Player
from tests.trial.scripts import serve_family
from tests.trial.test_core import MIDDLE, played

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Site(tmp_path_factory.mktemp("trial"), true_time=True)
    here = Path(__file__).parent
    server.source = os.pathsep.join(map(str, (here / "hook", here.parents[1])))
    with server:
        yield server


@pytest.fixture
def player(new_context, site):
    page = new_context(has_touch=True, reduced_motion="reduce", service_workers="block").new_page()
    serve_family(page)
    return Player(page, site).sit_at(MIDDLE)


def expect_on_the_server(player, actions):
    game = player.stored(lambda game: game["actions"] == actions)
    assert write_board(played(actions).position).replace("\n", "\\n") in game["snapshot"]


def test_by_mouse(player, check_access):
    def carry(start, end):
        player.page.mouse.move(*start)
        player.page.mouse.down()
        player.page.mouse.move(*end)
        player.page.mouse.up()

    assert len({box["left"] for box in player.boxes('[data-pile="waste"]')}) == 3
    carry(player.point(1), player.point("c1"))
    player.click("waste")
    assert (player.pile("c1"), player.pile(1), player.text("score")) == (["6S"], ["KS"], "10")
    carry(player.middle('[data-card="6H"]'), player.point(7))
    assert (player.pile(7), player.text("score")) == (["7S", "6H"], "0")
    player.click("stock")
    player.click("stock")
    assert player.page.locator('[data-slot="stock"].turns-over').count() == 1
    check_access(player.page, "#table")
    player.click("stock")
    assert (player.pile("stock"), player.pile("waste")) == (["down"] * 7, [])
    player.press("u")
    assert player.pile("waste") == ["9H", "8H", "7H", "KH", "QH", "JH", "TH"]
    expect_on_the_server(player, "1-c1 w-f fh-7 deal deal deal undo")
    shown = player.piles()
    assert player.reload().piles() == shown


def test_by_touch(player):
    player.touch(player.point(1), player.point("c1"))
    player.tap("waste")
    player.set(tapToPlace=True)
    player.touch(player.middle('[data-card="6H"]'))
    player.tap(7)
    player.tap("c1")
    player.tap("waste")
    assert "Put back" in player.heard()
    expect_on_the_server(player.send_now(), "1-c1 w-f fh-7")


def test_by_keyboard(player):
    player.press("ArrowRight", " ")
    assert "Holding the 6 of spades" in player.heard()
    player.press("ArrowLeft", " ")
    assert "6 of spades to cell 1. Turned up the King of spades" in player.heard()
    player.press("ArrowLeft", "Enter")
    assert "6 of hearts to its foundation" in player.heard()
    player.press("End", "ArrowLeft", "Enter")
    assert "6 of hearts to column 7" in player.heard()
    player.press("Home", "Enter")
    assert "Drew King of hearts, Queen of hearts and Jack of hearts" in player.heard()
    expect_on_the_server(player, "1-c1 w-f fh-7 deal")
