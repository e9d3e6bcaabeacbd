"""What `import paciencia` promises."""

import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import paciencia
from paciencia import Board, Card, Move

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
BOARD = paciencia.deal("spanish-patience", 1)

# These may grow, but nothing here may ever go or change.
CALLS = {
    "deal": "(variant, number)",
    "read_board": "(variant, text)",
    "read_moves": "(text)",
    "solve": "(board, *, seconds=10, positions=None, shortest=False)",
    "review": "(board, moves, *, seconds=10)",
    "advise": "(board)",
    "grade": "(variant, number)",
    "survey_policy": "(variant, deals, policy, *, baseline=False, out=None, jobs=None, "
    "scheduler=None, seconds=60)",
    "Move": "(source, target, count=1)",
    "Card": "(rank, suit)",
}
ATTRIBUTES = {
    "Board": "variant columns face_down foundations stock is_won legal_moves play describe "
    "waste cells is_stuck score as_seen reveal shuffled from_piles from_json to_json",
    "Advice": "moves",
    "PolicySurvey": "played won interval endings baseline_won",
    "Solution": "verdict moves seconds positions reason arrangements",
    "Review": "verdict last_winnable first_lost par timeline turning_points detours",
    "Verdict": "WINNABLE UNWINNABLE UNKNOWN",
}
OTHERS = """VARIANTS FOUNDATION DEAL UNKNOWN
    PacienciaError NotationError IllegalMoveError PolicyError NotationWarning"""


def test_the_public_names_are_those_promised_and_documented():
    documented = re.findall(r"(?m)^\| `(\w+)", MANUAL.partition("## Boards")[0])
    assert set(paciencia.__all__) == {*CALLS, *ATTRIBUTES, *OTHERS.split()} == set(documented)
    assert not any(inspect.ismodule(getattr(paciencia, name)) for name in paciencia.__all__)
    for name, attributes in ATTRIBUTES.items():
        assert set(attributes.split()) <= set(dir(getattr(paciencia, name)))
    assert {name for name in dir(Board) if name[0] != "_"} == set(ATTRIBUTES["Board"].split())


@pytest.mark.parametrize("name", CALLS)
def test_the_calls_are_those_promised_and_documented(name):
    parameters = inspect.signature(getattr(paciencia, name)).parameters.values()
    bare = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
    assert str(bare) == CALLS[name]
    assert f"`{name}{bare}`" in MANUAL


def test_importing_and_playing_load_only_the_standard_library():
    script = """if True:
        import sys
        before = set(sys.modules)
        import paciencia
        paciencia.deal("spider-1", 1).play("deal")._repr_svg_()
        print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "paciencia\n"


def test_moves_are_taken_as_text_or_as_values():
    home = [Move(0, paciencia.FOUNDATION), Move(3, paciencia.FOUNDATION)]
    after = BOARD.play(home[0]).play(home[1])
    for moves in ("1-f 4-f", b"1-F\r\n4-F", home, iter(home), ["1-f", home[1]]):
        assert BOARD.play(moves) == after != BOARD
    assert paciencia.read_moves(" ".join(map(str, home))) == home
    assert BOARD.play([]) == BOARD


@pytest.mark.parametrize("variant", paciencia.VARIANTS)
def test_a_board_survives_text_and_pickling(variant):
    start = paciencia.deal(variant, np.int64(40_000))
    board = start.play(start.legal_moves()[-1])
    assert board.variant == variant
    assert (
        len({board, paciencia.read_board(variant, str(board)), pickle.loads(pickle.dumps(board))})
        == 1
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: paciencia.deal("klondike", 1), paciencia.PacienciaError, "no game called"),
        (lambda: paciencia.deal("spider-1", 0), paciencia.PacienciaError, "run from 1"),
        (lambda: paciencia.deal("spider-1", 1.5), TypeError, "integer"),
        (lambda: BOARD.play("1-f 2-3"), paciencia.IllegalMoveError, "^Move 2, 2-3: The 5 of"),
        (lambda: BOARD.play("sideways"), paciencia.NotationError, "not a move"),
        (lambda: BOARD.play([(0, 1)]), TypeError, "not tuple"),
        (lambda: BOARD.play(paciencia.Advice(())), TypeError, "not Advice. Give its .moves"),
        (lambda: BOARD.play(None), TypeError, "not NoneType.$"),
        (lambda: paciencia.deal(1, "freecell"), TypeError, "A variant is an id"),
        (lambda: paciencia.read_board("freecell", Path("a.txt")), TypeError, "the text itself"),
        (lambda: paciencia.read_moves(["1-2"]), TypeError, "the text itself"),
        (lambda: BOARD.describe("deal"), paciencia.IllegalMoveError, "no stock"),
        (lambda: Board("AS KH"), TypeError, "paciencia.read_board"),
        (lambda: paciencia.solve(str(BOARD)), TypeError, "paciencia.read_board"),
        (lambda: paciencia.solve(BOARD, seconds=0), paciencia.PacienciaError, "above zero"),
        (lambda: paciencia.review(BOARD, "1-f 2-3"), paciencia.IllegalMoveError, "Move 2"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_what_a_reader_infers_is_a_warning_at_the_callers_line():
    with pytest.warns(paciencia.NotationWarning, match="AD") as heard:
        board = paciencia.read_board("spanish-patience", str(BOARD).replace(" AD", ""))
    assert (board, heard[0].filename) == (BOARD.play("1-f"), __file__)


def test_moves_in_words():
    board, words = paciencia.deal("spider-1", 1), []
    for move in paciencia.solve(board).moves:
        words.append(board.describe(move))
        board = board.play(move)
    assert words.count("Deal from the stock") == 5
    assert words[-1].endswith(", which completes clubs")
    assert any(
        re.fullmatch(r"\w+ of clubs in column \d+ and \d+ more onto the \w+ of clubs.*", one)
        for one in words
    )
    assert BOARD.describe("1-f") == "Ace of diamonds to its foundation"
    assert paciencia.deal("klondike-1", 1).as_seen().describe("deal") == "Draw from the stock"


def names_in_picture(board):
    picture = ElementTree.fromstring(board._repr_svg_())
    return sorted(title.text for title in picture.iterfind("{*}g/{*}title"))


def test_a_picture_shows_the_face_up_cards_and_no_others():
    board = paciencia.deal("spider-4", 1)
    assert names_in_picture(board) == sorted(column[-1].name for column in board.columns)


def test_a_picture_shows_the_cells_and_the_top_of_the_waste():
    drawn = paciencia.deal("klondike-3", 1).play("deal deal")
    shown = [*drawn.waste[-3:], *(column[-1] for column in drawn.columns)]
    assert names_in_picture(drawn) == sorted(card.name for card in shown)
    assert len(names_in_picture(paciencia.deal("freecell", 1).play("1-c1 2-c4"))) == 52


def test_a_picture_shows_every_finished_suit():
    board = paciencia.deal("spider-2", 1)
    kings = sorted(Card(13, suit).name for suit in "CH" * 4)
    assert names_in_picture(board.play(paciencia.solve(board).moves)) == kings
