"""A position of Spanish Patience or Baker's Dozen, packed as `open_deck/columns.py` explains."""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME
from paciencia.solver.job import Job, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.open_deck.cards import ALL_CARDS, CARDS, GROUND, card_of, rank, wanted_home
from paciencia.solver.open_deck.columns import put_run, take_run

COLUMNS: Final = 13


class Layout(Record):
    cards: Array[int] = field(np.int8, COLUMNS * 64)
    height: Array[int] = field(np.int8, CARDS)
    refill: bool = field(np.bool_)
    """Whether an empty column may be filled."""
    hasty: bool = field(np.bool_)


class Board(Record):
    piles: Array[int] = field(np.int64, COLUMNS)
    tops: int = field(np.int64)
    fixed: int = field(np.int64)
    home: int = field(np.int64)
    key: int = field(np.int64)
    check: int = field(np.int64)
    top: Array[int] = field(np.int8, COLUMNS)
    empty: int = field(np.int8)


@helper
def fits(card: int, onto: int) -> bool:
    return rank(onto) == rank(card) + 1


@helper
def safe_home(home: int) -> int:
    """The cards that lose nothing by going home, so that no other move need be tried.

    A card is only of use on the table as a place for one a rank lower. If all cards two ranks
    lower are home, each of those can go home instead whenever it would have been placed, and
    is then of no use either, since all cards one rank below it are home.
    """
    return wanted_home(home) & (1 << 4 * (rank(lowest_bit(~home)) + 2)) - 1


@helper
def first_empty(board: Board) -> int:
    column = 0
    while board.piles[column]:
        column += 1
    return column


@helper
def play(layout: Layout, board: Board, source: int, target: int, count: int) -> int:
    """Make a move that is known to be legal, and give the lowest-lying card that moved."""
    top = board.top[source]
    card, run = take_run(layout, board, source, count, layout.refill)
    if target == HOME:
        board.home |= run
    else:
        put_run(board, target, run, top, layout.refill)
    return card


@helper
def going_home(layout: Layout, board: Board) -> int:
    """The top cards that go home with no other move tried."""
    return board.tops & (wanted_home(board.home) if layout.hasty else safe_home(board.home))


@routine
def read_columns(job: Job) -> Array[int]:
    """The cards of each column, from the bottom, led by `GROUND`."""
    # With no stock, the 0 that ends each pile of the job can be read as leading the next.
    length = ended = 0
    while ended <= COLUMNS:
        ended += not job.cards[length]
        length += 1
    columns = allocate_unset(job, np.int8, length - 1)
    for index in range(len(columns)):
        columns[index] = card_of(job.cards[index])
    return columns


@routine
def set_out(layout: Layout, board: Board, columns: Array[int]) -> None:
    """Fill in the starting position from what `read_columns` gives."""
    column, height = -1, 0
    board.fixed = board.tops = board.key = board.check = board.empty = 0
    for index in range(len(columns)):
        card = columns[index]
        if card == GROUND:
            column, height = column + 1, 0
            board.piles[column] = 0
            board.top[column] = GROUND
            board.empty += layout.refill
        else:
            height += 1
            put_run(board, column, 1 << card, card, layout.refill)
            board.fixed |= 1 << card
            layout.height[card] = height
        layout.cards[64 * column + height] = card
    board.home = ALL_CARDS & ~board.fixed
    # A run at the top starts loose, since its cards can leave and come back.
    for column in range(COLUMNS):
        at = 64 * column + count_bits(board.piles[column])
        while board.piles[column] and fits(layout.cards[at], layout.cards[at - 1]):
            board.fixed ^= 1 << layout.cards[at]
            at -= 1
