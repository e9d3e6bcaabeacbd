"""Whole games in real Firefox and WebKit, which Selenium drives."""

import contextlib
import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.lines import winning_line
from tests.support.site import Site, program, wait_until

POINT_ON = """
const [pile, count] = arguments;
const cards = [...document.querySelectorAll(`[data-card][data-pile="${pile}"]`)]
  .sort((a, b) => a.style.zIndex - b.style.zIndex);
const box = (cards.at(-count) ?? document.querySelector(`[data-slot="${pile}"]`))
  .getBoundingClientRect();
return [Math.round(box.left + box.width / 2), Math.round(box.top + 6)];
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextlib.contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Table:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get(address)
        self.wait_for("#game:not([aria-busy])")

    def wait_for(self, selector):
        return wait_until(lambda: self.driver.find_elements("css selector", selector), selector)[0]

    def text(self, selector):
        return self.wait_for(selector).get_attribute("textContent")

    def drag(self, move):
        """By coordinates, since WebKit will not aim at an element that takes no pointer events."""
        source, _, rest = move.partition("-")
        target, _, count = rest.partition("x")
        wait_until(self._is_at_rest, "the cards to land")
        actions = ActionBuilder(self.driver, duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(*self.driver.execute_script(POINT_ON, source, int(count or 1)))
        pointer.pointer_down()
        pointer.move_to_location(*self.driver.execute_script(POINT_ON, target, 1))
        pointer.pointer_up()
        actions.perform()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def _is_at_rest(self):
        return self.driver.execute_script("return document.getAnimations().length === 0")


@pytest.fixture(scope="module", params=[firefox, webkit])
def table(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as driver:
            driver.set_window_size(1366, 860)
            yield Table(driver)


def test_a_game_is_won_by_mouse_and_saved_across_a_reload(table, site):
    def wins():
        return site.query("SELECT id FROM paciencia_game WHERE deal = '7' AND won_at IS NOT NULL")

    before, line = len(wins()), winning_line("spanish-patience", 7)
    table.open(f"{site.url}/play/spanish-patience?deal=7")
    for played, move in enumerate(line):
        if played == 5:
            table.open(table.driver.current_url)
        # Auto complete plays the end of the line by itself.
        if int(table.text("#moves")) > played:
            break
        assert int(table.text("#moves")) == played
        table.drag(move)
    wait_until(lambda: "You won" in table.text("#outcome"), "the win to be declared")
    wait_until(lambda: len(wins()) == before + 1, "the server to have the win")


def test_a_hint_comes_with_the_server_stopped(table, tmp_path):
    with Site(tmp_path) as site:
        table.open(f"{site.url}/play/spider-2?deal=7")
        table.press("h")
        table.wait_for(".mark.hint-from")
    # The line that it has found does not begin by dealing twice.
    table.press("dd")
    wait_until(lambda: table.text("#moves") == "2", "two rows to be dealt")
    assert not table.driver.find_elements("css selector", ".mark.hint-from")
    table.press("h")
    table.wait_for(".mark.hint-from")
    assert "could not tell" not in table.text("#message")
