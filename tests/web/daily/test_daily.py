"""The Daily. The clock stands at noon UTC on 10 March 2031 unless a test moves it."""

from concurrent.futures import Future
from datetime import date

import pytest

from paciencia.coach import Hint, TakeBack, WinnableDeal
from paciencia.coach.outlook import Outlook
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import DEAL, VARIANTS
from paciencia.solver.verdicts import Verdict
from paciencia.web import services
from paciencia.web.daily import boards, streaks
from paciencia.web.models import Account, DailyBoard, Result, StoredGame
from tests.support.members import add_accounts, add_results

TODAY = "2031-03-10"
SPIDER = VARIANTS["spider-1"]
NUMBER = 12345678901234567890


@pytest.fixture(autouse=True)
def noon(set_clock, monkeypatch):
    set_clock(f"{TODAY} 12:00")
    monkeypatch.setattr(services.current(), "daily_queue", boards.DailyQueue())


def play(member, actions, index=0, day=TODAY, game=None, **more):
    response = member.send(index, actions, game=game or f"daily-{day}", deal=day, **more)
    assert response.status_code == 200, response.text


def report(member, day=TODAY):
    return member.get(f"/api/v1/daily/spider-1/{day}").json()


def places(member, kind="unaided", day=TODAY):
    return [(it["rank"], it["name"], it["moves"]) for it in report(member, day)[kind]["places"]]


def test_a_guest_is_invited_and_gets_no_board(visitor, put_daily):
    put_daily(TODAY)
    start = write_board(deal(SPIDER, 1))
    for path in ("/daily/spider-1", f"/daily/spider-1/{TODAY}", f"/daily/spider-1/{TODAY}/results"):
        page = visitor.get(path).text
        assert f'href="/login?next={path}"' in page
        assert f'href="/signup?next={path}"' in page
        assert 'id="opening"' not in page
    assert visitor.get(f"/api/v1/daily/spider-1/{TODAY}").status_code == 401
    assert (
        visitor.get("/api/v1/hints/spider-1", {"board": start, "daily": TODAY}).status_code == 401
    )
    assert visitor.send(0, ["deal"], deal=TODAY).status_code == 401


def test_the_copy_for_offline_use_is_the_same_for_all_and_has_no_cards(
    new_member, client, put_daily
):
    path = f"/daily/spider-1/{TODAY}?offline"
    assert client.get(path).status_code == 404
    put_daily(TODAY)
    page = client.get(path)
    assert (page.context["opening"], page.cookies) == (
        {"games": [], "deal": None, "daily": TODAY},
        {},
    )
    assert page.text == new_member("ana").get(path).text


def test_a_member_gets_the_cards_but_neither_their_number_nor_the_line(new_member):
    line = "4-9 7-2x3 deal"
    DailyBoard.objects.create(variant="spider-1", date=TODAY, deal=str(NUMBER), line=line)
    ana = new_member("ana")
    play(ana, ["deal"])
    assert report(ana)["board"] == write_board(deal(SPIDER, NUMBER))
    for path in (
        *("/daily/spider-1", f"/daily/spider-1/{TODAY}/results", f"/replay/daily-{TODAY}"),
        *("/record/spider-1", "/account/export.json", f"/api/v1/games/daily-{TODAY}"),
        *(f"/api/v1/daily/spider-1/{TODAY}", "/api/v1/deals/spider-1"),
    ):
        response = ana.get(path)
        assert response.status_code == 200
        assert str(NUMBER).encode() not in response.getvalue()
        assert b"7-2x3" not in response.getvalue()
    assert TODAY not in ana.get("/play/spider-1").text


def test_hint_follows_the_proof_and_helps_though_the_log_is_silent(new_member, put_daily):
    line = put_daily(TODAY)
    ana, ben = new_member("ana"), new_member("ben")
    question = {"board": write_board(deal(SPIDER, 1)), "daily": TODAY}
    assert ana.get("/api/v1/hints/spider-1", question).json()["line"] == line
    by_a_link = ben.get("/api/v1/hints/spider-1", question, HTTP_SEC_FETCH_SITE="cross-site")
    assert by_a_link.status_code == 403
    play(ana, line)
    play(ben, line)
    assert places(ana, "helped") == [(1, "ana", len(line))]
    assert places(ana) == [(1, "ben", len(line))]


