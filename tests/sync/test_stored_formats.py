"""What browsers have stored must open in every later release.

`browser-storage-1.json` was written by the release that made format 1. Never make it anew.
"""

import json
from pathlib import Path

import pytest

from tests.support.site import wait_until

STORED = json.loads((Path(__file__).parents[1] / "data/browser-storage-1.json").read_text())
FILL = """(stored) => {
  for (const [area, values] of Object.entries(stored)) Object.assign(window[area], values);
}"""


def values(kind):
    return [json.loads(it) for key, it in STORED["localStorage"].items() if f".{kind}." in key]


def reopened(tab, stored):
    tab.page.evaluate("localStorage.clear()")
    tab.page.evaluate(FILL, stored)
    tab.reload()
    return tab


def test_storage_of_the_first_format_opens_whole(open_tab, profile, logs):
    profile.route("**/api/v1/deals/**", lambda route: route.abort())
    tab = reopened(open_tab(query="?deal=1"), STORED)

    saved = tab.resume()
    assert (saved["deal"], saved["actions"]) == ("3", ["deal", "hint", "deal"])
    assert (saved["clockMs"], saved["hint"]["line"]) == (61_000, ["deal"])
    settings = tab.page.evaluate("sync.loadSettings({sound: false, felt: '', grade: ''})")
    assert settings == {"sound": True, "felt": "wine", "grade": "hard"}
    assert tab.call("deal", {"winnable": True})["line"] == values("deal")[0]["line"]
    games = values("game")
    assert sorted(game["deal"] for game in games) == ["2", "3", "board"]
    wait_until(lambda: all(logs(it["id"]) == [it["actions"]] for it in games), "every game")


@pytest.mark.slow
def test_what_a_later_release_has_stored_is_left_alone_and_holds_nothing_up(open_tab, logs):
    game = values("game")[0] | {"id": "of-a-later-game", "variant": "klondike", "heldAt": 1}
    later = {
        "paciencia.2.game.a": '{"log": ["deal"]}',
        "paciencia.2.@someone.settings": "{}",
        "paciencia.10.deal.spider-1.proved.1": "{}",
        "paciencia.1.game.a": json.dumps(game),
    }
    tab = reopened(open_tab(), {"localStorage": later})
    games = [tab.start("deal", number=str(number)) for number in range(1, 9)]

    wait_until(lambda: all(logs(it) == [["deal"]] for it in games), "the games of this release")
    assert tab.page.evaluate("({ ...localStorage })").items() >= later.items()
