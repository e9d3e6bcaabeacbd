"""A one-deck position, packed for searching.

A card is *fixed* while it lies where the search found it, and *loose* if it has moved to a column
or started in the run at the top of one. A column is only the set of its cards: the fixed ones keep
their known order, and the loose ones above them descend in rank.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME
from paciencia.solver.job import Job, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.open_deck.cards import ALL_CARDS, CARDS, GROUND, card_of, rank, wanted_home

COLUMNS: Final = 13


class Layout(Record):
    """What stays the same throughout a search."""

    cards: Array[int] = field(np.int8, COLUMNS * 64)
    """The starting position. Column c starts at 64 * c with `GROUND`, and its cards follow."""
    height: Array[int] = field(np.int8, CARDS)
    """Each card's place in its starting column, from 1."""
    refill: bool = field(np.bool_)
    hasty: bool = field(np.bool_)
    """Whether every card goes home as soon as it can, safe or not."""


class Board(Record):
    piles: Array[int] = field(np.int64, COLUMNS)
    tops: int = field(np.int64)
    fixed: int = field(np.int64)
    home: int = field(np.int64)
    key: int = field(np.int64)
    """This and `check` are a hash, which only the search keeps up."""
    check: int = field(np.int64)
    top: Array[int] = field(np.int8, COLUMNS)
    empty: int = field(np.int8)
    """How many columns are empty and may be filled."""


@helper
def safe_home(home: int) -> int:
    """The cards that lose nothing by going home, so that no other move need be tried.

    A card is only of use on the table as a place for one a rank lower. If all cards two ranks
    lower are home, each of those can go home instead whenever it would have been placed, and
    is then of no use either, since all cards one rank below it are home.
    """
    return wanted_home(home) & (1 << 4 * (rank(lowest_bit(~home)) + 2)) - 1


@helper
def top_of(layout: Layout, board: Board, column: int, pile: int) -> int:
    """The top card of `pile`, which is this column less any number of its upper cards."""
    loose = pile & ~board.fixed
    highest_fixed = layout.cards[64 * column + count_bits(pile)]
    return lowest_bit(loose) if loose else highest_fixed


@helper
def column_of(board: Board, card: int) -> int:
    # Looking at all thirteen is quicker than a branch that the processor cannot foresee.
    found = 0
    for column in range(COLUMNS):
        found |= (board.piles[column] >> card & 1) << column
    return lowest_bit(found)


@helper
def first_empty(board: Board) -> int:
    column = 0
    while board.piles[column]:
        column += 1
    return column


@helper
def _set_top(layout: Layout, board: Board, column: int, card: int) -> None:
    old = board.top[column]
    board.tops = (board.tops & ~(1 << old) | 1 << card) & ALL_CARDS
    board.empty += layout.refill * (int(card == GROUND) - int(old == GROUND))
    board.top[column] = card


@helper
def play(layout: Layout, board: Board, source: int, target: int, count: int) -> int:
    """Make a move that is known to be legal, and give the lowest-lying card that moved."""
    first = card = beneath = board.top[source]
    pile = board.piles[source]
    for _ in range(count):
        card = beneath
        pile ^= 1 << card
        board.fixed &= ~(1 << card)
        beneath = top_of(layout, board, source, pile)
    run = board.piles[source] ^ pile
    board.piles[source] = pile
    _set_top(layout, board, source, beneath)
    if target == HOME:
        board.home |= run
    else:
        board.piles[target] |= run
        _set_top(layout, board, target, first)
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
            _set_top(layout, board, column, card)
            board.piles[column] |= 1 << card
            board.fixed |= 1 << card
            layout.height[card] = height
        layout.cards[64 * column + height] = card
    board.home = ALL_CARDS & ~board.fixed
    # A run at the top starts loose, since its cards can leave and come back.
    for column in range(COLUMNS):
        at = 64 * column + count_bits(board.piles[column])
        while board.piles[column] and rank(layout.cards[at - 1]) == rank(layout.cards[at]) + 1:
            board.fixed ^= 1 << layout.cards[at]
            at -= 1
