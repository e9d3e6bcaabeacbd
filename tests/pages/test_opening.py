"""What every page does as it opens. A blank page stands in, and nothing reaches the network."""

import json

import pytest

from tests.support.modules import open_blank

STORE = "(values) => Object.assign(localStorage, values)"


@pytest.fixture
def fresh(browser):
    with browser.new_context(service_workers="block") as context:
        yield open_blank(context.new_page())


def test_a_path_that_looks_like_another_site_is_reopened_on_this_one(fresh):
    address = "http://localhost//elsewhere.invalid/page"
    fresh.evaluate(STORE, {"paciencia.1.settings": json.dumps({"language": "es"})})
    fresh.goto(address)
    with fresh.expect_navigation():
        fresh.evaluate("void load('pages/frame')")
    assert fresh.url == address


def test_a_guests_games_of_play_along_outlive_a_login(fresh):
    kept = {"along.spider-2": '[{"moves":["deal"]}]', "suits.spider-2": '"SH"'}
    fresh.evaluate(STORE, {f"paciencia.1.{key}": value for key, value in kept.items()})
    fresh.evaluate("document.cookie = 'paciencia_account=ana'")
    fresh.reload()
    stored = fresh.evaluate("load('pages/frame').then(() => ({ ...localStorage }))")
    assert {key: stored.get(f"paciencia.1.@ana.{key}") for key in kept} == kept
