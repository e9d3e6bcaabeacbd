"""From a winning chain of steps to a line that a player would be glad to follow.

A step is "this card, with whatever lies on it, onto that one", and the moves of `going_home` are
left implied. Such steps still make sense after an earlier one is dropped, which is how needless
moves are found: drop each in turn, and see whether the rest still wins. A run that was moved in
pieces becomes one move in the same way, where the rules allow it.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, ILLEGAL, NEEDLESS, pack_move, unpack_move
from paciencia.solver.dozen.board import (
    ALL_CARDS,
    CARDS,
    FOUNDATION,
    GROUND,
    ONE_SUIT,
    Board,
    Layout,
    column_of,
    first_empty,
    going_home,
    play,
    rank,
    set_out,
    top_of,
    wanted_home,
)
from paciencia.solver.job import Job, allocate, allocate_unset, keep_line
from paciencia.solver.kernels import Array, helper, routine

_DROPPED: Final = -1


class Draft(NamedTuple):
    layout: Layout
    boards: Array[Board]
    """The start, the position reached, and a copy to try things on."""
    steps: Array[int]
    moves: Array[int]


@helper
def _move_for(layout: Layout, board: Board, step: int) -> int:
    """The move that carries out a step here, if it is needed and legal."""
    card, onto = step >> 6, step & 63
    if step == _DROPPED or board.home >> card & 1:
        return NEEDLESS
    source = column_of(board, card)
    if onto == FOUNDATION:
        is_free = (board.tops & wanted_home(board.home)) >> card & 1
        return pack_move(source, HOME, 1) if is_free else ILLEGAL
    pile, upper, is_run = board.piles[source], board.top[source], True
    while upper != card:
        pile ^= 1 << upper
        lower = top_of(layout, board, source, pile)
        is_run, upper = is_run and rank(lower) == rank(upper) + 1, lower
    pile ^= 1 << card
    if top_of(layout, board, source, pile) == onto:
        return NEEDLESS
    count = count_bits(board.piles[source] ^ pile)
    if is_run and onto == GROUND and 2 * count <= 1 << board.empty:
        return pack_move(source, first_empty(board), count)
    if is_run and board.tops >> onto & 1 and count <= 1 << board.empty:
        return pack_move(source, column_of(board, onto), count)
    return ILLEGAL


@routine
def _take_step(layout: Layout, board: Board, step: int, moves: Array[int], at: int) -> int:
    """Play a step and the implied moves after it. Writes them from `at` and gives their end."""
    move = _move_for(layout, board, step)
    while move != ILLEGAL:
        if move != NEEDLESS:
            source, target, count = unpack_move(move)
            play(layout, board, source, target, count)
            moves[at] = move
            at += 1
        if not going_home(layout, board):
            return at
        move = pack_move(column_of(board, lowest_bit(going_home(layout, board))), HOME, 1)
    return ILLEGAL


@helper
def _may_be_needless(draft: Draft, index: int, steps: int) -> bool:
    """A quick test that spares most replays. A card over a lower one of its suit must move, alone
    unless it is part of a run, so the last step that moves it is needed."""
    card, board = draft.steps[index] >> 6, draft.boards[1]
    if draft.steps[index] == _DROPPED or draft.steps[index] & 63 == FOUNDATION:
        return False
    if not (board.tops & board.fixed) >> card & 1:
        return True
    column = column_of(board, card)
    beneath = draft.layout.cards[64 * column + draft.layout.height[card] - 1]
    lower_of_suit = ONE_SUIT << (card & 3) & (1 << card) - 1
    if not board.piles[column] & board.fixed & lower_of_suit or rank(beneath) == rank(card) + 1:
        return True
    for later in range(index + 1, steps):
        if draft.steps[later] >> 6 == card and draft.steps[later] & 63 != FOUNDATION:
            return True
    return False


@helper
def _wins_from(draft: Draft, first: int, steps: int) -> bool:
    """Whether the steps from `first` on win from the position reached."""
    draft.boards[2] = draft.boards[1]
    board, scrap = draft.boards[2], len(draft.moves) - CARDS - 1
    for index in range(first, steps):
        if _take_step(draft.layout, board, draft.steps[index], draft.moves, scrap) == ILLEGAL:
            break
    return board.home == ALL_CARDS


@routine
def write_line(
    job: Job, layout: Layout, columns: Array[int], found: Array[int], steps: int
) -> None:
    """Tidy the first `steps` of the steps found, and make their moves the job's answer."""
    moves = allocate_unset(job, np.int16, steps + 2 * CARDS + 1)
    draft = Draft(layout, allocate(job, Board, 3), found, moves)
    set_out(draft.layout, draft.boards[0], columns)
    # Dropping a step can make an earlier one needless. Later ones are tried without it already.
    length, doubtful = 0, steps + 1
    while doubtful:
        draft.boards[1], last_dropped = draft.boards[0], 0
        length = _take_step(layout, draft.boards[1], _DROPPED, moves, 0)
        for index in range(steps):
            is_doubtful = index < doubtful or last_dropped > 0
            if (
                is_doubtful
                and _may_be_needless(draft, index, steps)
                and _wins_from(draft, index + 1, steps)
            ):
                draft.steps[index], last_dropped = _DROPPED, index + 1
            else:
                length = _take_step(layout, draft.boards[1], draft.steps[index], moves, length)
        doubtful = last_dropped
    keep_line(job, moves, length)
