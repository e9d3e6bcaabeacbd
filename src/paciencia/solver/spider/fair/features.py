"""What the network is told of a position: facts about each column, rank and suit, and the table.

Most facts are about a *run*, which is cards in suit: how it lies on what is under it, how deep it
is buried, and how deep the parents are that it could go to.
"""

from math import prod
from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits
from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import (
    ACE,
    BLANK,
    CARDS,
    COLUMNS,
    GROUND,
    HIDDEN,
    KING,
    Board,
    Layout,
    rank,
)
from paciencia.solver.spider.scoring import STAGES

# What a fact can be about, as the first subject of each kind.
FIRST_COLUMN: Final = 0
FIRST_RANK: Final = FIRST_COLUMN + COLUMNS
FIRST_SUIT: Final = FIRST_RANK + KING
TABLE: Final = FIRST_SUIT + 4
SUBJECTS: Final = TABLE + 1

# What a run lies on.
_ON_PARENT, _ON_HIGHER, _ON_LOWER, _ON_HIDDEN, _ON_GROUND, _JOINTS = range(6)

_DEPTHS: Final = 5
"""A run is on top (0), in the top sequence (1), or under one, two or more breaks in rank."""
_OUT_OF_SIGHT: Final = _DEPTHS

_sizes: Final[list[int]] = []


def _features(*shape: int) -> int:
    """Number a table of features, and give the first."""
    _sizes.append(prod(shape))
    return sum(_sizes[:-1])


# Of a column
_COLUMN_STAGE: Final = _features(3, STAGES)
_JOINT_DEPTH: Final = _features(_JOINTS, _DEPTHS)
_JOINT_RANK: Final = _features(_JOINTS, KING)
_LENGTH: Final = _features(3, KING)
_PARENT: Final = _features(2, 4, _DEPTHS + 1)
_PARENT_IN_SUIT: Final = _features(2, 3, _DEPTHS + 2)
_PARENTS_UNSEEN: Final = _features(2, 6)
_TOP: Final = _features(BLANK + 1)
_FACE_DOWN: Final = _features(2, 6)
_SEQUENCES: Final = _features(2, 8)
# Of a rank
_RANK_STAGE: Final = _features(3, STAGES)
_RANK: Final = _features(KING)
_WANTS_PARENT: Final = _features(_JOINTS, _DEPTHS)
_SPARE_PARENT: Final = _features(2, _DEPTHS)
_UNSEEN: Final = _features(2, 9)
# Of a suit
_SUIT_STAGE: Final = _features(3, STAGES)
_NEAREST: Final = _features(2, _DEPTHS + 1)
_RUN: Final = _features(2, 2, KING)
_MISSING: Final = _features(7)
_UNJOINED: Final = _features(2, KING)
# Of the table
_TABLE_STAGE: Final = _features(3, STAGES)
_EMPTY: Final = _features(STAGES, 4)
_BLANKS: Final = _features(3, 5)
_ALL_FACE_DOWN: Final = _features(2, 16)
_SUITS_LEFT: Final = _features(9)
_RANKS_SHOWING: Final = _features(2, COLUMNS + 1)
FEATURES: Final = sum(_sizes)


class Unseen(Record):
    """How many of each face and rank are face down or in the stock. Anyone can count that."""

    faces: Array[int] = field(np.int8, DOWN)
    ranks: Array[int] = field(np.int8, BLANK + 1)


class Run(Record):
    column: int = field(np.int8)
    top: int = field(np.int8)
    base: int = field(np.int8)
    """This and `top` are faces."""
    joint: int = field(np.int8)
    depth: int = field(np.int8)


class Fact(Record):
    subject: int = field(np.int16)
    feature: int = field(np.int16)


class Description(Record):
    count: int = field(np.int64)
    facts: Array[Fact] = field(Fact, 9 * CARDS + 8 * SUBJECTS)
    run_count: int = field(np.int64)
    runs: Array[Run] = field(Run, CARDS)
    spare: Array[int] = field(np.int16, _DEPTHS * (BLANK + 1))
    """By rank and depth, a bit for each column where a sequence ends in such a card."""
    run_ends: Array[int] = field(np.int8, DOWN)
    """By face, the least depth of a run that ends in it."""
    nearest: Array[int] = field(np.int8, DOWN)
    """By face, the least depth of a run that holds it."""
    joined: int = field(np.int64)
    """A bit for each face that somewhere lies on its parent in suit."""


@helper
def count_unseen(unseen: Unseen, face: int, change: int) -> None:
    unseen.faces[face] += change
    unseen.ranks[rank(face)] += change


@helper
def _tell(it: Description, subject: int, feature: int) -> None:
    it.facts[it.count].subject, it.facts[it.count].feature = subject, feature
    it.count += 1


@helper
def _joint(upper: int, lower: int) -> int:
    if not lower or lower >= DOWN:
        return _ON_HIDDEN if lower else _ON_GROUND
    if rank(lower) == rank(upper) + 1:
        return _ON_PARENT
    return _ON_HIGHER if rank(lower) > rank(upper) else _ON_LOWER


