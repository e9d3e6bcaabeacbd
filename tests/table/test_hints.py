from functools import partial

import pytest
from playwright.sync_api import expect

from paciencia.coach.fair import fair_line
from paciencia.deals import deal
from paciencia.rules import DEAL, VARIANTS
from paciencia.solver import Budget, solve
from tests.support.site import Site, wait_until
from tests.table.boards import board, fork, one_from_winning
from tests.table.player import Player, target_of

FOLLOW_HINTS = """async () => {
  const [hint, action] = ["hint", "message-action"].map((id) => document.getElementById(id));
  for (let moves = 0; moves < 400 && !outcome.dataset.outcome; moves += 1) {
    hint.click();
    for (let waited = 0; !document.querySelector(".mark.hint-from"); waited += 1) {
      if (waited > 3000) throw new Error(`No hint came: ${message.textContent}`);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    action.click();
  }
}"""


def leave_the_line(player, position):
    """Plays another move than the hint, after which the game can still be won."""
    hinted, budget = player.hint(), Budget(None, positions=100_000)
    others = (move for move in position.legal_moves()[::-1] if move != hinted)
    stray = next(move for move in others if solve(position.play(move), budget).moves)
    player.drag(stray)
    return position.play(stray)


@pytest.mark.slow
def test_hint_wins_a_game_of_each_family_with_the_server_stopped(new_context, tmp_path):
    with Site(tmp_path) as site:
        tables = {}
        for name in ("spanish-patience", "spider-2", "klondike-3", "freecell"):
            context = new_context(
                base_url=site.url, reduced_motion="reduce", service_workers="allow"
            )
            tables[name] = Player(context.new_page(), site).visit(f"/play/{name}?deal=1")
            is_kept = partial(
                tables[name].page.evaluate, "navigator.serviceWorker.controller !== null"
            )
            wait_until(is_kept, "the files to be kept for offline play", seconds=90)
            tables[name].reload()
        site.stop()
        for name, player in tables.items():
            leave_the_line(player, deal(VARIANTS[name], 1))
            player.page.evaluate(FOLLOW_HINTS)
            player.expect_outcome("You won")
        site.start()
        for player in tables.values():
            game = player.reload().stored(lambda game: game["won_at"])
            assert (game["won_helped"], game["actions"].split().count("hint")) == (True, 1)


def test_hint_keeps_to_its_line_and_never_asks_the_server(player):
    asked = []
    player.page.on("request", lambda it: "/hints/" in it.url and asked.append(it.url))
    position = deal(VARIANTS["spanish-patience"], 1)
    first = player.visit("/play/spanish-patience?deal=1").hint()
    player.drag(first)
    second = player.reload().hint()
    player.press("u")
    assert player.hint() == first
    player.button("Play it")
    assert player.hint() == second
    position = leave_the_line(player, position.play(first))
    assert (player.hint() in position.legal_moves(), asked) == (True, [])


def test_hint_points_at_the_stock_and_says_that_it_looked_at_hidden_cards(player):
    assert deal(VARIANTS["spider-1"], 200).legal_moves() == [DEAL]
    assert player.visit("/play/spider-1?deal=200").hint() == DEAL
    player.expect_message("The solver looked at the hidden cards.")
    [mark], stock = player.boxes(".mark"), player.boxes('[data-pile="stock"]')
    assert (mark["left"], mark["right"]) == (stock[0]["left"], stock[-1]["right"])


def test_hint_points_at_an_empty_column_and_covers_no_card(player):
    player.sit_at(board("spanish-patience", "QH KH", home="KC KD JH KS"))
    move = player.hint()
    player.expect_message("Move the King of hearts to an empty column.")
    assert player.marked("hint-from") + player.marked("hint-to") == ["1", str(target_of(move))]
    expect(player.page.locator(".hint-from")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert player.boxes("#message")[0]["top"] >= player.boxes("#table")[0]["bottom"]


def test_a_card_that_can_only_shuttle_is_not_stuck_but_cannot_be_won(player):
    player.sit_at(board("bakers-dozen", "JH KH QH", "JS QS KS", home="KC KD TH TS"))
    player.press("h")
    player.expect_message("This deal cannot be won.")
    player.click(1)
    player.press("h")
    player.expect_message("This deal could never be won.")
    expect(player.page.locator("#outcome")).to_be_hidden()
    assert not player.boxes(".mark")


def test_a_game_that_was_winnable_can_no_longer_be_won(player):
    player.sit_at(fork())
    player.hint()
    player.drag("2-1")
    player.press("h")
    player.expect_message("This game can no longer be won.")


def test_hint_says_why(player):
    player.sit_at(one_from_winning()).hint()
    player.expect_message("Move the Ace of spades to the 2 of spades. It wins the game.")


@pytest.mark.slow
def test_hints_keep_to_their_line_offline_while_safe_cards_go_home(player):
    player.visit("/play/spanish-patience?deal=1").set(sendHome=True)
    player.drag(player.hint())
    player.reload().page.context.set_offline(True)
    player.page.evaluate(FOLLOW_HINTS)
    player.expect_outcome("You won")


@pytest.mark.slow
def test_a_fair_hint_ignores_the_line_that_came_with_the_deal(player):
    player.visit("/play/spider-2").coach(fairHints=True)
    position = deal(VARIANTS["spider-2"], int(player.text("deal-number")))
    for _ in range(3):
        for move in fair_line(position):
            assert player.hint() == move
            player.expect_message("only the cards that you can see")
            player.button("Play it")
            position = position.play(move)
    assert "looked at the hidden cards" not in player.heard()
    assert player.stored(lambda game: game["has_moved"])["actions"].startswith("hint")
