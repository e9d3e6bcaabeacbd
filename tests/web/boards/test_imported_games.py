"""Games that begin from a player's own board rather than from a deal number."""

import pytest

from paciencia.web.models import StoredGame

ENDGAME = "Foundations: C-K D-K H-K S-J\n: QS KS\n" + ":\n" * 12
OTHER = ENDGAME.replace("QS KS", "KS QS")
OWN = {"variant": "spanish-patience", "deal": "board"}


def test_a_game_may_begin_from_any_legal_position(visitor):
    visitor.send(0, ["1-2"], **OWN, board=ENDGAME.lower(), line=["1-2", "1-f", "2-f"])
    receipt = visitor.send(1, ["1-f", "2-f"], **OWN).json()

    assert receipt["has_won"]
    saved = visitor.game()
    assert (saved["deal"], saved["board"]) == ("board", ENDGAME)
    assert saved["actions"] == saved["line"] == ["1-2", "1-f", "2-f"]


@pytest.mark.parametrize(
    ("batch", "reason"),
    [
        (OWN, "must bring its board"),
        (OWN | {"board": ENDGAME.replace("KS", "QS")}, "QS appears twice"),
        (OWN | {"board": ENDGAME, "line": ["1-2"]}, "does not win"),
        (OWN | {"board": ENDGAME, "deal": "1"}, "brings its own board"),
    ],
)
def test_a_bad_beginning_is_refused_with_the_cause(visitor, batch, reason):
    response = visitor.send(0, ["1-2"], **batch)
    assert (response.status_code, StoredGame.objects.count()) == (422, 0)
    assert reason in response.json()["detail"]


def test_a_game_keeps_the_board_that_it_began_from(visitor):
    visitor.send(0, ["1-2"], **OWN, board=ENDGAME)
    assert visitor.send(0, ["1-2"], **OWN, board=ENDGAME).status_code == 200
    assert "another board" in visitor.send(0, ["1-2"], **OWN, board=OTHER).json()["detail"]


def test_a_server_that_has_lost_the_game_asks_for_all_of_it(visitor):
    response = visitor.send(2, ["2-f"], **OWN)
    assert (response.status_code, response.json()["actions"]) == (409, [])


def test_only_a_game_of_the_same_board_is_a_branch(visitor):
    visitor.send(0, ["1-2"], **OWN, board=ENDGAME)
    visitor.send(0, ["1-3"], **OWN, board=ENDGAME, game="same-board", branch_of="game-one")
    visitor.send(0, ["1-3"], **OWN, board=OTHER, game="other-board", branch_of="game-one")
    assert [game.key for game in StoredGame.objects.exclude(branch_of=None)] == ["same-board"]
