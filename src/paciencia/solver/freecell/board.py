"""A FreeCell position, packed as `open_deck/columns.py` explains.

Piles are numbered as in moves: the columns, and then the cells, which have a `top` too.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME
from paciencia.solver.job import Job
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.open_deck.cards import (
    ALL_CARDS,
    CARDS,
    GROUND,
    ONE_SUIT,
    card_of,
    wanted_home,
)
from paciencia.solver.open_deck.columns import put_run, take_run
from paciencia.solver.open_deck.sweeps import rehash

COLUMNS: Final = 8
CELLS: Final = 4
PILES: Final = COLUMNS + CELLS
CELL: Final = 62
"""What a card in a cell lies on."""
_BLACK: Final = 0b1001
_RED: Final = 0b0110
_ACES_AND_TWOS: Final = 0xFF


class Layout(Record):
    cards: Array[int] = field(np.int8, COLUMNS * 64)
    height: Array[int] = field(np.int8, CARDS)
    hasty: bool = field(np.bool_)


class Board(Record):
    piles: Array[int] = field(np.int64, COLUMNS)
    tops: int = field(np.int64)
    cells: int = field(np.int64)
    fixed: int = field(np.int64)
    home: int = field(np.int64)
    key: int = field(np.int64)
    check: int = field(np.int64)
    top: Array[int] = field(np.int8, PILES)
    empty: int = field(np.int8)


@helper
def _other_colour(cards: int) -> int:
    """The cards that have the rank of one of these, and not its colour."""
    black, red = (cards | cards >> 3) & ONE_SUIT, (cards >> 1 | cards >> 2) & ONE_SUIT
    return black * _RED | red * _BLACK


@helper
def children(cards: int) -> int:
    """The cards that may lie on one of these."""
    return _other_colour(cards) >> 4


@helper
def parents(card: int) -> int:
    """The two cards that this one may lie on. For a King they are beyond `ALL_CARDS`."""
    return (_RED if _BLACK >> (card & 3) & 1 else _BLACK) << (card & ~3) + 4


@helper
def fits(card: int, onto: int) -> bool:
    return parents(card) >> onto & 1 != 0


@helper
def plainly_safe(home: int) -> int:
    """The cards that no other needs to lie on, which the table sends home by itself."""
    return ~(_other_colour(ALL_CARDS & ~home) << 4) | _ACES_AND_TWOS


@helper
def safe_home(home: int) -> int:
    """The cards that lose nothing by going home, so that no other move need be tried.

    A card is only of use on the table as a place for its two children. Call a card *idle* if each
    of those is home, or is the next of its foundation and idle itself. Take any win, and send an
    idle card home at once. Wherever the win puts a card on it, that card is idle and can go home
    instead, and so can any run on it, from the top. Later moves of those cards are left out. The
    other moves find the same places free and no fewer cells and columns, so it is still a win.
    """
    wanted, out = wanted_home(home), ALL_CARDS & ~home
    idle = wanted & ~(_other_colour(out) << 4)
    for _ in range(2):
        idle = wanted & ~(_other_colour(out & ~idle) << 4)
    return idle


@helper
def going_home(layout: Layout, board: Board) -> int:
    """The free cards that go home with no other move tried."""
    free = (board.tops | board.cells) & wanted_home(board.home)
    return free if layout.hasty or not free else free & safe_home(board.home)


@helper
def pile_topped_by(board: Board, card: int, first: int) -> int:
    """The first such pile from this one on. `GROUND` finds an empty one."""
    found = 0
    for pile in range(PILES):
        found |= int(board.top[pile] == card) << pile
    return lowest_bit(found & -1 << first)


@helper
def longest_run(board: Board) -> int:
    """That can move onto a card. Half as many can move into an empty column."""
    return CELLS + 1 - count_bits(board.cells) << board.empty


@helper
def play(layout: Layout, board: Board, source: int, target: int, count: int) -> int:
    """Make a move that is known to be legal, and give the lowest-lying card that moved."""
    top = card = board.top[source]
    run = 1 << top
    if source >= COLUMNS:
        board.cells ^= run
        board.top[source] = GROUND
    else:
        card, run = take_run(layout, board, source, count, refill=True)
    if target == HOME:
        board.home |= run
    elif target >= COLUMNS:
        board.cells |= run
        board.top[target] = top
    else:
        put_run(board, target, run, top, refill=True)
    return card


@helper
def take_off(layout: Layout, board: Board, source: int, target: int, count: int) -> int:
    """Play a move, and take the lowest-lying card that moved, which it gives, out of the hash."""
    card = play(layout, board, source, target, count)
    rehash(board, card, board.top[source] if source < COLUMNS else CELL)
    return card


@routine
def set_out(job: Job, layout: Layout, board: Board) -> None:
    """Fill in the starting position."""
    board.fixed = board.tops = board.cells = board.key = board.check = 0
    board.empty = COLUMNS
    at = 1  # Past the end of the stock, which is empty.
    for pile in range(PILES):
        board.top[pile], height = GROUND, 0
        if pile < COLUMNS:
            board.piles[pile], layout.cards[64 * pile] = 0, GROUND
        while job.cards[at + height]:
            card = card_of(job.cards[at + height])
            height += 1
            if pile < COLUMNS:
                put_run(board, pile, 1 << card, card, refill=True)
                board.fixed |= 1 << card
                layout.cards[64 * pile + height], layout.height[card] = card, height
            else:
                board.top[pile] = card
                board.cells |= 1 << card
        at += height + 1
    board.home = ALL_CARDS & ~board.fixed & ~board.cells
