"""What fc-solve, Solvitaire and PySolFC's dealer really print."""

from functools import partial

import pytest

from paciencia.deals import deal
from paciencia.importers import import_board, import_legal_moves, import_moves
from paciencia.notation import NotationError, write_board
from paciencia.rules import VARIANTS, positions_along, wins
from tests.support.boards import after, posted

printed = partial(posted, folder="programs")
FREECELL, KLONDIKE = VARIANTS["freecell"], VARIANTS["klondike-3"]
START = deal(FREECELL, 4)


@pytest.fixture(scope="module")
def line():
    return import_moves(printed("fc-solve-4-sentences.txt"))


@pytest.mark.parametrize("form", ["sentences", "standard", "extended"])
def test_fc_solves_solution_wins_in_each_notation(form, line):
    notes = []
    assert import_legal_moves(START, printed(f"fc-solve-4-{form}.txt"), notes.append) == line
    assert (wins(START, line), notes) == (True, [])


@pytest.mark.parametrize("form", ["display", "parseable"])
def test_fc_solves_printout_gives_its_first_board_and_its_moves(form, line):
    text = printed(f"fc-solve-4-{form}.txt")
    assert import_board(FREECELL, text) == START
    assert import_legal_moves(START, text) == line[:3]
    later = import_board(FREECELL, printed(f"fc-solve-4-{form}-later.txt"))
    assert later == positions_along(START, line)[62]


def test_fc_solves_cells_are_told_by_their_places():
    position = after(START, "1-c3")
    table = write_board(position).split("\n", 1)[1]
    assert (
        import_board(FREECELL, f"Freecells:{position.cells[2][0]!s:>12}    \n{table}") == position
    )


@pytest.mark.parametrize(
    ("variant", "name"),
    [(FREECELL, "fc-solve-4-display-later.txt"), (KLONDIKE, "solvitaire-klondike-later.txt")],
)
def test_spaces_at_the_ends_of_a_printouts_lines_do_not_count(variant, name):
    text = printed(name)
    assert import_board(variant, text.replace("\n", " \r\n")) == import_board(variant, text)


def test_a_damaged_line_of_a_printout_is_not_passed_over():
    with pytest.raises(NotationError, match="Line 3: 'oops' is not a move"):
        import_moves(printed("fc-solve-4-standard.txt").replace(" ", " oops ", 1))


def test_a_printout_without_moves_says_how_to_get_them():
    with pytest.raises(NotationError, match="Run it with -m"):
        import_moves(printed("fc-solve-4-display.txt").replace("Move", "").replace("from", ""))


@pytest.mark.parametrize(
    ("game", "name"),
    [("klondike-3", "klondike"), ("freecell", "free-cell"), ("spider-4", "spider")],
)
def test_solvitaires_json_and_printout_give_the_same_deal(game, name):
    """But for the order of the columns, which it sorts in JSON where that does not matter."""
    variant = VARIANTS[game]
    one, other = (
        import_board(variant, printed(f"solvitaire-{name}.{it}")) for it in ("json", "txt")
    )
    assert (sorted(one.columns), one.stock) == (sorted(other.columns), other.stock)
    assert sorted(one.face_down) == sorted(deal(variant, 1).face_down)


def test_solvitaires_stock_is_dealt_from_its_end():
    start = import_board(KLONDIKE, printed("solvitaire-klondike.txt"))
    later = import_board(KLONDIKE, printed("solvitaire-klondike-later.txt"))
    assert after(start, "deal " * 3 + "w-1 " + "deal " * 10 + "w-f " + "deal " * 6 + "w-f") == later


def test_solvitaires_empty_piles():
    variant = VARIANTS["spanish-patience"]
    assert import_board(variant, posted("empty-foundations.json")) == deal(variant, 3)


def test_pysols_klondike():
    assert import_board(KLONDIKE, printed("pysol-cards-klondike-1.txt")) == deal(KLONDIKE, 1)
