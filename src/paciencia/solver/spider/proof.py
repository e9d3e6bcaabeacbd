"""The complete Spider search: breadth first through every legal move, so that it can prove a loss.

It leaves out three things, none of which can lose a win:

- positions it has seen before;
- positions with stock left and under ten cards on the table, which can never be dealt to;
- once the stock is gone, the order of the columns. Only a deal tells one column from another.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import random_key, scramble, wrapping_add
from paciencia.solver.codes import DEAL, EXHAUSTED, FULL, PAUSED, WON, pack_move
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.seen import Sighting, remember
from paciencia.solver.spider.board import (
    CARDS,
    COLUMNS,
    FACES,
    GROUND,
    HIDDEN,
    Board,
    Layout,
    is_dead,
    is_won,
    play,
    rank,
    set_out,
)
from paciencia.solver.trail import Node

_MOST_MOVES: Final = CARDS * COLUMNS
_SLOTS_PER_BOARD: Final = 16


class Progress(Record):
    expanded: int = field(np.int64)
    nodes: int = field(np.int64)
    keys: Array[int] = field(np.int64, COLUMNS)
    """Of each column of the position being expanded, and likewise `checks`."""
    checks: Array[int] = field(np.int64, COLUMNS)


class Proof(NamedTuple):
    layout: Layout
    progress: Progress
    boards: Array[Board]
    """A ring of the positions that wait to be expanded."""
    nodes: Array[Node]
    seen: Array[Sighting]


BYTES_PER_SLOT: Final = (
    size_of(Sighting) + size_of(Node) * 3 // 4 + size_of(Board) // _SLOTS_PER_BOARD + 1
)


@helper
def workspace(job: Job, slots: int) -> Proof:
    """Room for one proof, through three quarters of `slots` positions: a power of two."""
    return Proof(
        allocate_one(job, Layout),
        allocate_one(job, Progress),
        allocate_unset(job, Board, slots // _SLOTS_PER_BOARD + _MOST_MOVES),
        allocate_unset(job, Node, slots * 3 // 4),
        allocate(job, Sighting, slots),
    )


@routine
def _hash_column(layout: Layout, board: Board, column: int) -> tuple[int, int]:
    key = check = 1 + board.stock * (column + 1 + COLUMNS * board.stock)
    link, depth = board.top[column], 0
    while link != GROUND:
        key ^= random_key(4, FACES * depth + layout.face[link])
        check ^= random_key(5, FACES * depth + layout.face[link])
        link, depth = board.under[link & ~HIDDEN], depth + 1
    return scramble(key), scramble(check)


@routine
def _reach(proof: Proof, parent: Board, move: int) -> bool:
    """Add the position after a move, if it is new and alive. Gives whether it is won."""
    progress = proof.progress
    proof.boards[progress.nodes % len(proof.boards)] = parent
    board = proof.boards[progress.nodes % len(proof.boards)]
    play(proof.layout, board, move)
    key = check = 0
    for column in range(COLUMNS):
        column_key, column_check = progress.keys[column], progress.checks[column]
        if move == DEAL or board.top[column] != parent.top[column]:
            column_key, column_check = _hash_column(proof.layout, board, column)
        # A sum, so that order does not matter and two like columns do not cancel.
        key, check = wrapping_add(key, column_key), wrapping_add(check, column_check)
    if is_dead(board) or not remember(proof.seen, key, check, 1):
        return False
    proof.nodes[progress.nodes].parent, proof.nodes[progress.nodes].move = progress.expanded, move
    progress.nodes += 1
    return is_won(board)


@helper
def _is_full(proof: Proof) -> bool:
    progress = proof.progress
    room = min(len(proof.nodes), progress.expanded + len(proof.boards))
    return progress.nodes + _MOST_MOVES >= room


@routine
def begin(proof: Proof, faces: Array[int]) -> None:
    set_out(proof.layout, proof.boards[0], faces)
    proof.progress.nodes = 1


@routine
def advance(proof: Proof, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried. A win is the last node."""
    progress, layout, tried = proof.progress, proof.layout, 0
    while tried < share:
        if progress.expanded == progress.nodes:
            return EXHAUSTED, tried
        if _is_full(proof):
            return FULL, tried
        board = proof.boards[progress.expanded % len(proof.boards)]
        for column in range(COLUMNS):
            progress.keys[column], progress.checks[column] = _hash_column(layout, board, column)
        for source in range(COLUMNS):
            if board.top[source] == GROUND:
                continue
            top = layout.face[board.top[source]]
            for face in range(top, layout.face[board.base[source]] + 1):
                for target in range(COLUMNS):
                    onto = layout.face[board.top[target]]
                    if not onto or rank(onto) == rank(face) + 1:
                        tried += 1
                        if _reach(proof, board, pack_move(source, target, 1 + face - top)):
                            return WON, tried
        tried += 1
        if board.stock and not board.empty and _reach(proof, board, DEAL):
            return WON, tried
        progress.expanded += 1
    return PAUSED, tried
