"""Reviews of stored games, and the mark that they leave on a game that can go on."""

import pytest

from paciencia.solver import Budget
from paciencia.web import limits, services
from paciencia.web.coach import reviews
from paciencia.web.coach.searches import BusyError
from paciencia.web.models import Result, StoredGame
from tests.coach.lost_games import LOST_GAMES
from tests.support.lines import winning_line

DAY = "2031-03-10"


@pytest.fixture(autouse=True)
def search_at_once(monkeypatch):
    """The tests in a browser go through real workers."""
    monkeypatch.setattr(reviews, "BUDGET", Budget(None, positions=400_000))
    monkeypatch.setattr(services.current().searches, "ask", lambda key, job, asker: job())


def review(visitor, action_count, game="game-one"):
    return visitor.post_json(f"/games/{game}/review", {"action_count": action_count})


def test_a_review_has_a_verdict_for_every_action(visitor):
    log = [*LOST_GAMES[0]["moves"][:20], "undo", "undo"]
    visitor.send(0, log, variant="bakers-dozen", deal="2")
    found = review(visitor, len(log)).json()
    assert found["verdicts"] == ["winnable"] * 19 + ["unwinnable"] * 3 + ["winnable"]
    assert found["par"] == found["moves_left"][0]
    point = found["turning_points"][-1]
    assert (point["at"], point["slip"], point["move"]) == (18, "losing", log[18])
    assert point["better"] != point["move"]


def test_a_win_is_explained_by_its_detours_and_a_daily_counts_restarts(
    visitor, new_member, put_daily, set_clock
):
    set_clock(f"{DAY} 12:00")
    line, ana = put_daily(DAY), new_member("ana")
    log = ["deal", "restart", "deal", "undo", *line]
    visitor.send(0, log)
    ana.send(0, log, deal=DAY)
    for player, moves in (visitor, len(line) + 2), (ana, len(line) + 4):
        found = review(player, len(log)).json()
        assert sum(detour["cost"] for detour in found["detours"]) == moves - found["par"]
    assert Result.objects.get().moves == len(line) + 4


def test_the_mark_is_made_once_and_does_not_take_the_game_up_again(visitor):
    visitor.send(0, ["deal"], left=True)
    before = StoredGame.objects.values("was_left", "played_at").get()
    assert review(visitor, 1).json() == review(visitor, 1).json()
    assert visitor.game()["actions"] == ["deal", "hint"]
    assert StoredGame.objects.values("was_left", "played_at").get() == before


@pytest.mark.parametrize("game", ["game-one", "a-branch"])
def test_a_win_after_a_review_is_helped_even_in_a_tab_that_never_heard_of_it(visitor, game):
    line = winning_line("spider-1", 1)
    visitor.send(0, line[:1])
    review(visitor, 0)
    assert visitor.send(1, line[1:]).status_code == 409
    log = line if game == "a-branch" else [line[0], "hint", *line[1:]]
    assert visitor.send(0, log, game=game, branch_of="game-one").json()["has_won"]
    assert StoredGame.objects.get(key="game-one").won_helped


def test_a_move_made_during_the_search_is_kept_and_so_is_the_mark(visitor, monkeypatch):
    visitor.send(0, ["deal"])
    monkeypatch.setattr(
        services.current().searches, "ask", lambda _, job, __: visitor.send(1, ["undo"]) and job()
    )
    review(visitor, 1)
    assert visitor.game()["actions"] == ["deal", "undo", "hint"]


@pytest.mark.parametrize("is_before_the_win", [True, False])
def test_a_daily_ranks_as_helped_only_if_reviewed_before_its_win(
    new_member, put_daily, set_clock, is_before_the_win
):
    set_clock(f"{DAY} 12:00")
    line, ana = put_daily(DAY), new_member("ana")
    ana.send(0, line[:1] if is_before_the_win else line, deal=DAY)
    assert review(ana, 1).json()["par"] == len(line)
    ana.send(0, line, deal=DAY, game="on-another-device")
    assert Result.objects.get().helped == StoredGame.objects.first().won_helped == is_before_the_win
    assert ("hint" in ana.game()["actions"]) == is_before_the_win


def test_a_review_that_is_not_given_marks_nothing(visitor, monkeypatch):
    def refuse(*_):
        raise BusyError

    visitor.send(0, ["deal"])
    assert visitor.get("/replay/game-one").context["ask_first"]
    assert review(visitor, 2).status_code == 422
    for ask, status in (lambda *_: None, 202), (refuse, 503):
        monkeypatch.setattr(services.current().searches, "ask", ask)
        assert review(visitor, 1).status_code == status
    assert visitor.game()["actions"] == ["deal"]


def test_a_log_with_no_room_for_the_mark_gets_no_review(visitor, monkeypatch):
    visitor.send(0, ["deal", "undo"])
    monkeypatch.setattr(limits, "ACTIONS_PER_GAME", 2)
    monkeypatch.setattr(
        services.current().searches, "ask", lambda *_: pytest.fail("It searched first.")
    )
    assert "too long" in review(visitor, 2).json()["detail"]


def test_only_its_player_can_have_a_game_reviewed(visitor, new_visitor):
    visitor.send(0, ["deal"])
    assert review(new_visitor(), 1).status_code == 404
    assert new_visitor().get("/replay/game-one").status_code == 404
    forged = visitor.post("/api/v1/games/game-one/review", {"action_count": 1}, "application/json")
    assert forged.status_code == 403


def test_a_reviewed_win_stays_unaided_but_the_next_on_its_board_is_helped(visitor):
    line = winning_line("spider-1", 1)
    visitor.send(0, line)
    visitor.send(0, line, game="before-the-review")
    review(visitor, 1)
    visitor.send(0, line, game="after-the-review")
    assert dict(StoredGame.objects.values_list("key", "won_helped")) == {
        "game-one": False,
        "before-the-review": False,
        "after-the-review": True,
    }