@helper
def _describe_column(it: Description, layout: Layout, board: Board, column: int) -> int:
    """List its runs too, and give how many of its cards are face down."""
    card, depth, sequences, ends_sequence = board.top[column], 0, 0, True
    is_blank = layout.face[card] == BLANK
    _tell(it, column, _TOP + rank(layout.face[card]))
    if is_blank:
        card = board.under[card]
    while card < GROUND:
        top = face = layout.face[card]
        it.run_ends[top] = min(it.run_ends[top], depth)
        it.nearest[top] = min(it.nearest[top], depth)
        while layout.face[board.under[card]] == face + 1:
            it.joined |= 1 << face
            card, face = board.under[card], face + 1
            it.nearest[face] = min(it.nearest[face], depth)
        card, run = board.under[card], it.runs[it.run_count]
        run.column, run.top, run.base, run.depth = column, top, face, depth
        run.joint = _joint(face, layout.face[card])
        it.run_count += 1
        it.spare[_DEPTHS * rank(top) + depth] |= ends_sequence << column
        if rank(top) != ACE:
            _tell(it, FIRST_RANK + rank(top) - 2, _SPARE_PARENT + _DEPTHS * ends_sequence + depth)
        ends_sequence = run.joint != _ON_PARENT
        sequences += ends_sequence
        depth = min(1 + sequences, _DEPTHS - 1)
    face_down = 0
    while card != GROUND:
        face_down, card = face_down + 1, board.under[card & ~HIDDEN]
    _tell(it, column, _FACE_DOWN + 6 * is_blank + min(face_down, 5))
    _tell(it, column, _SEQUENCES + 8 * (face_down > 0) + min(sequences, 7))
    return face_down


@helper
def _describe_run(it: Description, unseen: Unseen, run: Run) -> None:
    column, depth, joint, base = run.column, run.depth, run.joint, run.base
    length, is_king, is_placed = base - run.top, rank(base) == KING, joint == _ON_PARENT
    _tell(it, column, _JOINT_DEPTH + _DEPTHS * joint + depth)
    _tell(it, column, _JOINT_RANK + KING * joint + rank(base) - 1)
    _tell(it, FIRST_RANK + rank(base) - 1, _WANTS_PARENT + _DEPTHS * joint + depth)
    if length:
        _tell(it, column, _LENGTH + KING * min(depth, 2) + length)
        _tell(it, FIRST_SUIT + base // 16, _RUN + KING * (2 * is_king + (depth > 1)) + length)
    if is_king:
        return
    parent = 0
    while parent < _DEPTHS and not it.spare[_DEPTHS * (rank(base) + 1) + parent] & ~(1 << column):
        parent += 1
    in_suit = it.run_ends[base + 1]
    in_suit += in_suit == _OUT_OF_SIGHT and not unseen.faces[base + 1]
    _tell(it, column, _PARENT + (_DEPTHS + 1) * (4 * is_placed + min(depth, 3)) + parent)
    _tell(it, column, _PARENT_IN_SUIT + (_DEPTHS + 2) * (3 * is_placed + min(depth, 2)) + in_suit)
    if not is_placed:
        _tell(it, column, _PARENTS_UNSEEN + 6 * (depth > 1) + min(unseen.ranks[rank(base) + 1], 5))


@helper
def _describe_suit(it: Description, suit: int) -> None:
    missing = 0
    for face in range(16 * suit + ACE, 16 * suit + KING + 1):
        missing += it.nearest[face] == _OUT_OF_SIGHT
    if missing == KING:
        return
    for face in range(16 * suit + ACE, 16 * suit + KING + 1):
        _tell(it, FIRST_SUIT + suit, _NEAREST + (_DEPTHS + 1) * (missing > 0) + it.nearest[face])
    unjoined = KING - 1 - count_bits(it.joined >> 16 * suit & 0xFFFF)
    _tell(it, FIRST_SUIT + suit, _MISSING + min(missing, 6))
    _tell(it, FIRST_SUIT + suit, _UNJOINED + KING * (missing > 0) + unjoined)


@helper
def _describe_table(it: Description, layout: Layout, board: Board, stage: int, down: int) -> None:
    blanks = showing = 0
    for column in range(COLUMNS):
        top = rank(layout.face[board.top[column]])
        blanks += top == BLANK
        showing |= (ACE < top <= KING) << top
    empty = count_bits(board.empty)
    _tell(it, TABLE, _EMPTY + 4 * stage + min(empty, 3))
    _tell(it, TABLE, _BLANKS + 5 * min(empty, 2) + min(blanks, 4))
    _tell(it, TABLE, _ALL_FACE_DOWN + 16 * (stage > 0) + min((down + 2) // 3, 15))
    _tell(it, TABLE, _SUITS_LEFT + (board.on_table + board.stock) // KING)
    _tell(it, TABLE, _RANKS_SHOWING + (COLUMNS + 1) * (blanks > 0) + count_bits(showing))


@routine
def describe(it: Description, layout: Layout, board: Board, unseen: Unseen, level: int) -> None:
    it.count = it.run_count = it.joined = 0
    for index in range(len(it.spare)):
        it.spare[index] = 0
    for face in range(DOWN):
        it.run_ends[face] = _OUT_OF_SIGHT
    for face in range(DOWN):
        it.nearest[face] = _OUT_OF_SIGHT
    stage, face_down = min(board.stock // COLUMNS, STAGES - 1), 0
    when = STAGES * level + stage
    for column in range(COLUMNS):
        _tell(it, column, _COLUMN_STAGE + when)
        face_down += _describe_column(it, layout, board, column)
    for index in range(it.run_count):
        _describe_run(it, unseen, it.runs[index])
    for each in range(KING):
        _tell(it, FIRST_RANK + each, _RANK_STAGE + when)
        _tell(it, FIRST_RANK + each, _RANK + each)
        _tell(it, FIRST_RANK + each, _UNSEEN + unseen.ranks[each + 1])
        _tell(it, FIRST_RANK + each, _UNSEEN + 9 + unseen.ranks[each + 2])
    for suit in range(4):
        _tell(it, FIRST_SUIT + suit, _SUIT_STAGE + when)
        _describe_suit(it, suit)
    _tell(it, TABLE, _TABLE_STAGE + when)
    _describe_table(it, layout, board, stage, face_down)
