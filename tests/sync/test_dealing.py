"""The browser deals by itself, and does not wait on a network that hangs."""

import json
import random

import pytest

from paciencia.deals import LAST_DEAL, deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from tests.support.lines import wins

EDGES = [1, 31_999, 32_000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**64 - 1, 2**64, LAST_DEAL]
LOST = 417
"""A deal of Baker's Dozen that cannot be won."""
SHUFFLES = """(numbers) => {
  const original = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) =>
    array instanceof BigUint64Array ? [0n, BigInt(numbers.shift() - 1)] : original(array);
}"""
DEAL_BOARDS = """async ([declaration, numbers]) => {
  const variant = await loadVariant(declaration);
  const { dealBoard } = await load("rules/deals");
  return numbers.map((number) => dealBoard(variant, BigInt(number)));
}"""


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_number_gives_the_board_that_it_gives_in_python(blank, variant):
    chance = random.Random(1)
    numbers = EDGES + [chance.randrange(1, 10**digits) for digits in range(1, 21)]
    boards = blank.evaluate(DEAL_BOARDS, [variant.declaration(), list(map(str, numbers))])
    assert boards == [write_board(deal(variant, number)) for number in numbers]


def test_on_a_network_that_hangs_a_deal_of_another_grade_stands_in(open_tab, profile):
    unanswered = []
    profile.route("**/api/v1/deals/**", lambda route: unanswered.append(route))
    tab = open_tab(query="?deal=1")
    easy = {"variant": "spider-1", "deal": "5", "board": ":", "line": ["deal"], "grade": "easy"}
    key = "paciencia.1.deal.spider-1.proved.easy.5"
    tab.page.evaluate("([key, deal]) => localStorage.setItem(key, deal)", [key, json.dumps(easy)])
    # The requests never time out, so these end only if they do not wait for one.
    tab.page.evaluate("AbortSignal.timeout = () => undefined")

    assert not tab.call("deal", {"winnable": False})["proved"]
    assert tab.call("deal", {"winnable": True, "grade": "hard"})["deal"] == "5"
    for route in unanswered:
        route.abort()


def test_with_none_in_store_the_device_proves_a_deal_whose_line_the_server_accepts(
    open_tab, profile, site
):
    profile.route("**/api/v1/deals/**", lambda route: route.abort())
    tab = open_tab(variant="bakers-dozen", query="?deal=1")
    tab.page.evaluate(SHUFFLES, [LOST, 2])

    dealt = tab.call("deal", {"winnable": True})
    assert (dealt["deal"], dealt["proved"], dealt["grade"]) == ("2", True, None)
    assert wins("bakers-dozen", dealt["board"], dealt["line"])
    tab.record(dealt["line"][0])
    assert tab.call("flush")
    [stored] = site.query("SELECT line FROM paciencia_game WHERE key = ?", dealt["id"])
    assert stored["line"].split() == dealt["line"]
