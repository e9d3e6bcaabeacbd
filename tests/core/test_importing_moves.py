"""Moves as text."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paciencia.deals import deal
from paciencia.errors import IllegalMoveError
from paciencia.importers import (
    MAX_MOVES,
    MAX_MOVES_SIZE,
    import_board,
    import_legal_moves,
    import_moves,
)
from paciencia.notation import NotationError, read_move, read_moves, write_move
from paciencia.rules import DEAL, FOUNDATION, VARIANTS, Move, wins
from tests.support.boards import sparse_board

WORDS = ["3-7", "10-2x4", "deal", "13-f"]
MOVES = [Move(2, 6), Move(9, 1, 4), DEAL, Move(12, FOUNDATION)]
START = deal(VARIANTS["spanish-patience"], 1)


def each(form, between="\n", first=1):
    return between.join(form.format(n=n, move=move) for n, move in enumerate(WORDS, first))


def test_moves_count_columns_from_one():
    assert [read_move(word.upper()) for word in WORDS] == MOVES
    assert [write_move(move) for move in MOVES] == WORDS


@pytest.mark.parametrize("text", ["", "3", "0-1", "3-0", "3-7x0", "3-fx2", "f-3", "3-7x", "100-1"])
def test_malformed_moves(text):
    with pytest.raises(NotationError, match="is not a move"):
        read_move(text)


TYPED = {
    "white space": " 3-7\t10-2x4\r\n\r\ndeal\xa013-f ",
    "commas": "3-7, 10-2X4,Deal; 13-F.",
    "arrows": "3->7 10 \u2192 2 \xd74 deal 13>f",
    "dashes": "3\u20137 10 - 2 x 4 deal 13\u2014f",
    "words": "3 to 7, then 10 to 2x4, deal and 13 to foundation",
    "full stops": each("{n}. {move}"),
    "brackets": each("{n}){move}", " "),
    "named": each("Move {n}: {move}", first=41),
    "bare numbers": each("{n} {move}"),
    "spreadsheet": each('"{n}","{move}"', "\r\n", first=0),
    "bullets": each("- {move}"),
    "spaced": "move 3 7 1\nmove 10 2 4\ndeal\n13-f",
    "comments": "# mine\n" + each("{move}  # 1-2 was worse"),
    "label": "Moves: " + each("{move}", " "),
    "our heading": "Winnable in 4 moves.\n" + each("{move}", " "),
    "our words": each("{n:>3}. {move:<7} Put the 9 of spades on the 10 of hearts."),
    "words first": each("{n}. The 9 of spades goes to column 7 ({move})"),
    "a JSON list": json.dumps(WORDS, indent=2),
    "our JSON": json.dumps({"verdict": "winnable", "moves": WORDS, "seconds": 1e-05}),
    "UTF-16": each("{move}").encode("utf-16"),
    "BOM": each("{move}").encode("utf-8-sig"),
}


@pytest.mark.parametrize("form", TYPED)
def test_moves_as_people_type_or_save_them_read_the_same(form):
    notes = []
    assert (import_moves(TYPED[form], notes.append), notes) == (MOVES, [])


@pytest.mark.parametrize(
    "title", ["My game", "Deal 14934", "Deal 14", "#7", "Deal of the day", "Won 2026-12-25"]
)
def test_a_title_is_passed_over_and_owned_up_to(title):
    notes = []
    assert import_moves(f"{title}\n\n{each('{move}')}", notes.append) == MOVES
    assert [*map(str, notes)] == [f"Line 1, {title!r}, is passed over: it is not moves."]


def test_fc_solve_counts_its_stacks_from_nought():
    printed = """-=-=-=-=-=-=-=-=-=-=-=-

        Move a card from stack 0 to the foundations

        Foundations: H-0 C-0 D-A S-0
        : 6H JH 5C
        ====================
        Move 2 cards from stack 12 to stack 3
        This game is solveable."""
    assert import_moves(printed) == [Move(0, FOUNDATION), Move(12, 3, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3-7\n3_7", "Line 2: '3_7' is not a move"),
        ("3-7 deel 4-5", "Line 1: 'deel' is not a move"),
        ("3-7\ndeel\n4-5", "Line 2: 'deel' is not a move"),
        ("1. 3-7\n2. deel", "Line 2: 'deel' is not a move"),
        ("3-7 4 5-6", "'4' is not a move"),
        ("3-7\n4 5-6", "Line 2: '4' is not a move"),
        ("3-7, 13.", "'13.' is not a move"),
        ("3-7\n45\n5-6", "Line 2: '45' is not a move"),
        ("move 3 7 1\nmove 3 7", "Line 2: 'move' is not a move"),
        ("move 3 7 1-5", "Line 1: 'move' is not a move"),
        ("1a 3h\n2b 3z", "Line 2: '3z' is not a move"),
        ("fe je\nia deel", "Line 2: 'deel' is not a move"),
        ("3-7-9", "'3-7-9' is not a move"),
        ("3-7  or else deal again", "'or' is not a move"),
        ("3-fx2", "'3-fx2' is not a move"),
        ("Cannot be won.", "Line 1: 'Cannot be won.' is not a move"),
        ("Move a card from stack 1 to reserve 0", "Line 1: .* is not a move"),
        ('{"moves": ["3-7", 4]}', "Move 2: '4' is not a move"),
        ('{"verdict": "unknown"}', 'no list of "moves"'),
        ('{"moves": []}\n{"moves": []}', "Line 2: .*more than one object"),
    ],
)
def test_a_slip_is_never_passed_over(text, message):
    with pytest.raises(NotationError, match=message):
        import_moves(text)


def test_an_illegal_move_is_reported_with_its_number_and_reason():
    assert len(import_legal_moves(START, "1-f\n5-f")) == 2
    with pytest.raises(IllegalMoveError) as refusal:
        import_legal_moves(START, "1-f\n5-f 2-3 1-2")
    assert str(refusal.value) == (
        "Move 3, 2-3 (line 2): The 5 of spades cannot go on the 9 of spades: "
        "it needs a card one rank higher."
    )


FREECELL = VARIANTS["freecell"]
RUN_AND_GAP = sparse_board("freecell", "KD 9S 8H 7C", "", "TH", "9C", "8D")


@pytest.mark.parametrize(
    "text", ["1a a3 3h bh", "1A, A3, 3H, BH.", "1. 1a\n2. a3\n3. 3h\n4. bh", "1-a a-3 3-h b-h"]
)
def test_the_standard_notation_needs_no_board_for_single_cards(text):
    notes = []
    assert import_moves(text, notes.append) == read_moves("1-c1 c1-3 3-f c2-f")
    assert not notes


@pytest.mark.parametrize(
    ("text", "meant", "told"),
    [
        ("13", "1-3x3", ""),
        ("14", "1-4x2", ""),
        ("12v2", "1-2x2", ""),
        ("12 23", "1-2x3 2-3x3", ""),
        ("12 14", "1-2 1-4", ""),
        ("1 12\n2 13\n3 24", "1-2x2 1-3 2-4x2", ""),
        ("12", "1-2x3", "Move 1 does not say how many cards go into the empty column"),
    ],
)
def test_the_board_and_the_later_moves_say_how_many_cards_move(text, meant, told):
    notes = []
    assert import_legal_moves(RUN_AND_GAP, text, notes.append) == read_moves(meant)
    assert [str(note)[: len(told)] for note in notes] == [told] * bool(told)


def test_with_no_board_an_unsaid_count_is_owned_up_to():
    notes = []
    assert import_moves("fe, je", notes.append) == read_moves("6-5 10-5")
    assert ["each takes one" in str(note) for note in notes] == [True]


def test_a_letter_is_a_cell_only_in_a_game_with_cells():
    assert import_moves("ah", start=deal(FREECELL, 1)) == read_moves("c1-f")
    assert import_moves("ah", start=START) == read_moves("1-8")


def test_a_solution_may_leave_out_the_cards_that_go_home_by_themselves():
    start = import_board(FREECELL, "Home: C-J D-K H-K S-K\n: QC KC" + "\n:" * 7)
    notes = []
    assert wins(start, import_legal_moves(start, "1a", notes.append))
    assert ["by themselves" in str(note) for note in notes] == [True]


def test_an_illegal_short_move_is_refused_for_its_true_cause():
    with pytest.raises(
        IllegalMoveError, match=r"Move 2, 1-5 \(line 2\): The 8 of hearts cannot go"
    ):
        import_legal_moves(RUN_AND_GAP, "1a\n15")


def test_too_many_moves_are_refused_before_any_is_played():
    with pytest.raises(NotationError, match="the limit is 100,000"):
        import_legal_moves(START, "deal " * (MAX_MOVES + 1))
    with pytest.raises(NotationError, match="the limit is 8 MB"):
        import_moves(b" " * (MAX_MOVES_SIZE + 1))


PIECES = st.sampled_from([*'0123456789-xfahv>.,:#( )"{}[]\n\t', "deal", "to", "move", "from stack"])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(PIECES).map("".join) | st.text() | st.binary())
def test_any_text_is_read_or_refused_and_never_crashes(text):
    try:
        moves = import_moves(text)
    except NotationError:
        return
    assert import_moves(" ".join(map(write_move, moves))) == moves
