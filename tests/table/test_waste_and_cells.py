"""The faults that players report in other solitaires, ruled out for Klondike and FreeCell too."""

import random
import re

import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.game import Game
from paciencia.rules import VARIANTS
from tests.support.boards import after, board
from tests.table.player import AT_REST, piles_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("one_tab")]

STEP_TO_THE_END = """() => {
  for (let steps = 0; steps < 300 && !watching.hidden; steps += 1) {
    watching.querySelector('[data-command="step"]').click();
  }
}"""
LAST_CARD = {
    "waste": board("klondike-3", waste="KS", home="KC KD KH QS"),
    "c1": board("freecell", cells="KS", home="KC KD KH QS"),
}


@pytest.mark.parametrize("pile", LAST_CARD)
def test_a_win_is_declared_however_it_came_and_counts_once(player, pile):
    player.sit_at(LAST_CARD[pile])
    finishes = [
        lambda: player.drag(f"{pile[0] if pile == 'waste' else pile}-f"),
        lambda: player.click(pile),
        lambda: player.page.locator('[data-card="KS"]').press("Enter"),
        lambda: player.press("y"),
    ]
    for finish in finishes:
        finish()
        player.expect_outcome("You won")
        player.press("u")
        expect(player.page.locator("#outcome")).to_be_hidden()
    assert player.send_now().stored(lambda game: game["action_count"] == 8)["won_moves"] == 1
    assert len(player.stored_games()) == 1


def test_rapid_draws_and_undos_are_none_of_them_dropped(new_player):
    player = new_player(reduced_motion="no-preference").visit("/play/klondike-3?deal=1")
    player.page.evaluate(AT_REST)
    stock = player.middle('[data-slot="stock"]')
    game, chance, actions = Game(deal(VARIANTS["klondike-3"], 1)), random.Random(4), []
    for _ in range(200):
        if game.line and chance.random() < 0.3:
            player.press("u")
            actions.append("undo")
        else:
            player.page.mouse.click(*stock)
            actions.append("deal")
        game.act(actions[-1])
    assert (player.piles(), player.text("moves")) == (piles_of(game.position), "200")
    stored = player.send_now().stored(lambda game: game["action_count"] == 200)
    assert stored["actions"] == " ".join(actions)


def test_a_double_click_on_the_waste_plays_one_card(player):
    player.sit_at(board("klondike-1", stock=20, waste="AD AC"))
    player.page.mouse.dblclick(*player.point("waste"))
    assert (player.pile("waste"), player.text("score")) == (["AD"], "10")


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        (board("klondike-3", "<KD> <QC> 9H", "TS", stock=24), "deal 1-2 deal"),
        (deal(VARIANTS["freecell"], 1), "3-c2 3-2 1-c4"),
    ],
    ids=["klondike", "freecell"],
)
def test_a_game_by_touch_outlasts_a_pause_and_a_reload_with_its_history(phone, start, moves):
    phone.sit_at(start)
    for move in moves.split():
        if move == "deal":
            phone.tap("stock")
        else:
            phone.touch(*map(phone.point, move.split("-")))
    shown, figures = piles_of(after(start, moves)), phone.text("score")
    assert (phone.piles(), phone.page.evaluate("scrollY")) == (shown, 0)
    phone.press("p", "d", "u")
    expect(phone.page.locator("[data-card]:visible")).to_have_count(0)
    phone.press("p")
    assert (phone.reload().piles(), phone.text("score")) == (shown, figures)
    phone.press("u", "u", "u")
    assert phone.piles() == piles_of(start)


def test_a_card_that_can_only_shuttle_is_not_stuck_but_cannot_be_won(player):
    player.visit("/play/klondike-3?deal=36")
    for move in ("3-1", "1-5", "5-1", "1-5"):
        player.drag(move)
    assert player.text("moves") == "4"
    player.press("h")
    player.expect_message("could never be won")
    expect(player.page.locator("#outcome")).to_be_hidden()


@pytest.mark.parametrize(
    ("address", "moves", "blame"),
    [
        ("klondike-3?deal=6", "1-7", r"Back 1 move\. You lost by moving the .+ to the .+\. Try "),
        ("freecell?deal=28", "2-c4 7-c2 1-c1 5-c3 7-3", r"Back 1 move\. You lost by .+\. Try "),
    ],
    ids=["klondike", "freecell"],
)
def test_the_coach_warns_takes_back_and_shows_the_way(player, address, moves, blame):
    *sound, losing = moves.split()
    player.visit(f"/play/{address}").set(sendHome=False)
    for move in sound:
        player.drag(move)
    before = player.piles()
    player.drag(losing)
    player.press("w")
    player.expect_message("This game can no longer be won.")
    player.button("Take me back")
    player.expect_message(re.compile(blame))
    assert player.piles() == before

    player.coach(warnOfLoss=True)
    player.drag(losing)
    player.expect_message("After that move, the game cannot be won.")
    assert player.piles() == before

    player.press("v")
    player.page.wait_for_selector("#watching")
    player.page.evaluate(STEP_TO_THE_END)
    player.expect_outcome("You won")
