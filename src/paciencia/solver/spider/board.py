"""A Spider position, packed for searching.

Each of the 104 cards has a number, and a column is a chain: every card names the one under it.
A move then changes one link, however long the run. A *face* is `16 * suit + rank`, so a card
continues a run exactly when the face under it is its own plus one. A hidden card has `DOWN`
set in its face, and so never continues one.
"""

from typing import Final

import numpy as np

from paciencia.solver.codes import DEAL, unpack_move
from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Array, Record, field, helper, routine

COLUMNS: Final = 10
CARDS: Final = 104
ACE: Final = 1
KING: Final = 13

GROUND: Final = CARDS
"""What the bottom card of a column lies on, and the top of an empty one. Its face is 0."""
HIDDEN: Final = 128
"""Set in a link while the card it names is face down. Moving off that card turns it up."""
BLANK: Final = 15
"""The face of a card that a fair search may not see. It goes on nothing, and nothing on it."""
FACES: Final = 128


class Layout(Record):
    """What stays the same throughout a search."""

    face: Array[int] = field(np.uint8, 2 * HIDDEN)
    """Of each card, and of each card with `HIDDEN` set."""


class Board(Record):
    under: Array[int] = field(np.uint8, CARDS)
    top: Array[int] = field(np.uint8, COLUMNS)
    base: Array[int] = field(np.uint8, COLUMNS)
    """The lowest-lying card of the run at the top of each column."""
    stock: int = field(np.int8)
    """Cards left to deal. They have the lowest numbers, and the highest goes first."""
    on_table: int = field(np.int8)
    empty: int = field(np.int16)
    """A bit for each empty column."""


@helper
def rank(face: int) -> int:
    return face & 15


@helper
def run_length(layout: Layout, board: Board, column: int) -> int:
    """For a column that is not empty."""
    return 1 + layout.face[board.base[column]] - layout.face[board.top[column]]


@helper
def card_at(board: Board, column: int, count: int) -> int:
    """The lowest-lying of the top `count` cards of a run."""
    card = board.top[column]
    for _ in range(count - 1):
        card = board.under[card]
    return card


@helper
def next_dealt(board: Board, column: int) -> int:
    return board.stock - 1 - column if board.stock else GROUND


@helper
def is_won(board: Board) -> bool:
    return not board.on_table and not board.stock


@helper
def is_dead(board: Board) -> bool:
    """Only a deal adds cards to the table, and it needs a card in every column."""
    return board.stock > 0 and board.on_table < COLUMNS


@helper
def uncover(layout: Layout, board: Board, column: int, link: int) -> None:
    card = link & ~HIDDEN
    board.top[column] = card
    if card == GROUND:
        board.empty |= 1 << column
    else:
        while layout.face[board.under[card]] == layout.face[card] + 1:
            card = board.under[card]
    board.base[column] = card


@helper
def cover(layout: Layout, board: Board, column: int, base: int, top: int) -> None:
    """Lay a run on a column, and collect the suit if that completes one."""
    board.under[base] = board.top[column]
    if layout.face[board.top[column]] != layout.face[base] + 1:
        board.base[column] = base
    board.top[column] = top
    board.empty &= ~(1 << column)
    if run_length(layout, board, column) == KING:
        board.on_table -= KING
        uncover(layout, board, column, board.under[board.base[column]])


@routine
def play(layout: Layout, board: Board, move: int) -> None:
    """Make a move that is known to be legal."""
    if move == DEAL:
        board.on_table += COLUMNS
        for column in range(COLUMNS):
            card = next_dealt(board, column)
            cover(layout, board, column, card, card)
        board.stock -= COLUMNS
    else:
        source, target, count = unpack_move(move)
        base, top = card_at(board, source, count), board.top[source]
        uncover(layout, board, source, board.under[base])
        cover(layout, board, target, base, top)


@routine
def set_out(layout: Layout, board: Board, faces: Array[int]) -> None:
    """Fill in a position from faces in the form of `Job.cards`."""
    card, column, link = 0, -1, GROUND
    board.empty = 0
    while column < COLUMNS:
        face = faces[card + column + 1]
        if face:
            layout.face[card], layout.face[card | HIDDEN] = face & ~DOWN, face | DOWN
            board.under[card] = link
            link = card | HIDDEN if face & DOWN else card
            card += 1
            continue
        if column < 0:
            board.stock = card
        else:
            uncover(layout, board, column, link)
        column, link = column + 1, GROUND
    board.on_table = card - board.stock
