"""Saving games through the API."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import pytest

from paciencia.coach import WinnableDeal
from paciencia.deals import LAST_DEAL, deal
from paciencia.game import Game
from paciencia.notation import read_move, write_board
from paciencia.rules import VARIANTS, find_variant
from paciencia.web import limits
from paciencia.web.models import Player, StoredGame
from paciencia.web.play import deal_pool
from tests.support.lines import winning_line

SPANISH = {"variant": "spanish-patience", "deal": "1"}


@pytest.fixture
def another_server(visitor, new_visitor):
    """The same browser. Each of Django's test clients has middleware, and so memory, of its own."""
    other = new_visitor()
    other.cookies = visitor.cookies
    return other


def test_batches_append_and_the_server_keeps_the_score(visitor):
    visitor.send(0, ["deal", "deal"], clock_ms=900)
    receipt = visitor.send(2, ["undo", "hint", "redo"], clock_ms=2500).json()

    assert receipt == {"action_count": 5, "move_count": 4, "score": 496, "has_won": False}
    assert visitor.game() == {
        "idle_ms": ANY,
        "id": "game-one",
        "variant": "spider-1",
        "deal": "1",
        "board": write_board(deal(find_variant("spider-1"), 1)),
        "line": None,
        "grade": None,
        "actions": ["deal", "deal", "undo", "hint", "redo"],
        "clock_ms": 2500,
        "has_won": False,
        "left": False,
    }


def test_the_largest_deal_number_survives_storage(visitor):
    visitor.send(0, ["deal"], deal=str(LAST_DEAL))
    assert visitor.game()["deal"] == "99999999999999999999"


def test_a_repeated_or_overlapping_batch_is_stored_once(visitor):
    for index, actions in [(0, ["deal", "undo"]), (0, ["deal", "undo"]), (1, ["undo", "redo"])]:
        assert visitor.send(index, actions).status_code == 200
    assert visitor.game()["actions"] == ["deal", "undo", "redo"]


@pytest.mark.parametrize(
    ("index", "actions"),
    [(1, ["deal"]), (0, ["deal"]), (1, []), (3, ["deal"]), (1, ["deal", "deal"])],
    ids=["diverged", "late", "behind", "gap", "diverged and longer"],
)
def test_a_batch_out_of_step_gets_the_servers_log(visitor, everything_stored, index, actions):
    visitor.send(0, ["deal", "undo"], clock_ms=70)
    before = everything_stored()

    response = visitor.send(index, actions, clock_ms=9000)

    assert response.status_code == 409
    assert (response.json()["actions"], response.json()["clock_ms"]) == (["deal", "undo"], 70)
    assert everything_stored() == before


def test_the_middle_of_an_unknown_game_gets_an_empty_log(visitor):
    response = visitor.send(4, ["undo"])
    assert (response.status_code, response.json()["actions"]) == (409, [])
    assert not Player.objects.exists()


def test_the_clock_never_runs_backward(visitor):
    visitor.send(0, ["deal"], clock_ms=5000)
    visitor.send(1, [], clock_ms=8000)
    visitor.send(1, ["undo"], clock_ms=6000)
    assert visitor.game()["clock_ms"] == 8000


