"""Moving a whole *sequence*, cards that fall in rank whatever their suits, as one move.

A player does that by parking its runs on spare parents and in empty columns. As single moves it
would fill a search with the steps between.
"""

from typing import Final

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import pack_move, unpack_move
from paciencia.solver.kernels import Array, helper, routine
from paciencia.solver.spider.board import (
    BLANK,
    COLUMNS,
    HIDDEN,
    Board,
    Layout,
    card_at,
    cover,
    play,
    rank,
    run_length,
    uncover,
)

_NOWHERE: Final = -1


@helper
def is_in_sequence(layout: Layout, board: Board, card: int) -> bool:
    link = board.under[card]
    return link < HIDDEN and rank(layout.face[link]) == rank(layout.face[card]) + 1


@helper
def can_shift(unparked: int, empty: int) -> bool:
    """Of a sequence with this many changes of suit that have no spare parent."""
    return unparked < 1 << empty


@routine
def shift(layout: Layout, board: Board, move: int) -> None:
    """Move a sequence that is known to be movable."""
    source, target, count = unpack_move(move)
    top, top_base, first = board.top[source], board.base[source], card_at(board, source, count)
    if count <= run_length(layout, board, source):
        play(layout, board, move)
        return
    uncover(layout, board, source, board.under[first])
    board.under[first], board.top[target] = board.top[target], board.under[top_base]
    cover(layout, board, target, top_base, top)


@helper
def _parent_for(layout: Layout, board: Board, card: int) -> int:
    for column in range(COLUMNS):
        if rank(layout.face[board.top[column]]) == rank(layout.face[card]) + 1:
            return column
    return _NOWHERE


@routine
def _parking(layout: Layout, board: Board, move: int) -> int:
    """The move that takes the upper part of a sequence out of the way."""
    source, target, count = unpack_move(move)
    unparked, card = 0, board.top[source]
    for length in range(1, count):
        is_joined = layout.face[board.under[card]] == layout.face[card] + 1
        unparked |= (not is_joined and _parent_for(layout, board, card) == _NOWHERE) << length
        card = board.under[card]
    if not unparked:
        parent = _parent_for(layout, board, board.base[source])
        return pack_move(source, parent, run_length(layout, board, source))
    for _ in range((count_bits(unparked) - 1) // 2):
        unparked &= unparked - 1
    return pack_move(source, lowest_bit(board.empty & ~(1 << target)), lowest_bit(unparked))


@routine
def play_by_steps(
    layout: Layout, board: Board, move: int, line: Array[int], length: int
) -> tuple[int, bool]:
    """Add a sequence's single moves to a line. Give its length, and whether the line may go on.

    It may not once a card has turned up or a suit has left, either of which can happen midway.
    """
    # The moves that are still to make wait at the far end of the line.
    waiting, on_table = len(line) - 1, board.on_table
    line[waiting] = move
    while waiting < len(line):
        move = line[waiting]
        source, target, count = unpack_move(move)
        if count > run_length(layout, board, source):
            parking = _parking(layout, board, move)
            _, spare, parked = unpack_move(parking)
            line[waiting] = pack_move(spare, target, parked)
            line[waiting - 1] = pack_move(source, target, count - parked)
            line[waiting - 2] = parking
            waiting -= 2
            continue
        play(layout, board, move)
        line[length] = move
        length, waiting = length + 1, waiting + 1
        if layout.face[board.top[source]] == BLANK or board.on_table != on_table:
            return length, False
    return length, True
