"""What the browser works out with no solver: the useful moves, and Spider's last joins."""

import random

import pytest

from paciencia.notation import read_moves, write_board
from tests.support.boards import after, board, run, sparse_board

ASK = """async ([declaration, boards]) => {
  const { readBoard, writeMove } = await load("rules/notation");
  const { after } = await load("rules/rules");
  const { usefulMoves } = await load("game/useful-moves");
  const variant = await loadVariant(declaration);
  return boards.map((board) => {
    let position = readBoard(variant, board);
    const { moves, gains } = usefulMoves(position);
    const finish = [];
    for (let move; (move = variant.rules.finishingMove(position)); ) {
      finish.push(writeMove(move));
      position = after(position, move);
    }
    return { useful: moves.map(writeMove).join(" "), gains, finish: finish.join(" ") };
  });
}"""


def ask(blank, *positions):
    return blank.evaluate(ASK, [positions[0].variant.declaration(), [*map(write_board, positions)]])


@pytest.mark.parametrize(
    ("variant", "columns", "useful", "gains"),
    [
        ("spider-2", ["<2C> 5H", "6C", "6H"], "1-3 1-2", True),
        # From one stranger to another gains nothing, but its own suit does.
        ("spider-2", ["6C 5H", "6C", "6H"], "1-3", True),
        ("spider-2", ["6H 5H", "6C"], "1-2", False),
        ("spider-2", ["6H 5H", "8H 7H 6H"], "1-2", True),
        # Moving the Five aside frees the Six, for the Seven.
        ("spider-2", ["<2C> 6C 5H", "7C 6C", "7C"], "1-2", True),
        ("klondike-1", ["<KC> 9S 8H 7C", "TD", "8D"], "1-2x3", True),
        ("freecell", ["9S 5H", "AS"], "2-f", True),
        ("freecell", ["AS 5H"], "1-c1", True),
    ],
)
def test_useful_moves(blank, variant, columns, useful, gains):
    [found] = ask(blank, board(variant, *columns, stock=24 if "klondike" in variant else 0))
    moves = [it for it in read_moves(found["useful"]) if it.source in range(len(columns))]
    assert (moves, found["gains"]) == (list(read_moves(useful)), gains)


def test_useful_moves_do_not_depend_on_hidden_cards(blank):
    boards = [board("spider-2", f"<{it}> 6C 5H", "6C", "7H") for it in ("7C", "6H", "KC")]
    assert len({found["useful"] for found in ask(blank, *boards)}) == 1


def test_spider_is_finished_only_with_nothing_hidden_and_only_by_joins(blank):
    high, low, home = run("C", low="7"), run("C", "6"), "KC " * 7
    found = ask(
        blank,
        sparse_board("spider-1", high, low, home=home),
        sparse_board("spider-1", f"<KC> {run('C', 'Q', '7')}", low, home=home),
        sparse_board("spider-1", f"{low} {high}", home=home),
    )
    assert [len(read_moves(it["finish"])) for it in found] == [1, 0, 0]


def test_any_table_that_joins_can_win_is_won_with_one_move_for_each_link(blank):
    """Tables are made by undoing joins, so the order and the choice between twins both matter."""
    chance, tables = random.Random(17), []
    for _ in range(60):
        columns = [run(suit).split() for suit in "CCH"] + [[] for _ in range(7)]
        for _ in range(chance.randint(6, 14)):
            source = max(
                columns, key=lambda it: (top_run(it) == 13, top_run(it) > 1, chance.random())
            )
            target = chance.choice([it for it in columns if it is not source])
            if (length := top_run(source)) > 1:
                count = chance.randint(1, length - 1)
                if top_run(target + source[-count:]) == count:
                    target += source[-count:]
                    del source[-count:]
        if all(top_run(it[:end]) < 13 for it in columns for end in range(len(it) + 1)):
            tables.append(columns)
    home = "KC KC KH KH KH"
    positions = [sparse_board("spider-2", *map(" ".join, it), home=home) for it in tables]
    assert len(positions) > 40
    for columns, position, found in zip(tables, positions, ask(blank, *positions), strict=True):
        runs = sum(top_run(it[: end + 1]) == 1 for it in columns for end in range(len(it)))
        assert after(position, found["finish"]).is_won
        assert len(read_moves(found["finish"])) == runs - 3


def top_run(cards):
    ends = (" ".join(cards[-count:]) for count in range(1, len(cards) + 1))
    return sum(end in run(end[1]) for end in ends)
