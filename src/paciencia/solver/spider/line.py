"""From a search's winning node to a line that a player would be glad to follow.

Here a step is "this card, with whatever lies on it, onto that one". Such steps still make sense
after an earlier one is changed, which is how needless moves are found: drop each in turn, or
send its card straight to where it goes next, and see whether the rest still wins.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import lowest_bit
from paciencia.solver.codes import DEAL, ILLEGAL, NEEDLESS, pack_move, unpack_move
from paciencia.solver.job import Job, allocate, allocate_one, keep_line
from paciencia.solver.kernels import Array, Record, field, helper, routine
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
from paciencia.solver.trail import Node, moves_to, trace

_STOCK: Final = -1
_DROPPED: Final = -2


class Step(Record):
    card: int = field(np.int8)
    """Or `_STOCK` for a deal, or `_DROPPED`."""
    onto: int = field(np.int8)
    column: int = field(np.int8)
    """Where it went, which matters when that was an empty column."""


class Draft(NamedTuple):
    layout: Layout
    steps: Array[Step]
    boards: Array[Board]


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
def _wins_from(draft: Draft, first: int, steps: int) -> bool:
    """Whether the steps from `first` on win from the first board of the draft."""
    draft.boards[1] = draft.boards[0]
    board = draft.boards[1]
    for index in range(first, steps):
        move = _move_for(draft.layout, board, draft.steps[index])
        if move == ILLEGAL:
            break
        if move != NEEDLESS:
            play(draft.layout, board, move)
    return is_won(board)


@helper
def _go_straight(draft: Draft, index: int, steps: int) -> bool:
    """Send a step's card to where it goes next, in place of both steps, if that still wins."""
    step, later = draft.steps[index], index + 1
    while later < steps and draft.steps[later].card != step.card:
        later += 1
    if later == steps:
        return False
    onto, column = step.onto, step.column
    step.onto, step.column = draft.steps[later].onto, draft.steps[later].column
    draft.steps[later].card = _DROPPED
    if _wins_from(draft, index, steps):
        return True
    step.onto, step.column, draft.steps[later].card = onto, column, step.card
    return False


@routine
def write_line(job: Job, nodes: Array[Node], winner: int) -> None:
    """Make the tidied line to a node the job's answer."""
    steps, layout = moves_to(nodes, winner), allocate_one(job, Layout)
    moves = allocate(job, np.int16, steps)
    draft = Draft(layout, allocate(job, Step, steps), allocate(job, Board, 2))
    board = draft.boards[0]
    trace(nodes, winner, moves)
    set_out(layout, board, job.cards)
    for index in range(steps):
        step, move = draft.steps[index], moves[index]
        step.card = _STOCK
        if move != DEAL:
            source, step.column, count = unpack_move(move)
            step.card, step.onto = card_at(board, source, count), board.top[step.column]
        play(layout, board, move)
    length, shortened = 0, True
    while shortened:
        length, shortened = 0, False
        set_out(layout, board, job.cards)
        for index in range(steps):
            step = draft.steps[index]
            if step.card >= 0 and _wins_from(draft, index + 1, steps):
                step.card, shortened = _DROPPED, True
            elif step.card >= 0 and _go_straight(draft, index, steps):
                shortened = True
            move = _move_for(layout, board, step)
            if move != NEEDLESS:
                play(layout, board, move)
                moves[length] = move
                length += 1
    keep_line(job, moves, length)