@pytest.mark.parametrize(
    ("route", "answer", "kind"),
    [
        ("hints", None, "unaided"),
        ("hints", Hint(Verdict.UNKNOWN), "helped"),
        ("fair-hints", (), "helped"),
        ("outlooks", Outlook(Verdict.WINNABLE, {}), "helped"),
        ("take-backs", TakeBack(Verdict.UNWINNABLE, None, 0), "helped"),
    ],
)
def test_any_answer_of_the_coach_helps(new_member, put_daily, monkeypatch, route, answer, kind):
    monkeypatch.setattr(services.current().searches, "ask_in_background", lambda *_: answer)
    monkeypatch.setattr(services.current().searches, "ask", lambda *_, **__: answer)
    line = put_daily(TODAY)
    ana = new_member("ana")
    ana.get(f"/api/v1/{route}/spider-1", {"board": write_board(deal(SPIDER, 2)), "daily": TODAY})
    play(ana, line)
    assert places(ana, kind) == [(1, "ana", len(line))]


def test_a_date_is_offered_from_when_it_begins_at_utc_plus_14(new_member, put_daily, set_clock):
    ana = new_member("ana")
    put_daily("2031-03-12")

    def statuses():
        paths = ("/daily/spider-1/2031-03-12", "/api/v1/daily/spider-1/2031-03-12")
        sent = ana.send(0, ["deal"], deal="2031-03-12")
        return [*(ana.get(path).status_code for path in paths), sent.status_code]

    set_clock("2031-03-11 09:59:59")
    assert statuses() == [404] * 3
    set_clock("2031-03-11 10:00")
    assert statuses() == [200] * 3


@pytest.mark.parametrize(
    ("day", "cause"),
    [("2031-02-30", "not a date"), ("20310310", "not a date"), ("0001-01-01", "go back 365 days")],
)
def test_a_date_with_no_board_says_why(new_member, day, cause):
    response = new_member("ana").get(f"/daily/spider-1/{day}")
    assert (response.status_code, cause in response.text) == (404, True)


@pytest.mark.parametrize(
    ("zone", "time", "day", "hours"),
    [
        ("Pacific/Auckland", "2031-03-10 12:00", date(2031, 3, 11), 23),
        ("Etc/GMT+8", "2031-03-10 07:00", date(2031, 3, 9), 1),
        ("America/Los_Angeles", "2031-03-09 08:00", date(2031, 3, 9), 23),  # Clocks go forward.
        ("../nowhere", "2031-03-10 12:00", date(2031, 3, 10), 12),
    ],
)
def test_it_turns_over_at_the_players_midnight(new_member, set_clock, zone, time, day, hours):
    set_clock(time)
    clock = new_member("ana", zone=zone).get("/daily").context["clock"]
    assert (clock["today"], clock["next_in_ms"]) == (day, hours * 3_600_000)


def test_of_servers_that_race_to_deal_a_board_the_first_wins(db):
    class Outrun:
        """A solver that finishes just after another server's."""

        def submit(self, job):
            DailyBoard.objects.create(variant="spider-1", date=TODAY, deal="7", line="deal")
            future = Future()
            future.set_result(WinnableDeal(8, (DEAL,)))
            return future

    assert boards.find(SPIDER, date.fromisoformat(TODAY)) is None
    assert services.current().daily_queue.deal_next(Outrun())
    assert DailyBoard.objects.get().deal == "7"


def test_the_first_win_is_ranked_with_every_action_counted(new_member, put_daily):
    line = put_daily(TODAY)
    par = len(line)
    ana, ben, cal, dee, eve = map(new_member, ("ana", "ben", "cal", "dee", "eve"))
    play(ana, ["deal", "undo", "deal", "restart", *line])
    play(ben, line, clock_ms=754_000)
    play(cal, [*line, "hint"])
    play(dee, ["hint", *line])
    play(eve, line[:-1], has_won=True)
    play(ana, ["restart", *line], index=par + 4)
    play(ana, line, game="a-second-try")

    assert places(eve) == [(1, "ben", par), (1, "cal", par), (3, "ana", par + 4)]
    assert places(eve, "helped") == [(1, "dee", par)]
    assert report(eve)["standing"] is None
    assert report(ben)["standing"]["share"].splitlines() == [
        "Paciencia Daily \N{BLACK SPADE SUIT} Spider, 1 suit",
        "10 March 2031",
        f"{par} moves in 12:34, par {par}",
        "Rank 1 of 3 unaided",
        f"http://testserver/daily/spider-1/{TODAY}",
    ]


def test_every_page_explains_the_moves_before_a_restart(new_member, put_daily):
    line = put_daily(TODAY)
    par = len(line)
    ana, ben = new_member("ana"), new_member("ben")
    play(ana, ["deal", "restart", *line])
    play(ben, line)
    for path, words in [
        ("/daily", f"({par} in the winning attempt)"),
        (f"/daily/spider-1/{TODAY}/results", f"The winning attempt took {par} moves."),
        ("/record/spider-1", f"{par + 2} in all attempts"),
    ]:
        assert words in ana.get(path).text
        assert "winning attempt" not in (page := ben.get(path).text)
        assert "all attempts" not in page


