"""The search for a short win: make every choice in the best positions, and keep the best results.

Every win makes the same number of choices, so the positions that are compared have come equally
far. This search proves nothing.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, power_of_two, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, WON
from paciencia.solver.job import allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.klondike.board import CARD, Board, uncovered, unmoved
from paciencia.solver.klondike.choices import Child, has_choice, list_choices, settle, take_choice
from paciencia.solver.klondike.game import Game
from paciencia.solver.klondike.line import milestone
from paciencia.solver.klondike.masks import CARDS
from paciencia.solver.klondike.outline import count_position, is_hopeless
from paciencia.solver.klondike.scoring import Scorer, Weights, deals_left, new_scorer, score
from paciencia.solver.trail import Node, trace

ANY_COST: Final = 1 << 20
_WORST: Final = 1 << 30
_FOLLOWING: Final = 1 << 26
"""Taken off the score of a position on the job's line."""

BYTES_PER_WIDTH: Final = 3 * size_of(Child) + CARDS * size_of(Node) + 2 * 12 + 8 * 4


class Progress(Record):
    count: int = field(np.int64)
    cutoff: int = field(np.int64)
    """A child must score less than this to be kept."""
    has_dropped: bool = field(np.bool_)


class Pool(NamedTuple):
    """The best children so far. It has room for twice the width."""

    progress: Progress
    children: Array[Child]
    scores: Array[int]
    hashes: Array[int]
    slots: Array[int]
    """A hash table of the children's indexes, counted from 1."""


@helper
def _slot_of(pool: Pool, hashed: int) -> int:
    slot = hashed & len(pool.slots) - 1
    while pool.slots[slot] and pool.hashes[pool.slots[slot] - 1] != hashed:
        slot = slot + 1 & len(pool.slots) - 1
    return slot


@helper
def _forget(pool: Pool) -> None:
    for slot in range(len(pool.slots)):
        pool.slots[slot] = 0


@helper
def _count_below(pool: Pool, limit: int) -> int:
    count = 0
    for index in range(pool.progress.count):
        count += pool.scores[index] < limit
    return count


@routine
def _trim(pool: Pool, width: int) -> None:
    progress, low, high = pool.progress, _WORST, -_WORST
    if progress.count <= width:
        return
    for index in range(progress.count):
        low, high = min(low, pool.scores[index]), max(high, pool.scores[index])
    while low < high:
        middle = low + high + 1 >> 1
        if _count_below(pool, middle) < width:
            low = middle
        else:
            high = middle - 1
    ties, kept = width - _count_below(pool, low), 0
    _forget(pool)
    for index in range(progress.count):
        ties -= pool.scores[index] == low
        if pool.scores[index] < low + (ties >= 0):
            pool.children[kept], pool.scores[kept] = pool.children[index], pool.scores[index]
            pool.hashes[kept] = pool.hashes[index]
            kept += 1
            pool.slots[_slot_of(pool, pool.hashes[index])] = kept
    progress.count, progress.cutoff, progress.has_dropped = kept, low, True


@helper
def _admit(pool: Pool, width: int, points: int) -> None:
    """Keep the child after the last, unless its position is there with a score as good."""
    count = pool.progress.count
    board = pool.children[count].board
    hashed = scramble(scramble(board.key ^ scramble(board.waste)) ^ uncovered(board))
    slot = _slot_of(pool, hashed)
    index = pool.slots[slot] - 1
    if index < 0:
        pool.scores[count], pool.hashes[count] = points, hashed
        pool.slots[slot] = pool.progress.count = count + 1
        if count + 1 == len(pool.children):
            _trim(pool, width)
    elif points < pool.scores[index]:
        pool.children[index], pool.scores[index] = pool.children[count], points


@helper
def _least_cost(game: Game, scorer: Scorer, board: Board) -> int:
    return board.cost + deals_left(game.layout, board) + count_bits(board.fixed & scorer.blockers)


@routine
def search(game: Game, weights: Weights, width: int, below: int, guided: bool) -> int:
    """Look for a win that costs less than `below`, and leave its choices in `game.win`.

    A guided search never loses sight of the job's line. `EXHAUSTED` says that a wider one would
    find nothing better, and `FULL` that it might.
    """
    job, layout, used = game.job, game.layout, game.job.used
    scorer = new_scorer(job, layout, weights)
    pool = Pool(
        allocate_one(job, Progress),
        allocate_unset(job, Child, 2 * width),
        allocate_unset(job, np.int32, 2 * width),
        allocate_unset(job, np.int64, 2 * width),
        allocate(job, np.int32, power_of_two(4 * width)),
    )
    beam, nodes = allocate_unset(job, Child, width), allocate_unset(job, Node, CARDS * width + 1)
    beam[0].board, beam[0].burden = layout.start, 0
    settle(layout, beam[0].board, True)
    first_node, size, depth = 0, int(_least_cost(game, scorer, beam[0].board) < below), 0
    while size and unmoved(beam[0].board):
        pool.progress.count, pool.progress.cutoff = 0, _WORST
        _forget(pool)
        for index in range(size):
            count_position(job)
            parent = beam[index]
            forced = 0 if guided else parent.board.bases & uncovered(parent.board)
            for at in range(list_choices(layout, game.choices, parent.board, forced, True)):
                while has_choice(game.choices.arrangements[at]):
                    child = pool.children[pool.progress.count]
                    take_choice(layout, game.choices, at, child, True)
                    if _least_cost(game, scorer, child.board) >= below:
                        continue
                    child.parent = first_node + index
                    child.burden = parent.burden - scorer.burden[child.choice & CARD]
                    points = child.burden + score(layout, weights, child.board)
                    if guided and milestone(child.board) == game.milestones[depth]:
                        points -= _FOLLOWING
                    if points >= pool.progress.cutoff:
                        continue
                    if not is_hopeless(job, layout, game.outlines, child.board):
                        _admit(pool, width, points)
        _trim(pool, width)
        first_node, size, depth = first_node + size, pool.progress.count, depth + 1
        for index in range(size):
            beam[index] = pool.children[index]
            node = nodes[first_node + index]
            node.parent, node.move = beam[index].parent, beam[index].choice
    job.used = used
    if not size:
        return FULL if pool.progress.has_dropped else EXHAUSTED
    best = 0
    for index in range(size):
        best = index if beam[index].board.cost < beam[best].board.cost else best
    trace(nodes, first_node + best, game.win)
    return WON
