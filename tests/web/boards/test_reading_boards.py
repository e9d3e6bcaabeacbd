"""The server's reader, and tables that open on a board from their address."""

from urllib.parse import parse_qs, urlsplit

import polib
import pytest
from django.utils import translation

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import VARIANTS
from paciencia.rules.unknown import as_seen
from tests.support.boards import posted, run
from tests.web.boards.test_imported_games import ENDGAME, OTHER, OWN
from tests.web.play.test_pages import opening

TABLE = "/play/spanish-patience"
COLUMNS = ENDGAME.split("\n", 1)[1]


def read(visitor, data, path="spanish-patience"):
    token = {"X-CSRFToken": visitor.cookies["csrftoken"].value}
    return visitor.post(f"/api/v1/boards/{path}", data, "text/plain", headers=token)


def test_a_refusal_has_the_pages_apostrophe_only_in_the_text_for_pages(visitor):
    refusal = read(visitor, ENDGAME + ":\n", "bakers-dozen").json()
    assert "Baker's Dozen" in refusal["detail"]
    assert "Baker\N{RIGHT SINGLE QUOTATION MARK}s Dozen" in refusal["text"]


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


def test_a_board_comes_back_with_its_unknown_cards_and_its_writers_suits(visitor):
    seen = write_board(as_seen(deal(VARIANTS["spider-2"], 1)))
    reading = read(visitor, seen.replace("C", "S").replace("<??>", "XX"), "spider-2").json()
    assert (reading["board"], reading["suits"]) == (seen, {"C": "S", "H": "H"})
    assert (len(reading["notes"]), reading["texts"], reading["questions"]) == (1, [], [])


def test_what_is_assumed_is_asked_and_can_be_answered(visitor):
    text = posted("rows-short-last-row.txt")
    first = read(visitor, text, "spider-4").json()
    assert first["board"] == posted("rows.expected.txt")
    assert [question["chosen"] for question in first["questions"]] == ["long-left", "new-deal"]
    assert first["questions"][0]["choices"][1] == {
        "id": "long-spread",
        "text": "1, 4, 7 and 10, as in a deal here",
    }
    assert (len(first["notes"]), len(first["texts"])) == (3, 1)

    second = read(visitor, text, "spider-4?choose=long-spread&choose=new-deal").json()
    heights = [len(line.split()) - 1 for line in second["board"].splitlines()[1:]]
    assert heights == [6, 5, 5, 6, 5, 5, 6, 5, 5, 6]


def test_what_cannot_be_assumed_is_refused_with_the_question(visitor):
    text = "".join(run(suit) + "\n" for suit in "CDHS") + "\n" * 9
    refused = read(visitor, text)
    assert (refused.status_code, refused.json()["code"]) == (422, "columns-or-rows")
    assert [question["chosen"] for question in refused.json()["questions"]] == [None]
    assert (
        read(visitor, text, "spanish-patience?choose=rows").json()["board"][:13] == ": KC KD KH KS"
    )


def test_a_table_and_the_coach_need_every_card(visitor):
    seen = write_board(as_seen(deal(VARIANTS["spider-1"], 1)))
    response = visitor.get("/play/spider-1", {"board": seen})
    assert destination(response) == ("/solve/spider-1", {"board": [seen]})
    saved = visitor.send(0, ["deal"], variant="spider-1", deal="board", board=seen)
    assert (saved.status_code, saved.json()["code"]) == (422, "unknown-cards")


def test_a_table_takes_our_own_form_at_its_word(visitor):
    face_up = write_board(deal(VARIANTS["spider-1"], 1).replace(face_down=()))
    assert opening(visitor.get("/play/spider-1", {"board": face_up}))["deal"]["board"] == face_up


def test_cards_are_read_in_the_words_of_the_requests_catalogue(visitor, settings, tmp_path):
    catalogue = polib.POFile()
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    for english, french in {"K, king": "roi", "S, spade, spades": "pique", "of": "de"}.items():
        catalogue.append(polib.POEntry(msgctxt="typed", msgid=english, msgstr=french))
    (folder := tmp_path / "fr/LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(str(folder / "django.mo"))
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [("en", "English"), ("fr", "Français")]
    text = ENDGAME.translate(str.maketrans("CDHS", "♣♦♥♠")).replace("K♠", "roi de pique")

    assert read(visitor, text).status_code == 422
    # The header is for a site that chooses by it, and the override for one that has one language.
    visitor.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    with translation.override("fr"):
        assert read(visitor, text).json()["board"] == ENDGAME