def test_yesterdays_board_is_listed_until_it_is_won(new_member, put_daily):
    line, day = put_daily("2031-03-09"), "2031-03-09"
    ana = new_member("ana")
    link = f'href="/daily/spider-1/{day}"'
    assert link not in ana.get("/daily").text
    play(ana, line[:1], day=day)
    assert link in ana.get("/daily").text
    play(ana, line[1:], index=1, day=day)
    assert link not in ana.get("/daily").text


def test_another_device_counts_towards_the_same_result(new_member, put_daily):
    line = put_daily(TODAY)
    ana = new_member("ana")
    play(ana, [*line[:2], "undo", "redo", "undo"])
    play(ana, [*line[:2], "undo", "restart"], game="on-the-tablet")
    play(ana, line, game="on-the-laptop")
    assert places(ana) == [(1, "ana", len(line) + 4)]


def test_a_hint_in_one_version_of_a_game_helps_the_other(new_member, put_daily):
    line = put_daily(TODAY)
    ana = new_member("ana")
    play(ana, ["hint"])
    play(ana, line, game="in-another-tab")
    assert (places(ana), places(ana, "helped")) == ([], [(1, "ana", len(line))])


@pytest.mark.parametrize(
    ("begun", "won", "is_ranked"),
    [
        ("2031-03-11 07:59", "2031-03-11 09:30", True),
        ("2031-03-11 08:59", "2031-03-12 07:59", True),
        ("2031-03-11 07:59", "2031-03-12 08:00", False),
        ("2031-03-11 09:00", "2031-03-11 09:10", False),
    ],
)
def test_at_utc_minus_8_a_game_counts_for_its_own_date_if_begun_on_it(
    new_member, put_daily, set_clock, begun, won, is_ranked
):
    line = put_daily(TODAY)
    ana = new_member("ana", zone="Etc/GMT+8")
    set_clock(begun)
    play(ana, line[:1])
    set_clock(won)
    for page in (f"/daily/spider-1/{TODAY}", f"/daily/spider-1/{TODAY}/results"):
        assert ("unranked" in ana.get(page).text) != is_ranked
    play(ana, line[1:], index=1)
    assert Result.objects.filter(board__date=TODAY).exists() == is_ranked
    assert ("unranked" in report(ana)["standing"]["summary"]) != is_ranked


def test_a_player_far_down_sees_the_leaders_and_their_own_rank(new_member, put_daily):
    line = put_daily(TODAY)
    add_results(DailyBoard.objects.get(), add_accounts([f"rival {n}" for n in range(40)]), 1)
    ana = new_member("ana")
    play(ana, ["deal", "undo"] * 50 + line)
    rivals = Result.objects.filter(helped=False).exclude(account=Account.objects.get(name="ana"))
    assert places(ana)[20:] == [(rivals.count() + 1, "ana", len(line) + 100)]


@pytest.mark.parametrize(
    ("days", "current", "best"),
    [
        ([], 0, 0),
        ([10], 1, 1),
        ([8, 9], 2, 2),
        ([7, 8], 0, 2),
        ([1, 2, 3, 9, 10], 2, 3),
        ([8, 9, 11], 2, 2),
        ([9, 10, 11], 3, 3),
    ],
)
def test_a_streak_lasts_until_a_day_is_missed(days, current, best):
    counted = streaks.count([date(2031, 3, day) for day in days], date(2031, 3, 10))
    assert (counted.current, counted.best) == (current, best)


def test_the_calendar_tells_wins_from_late_wins_and_unfinished_games(new_member, put_daily):
    ana = new_member("ana")
    play(ana, put_daily(TODAY))
    play(ana, put_daily("2031-03-08"), day="2031-03-08")
    play(ana, put_daily("2031-03-07")[:1], day="2031-03-07")
    context = ana.get(f"/daily/spider-1/{TODAY}/results?month=nonsense").context
    states = [day.state for week in context["calendar"].weeks for day in week.days if day]
    assert states[6:11] == ["begun", "late", "open", "won", "closed"]
    assert context["streaks"].current == 1


def test_a_daily_counts_from_its_first_move_on_any_device(new_member, put_daily):
    put_daily(TODAY)
    ana = new_member("ana")
    for game in ("on-the-phone", "on-the-laptop"):
        ana.send(0, ["hint"], game=game, deal=TODAY)
    assert not StoredGame.objects.get(branch_of=None).has_moved
    ana.send(1, ["deal"], game="on-the-laptop", deal=TODAY)
    assert StoredGame.objects.get(branch_of=None).has_moved


def test_a_dailys_date_stays_text_in_a_spreadsheet(new_member, put_daily):
    put_daily(TODAY)
    ana = new_member("ana")
    ana.send(0, ["deal"], deal=TODAY)
    assert f",'{TODAY}," in ana.get("/account/games.csv").getvalue().decode()
