"""The positions that can be reached with the cards in view, best first by a quick cost.

Every card that the player cannot see is a blank. The search goes on past turning one up, which
shows what is sure to be possible whatever it turns out to be.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, power_of_two
from paciencia.solver.codes import unpack_move
from paciencia.solver.job import Job, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.queues import PRIORITIES, Entry, Queue, empty_queues, pop, push
from paciencia.solver.spider.board import CARDS, Board, Layout, card_at, is_dead
from paciencia.solver.spider.choices import MOST_CHOICES, Choices
from paciencia.solver.spider.fair.choices import choose
from paciencia.solver.spider.fair.moves import shift
from paciencia.solver.spider.fair.rating import Rating, rate, rate_move, shape_of
from paciencia.solver.spider.rating import board_cost
from paciencia.solver.spider.scoring import Scoring
from paciencia.solver.spider.variety import is_new
from paciencia.solver.trail import Node

_ENTRIES: Final = 24
"""Room for waiting moves, for each position. This and the next are factors of a search's size."""
_SLOTS: Final = 4
_HASTE: Final = 600
"""Taken off for each move while filling the columns, which sends the search straight down."""


class Reached(Record):
    board: Board = field(Board)
    rating: Rating = field(Rating)
    moves: int = field(np.int32)
    cost: int = field(np.int32)


class Progress(Record):
    nodes: int = field(np.int64)
    entries: int = field(np.int64)


class Search(NamedTuple):
    layout: Layout
    progress: Progress
    choices: Choices
    queue: Queue
    reached: Array[Reached]
    nodes: Array[Node]
    entries: Array[Entry]
    seen: Array[int]
    echoes: Array[int]
    """How many positions have been let in, by a hash of their breaks in rank."""
    repeats: Array[int]
    """How many moves have been let in, by card, landing place and empty columns (0, 1, more)."""


@helper
def workspace(job: Job, size: int) -> Search:
    """Room to reach `size` positions."""
    return Search(
        allocate_one(job, Layout),
        allocate_one(job, Progress),
        allocate_one(job, Choices),
        empty_queues(job, 1)[0],
        allocate_unset(job, Reached, size),
        allocate_unset(job, Node, size),
        allocate_unset(job, Entry, _ENTRIES * size + MOST_CHOICES),
        allocate_unset(job, np.int32, power_of_two(_SLOTS * size)),
        allocate_unset(job, np.int32, power_of_two(size)),
        allocate_unset(job, np.int32, 3 * CARDS * (CARDS + 1)),
    )


@helper
def priority_of(search: Search, cost: int) -> int:
    return cost - search.reached[0].cost + PRIORITIES // 2


@helper
def start_queue(search: Search) -> None:
    search.queue.size = 0
    for shape in range(len(search.echoes)):
        search.echoes[shape] = 0


@helper
def _likeness(search: Search, before: Reached, move: int) -> tuple[int, int]:
    """Where a move is counted, in `echoes` and in `repeats`."""
    board, face = before.board, search.layout.face
    source, target, count = unpack_move(move)
    card, onto = card_at(board, source, count), board.top[target]
    shape = before.rating.shape + shape_of(face[card], face[onto])
    shape -= shape_of(face[card], face[board.under[card]])
    repeat = 3 * ((CARDS + 1) * card + onto) + min(count_bits(board.empty), 2)
    return shape & len(search.echoes) - 1, repeat


@helper
def _charge(search: Search, scoring: Scoring, likeness: tuple[int, int]) -> int:
    """What a move pays for each doubling of those like it that have been let in.

    Without that, a search would spend itself on a few good moves in every order, and miss the
    ideas that begin with a bad one.
    """
    echoes, repeats = search.echoes[likeness[0]], search.repeats[likeness[1]]
    return scoring.echo * bit_length(echoes) + scoring.repeat * bit_length(repeats)


@routine
def _visit(search: Search, scoring: Scoring, it: Reached) -> None:
    """Take in the newest position, and queue its moves."""
    progress, choices, node = search.progress, search.choices, search.progress.nodes
    it.cost = it.rating.joints + board_cost(search.layout, scoring, it.board, it.rating.mess)
    it.cost += (scoring.move - _HASTE * choices.filling) * it.moves
    progress.nodes += 1
    if progress.entries + MOST_CHOICES > len(search.entries):
        return
    choose(search.layout, scoring, it.board, it.rating, choices)
    for index in range(choices.count):
        entry = search.entries[progress.entries + index]
        entry.parent, entry.move = node, choices.moves[index]
        entry.charged = _charge(search, scoring, _likeness(search, it, entry.move))
        priority = priority_of(search, it.cost + choices.changes[index] + entry.charged)
        push(search.queue, search.entries, progress.entries + index, priority)
    progress.entries += choices.count


@helper
def _try_move(search: Search, scoring: Scoring) -> None:
    """Make the best waiting move, unless its charge has risen or its position is known."""
    layout, node, priority = search.layout, search.progress.nodes, search.queue.low
    index = pop(search.queue, search.entries)
    entry = search.entries[index]
    before, it = search.reached[entry.parent], search.reached[node]
    likeness = _likeness(search, before, entry.move)
    owed = _charge(search, scoring, likeness) - entry.charged
    if owed:
        entry.charged += owed
        push(search.queue, search.entries, index, priority + owed)
        return
    it.rating = before.rating
    rate_move(layout, scoring, before.board, it.rating, entry.move)
    if not is_new(search.seen, it.rating.key):
        return
    search.echoes[likeness[0]] += 1
    search.repeats[likeness[1]] += 1
    it.board = before.board
    shift(layout, it.board, entry.move)
    if is_dead(it.board):
        return
    if it.board.on_table != before.board.on_table:
        rate(layout, scoring, it.board, it.rating)
    it.moves = before.moves + 1
    search.nodes[node].parent, search.nodes[node].move = entry.parent, entry.move
    _visit(search, scoring, it)


@routine
def explore(search: Search, scoring: Scoring, size: int, filling: bool) -> None:
    """Reach up to `size` positions from the first. `filling` heads for no empty column."""
    progress, root = search.progress, search.reached[0]
    progress.nodes = progress.entries = root.moves = 0
    search.choices.filling = filling
    start_queue(search)
    for slot in range(len(search.seen)):
        search.seen[slot] = 0
    for repeat in range(len(search.repeats)):
        search.repeats[repeat] = 0
    rate(search.layout, scoring, root.board, root.rating)
    is_new(search.seen, root.rating.key)
    _visit(search, scoring, root)
    while search.queue.size and progress.nodes < size:
        _try_move(search, scoring)
