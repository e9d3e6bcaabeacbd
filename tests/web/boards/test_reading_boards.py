"""The server's reader, and tables that open on a board from their address."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.web.boards.test_imported_games import ENDGAME, OTHER, OWN
from tests.web.play.test_pages import opening

TABLE = "/play/spanish-patience"
COLUMNS = ENDGAME.split("\n", 1)[1]


def read(visitor, data):
    token = {"X-CSRFToken": visitor.cookies["csrftoken"].value}
    return visitor.post("/api/v1/boards/spanish-patience", data, "text/plain", headers=token)


def destination(response):
    address = urlsplit(response["Location"])
    return address.path, parse_qs(address.query, keep_blank_values=True)


def test_a_file_comes_back_in_the_clean_form_with_what_was_inferred(visitor):
    reading = read(visitor, COLUMNS.lower().encode("utf-16")).json()
    assert reading["board"] == ENDGAME
    assert ["AS to JS" in note for note in reading["notes"]] == [True]


def test_a_wrong_board_is_refused_with_the_line_and_the_cause(visitor):
    response = read(visitor, ENDGAME.replace("KS", "QS").encode())
    assert response.status_code == 422
    assert response.json()["detail"] == "Line 2: QS appears twice and KS is missing."


def test_a_table_brings_the_board_asked_for_and_the_game_played_on_it(visitor):
    visitor.send(0, ["1-2"], **OWN, board=ENDGAME, game="this-board")
    visitor.send(0, ["1-2"], **OWN, board=OTHER, game="other-board")
    visitor.send(0, ["1-f"], variant="spanish-patience", game="latest-game")

    brought = opening(visitor.get(TABLE, {"board": ENDGAME.strip()}))
    assert (brought["deal"]["deal"], brought["deal"]["board"]) == ("board", ENDGAME)
    assert [game["id"] for game in brought["games"]] == ["latest-game", "this-board"]


def test_a_board_in_another_spelling_is_sent_on_in_ours(visitor):
    response = visitor.get(TABLE, {"board": ENDGAME.lower(), "watch": ""})
    assert destination(response) == (TABLE, {"board": [ENDGAME.strip()], "watch": [""]})
    assert visitor.get(response["Location"]).status_code == 200


@pytest.mark.parametrize("board", ["", "\0", ENDGAME.replace("KS", "QS"), COLUMNS])
def test_a_board_that_is_wrong_or_needs_a_word_goes_to_the_page_that_says_so(visitor, board):
    response = visitor.get(TABLE, {"board": board})
    assert destination(response) == ("/solve/spanish-patience", {"board": [board]})
