import pytest

from paciencia.errors import IllegalMoveError
from paciencia.rules import Ending
from tests.support.boards import after, board, shown, sparse_board

RUN = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]


@pytest.mark.parametrize(
    ("free_cells", "empty_columns", "onto_a_card", "into_a_column"),
    [(0, 0, 1, None), (4, 0, 5, None), (0, 1, 2, 1), (2, 1, 6, 3), (1, 2, 8, 4), (0, 3, 8, 4)],
)
def test_a_run_moves_within_the_limit(free_cells, empty_columns, onto_a_card, into_a_column):
    def move(count, target):
        columns = " ".join(RUN[:count]), "KS", *[""] * empty_columns
        start = board("freecell", *columns, filler="KD", cells="KD " * (4 - free_cells))
        return after(start, f"1-{target}x{count}")

    for target, limit in (2, onto_a_card), (3, into_a_column):
        if limit:
            assert shown(move(limit, target), 1) == ""
            with pytest.raises(IllegalMoveError, match=f"{limit + 1} cards, and only {limit} can"):
                move(limit + 1, target)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1-2", "The 7 of hearts cannot go on the 8 of diamonds: it needs a card of the other"),
        ("1-3x2", "Only cards that descend in alternating colours move together."),
        ("1-c1", "A cell holds one card."),
        ("fs-4", "A card that is home stays there."),
        ("deal", "This game has no stock"),
    ],
)
def test_refusals(move, reason):
    start = sparse_board("freecell", "8H 7H", "8D", "9S", "3H", cells="KC", home="2S")
    with pytest.raises(IllegalMoveError, match=reason):
        after(start, move)


def test_a_card_goes_through_a_cell_to_a_column_or_home():
    start = sparse_board("freecell", "AS 7H", "8S")
    end = after(start, "1-c3 1-c1 c3-2 c1-f")
    assert (shown(end, 2), end.foundations, any(end.cells)) == ("8S 7H", (0, 0, 0, 1), False)


def test_a_game_is_stuck_only_with_every_cell_full():
    assert board("freecell", filler="KD", cells="5C 6C 7C").ending is None
    assert board("freecell", filler="KD", cells="5C 6C 7C 8C").ending is Ending.STUCK
