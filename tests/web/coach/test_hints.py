"""The coach's answers, from the real server."""

import pytest

from benchmarks.careless import badly_played
from paciencia.cards import Card, card_name
from paciencia.coach.fair import fair_line
from paciencia.deals import deal
from paciencia.importers import import_board
from paciencia.messages import Message
from paciencia.notation import write_board, write_move
from paciencia.rules import VARIANTS
from paciencia.solver import solve
from paciencia.web.coach.api import Question, Reason
from tests.support.lines import wins
from tests.support.site import wait_until
from tests.table.boards import fork, stuck_spider

FORK = write_board(fork())


def board(number, variant="spider-1"):
    return write_board(deal(VARIANTS[variant], number))


def ask(http, variant, text, route="hints", **more):
    def answered():
        response = http.get(f"/api/v1/{route}/{variant}", params={"board": text, **more})
        return response.status_code != 202 and response

    return wait_until(answered, "an answer", seconds=60).json()


@pytest.mark.parametrize("variant", ["spanish-patience", "spider-1"])
def test_a_hint_is_a_whole_line_to_the_win(http, variant):
    hint = ask(http, variant, board(1, variant))
    assert (hint["verdict"], hint["guess"]) == ("winnable", None)
    assert wins(variant, board(1, variant), hint["line"])


@pytest.mark.parametrize("route", ["hints", "outlooks"])
def test_a_lost_spider_game_comes_with_its_reason(http, route):
    lost = badly_played(VARIANTS["spider-4"], 42)
    answer, reason = ask(http, "spider-4", write_board(lost), route), solve(lost).reason
    assert answer["verdict"] == "unwinnable"
    assert (answer["reason"]["code"], answer["reason"]["text"]) == (reason.code, str(reason))
    assert answer["reason"]["params"]["column"] == reason.params["column"]


def test_a_lost_position_gets_its_verdict(http):
    # Each Jack lies under its own Queen, and neither Queen has a free King to go to.
    lost = "Foundations: C-K D-K H-T S-T\n: KS JS QS\n: KH JH QH\n" + ":\n" * 11
    assert ask(http, "bakers-dozen", lost) == {
        "verdict": "unwinnable",
        "line": [],
        "guess": None,
        "reason": None,
    }


@pytest.mark.parametrize(
    ("variant", "text", "status"),
    [
        ("klondike", board(1), 404),
        ("spider-2", board(1), 422),
        ("spider-1", "", 422),
        ("spider-1", ": 1Z", 422),
        ("spider-1", " " * 2001 + board(1), 422),
    ],
    ids=["variant", "other cards", "empty", "no card", "too long"],
)
def test_a_bad_board_is_refused(client, variant, text, status):
    response = client.get(f"/api/v1/hints/{variant}", {"board": text})
    assert response.status_code == status
    assert response.json()["detail"]


def test_a_fair_hint_is_the_coachs_and_is_for_games_that_hide_cards(http):
    line = fair_line(deal(VARIANTS["spider-2"], 1))
    assert line
    answer = ask(http, "spider-2", board(1, "spider-2"), "fair-hints")
    assert answer == {"line": [write_move(move) for move in line]}
    assert "hides no card" in ask(http, "bakers-dozen", FORK, "fair-hints")["detail"]


def test_a_fair_hint_uses_the_stock_only_once_it_has_been_seen(http):
    text = "Foundations: C-K D-K H-K S-8\nStock: QS 9S TS\n: <KS> JS\n" + ":\n" * 6
    assert ask(http, "klondike-1", text, "fair-hints")["line"] == ["deal"]
    seen = ask(http, "klondike-1", text, "fair-hints", stock_seen=True)["line"]
    assert seen[:3] == ["deal", "deal", "w-f"]


def test_an_outlook_tells_the_moves_that_lose_from_those_that_win(http):
    assert ask(http, "bakers-dozen", FORK, "outlooks") == {
        "verdict": "winnable",
        "moves": {},
        "reason": None,
    }
    moves = ask(http, "bakers-dozen", FORK, "outlooks", each_move=True)["moves"]
    position = import_board(VARIANTS["bakers-dozen"], FORK)
    assert moves == {
        write_move(move): solve(position.play(move)).verdict for move in position.legal_moves()
    }
    assert set(moves.values()) == {"winnable", "unwinnable"}


def test_the_way_back_ends_before_the_move_that_lost(http):
    found = ask(http, "bakers-dozen", FORK, "take-backs", moves="4-f 4-f 4-f 1-f 1-f 2-1")
    assert (found["last_winnable"], found["first_lost"]) == (6, None)
    found = ask(http, "bakers-dozen", FORK, "take-backs", moves="4-f 2-1 3-1")
    assert (found["last_winnable"], found["first_lost"]) == (1, 2)
    assert wins("bakers-dozen", FORK, ["4-f", *found["line"]])


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("4-f 1-f", "Move 2, 1-f"), ("undo", "undo"), ("2-1 " * 501, "at most 500")],
    ids=["illegal", "no move", "too many"],
)
def test_bad_moves_are_refused(client, moves, cause):
    response = client.get("/api/v1/take-backs/bakers-dozen", {"board": FORK, "moves": moves})
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(("variant", "suit"), [("spider-2", "spades"), ("spider-4", "clubs")])
def test_a_reason_names_a_suit_as_the_table_shows_it(variant, suit):
    stuck = Message("stuck", "The %(card)s can never move.", card=card_name(Card(5, "C")))
    words = Question(board="").words(VARIANTS[variant])
    assert Reason.of(stuck, words).text == f"The 5 of {suit} can never move."


@pytest.mark.parametrize("route", ["hints", "outlooks"])
def test_a_reason_names_the_suits_that_are_asked_for(http, route):
    lost = write_board(stuck_spider())
    for suits, name in (("HDHS", "hearts"), ("CDHS", "clubs")):
        reason = ask(http, "spider-1", lost, route, suits=suits)["reason"]
        assert reason["text"] == f"The 4 of {name} in column 3 can never move."
    for suits in ("H", "HDHX", "HDHS\n"):
        answer = http.get(f"/api/v1/{route}/spider-1", params={"board": lost, "suits": suits})
        assert answer.status_code == 422
