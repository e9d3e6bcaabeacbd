import pytest
from playwright.sync_api import expect

from paciencia.coach.fair import fair_line
from paciencia.deals import deal
from paciencia.rules import DEAL, FOUNDATION, VARIANTS
from tests.support.site import wait_until
from tests.table.boards import board, fork, one_from_winning, tall_column
from tests.table.player import piles_of, target_of

HINTS = "**/api/v1/hints/**"


def questions_asked(player):
    """The boards that the page goes on to send to the solver."""
    asked = set()
    player.page.on("request", lambda it: "/hints/" in it.url and asked.add(it.url))
    return asked


@pytest.mark.parametrize(
    "variant",
    [
        pytest.param(variant, id=name, marks=() if name == "bakers-dozen" else pytest.mark.slow)
        for name, variant in VARIANTS.items()
    ],
)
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


def test_where_the_solver_could_not_tell_a_move_is_labelled_a_guess(player):
    # No position keeps every future solver in doubt, so this answer alone is supplied.
    answer = {"verdict": "unknown", "line": [], "guess": "1-2"}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.sit_at(board("spider-1", "5C", "6C")).press("h")
    player.expect_message("A guess: Move the 5 of clubs")
    player.expect_message("could not tell")
    answer["guess"] = None
    player.press("h")
    expect(player.page.locator("#message-text")).to_contain_text("could not tell")
    assert not player.boxes(".mark")


def test_even_could_not_tell_is_help(player):
    answer = {"verdict": "unknown", "line": [], "guess": None}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    player.visit("/play/spider-1?deal=1").press("h")
    player.expect_message("could not tell")
    player.press("d")
    assert player.stored(lambda game: game["has_moved"])["actions"] == "hint deal"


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


def test_a_click_on_the_hinted_card_plays_the_hint(player):
    # A click would otherwise choose the nearer King.
    start = board("bakers-dozen", "JH QH", "KS", "KH", home="KC KD TH QS")
    answer = {"verdict": "winnable", "line": ["1-3", "1-f", "3-f", "3-f", "2-f"], "guess": None}
    player.page.route(HINTS, lambda route: route.fulfill(json=answer))
    hinted = player.sit_at(start).hint()
    player.click(1)
    assert player.stored(lambda game: game["has_moved"])["actions"].split()[1] == str(hinted)


def test_hint_says_why(player):
    player.sit_at(one_from_winning()).hint()
    player.expect_message("Move the Ace of clubs to the 2 of clubs. It wins the game.")


@pytest.mark.slow
def test_hints_keep_to_their_line_offline_while_safe_cards_go_home(player):
    player.visit("/play/spanish-patience?deal=1").set(sendHome=True)
    player.drag(player.hint())
    player.reload().page.context.set_offline(True)
    while not player.page.evaluate("outcome.dataset.outcome"):
        player.hint()
        player.button("Play it")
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


@pytest.mark.slow
def test_a_long_hint_on_a_small_phone_covers_no_card(new_player):
    # A guess has the longest small print, and only a supplied answer is sure to be one.
    answer = {"verdict": "unknown", "line": [], "guess": "1-2"}
    phone = new_player(viewport={"width": 360, "height": 640}).sit_at(tall_column("spider-1"))
    phone.page.route(HINTS, lambda route: route.fulfill(json=answer))

    def lowest():
        return max(card["bottom"] for card in phone.boxes(".card"))

    before = lowest()
    phone.hint()
    top = phone.boxes("#message")[0]["top"]
    assert before > top
    wait_until(lambda: lowest() <= top, "the cards to give way")
