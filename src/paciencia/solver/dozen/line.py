"""From the search's winning node to a line that a player would be glad to follow.

Here a step is "this card, with whatever lies on it, onto that one", and safe moves home are
left implied. Such steps still make sense after an earlier one is dropped, which is how needless
moves are found: drop each in turn, and see whether the rest still wins.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, pack_move, unpack_move
from paciencia.solver.compiling import Kernel, helper, routine
from paciencia.solver.dozen.board import (
    ALL_CARDS,
    GROUND,
    Board,
    Layout,
    column_of,
    first_empty,
    play,
    rank,
    safe_tops,
    set_out,
    top_of,
    wanted_home,
)
from paciencia.solver.dozen.search import Search
from paciencia.solver.records import Array, Record, field, integers

_FOUNDATION: Final = 61
_NEEDLESS: Final = 0
_ILLEGAL: Final = -1


class Step(Record):
    card: int = field(np.int8)
    onto: int = field(np.int8)
    """A card, `GROUND` or `_FOUNDATION`."""
    dropped: bool = field(np.bool_)


class Notebook(NamedTuple):
    steps: Array[Step]
    boards: Array[Board]
    moves: Array[int]


def notebook(nodes: int) -> Notebook:
    """Room for any line through this many nodes."""
    return Notebook(Step.array(nodes), Board.array(2), integers(np.int16, nodes + 2 * 53))


@routine
def _move_for(layout: Layout, board: Board, step: Step) -> int:
    """The move that carries out a step here, if it is needed and legal."""
    card, onto = step.card, step.onto
    if step.dropped or board.home >> card & 1:
        return _NEEDLESS
    source = column_of(board, card)
    if onto == _FOUNDATION:
        is_free = (board.tops & wanted_home(board.home)) >> card & 1
        return pack_move(source, HOME, 1) if is_free else _ILLEGAL
    pile, upper, is_run = board.piles[source], board.top[source], True
    while upper != card:
        pile ^= 1 << upper
        lower = top_of(layout, board, source, pile)
        is_run, upper = is_run and rank(lower) == rank(upper) + 1, lower
    pile ^= 1 << card
    if top_of(layout, board, source, pile) == onto:
        return _NEEDLESS
    count = count_bits(board.piles[source] ^ pile)
    if is_run and onto == GROUND and 2 * count <= 1 << board.empty:
        return pack_move(source, first_empty(board), count)
    if is_run and board.tops >> onto & 1 and count <= 1 << board.empty:
        return pack_move(source, column_of(board, onto), count)
    return _ILLEGAL


@routine
def _play_and_settle(layout: Layout, board: Board, move: int, moves: Array[int], at: int) -> int:
    """Play a move, if any, and the safe ones after it. Writes them from `at`, and gives the end."""
    while True:
        if move != _NEEDLESS:
            source, target, count = unpack_move(move)
            play(layout, board, source, target, count)
            moves[at] = move
            at += 1
        if not safe_tops(board):
            return at
        move = pack_move(column_of(board, lowest_bit(safe_tops(board))), HOME, 1)


@helper
def _trace(search: Search, steps: Array[Step]) -> int:
    """Write the steps from the root to the last node, and give their number."""
    length, node = 0, search.progress.nodes - 1
    while node:
        length, node = length + 1, search.nodes[node].parent
    node = search.progress.nodes - 1
    for index in range(length - 1, -1, -1):
        step, board = steps[index], search.boards[search.nodes[node].parent]
        source, target, count = unpack_move(search.nodes[node].move)
        pile = board.piles[source]
        for _ in range(count):
            step.card = top_of(search.layout, board, source, pile)
            pile ^= 1 << step.card
        step.onto = _FOUNDATION if target == HOME else board.top[target]
        step.dropped = False
        node = search.nodes[node].parent
    return length


@routine
def _wins_without(layout: Layout, book: Notebook, skipped: int, length: int) -> bool:
    """Whether the steps after `skipped` still win from the first board of the notebook."""
    book.boards[1] = book.boards[0]
    board = book.boards[1]
    for index in range(skipped + 1, length):
        move = _move_for(layout, board, book.steps[index])
        if move == _ILLEGAL:
            return False
        _play_and_settle(layout, board, move, book.moves, len(book.moves) - 53)
    return board.home == ALL_CARDS


@Kernel
def write_line(search: Search, book: Notebook, columns: bytes) -> int:
    """Write the tidied line to the last node into `book.moves`, and give its length."""
    layout, board = search.layout, book.boards[0]
    steps = _trace(search, book.steps)
    length, shortened = 0, True
    while shortened:
        shortened = False
        set_out(layout, board, columns)
        length = _play_and_settle(layout, board, _NEEDLESS, book.moves, 0)
        for index in range(steps):
            step = book.steps[index]
            move = _move_for(layout, board, step)
            if move == _NEEDLESS:
                step.dropped = True
            elif step.onto != _FOUNDATION and _wins_without(layout, book, index, steps):
                step.dropped = shortened = True
            else:
                length = _play_and_settle(layout, board, move, book.moves, length)
    return length
