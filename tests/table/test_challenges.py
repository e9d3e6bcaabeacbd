"""How the ending compares a win, and challenging a friend to it."""

import re

import pytest
from playwright.sync_api import expect

from paciencia.coach.grades import grade_of
from paciencia.deals import deal
from paciencia.rules import VARIANTS
from tests.support.lines import winning_line
from tests.support.person import Person

pytestmark = pytest.mark.slow


@pytest.fixture
def new_person(new_player, site):
    return lambda **options: Person(new_player(**options).page, site)


def win(person, detours):
    """Deal 1 is on the table. Only the first and last moves are by hand."""
    line = winning_line("spider-1", 1)
    person.press(*"du" * detours)
    game = person.stored(lambda it: it["action_count"] == 2 * detours and not it["won_at"])
    person.skip_ahead(game["key"], "1", 2 * detours, line[:-1])
    person.reload().drag(line[-1])
    person.expect_outcome("You won")
    return len(line) + 2 * detours


def test_a_win_is_compared_and_a_friend_with_no_account_is_challenged_to_it(
    new_person, check_access
):
    ana = new_person(permissions=["clipboard-read", "clipboard-write"])
    win(ana.visit("/play/spider-1?deal=1"), detours=3)
    expect(ana.page.locator("#won-bests")).to_contain_text("Your first win")
    ana.button("Play again")
    moves = win(ana, detours=2)
    expect(ana.page.locator("#won-bests")).to_contain_text(re.compile("unaided.*Fewest moves"))
    expect(ana.page.locator("#won-streak")).to_have_text("2")
    expect(ana.page.locator("#won-par")).to_be_visible()
    par = int(ana.text("won-par-name").removeprefix("Par "))
    assert int(ana.text("won-par").replace("\N{MINUS SIGN}", "-").lstrip("±")) == moves - par
    assert re.search("Personal best", ana.heard())
    grade = grade_of(deal(VARIANTS["spider-1"], 1))
    expect(ana.page.locator("#won-grade")).to_have_text(grade, timeout=90_000)
    check_access(ana.page, "#outcome")

    ana.page.get_by_role("button", name="Challenge a friend").press("Enter")
    ana.expect_message("Copied your challenge")
    text, link = ana.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert text == f"I won this deal of Spider, 1 suit in {moves} moves. Can you beat that?"
    assert re.fullmatch(rf".*/play/spider-1\?deal=1&beat={moves}_\d+_{1300 - moves}_u", link)

    ben = new_person(viewport={"width": 844, "height": 390}, color_scheme="dark").visit(link)
    ben.expect_message(f"Your friend won this deal in {moves} moves")
    win(ben, detours=1)
    assert ben.text("to-beat") == f"To beat: {moves} moves"
    assert "You beat your friend by 2 moves." in ben.heard()
    expect(ben.page.locator("#duel-moves td")).to_have_text([str(moves - 2), str(moves)])
    expect(ben.page.locator("#won-bests")).to_be_visible()
    expect(ben.page.get_by_role("link", name="Review this game")).to_be_in_viewport(ratio=1)
    check_access(ben.page, "#outcome")


def test_a_damaged_challenge_is_named_and_its_deal_still_opens(player):
    for result in ("<b>97</b>_1_1_u", "0_1_1_u", "9" * 400 + "___u", "97_1_1"):
        player.visit(f"/play/spider-1?deal=7&beat={result}").expect_message("damaged")
        assert (player.text("deal-number"), player.text("to-beat")) == ("7", "")