@pytest.mark.parametrize("started", [False, True], ids=["new game", "game under way"])
@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"variant": "klondike"}, 404, "no game called 'klondike'"),
        ({"deal": "0"}, 422, "not a deal number"),
        ({"deal": str(LAST_DEAL + 1)}, 422, "not a deal number"),
        ({"deal": 1}, 422, "deal: Input should be a valid string"),
        ({"actions": ["deal", "1-f"]}, 422, "A suit leaves by itself"),
        ({"actions": ["redo"]}, 422, "nothing to redo"),
        ({"actions": ["shuffle"]}, 422, "'shuffle'"),
        ({"actions": ["deal deal"]}, 422, "actions.0"),
        ({"actions": ["hint"] * 501}, 422, "at most 500"),
        ({"actions": ["x" * limits.REQUEST_BYTES]}, 413, "at most 65,536 bytes"),
        ({"index": -1}, 422, "index"),
        ({"clock_ms": 10**30}, 422, "clock_ms"),
        ({"game": "No%20Id"}, 422, "id"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause_and_changes_nothing(
    visitor, everything_stored, started, change, status, cause
):
    if started:
        visitor.send(0, ["deal"])
    before = everything_stored()

    response = visitor.send(**{"index": int(started), "actions": ["deal"], **change})

    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert everything_stored() == before


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 5000])
def test_a_body_that_is_no_batch_is_refused(visitor, body):
    response = visitor.post(
        "/api/v1/games/game-one/actions",
        body,
        content_type="application/json",
        headers={"X-CSRFToken": visitor.cookies["csrftoken"].value},
    )
    assert response.status_code in (400, 422)
    assert response.json()["detail"]


def test_a_game_cannot_change_its_deal(visitor):
    visitor.send(0, ["deal"])
    response = visitor.send(1, ["deal"], deal="2")
    assert (response.status_code, visitor.game()["actions"]) == (422, ["deal"])


def test_a_game_with_no_action_is_not_stored(visitor):
    assert visitor.send(0, []).status_code == 422
    assert not Player.objects.exists()


