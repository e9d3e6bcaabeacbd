"""From a winning chain of steps to a line that a player would be glad to follow.

A step is "this card, with whatever lies on it, onto that one", and the moves home that need no
thought are left implied. Such steps still make sense after an earlier one is dropped, which is how
needless moves are found: drop each in turn, and see whether the rest still wins. A run that was
moved in pieces becomes one move in the same way, where the rules allow it.
"""

from collections.abc import Callable
from typing import Final, Generic, NamedTuple

import numpy as np

from paciencia.solver.codes import ILLEGAL, NEEDLESS, unpack_move
from paciencia.solver.job import Job, allocate_unset, keep_line
from paciencia.solver.kernels import Array, helper
from paciencia.solver.open_deck.cards import ALL_CARDS, CARDS, FOUNDATION, ONE_SUIT
from paciencia.solver.open_deck.columns import Fits, column_of
from paciencia.solver.open_deck.sweeps import B, L

DROPPED: Final = -1

TakeStep = Callable[[L, B, int, Array[int], int], int]
"""Plays a step and the implied moves after it. Writes them from an index and gives their end."""


class Draft(NamedTuple, Generic[L, B]):
    layout: L
    boards: Array[B]
    """The start, the position reached, and a copy to try things on."""
    steps: Array[int]


@helper
def play_and_settle(
    layout: L,
    board: B,
    move: int,
    moves: Array[int],
    at: int,
    play: Callable[[L, B, int, int, int], int],
    move_home: Callable[[L, B], int],
) -> int:
    """A `TakeStep`, given the step's move. `move_home` gives an implied move, or `NEEDLESS`."""
    while move != ILLEGAL:
        if move != NEEDLESS:
            source, target, count = unpack_move(move)
            play(layout, board, source, target, count)
            moves[at] = move
            at += 1
        move = move_home(layout, board)
        if move == NEEDLESS:
            return at
    return ILLEGAL


@helper
def _stays_on_table(step: int) -> bool:
    return step != DROPPED and step & 63 != FOUNDATION


@helper
def _may_be_needless(draft: Draft[L, B], index: int, steps: int, fits: Fits) -> bool:
    """A quick test, which spares most replays. A card over a lower one of its suit must move,
    alone unless it is part of a run, so the last step that moves it is needed."""
    card, board = draft.steps[index] >> 6, draft.boards[1]
    if not (board.tops & board.fixed) >> card & 1:
        return True
    column = column_of(board, card)
    beneath = draft.layout.cards[64 * column + draft.layout.height[card] - 1]
    if not board.piles[column] & ONE_SUIT << (card & 3) & (1 << card) - 1 or fits(card, beneath):
        return True
    for later in range(index + 1, steps):
        if draft.steps[later] >> 6 == card and _stays_on_table(draft.steps[later]):
            return True
    return False


@helper
def _wins_from(
    draft: Draft[L, B], first: int, steps: int, moves: Array[int], take_step: TakeStep[L, B]
) -> bool:
    """Whether the steps from `first` on win from the position reached."""
    draft.boards[2] = draft.boards[1]
    board, scrap = draft.boards[2], len(moves) - CARDS - 1
    for index in range(first, steps):
        if take_step(draft.layout, board, draft.steps[index], moves, scrap) == ILLEGAL:
            break
    return board.home == ALL_CARDS


@helper
def tidy(job: Job, draft: Draft[L, B], steps: int, take_step: TakeStep[L, B], fits: Fits) -> None:
    """Tidy the draft's first `steps`, and make their moves the job's answer."""
    moves = allocate_unset(job, np.int16, steps + 2 * CARDS + 1)
    # Dropping a step can make an earlier one needless. Later ones are tried without it already.
    length, doubtful = 0, steps + 1
    while doubtful:
        draft.boards[1], last_dropped = draft.boards[0], 0
        length = take_step(draft.layout, draft.boards[1], DROPPED, moves, 0)
        for index in range(steps):
            is_doubtful = index < doubtful or last_dropped > 0
            if (
                is_doubtful
                and _stays_on_table(draft.steps[index])
                and _may_be_needless(draft, index, steps, fits)
                and _wins_from(draft, index + 1, steps, moves, take_step)
            ):
                draft.steps[index], last_dropped = DROPPED, index + 1
            else:
                length = take_step(draft.layout, draft.boards[1], draft.steps[index], moves, length)
        doubtful = last_dropped
    keep_line(job, moves, length)
