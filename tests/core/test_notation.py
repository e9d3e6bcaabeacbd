"""Boards and moves as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paciencia.deals import deal
from paciencia.notation import (
    NotationError,
    read_board,
    read_move,
    read_moves,
    write_board,
    write_move,
)
from paciencia.rules import DEAL, FOUNDATION, VARIANTS, Move
from tests.core.boards import after, run

SPANISH, SPIDER = VARIANTS["spanish-patience"], VARIANTS["spider-4"]
STARTED = after(deal(SPANISH, 1), "1-f 5-f")
TEXT = write_board(STARTED)
SPIDER_TEXT = write_board(deal(SPIDER, 1))
LAST_SUIT = f": {run('S', 13, 2)}\n: AS\n" + ":\n" * 8


@pytest.mark.parametrize(
    ("text", "move"),
    [("3-7", Move(2, 6)), ("3-7x4", Move(2, 6, 4)), ("13-f", Move(12, FOUNDATION)), ("deal", DEAL)],
)
def test_moves_count_columns_from_one(text, move):
    assert read_move(text) == read_move(text.upper()) == move
    assert write_move(move) == text


def test_moves_are_separated_by_any_white_space():
    assert read_moves(" 1-2\tdeal\r\n3-f ") == [Move(0, 1), DEAL, Move(2, FOUNDATION)]


@pytest.mark.parametrize("text", ["", "3", "0-1", "3-0", "3-7x0", "3-fx2", "f-3", "3-7x", "100-1"])
def test_malformed_moves(text):
    with pytest.raises(NotationError, match="is not a move"):
        read_move(text)


def test_foundations_are_written_once_a_card_is_home():
    assert write_board(deal(SPANISH, 1)).startswith(": 6H JH 5C AD\n")
    assert TEXT.startswith("Foundations: C-0 D-A H-0 S-A\n: 6H JH 5C\n")


def test_spiders_finished_suits_follow_from_the_absent_cards():
    position = read_board(SPIDER, LAST_SUIT)
    assert position.foundations == (26, 26, 26, 13)
    assert write_board(position) == LAST_SUIT


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.lower(),
        TEXT.replace("T", "10").replace("A", "1"),
        TEXT.replace("H", "\u2665\ufe0f").replace("S", "\u2660"),
        TEXT.replace(" ", ", "),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace(" ", "\t").replace("\n", " \r\n\r\n"),
        TEXT.replace("\n", "\r").rstrip(),
        TEXT.replace("\n: ", "\n"),
        TEXT.split("\n", 1)[1],
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace(" ", "\u00a0").encode("cp1252"),
    ],
)
def test_a_board_as_people_type_or_save_it_reads_the_same(typed):
    assert read_board(SPANISH, typed) == STARTED


@pytest.mark.parametrize(
    ("variant", "text", "message"),
    [
        (SPANISH, "", "There is no board here"),
        (SPANISH, TEXT + ":\n", "this board has 14"),
        (SPANISH, TEXT.replace("7D", "7H"), "7H appears twice and 7D is missing"),
        (SPANISH, TEXT.replace("JH", "JX"), "Line 2: 'JX' is not a card"),
        (SPANISH, TEXT.replace("D-A", "D-2"), "2D appears twice"),
        (SPANISH, TEXT.replace("D-A", "X-A"), "Line 1: 'X-A' is not a foundation"),
        (SPANISH, TEXT.replace("C-0", "D-0"), "given twice"),
        (SPANISH, TEXT + "Foundations: C-0", "Line 15: This is the second Foundations line"),
        (SPANISH, TEXT.replace("6H", "<6H>"), "no face-down cards"),
        (SPANISH, "Stock: 6H\n" + TEXT.replace("6H", ""), "has no stock"),
        (SPANISH, TEXT + " " * 70_000, "the limit is 65536 bytes"),
        (VARIANTS["spider-1"], SPIDER_TEXT, "not in this game's pack"),
        (SPIDER, LAST_SUIT.replace("AS", "<AS>"), "top card of column 2 is face down"),
        (SPIDER, LAST_SUIT.replace("QS", "<QS>"), "Line 1: A face-down card lies on a face-up one"),
        (SPIDER, LAST_SUIT.replace("2S\n: AS", "2S AS\n:"), "Column 1 holds a finished suit"),
        (SPIDER, LAST_SUIT.replace(": AS", ":"), r"^AS is missing\.$"),
        (SPIDER, "Stock: AS\n" + LAST_SUIT.replace(": AS", ":"), "dealt ten at a time"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else value.id,
)
def test_a_wrong_board_is_refused_with_the_cause(variant, text, message):
    with pytest.raises(NotationError, match=message):
        read_board(variant, text)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([(SPANISH, TEXT), (SPIDER, SPIDER_TEXT)]),
    st.integers(0, 200),
    st.integers(0, 9),
    st.text(max_size=6),
)
def test_a_damaged_board_is_read_or_refused_and_never_crashes(sample, at, length, insert):
    variant, text = sample
    try:
        position = read_board(variant, text[:at] + insert + text[at + length :])
    except NotationError:
        return
    assert read_board(variant, write_board(position)) == position