def test_a_game_and_a_guest_have_limits(visitor, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS_PER_GAME", 2)
    monkeypatch.setattr(limits, "GAMES_PER_GUEST", 1)
    assert visitor.send(0, ["deal", "undo"]).status_code == 200
    assert "at most 2 actions" in visitor.send(2, ["redo"]).json()["detail"]
    assert "at most 1 games" in visitor.send(0, ["deal"], game="game-two").json()["detail"]


def test_winning_undoing_winning_again_and_resending_is_one_win(visitor):
    line = winning_line("spanish-patience", 1)
    assert not visitor.send(0, line[:-1], **SPANISH).json()["has_won"]
    assert visitor.send(len(line) - 1, [line[-1], "undo"], clock_ms=61, **SPANISH).json()["has_won"]
    first_win = StoredGame.objects.values("won_at", "won_moves", "won_clock_ms").get()

    for _ in range(2):
        assert visitor.send(len(line) + 1, ["redo"], clock_ms=99, **SPANISH).json()["has_won"]

    assert (first_win["won_moves"], first_win["won_clock_ms"]) == (len(line), 61)
    assert StoredGame.objects.values(*first_win).get() == first_win


def test_a_game_is_proved_only_by_a_line_that_wins(visitor):
    line = winning_line("spanish-patience", 1)
    assert visitor.send(0, line[:1], line=line[:-1], **SPANISH).status_code == 422
    assert visitor.send(0, line[:1], line=["undo"], **SPANISH).status_code == 422
    assert visitor.send(0, line[:1], line=line, **SPANISH).status_code == 200
    assert visitor.game()["line"] == line


def test_a_line_in_the_pool_vouches_only_for_itself_and_its_own_deal(visitor):
    line = winning_line("spanish-patience", 1)
    deal_pool.put(VARIANTS["spanish-patience"], WinnableDeal(1, tuple(map(read_move, line)), None))
    assert visitor.send(0, ["hint"], line=line[:-1], **SPANISH).status_code == 422
    for other in ({"deal": "2"}, {"variant": "bakers-dozen"}):
        assert visitor.send(0, ["hint"], line=line, **SPANISH | other).status_code == 422
    assert visitor.send(0, ["hint"], line=line, **SPANISH).status_code == 200


def test_a_branch_is_tied_to_its_game(visitor):
    visitor.send(0, ["deal", "undo"])
    visitor.send(0, ["deal", "deal"], game="game-two", branch_of="game-one")
    assert StoredGame.objects.get(branch_of=None).branches.get().key == "game-two"


def test_guests_cannot_see_or_touch_each_others_games(new_visitor):
    ana, ben = new_visitor(), new_visitor()
    ana.send(0, ["deal"])

    assert ben.get("/api/v1/games/game-one").status_code == 404
    assert ben.send(1, ["undo"]).json()["actions"] == []
    assert ben.send(0, ["hint"], branch_of="game-one").status_code == 200
    assert ana.game()["actions"] == ["deal"]
    assert not StoredGame.objects.exclude(branch_of=None).exists()


def test_the_database_does_not_hold_the_cookie(visitor, everything_stored):
    visitor.send(0, ["deal"])
    assert visitor.cookies["paciencia_guest"].value not in str(everything_stored())


def test_saving_needs_the_csrf_token_and_the_cookie(visitor):
    batch = {"variant": "spider-1", "deal": "1", "index": 0, "actions": ["deal"]}
    tokenless = visitor.post("/api/v1/games/game-one/actions", batch, "application/json")
    del visitor.cookies["paciencia_guest"]

    assert (tokenless.status_code, visitor.send(0, ["deal"]).status_code) == (403, 401)
    assert not Player.objects.exists()


def test_a_late_sync_replays_only_its_own_actions(
    visitor, another_server, monkeypatch, django_assert_num_queries
):
    visitor.send(0, ["deal", "undo"] * 250)
    replayed, act = [], Game.act
    monkeypatch.setattr(Game, "act", lambda game, it: (replayed.append(it), act(game, it)))

    with django_assert_num_queries(1):
        assert visitor.send(500, ["redo"]).json()["move_count"] == 501
    with django_assert_num_queries(2):
        assert another_server.send(501, ["undo"]).json()["move_count"] == 502
    assert replayed == ["redo", "undo"]


def test_a_server_never_acts_on_its_memory_of_a_game_that_has_changed(visitor, another_server):
    visitor.send(0, ["deal"])
    another_server.send(1, ["undo"])
    assert visitor.send(1, ["deal"]).json()["actions"] == ["deal", "undo"]

    visitor.send(2, ["redo"])
    another_server.send(3, [], left=True)
    visitor.send(3, ["deal"])
    assert StoredGame.objects.values_list("was_left", "ends_at").get() == (False, None)

    StoredGame.objects.all().delete()
    another_server.send(0, ["deal", "deal", "deal", "deal"])
    assert visitor.send(4, ["undo"]).json()["move_count"] == 5
    assert visitor.game()["actions"] == ["deal", "deal", "deal", "deal", "undo"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"X-CSRFToken": "b" * 32}, 403),
        ({"X-Account": "0123456789abcdef"}, 401),
        ({"Host": "elsewhere.example"}, 400),
    ],
    ids=lambda it: str(it)[:16],
)
def test_a_good_batch_from_the_wrong_sender_is_not_stored(visitor, headers, status):
    visitor.send(0, ["deal"])
    batch = {"variant": "spider-1", "deal": "1", "index": 1, "actions": ["deal"]}
    headers = {"X-CSRFToken": visitor.cookies["csrftoken"].value} | headers
    path = "/api/v1/games/game-one/actions"
    assert visitor.post(path, batch, "application/json", headers=headers).status_code == status
    assert visitor.game()["actions"] == ["deal"]


def test_of_two_batches_at_the_same_moment_exactly_one_is_stored(http):
    def send(game, index, action):
        batch = {"variant": "spider-1", "deal": "1", "index": index, "actions": [action]}
        token = {"X-CSRFToken": http.cookies["csrftoken"]}
        return http.post(f"/api/v1/games/{game}/actions", json=batch, headers=token).status_code

    rivals = ["hint", "restart"] * 3
    with ThreadPoolExecutor(len(rivals)) as threads:
        for game in ("race-one", "race-two", "race-three"):
            for index in range(4):
                statuses = list(threads.map(send, [game] * 6, [index] * 6, rivals))
                log = http.get(f"/api/v1/games/{game}").json()["actions"]
                assert len(log) == index + 1
                assert statuses == [200 if action == log[-1] else 409 for action in rivals]
