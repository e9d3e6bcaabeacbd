"""What counts in a record, and that its pages cost the same however long it is."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from paciencia.web.models import Account, DailyBoard, Result
from paciencia.web.record.charts import charts
from paciencia.web.record.figures import Outcome, Spread, percent, tally
from tests.support.lines import winning_line
from tests.support.members import add_accounts, add_games, add_results

LOSS = Outcome(0, None, None, None, None)


def win(moves, helped=False):
    return Outcome(0, moves, moves * 1000, 1300 - moves, helped)


def record(visitor, variant="spider-1"):
    context = visitor.get(f"/record/{variant}").context
    return context["played"], context["every"].count, context["every"].percent


def test_wins_are_tallied_with_and_without_help():
    outcomes = [win(100), win(90, helped=True), win(121), LOSS, win(140), win(150, helped=True)]
    every, unaided = tally(outcomes), tally(outcomes, unaided_only=True)
    assert (every.count, every.percent, every.streak, every.best_streak) == (5, 83, 2, 3)
    assert (every.moves, every.score) == (Spread(90, 121), Spread(1210, 1179))
    assert (unaided.count, unaided.percent, unaided.streak, unaided.best_streak) == (3, 50, 0, 1)
    assert unaided.clock_ms == Spread(100_000, 121_000)


def test_a_rate_is_never_rounded_to_none_or_all():
    assert [percent(won, 1000) for won in (0, 1, 999, 1000)] == [0, 1, 99, 100]


def test_charts_follow_the_games_and_stay_small():
    rate, moves, *_ = charts([LOSS, win(120), win(100), win(110)])
    assert rate.points == "0.0,100.0 33.3,50.0 66.7,33.0 100.0,25.0"
    assert (moves.points, moves.ticks) == ("0.0,0.0 50.0,100.0 100.0,50.0", ("120", "110", "100"))
    assert {len(chart.points.split()) for chart in charts([win(100)] * 999)} == {24}
    assert charts([win(100)]) == []


def test_a_game_counts_from_its_first_move_and_leaving_it_is_a_loss(visitor):
    visitor.send(0, ["hint"])
    assert record(visitor) == (0, 0, None)
    visitor.send(1, ["deal"])
    assert record(visitor) == (1, 0, None)
    visitor.send(2, [], left=True)
    assert record(visitor) == (1, 0, 0)
    visitor.send(0, ["deal"], game="game-two", left=True)
    visitor.send(0, winning_line("spider-1", 1), game="game-three")
    assert record(visitor) == (3, 1, 33)
    assert record(visitor, "spider-2") == (0, 0, None)
    assert visitor.get("/record").url == "/record/spider-1"


def test_games_that_were_never_left_are_all_in_play(new_member, new_visitor):
    phone, laptop = new_member("ana"), new_visitor()
    laptop.send(0, ["deal"], game="as-a-guest")
    phone.send(0, ["deal"], deal="2")
    laptop.log_in("ana")
    assert record(phone) == (2, 0, None)
    assert 'href="/play/spider-1?game=as-a-guest">Resume' in phone.get("/record/spider-1").text


def test_a_game_is_left_and_taken_up_with_any_of_its_versions(visitor):
    visitor.send(0, ["deal", "undo"])
    visitor.send(0, ["deal", "deal"], game="branch-one", branch_of="game-one")
    visitor.send(2, [], game="branch-one", left=True)
    assert record(visitor) == (1, 0, 0)
    visitor.send(2, ["undo"], game="branch-one")
    assert record(visitor) == (1, 0, None)


def test_a_game_and_its_branches_are_one_game_with_one_win(visitor):
    line = winning_line("spider-1", 1)
    visitor.send(0, ["deal", "undo"])
    visitor.send(0, ["deal", "deal"], game="branch-one", branch_of="game-one")
    visitor.send(0, line, game="branch-two", branch_of="branch-one")
    assert record(visitor) == (1, 1, 100)
    visitor.send(2, line)
    assert record(visitor) == (1, 1, 100)
    assert visitor.get("/record/spider-1").context["every"].moves.best == len(line)


def test_a_daily_does_not_end_the_game_in_hand_and_is_lost_only_with_time(
    new_member, put_daily, set_clock
):
    set_clock("2031-03-10 12:00")
    put_daily("2031-03-10")
    ana = new_member("ana")
    ana.send(0, ["deal"])
    ana.send(0, ["deal"], game="the-daily", deal="2031-03-10")
    assert record(ana) == (2, 0, None)
    set_clock("2031-03-12 12:00")
    assert record(ana) == (2, 0, 0)
    ana.send(0, ["deal", "undo"], game="on-another-device", deal="2031-03-10")
    assert record(ana) == (2, 0, None)


def test_a_game_from_the_players_own_board_is_listed_but_changes_no_figure(visitor):
    board = write_board(deal(VARIANTS["spider-1"], 1))
    visitor.send(0, ["deal"], game="an-ordinary-loss", left=True)
    assert visitor.send(0, winning_line("spider-1", 1), deal="board", board=board).json()["has_won"]
    assert record(visitor) == (1, 0, 0)
    page = visitor.get("/record/spider-1")
    assert (page.context["every"].streak, page.context["every"].moves.best) == (0, None)
    assert f'?board={quote(board)}">Your own board' in page.text
    assert visitor.get("/replay/game-one").status_code == 200


@pytest.mark.parametrize("size", [30, pytest.param(10_000, marks=pytest.mark.slow)])
def test_each_page_takes_a_fixed_number_of_queries(new_member, put_daily, size):
    today = timezone.now().date()
    line = put_daily(str(today))
    ana = new_member("ana")
    ana.send(0, line, deal=str(today))
    account = Account.objects.get()
    add_games(account, "spider-1", line, size)
    add_results(DailyBoard.objects.get(), add_accounts([f"rival {n}" for n in range(size)]))
    for days_ago in range(1, min(size, 365)):
        put_daily(str(today - timedelta(days_ago)))
    for board in DailyBoard.objects.exclude(date=today):
        add_results(board, [account])
    assert Result.objects.count() > size

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert ana.get(path).status_code == 200
        assert all(query["sql"].startswith("SELECT") for query in captured)
        return len(captured)

    expected = {
        "/": 3,
        "/account": 2,
        "/play/spider-1": 5,
        "/record/spider-1": 8,
        "/record/spider-1?page=2": 8,
        "/replay/game-one": 3,
        "/daily": 5,
        "/daily/spider-1": 4,
        f"/daily/spider-1/{today}/results": 13,
    }
    assert {path: queries(path) for path in expected} == expected
