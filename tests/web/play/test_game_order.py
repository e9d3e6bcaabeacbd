"""Games go by when they were played and ended, however late the server hears of them."""

from datetime import timedelta

from django.utils import timezone

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from paciencia.web.models import DailyBoard, StoredGame
from tests.support.lines import winning_line
from tests.web.play.test_pages import opening

MINUTE_MS = 60_000


def streaks(visitor):
    wins = visitor.get("/record/spider-1").context["every"]
    return wins.streak, wins.best_streak


def win(visitor, game, **more):
    assert visitor.send(0, winning_line("spider-1", 1), game=game, **more).json()["has_won"]


def games_on_the_page(visitor, query=""):
    return [game["id"] for game in opening(visitor.get(f"/play/spider-1{query}"))["games"]]


def test_games_that_arrive_newest_first_keep_the_order_of_their_play(visitor):
    visitor.send(0, ["deal"], game="in-progress", idle_ms=MINUTE_MS)
    win(visitor, "won-second", idle_ms=2 * MINUTE_MS)
    visitor.send(0, ["deal"], game="lost-first", left=True, idle_ms=3 * MINUTE_MS)
    assert streaks(visitor) == (1, 1)
    assert games_on_the_page(visitor) == ["in-progress"]


def test_a_clock_that_has_jumped_neither_ages_a_guest_nor_takes_a_game_back_in_time(visitor):
    visitor.send(0, ["deal"], game="game-new")
    visitor.send(1, ["undo"], game="game-new", idle_ms=10**30)
    visitor.send(0, ["deal"], game="game-old", idle_ms=10**30)
    ages = [timezone.now() - game.played_at for game in StoredGame.objects.order_by("key")]
    assert [age // timedelta(days=1) for age in ages] == [0, 90]


def test_a_streak_follows_the_order_in_which_games_ended(visitor):
    line = winning_line("spider-1", 1)
    visitor.send(0, line[:1], game="begun-first")
    visitor.send(0, ["deal"], game="begun-second", deal="2", left=True)
    visitor.send(1, line[1:], game="begun-first")
    assert streaks(visitor) == (1, 1)

    # Neither playing on after a win nor leaving it moves it past a later loss.
    visitor.send(0, ["deal"], game="begun-third", deal="3", left=True)
    visitor.send(len(line), ["undo"], game="begun-first", left=True)
    assert streaks(visitor) == (0, 1)


def test_a_daily_that_lapses_ends_a_streak_and_does_not_shorten_it(
    new_member, put_daily, set_clock
):
    set_clock("2031-03-10 12:00")
    put_daily("2031-03-10")
    ana = new_member("ana")
    win(ana, "won-before")
    ana.send(0, ["deal"], game="the-daily", deal="2031-03-10")
    set_clock("2031-03-11 12:00")
    win(ana, "won-after")
    assert streaks(ana) == (2, 2)
    set_clock("2031-03-13 12:00")
    assert streaks(ana) == (0, 2)


def test_the_page_brings_the_game_in_progress_behind_a_finished_one_or_any_by_its_id(visitor):
    visitor.send(0, ["deal"], game="older-one", deal="2")
    visitor.send(0, ["deal"], game="in-progress", deal="3")
    visitor.send(0, ["deal"], game="abandoned", deal="4", left=True)
    win(visitor, "finished")
    assert games_on_the_page(visitor) == ["finished", "in-progress"]
    assert games_on_the_page(visitor, "?game=older-one")[2:] == ["older-one"]
    assert games_on_the_page(visitor, "?game=%00") == ["finished", "in-progress"]


def test_a_branch_of_a_game_that_has_ended_is_not_in_progress(visitor):
    visitor.send(0, ["deal"], game="the-trunk", deal="2")
    visitor.send(0, ["hint", "deal"], game="its-branch", deal="2", branch_of="the-trunk")
    win(visitor, "finished")
    assert games_on_the_page(visitor) == ["finished", "its-branch"]
    visitor.send(1, [], game="the-trunk", deal="2", left=True)
    assert games_on_the_page(visitor) == ["finished"]


def test_help_in_one_game_is_help_in_the_next_of_that_deal_and_player_only(new_visitor):
    ana, ben = new_visitor(), new_visitor()
    ana.send(0, ["hint", "deal"], game="helped-one", left=True)
    ben.send(0, ["hint", "deal"], game="another-deal", deal="2", left=True)
    win(ana, "anas-win")
    win(ben, "bens-win")
    helped = StoredGame.objects.exclude(won_at=None).values_list("key", "won_helped")
    assert dict(helped) == {"anas-win": True, "bens-win": False}


def test_moves_on_a_daily_that_a_restore_has_lost_are_not_taken_for_the_new_ones(
    new_member, put_daily
):
    ana, today = new_member("ana"), str(timezone.now().date())
    old, new = (write_board(deal(VARIANTS["spider-1"], number)) for number in (2, 1))

    def send(board):
        return ana.send(0, ["deal"], deal=today, board=board).json().get("code")

    # In the middle of the game, the browser is told to send it from the start, with its board.
    assert ana.send(1, ["undo"], deal=today).json().get("actions") == []
    assert (send(old), DailyBoard.objects.exists()) == ("daily_replaced", False)
    put_daily(today)
    assert [send(old), send(new), send(old)] == ["daily_replaced", None, "daily_replaced"]
    assert StoredGame.objects.get().board == new
