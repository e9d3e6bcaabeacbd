"""From a search's winning node to a line that a player would be glad to follow.

Here a step is "this card, with whatever lies on it, onto that one". Such steps still make sense
after an earlier one is changed, which is how needless moves are found: drop each in turn, or
send its card straight to where it goes next, and see whether the rest still wins.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import lowest_bit
from paciencia.solver.codes import DEAL, ILLEGAL, NEEDLESS, pack_move, unpack_move
from paciencia.solver.compiling import Kernel, helper, routine
from paciencia.solver.records import Array, Record, field, integers
from paciencia.solver.spider.board import (
    COLUMNS,
    GROUND,
    Board,
    Layout,
    card_at,
    is_won,
    play,
    set_out,
)
from paciencia.solver.trail import Node, trace

_STOCK: Final = -1
_DROPPED: Final = -2


class Step(Record):
    card: int = field(np.int8)
    """Or `_STOCK` for a deal, or `_DROPPED`."""
    onto: int = field(np.int8)
    column: int = field(np.int8)
    """Where it went, which matters when that was an empty column."""


class Notebook(NamedTuple):
    layout: Layout
    steps: Array[Step]
    boards: Array[Board]
    moves: Array[int]


def notebook(nodes: int) -> Notebook:
    """Room for any line through this many nodes."""
    return Notebook(Layout.one(), Step.array(nodes), Board.array(2), integers(np.int16, nodes))


@routine
def _move_for(layout: Layout, board: Board, step: Step) -> int:
    """The move that carries out a step here, if it is needed and legal."""
    if step.card == _DROPPED:
        return NEEDLESS
    if step.card == _STOCK:
        return ILLEGAL if board.empty else DEAL
    if step.card >= board.stock and board.under[step.card] == step.onto != GROUND:
        return NEEDLESS
    source, target, count = -1, -1, 0
    face = layout.face[step.card]
    for column in range(COLUMNS):
        top = layout.face[board.top[column]]
        if (
            top <= face <= layout.face[board.base[column]]
            and card_at(board, column, 1 + face - top) == step.card
        ):
            source, count = column, 1 + face - top
        if board.top[column] == step.onto:
            target = column
    if step.onto == GROUND and board.empty:
        target = step.column if board.empty >> step.column & 1 else lowest_bit(board.empty)
    if source >= 0 and board.under[step.card] == step.onto and not board.stock:
        return NEEDLESS
    return pack_move(source, target, count) if source >= 0 and target >= 0 else ILLEGAL


@routine
def _wins_from(book: Notebook, first: int, steps: int) -> bool:
    """Whether the steps from `first` on win from the first board of the notebook."""
    book.boards[1] = book.boards[0]
    board = book.boards[1]
    for index in range(first, steps):
        move = _move_for(book.layout, board, book.steps[index])
        if move == ILLEGAL:
            break
        if move != NEEDLESS:
            play(book.layout, board, move)
    return is_won(board)


@helper
def _go_straight(book: Notebook, index: int, steps: int) -> bool:
    """Send a step's card to where it goes next, in place of both steps, if that still wins."""
    step, later = book.steps[index], index + 1
    while later < steps and book.steps[later].card != step.card:
        later += 1
    if later == steps:
        return False
    onto, column = step.onto, step.column
    step.onto, step.column = book.steps[later].onto, book.steps[later].column
    book.steps[later].card = _DROPPED
    if _wins_from(book, index, steps):
        return True
    step.onto, step.column, book.steps[later].card = onto, column, step.card
    return False


@Kernel
def write_line(nodes: Array[Node], winner: int, book: Notebook, faces: bytes) -> int:
    """Write the tidied line to a node into `book.moves`, and give its length."""
    layout, board = book.layout, book.boards[0]
    steps = trace(nodes, winner, book.moves)
    set_out(layout, board, faces)
    for index in range(steps):
        step, move = book.steps[index], int(book.moves[index])
        step.card = _STOCK
        if move != DEAL:
            source, step.column, count = unpack_move(move)
            step.card, step.onto = card_at(board, source, count), board.top[step.column]
        play(layout, board, move)
    length, shortened = 0, True
    while shortened:
        length, shortened = 0, False
        set_out(layout, board, faces)
        for index in range(steps):
            step = book.steps[index]
            if step.card >= 0 and _wins_from(book, index + 1, steps):
                step.card, shortened = _DROPPED, True
            elif step.card >= 0 and _go_straight(book, index, steps):
                shortened = True
            move = _move_for(layout, board, step)
            if move != NEEDLESS:
                play(layout, board, move)
                book.moves[length] = move
                length += 1
    return length
