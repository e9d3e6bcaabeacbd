import pytest
from playwright.sync_api import expect

from paciencia.deals import deal
from paciencia.rules import DEAL, FOUNDATION, VARIANTS
from tests.table.boards import board
from tests.table.player import piles_of, target_of

HINTS = "**/api/v1/hints/**"


def questions_asked(player):
    """The boards that the page goes on to send to the solver."""
    asked = set()
    player.page.on("request", lambda it: "/hints/" in it.url and asked.add(it.url))
    return asked


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_following_hint_wins_a_whole_game(player, variant):
    player.visit(f"/play/{variant.id}")
    expect(player.page.locator("#proved")).to_be_visible()
    position = deal(variant, int(player.text("deal-number")))
    assert player.piles() == piles_of(position)
    asked, seen = questions_asked(player), set()

    while not player.page.evaluate("outcome.dataset.outcome"):
        assert position not in seen
        seen.add(position)
        move = player.hint()
        rivals = [m for m in position.legal_moves() if m.source == move.source]
        if move.target == FOUNDATION or [m for m in rivals if m.count == move.count] == [move]:
            player.click("stock" if move == DEAL else move.source + 1, move.count)
        else:
            player.drag(move)
        position = position.play(move)

    player.expect_outcome("You won")
    game = player.stored(lambda game: game["won_at"])
    assert game["actions"].split().count("hint") == 1
    assert str(game["action_count"] - 1) == player.text("moves")
    assert not asked, "The deal came with its line."


def test_hint_keeps_to_a_line_until_the_player_leaves_it_and_needs_no_network_on_it(player):
    player.visit("/play/spanish-patience?deal=1")
    asked = questions_asked(player)
    position = deal(VARIANTS["spanish-patience"], 1)
    first = player.hint()
    player.drag(first)
    player.reload().page.context.set_offline(True)
    second = player.hint()
    player.press("u")
    assert player.hint() == first
    player.button("Play it")
    assert (player.hint(), len(asked)) == (second, 1)

    stray = next(m for m in position.play(first).legal_moves()[::-1] if m.target != FOUNDATION)
    assert stray != second
    player.drag(stray)
    player.press("h")
    player.expect_message("needs the connection")
    expect(player.page.locator("#unsynced")).to_be_visible()
    player.page.context.set_offline(False)
    assert player.hint() in position.play(first).play(stray).legal_moves()
    expect(player.page.locator("#unsynced")).to_be_hidden()


def test_hint_points_at_the_stock_and_says_that_it_looked_at_hidden_cards(player):
    assert deal(VARIANTS["spider-1"], 200).legal_moves() == [DEAL]
    assert player.visit("/play/spider-1?deal=200").hint() == DEAL
    player.expect_message("Hint looks at the hidden cards.")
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
    player.expect_message("This game cannot be won")
    expect(player.page.locator("#outcome")).to_be_hidden()
    assert not player.boxes(".mark")


def test_a_game_that_was_winnable_cannot_be_won_any_more(player):
    player.sit_at(board("bakers-dozen", "KS TS KH", "QS", "JS", "QH JH TH", home="KC KD 9H 9S"))
    player.hint()
    player.drag("2-1")
    player.press("h")
    player.expect_message("This game cannot be won any more.")


def test_where_the_solver_could_not_tell_a_move_is_labelled_a_guess(player):
    # No position keeps every future solver in doubt, so this answer alone is supplied.
    answer = {"verdict": "unknown", "line": [], "guess": "1-2"}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.sit_at(board("spider-1", "5C", "6C")).press("h")
    player.expect_message("A guess: Move the 5 of clubs to the 6 of clubs.")
    player.expect_message("could not tell")
    answer["guess"] = None
    player.press("h")
    expect(player.page.locator("#message-text")).to_contain_text("could not tell")
    assert not player.boxes(".mark")


def test_an_answer_that_tells_nothing_is_no_help(player):
    answer = {"verdict": "unknown", "line": [], "guess": None}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.visit("/play/spider-1?deal=1").press("h")
    player.expect_message("could not tell")
    player.press("d")
    assert player.stored(lambda game: game["has_moved"])["actions"] == "deal"


def test_an_answer_for_a_position_that_was_left_is_dropped(player):
    player.visit("/play/spanish-patience?deal=1")
    held = []
    player.page.route(HINTS, held.append)
    with player.page.expect_request(HINTS):
        player.press("h")
    player.click(1)
    with player.page.expect_event("requestfinished", lambda request: "/hints/" in request.url):
        held[0].fulfill(json={"verdict": "unwinnable", "line": [], "guess": None})
    assert player.stored(lambda game: game["actions"])["actions"] == "1-f"
    assert "cannot be won" not in player.heard()
    expect(player.page.locator("#message")).to_be_hidden()
