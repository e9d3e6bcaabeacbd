"""The costs of joints and the hashes of a position, kept up to date as sequences move.

A deal is chance to a fair player, so unlike the beam's these ignore the order of the columns.
"""

import numpy as np

from paciencia.solver.bits import random_key, scramble
from paciencia.solver.codes import unpack_move
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import (
    COLUMNS,
    FACES,
    GROUND,
    HIDDEN,
    Board,
    Layout,
    rank,
)
from paciencia.solver.spider.scoring import Scoring


class Rating(Record):
    key: int = field(np.int64)
    """A hash of the position by faces."""
    shape: int = field(np.int64)
    """A hash of its breaks in rank alone."""
    column_keys: Array[int] = field(np.int32, COLUMNS)
    mess: Array[int] = field(np.int16, COLUMNS)
    joints: int = field(np.int32)
    """What all its joints cost."""


@helper
def _joint_key(upper: int, lower: int) -> int:
    """Small enough that a column's sum of them fits in 32 bits."""
    return random_key(3, FACES * upper + lower) >> 39


@helper
def shape_of(upper: int, lower: int) -> int:
    """What a joint adds to `Rating.shape`."""
    return (rank(lower) != rank(upper) + 1) * _joint_key(rank(upper), rank(lower))


@helper
def _add(rating: Rating, column: int, key: int, mess: int) -> None:
    before = rating.column_keys[column]
    rating.key += (scramble(before + key) >> 8) - (scramble(before) >> 8)
    rating.column_keys[column] += key
    rating.mess[column] += mess


@helper
def _count(
    scoring: Scoring, rating: Rating, column: int, upper: int, lower: int, sign: int
) -> None:
    joint = FACES * upper + lower
    rating.joints += sign * scoring.joint_cost[joint]
    rating.shape += sign * shape_of(upper, lower)
    _add(rating, column, sign * _joint_key(upper, lower), sign * scoring.joint_mess[joint])


@routine
def rate(layout: Layout, scoring: Scoring, board: Board, rating: Rating) -> None:
    """Work a position's rating out afresh."""
    rating.key = rating.shape = rating.joints = 0
    for column in range(COLUMNS):
        card = board.top[column]
        rating.column_keys[column] = rating.mess[column] = 0
        while card != GROUND:
            link = board.under[card]
            _count(scoring, rating, column, layout.face[card], layout.face[link], 1)
            card = link & ~HIDDEN


@helper
def rate_move(layout: Layout, scoring: Scoring, before: Board, rating: Rating, move: int) -> None:
    """Bring a rating up to date with a move, all but any suit that it collects."""
    source, target, count = unpack_move(move)
    card = before.top[source]
    if count > 1:
        key = mess = 0
        for _ in range(count - 1):
            upper, card = layout.face[card], before.under[card]
            key += _joint_key(upper, layout.face[card])
            mess += scoring.joint_mess[FACES * upper + layout.face[card]]
        _add(rating, source, -key, -mess)
        _add(rating, target, key, mess)
    _count(scoring, rating, source, layout.face[card], layout.face[before.under[card]], -1)
    _count(scoring, rating, target, layout.face[card], layout.face[before.top[target]], 1)
