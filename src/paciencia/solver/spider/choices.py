"""The moves that a beam considers from a position, each scored without being made."""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import pack_move
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import (
    ACE,
    BLANK,
    CARDS,
    COLUMNS,
    FACES,
    KING,
    Board,
    Layout,
    rank,
)
from paciencia.solver.spider.rating import Rating, column_cost, table_cost, tally
from paciencia.solver.spider.scoring import Scoring

MOST_CHOICES: Final = CARDS * 9


class Choices(Record):
    filling: bool = field(np.bool_)
    """Whether to consider only moves into an empty column."""
    every_split: bool = field(np.bool_)
    """Whether to split runs freely, rather than only to make a longer one or to fill."""
    count: int = field(np.int64)
    moves: Array[int] = field(np.int16, MOST_CHOICES)
    changes: Array[int] = field(np.int32, MOST_CHOICES)
    """What each move would add to the score."""
    topped_by: Array[int] = field(np.int16, BLANK + 2)
    """For each rank, a bit for each column that has it on top."""
    column_costs: Array[int] = field(np.int32, COLUMNS)


@helper
def _landing(
    layout: Layout, scoring: Scoring, board: Board, rating: Rating, target: int, face: int, top: int
) -> tuple[int, bool]:
    """The cost of laying the run from `face` to `top` on a column, and whether that empties it."""
    onto, base = layout.face[board.top[target]], board.base[target]
    cost = scoring.joint_cost[FACES * face + onto]
    mess = rating.mess[target] + scoring.joint_mess[FACES * face + onto]
    showing = top
    if onto == face + 1 and layout.face[base] == top + KING - ACE:
        showing = layout.face[board.under[base]]
        cost -= scoring.suit + scoring.joint_cost[FACES * layout.face[base] + showing]
        mess -= scoring.joint_mess[FACES * layout.face[base] + showing]
    return cost + column_cost(layout, scoring, board, target, mess, showing), showing == 0


@helper
def note_tops(
    layout: Layout, scoring: Scoring, board: Board, messes: Array[int], choices: Choices
) -> int:
    """Fill in `topped_by` and `column_costs`, and give the tally of the top cards."""
    for each in range(len(choices.topped_by)):
        choices.topped_by[each] = 0
    tops = 0
    for column in range(COLUMNS):
        top, mess = layout.face[board.top[column]], messes[column]
        choices.topped_by[rank(top)] |= 1 << column
        choices.column_costs[column] = column_cost(layout, scoring, board, column, mess, top)
        tops += tally(top)
    return tops


@routine
def choose(
    layout: Layout, scoring: Scoring, board: Board, rating: Rating, choices: Choices
) -> None:
    """Fill `choices` with the moves from a position."""
    tops = note_tops(layout, scoring, board, rating.mess, choices)
    empty, count = count_bits(board.empty), 0
    any_move = scoring.move - table_cost(scoring, tops, empty)
    first_empty = board.empty & -board.empty

    for source in range(COLUMNS):
        top, base = layout.face[board.top[source]], layout.face[board.base[source]]
        for face in range(max(top, ACE), base + 1):
            may_split = face == base or choices.every_split
            beneath = layout.face[board.under[board.base[source]]] if face == base else face + 1
            targets = 0 if choices.filling else choices.topped_by[rank(face) + 1]
            if beneath and (may_split or choices.filling):
                targets |= first_empty
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                onto = layout.face[board.top[target]]
                is_longer = onto == face + 1 and layout.face[board.base[target]] > base
                if onto and not may_split and not is_longer:
                    continue
                mess = rating.mess[source] - scoring.joint_mess[FACES * face + beneath]
                landing, clears = _landing(layout, scoring, board, rating, target, face, top)
                new_empty = empty + (beneath == 0) + clears - (onto == 0)
                choices.moves[count] = pack_move(source, target, 1 + face - top)
                choices.changes[count] = (
                    any_move
                    + landing
                    + column_cost(layout, scoring, board, source, mess, beneath)
                    - scoring.joint_cost[FACES * face + beneath]
                    - choices.column_costs[source]
                    - choices.column_costs[target]
                    + table_cost(scoring, tops + tally(beneath) - tally(onto), new_empty)
                )
                count += 1
    choices.count = count
