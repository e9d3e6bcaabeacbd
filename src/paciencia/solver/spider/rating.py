"""Scoring a Spider position, and keeping the score up to date as cards move.

Scores and hashes here only choose what a beam keeps. They prove nothing.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, random_key
from paciencia.solver.codes import unpack_move
from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import (
    COLUMNS,
    FACES,
    GROUND,
    HIDDEN,
    KING,
    Board,
    Layout,
    card_at,
    next_dealt,
    rank,
)
from paciencia.solver.spider.scoring import Scoring

_TWOS_TO_KINGS: Final = 0x11111111111100
_AIR: Final = 0
"""The face that lies on every top card, so that a column's top is hashed like any joint."""


class Rating(Record):
    key: int = field(np.int64)
    """A hash of the position by faces, so that twin cards are alike."""
    shape: int = field(np.int64)
    """A hash of its breaks in rank alone, shared by positions that differ only in detail."""
    node: int = field(np.int32)
    moves: int = field(np.int16)
    joints: int = field(np.int16)
    """What all its joints cost."""
    mess: Array[int] = field(np.int16, COLUMNS)


@helper
def _joint_key(upper: int, lower: int) -> int:
    """Small enough that no sum of them overflows."""
    return random_key(3, FACES * upper + lower) >> 12


@helper
def _key(column: int, upper: int, lower: int) -> int:
    # Joints inside a run follow from its ends, so they need no rehashing when it moves.
    return 0 if upper and lower == upper + 1 else _joint_key(upper, lower) * (2 * column + 1)


@helper
def _count(
    scoring: Scoring, rating: Rating, column: int, upper: int, lower: int, sign: int
) -> None:
    rating.joints += sign * scoring.joint_cost[FACES * upper + lower]
    rating.mess[column] += sign * scoring.joint_mess[FACES * upper + lower]
    rating.key += sign * _key(column, upper, lower)
    if rank(lower) != rank(upper) + 1:
        rating.shape += sign * _joint_key(rank(upper), rank(lower))


@routine
def rate(layout: Layout, scoring: Scoring, board: Board, rating: Rating) -> None:
    """Work a position's rating out afresh."""
    rating.key = rating.shape = rating.joints = 0
    for column in range(COLUMNS):
        card = board.top[column]
        rating.mess[column] = 0
        rating.key += _key(column, _AIR, layout.face[card])
        while card != GROUND:
            link = board.under[card]
            _count(scoring, rating, column, layout.face[card], layout.face[link], 1)
            card = link & ~HIDDEN


@helper
def rate_move(layout: Layout, scoring: Scoring, before: Board, rating: Rating, move: int) -> None:
    """Bring a rating up to date with a move, all but any suit that it collects."""
    source, target, count = unpack_move(move)
    card = card_at(before, source, count)
    face, beneath = layout.face[card], layout.face[before.under[card]]
    top, onto = layout.face[before.top[source]], layout.face[before.top[target]]
    _count(scoring, rating, source, face, beneath, -1)
    _count(scoring, rating, target, face, onto, 1)
    rating.key += _key(source, _AIR, beneath & ~DOWN) - _key(source, _AIR, top)
    rating.key += _key(target, _AIR, top) - _key(target, _AIR, onto)


@helper
def tally(face: int) -> int:
    """Added up over the top cards, this counts each rank in four bits of its own."""
    return 1 << 4 * rank(face) & _TWOS_TO_KINGS


@helper
def table_cost(scoring: Scoring, tops: int, empty: int) -> int:
    """The cost of what belongs to no one column, from the tally of the top cards."""
    ranks_showing = count_bits((tops | tops >> 1 | tops >> 2 | tops >> 3) & _TWOS_TO_KINGS)
    return scoring.empty[empty] - scoring.variety * ranks_showing


@helper
def column_cost(
    layout: Layout, scoring: Scoring, board: Board, column: int, mess: int, top: int
) -> int:
    """The cost of a column with this mess and this face on top, apart from its joints."""
    dealt = layout.face[next_dealt(board, column)]
    return scoring.mess[mess] + scoring.joint_ahead[FACES * dealt + (top & ~DOWN)]


@helper
def board_cost(layout: Layout, scoring: Scoring, board: Board, mess: Array[int]) -> int:
    """The cost of a position, apart from its joints and the moves that led to it."""
    cost, tops = scoring.suit * ((board.on_table + board.stock) // KING), 0
    for column in range(COLUMNS):
        top = layout.face[board.top[column]]
        cost += column_cost(layout, scoring, board, column, mess[column], top)
        tops += tally(top)
    return cost + table_cost(scoring, tops, count_bits(board.empty))


@helper
def score(layout: Layout, scoring: Scoring, board: Board, rating: Rating) -> int:
    moves = scoring.move * rating.moves
    return rating.joints + moves + board_cost(layout, scoring, board, rating.mess)
