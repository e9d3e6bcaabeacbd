"""The search for a win: best first, taking each depth in turn.

Depth counts the moves that do not go home, which is all that the lengths of two wins differ
by. A sweep expands the best waiting position at each depth, from the shallowest down. So the
first sweep is a greedy dive, later ones widen it like a beam, and no early mistake can trap the
whole search beneath it.

A family brings its boards and its moves. Of those, only positions seen before are left out here.
"""

from collections.abc import Callable
from typing import Final, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from paciencia.solver.bits import bit_length, lowest_bit, random_key, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, HOME, PAUSED, WON, unpack_move
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, size_of
from paciencia.solver.open_deck.cards import ALL_CARDS, CARDS, pack_step
from paciencia.solver.open_deck.columns import AnyBoard, AnyLayout
from paciencia.solver.queues import NONE, Entry, Queue, peek, pop, push
from paciencia.solver.seen import Sighting, remember
from paciencia.solver.trail import Node

_MOST_MOVES: Final = 5 * CARDS + 4
"""From one position: each card to five places on the table, and four cards home."""
_ENTRIES_PER_NODE: Final = 8
_DEPTHS: Final = 63
_HEADROOM: Final = 1000
"""Added to priorities, which a queue wants to be above zero."""

BYTES_BESIDE_BOARD: Final = (
    size_of(Node) + _ENTRIES_PER_NODE * size_of(Entry) + 4 * size_of(Sighting) + 4
)
"""For each position that a search has room for."""


class AnyWeights(Protocol):
    revisit: int
    """The cost of each doubling of the visits to positions with the same cards fixed and home."""


L = TypeVar("L", bound=AnyLayout)
W = TypeVar("W", bound=AnyWeights)
B = TypeVar("B", bound=AnyBoard)


class Progress(Record):
    limit: int = field(np.int64)
    """Only wins of less than this depth are wanted; or `NONE`."""
    deepest: int = field(np.int64)
    """This depth stands for all deeper ones too. At 0, the search is plainly best first."""
    start_cost: int = field(np.int64)
    nodes: int = field(np.int64)
    sightings: int = field(np.int64)
    entries: int = field(np.int64)
    recycled: int = field(np.int64)
    """The first of the entries that can be used again."""
    waiting: int = field(np.int64)
    """A bit for each depth whose queue has entries."""
    depth: int = field(np.int64)
    """The depth whose turn it is."""
    had_turn: bool = field(np.bool_)
    column_of_top: Array[int] = field(np.int8, 64)
    """For a family to fill in as it expands a position."""


class Search(NamedTuple, Generic[L, W, B]):
    layout: L
    progress: Progress
    weights: W
    queues: Array[Queue]
    """Only those in `progress.waiting` mean anything."""
    entries: Array[Entry]
    boards: Array[B]
    nodes: Array[Node]
    """The step to the board of the same index."""
    seen: Array[Sighting]
    visits: Array[int]
    """Expansions with the same cards fixed and home. Only a guide, so slots may be shared."""


@helper
def workspace(job: Job, layout: L, weights: W, boards: Array[B], limit: int) -> Search[L, W, B]:
    """Room for as many positions as there are boards, which must be a power of two."""
    progress, nodes = allocate_one(job, Progress), len(boards)
    progress.limit, progress.deepest, progress.recycled = limit, _DEPTHS - 1, NONE
    return Search(
        layout,
        progress,
        weights,
        allocate_unset(job, Queue, _DEPTHS),
        allocate_unset(job, Entry, _ENTRIES_PER_NODE * nodes + _MOST_MOVES),
        boards,
        allocate_unset(job, Node, nodes),
        allocate(job, Sighting, 4 * nodes),
        allocate(job, np.int16, 2 * nodes),
    )


@helper
def rehashed(key: int, check: int, card: int, parent: int) -> tuple[int, int]:
    """A position is hashed by what each card lies on, which makes the order of piles vanish."""
    step = pack_step(card, parent)
    return key ^ random_key(1, step), check ^ random_key(2, step)


@helper
def rehash(board: AnyBoard, card: int, parent: int) -> None:
    """For a card that has come to lie on this parent, or has left it."""
    board.key, board.check = rehashed(board.key, board.check, card, parent)


@helper
def deeper(search: Search[L, W, B], depth: int) -> int:
    return min(depth + 1, search.progress.deepest)


@helper
def queue_move(
    search: Search[L, W, B], depth: int, node: int, move: int, cost: int, outlook: int
) -> None:
    """`cost` is that of the cards after the move, and `outlook` the rest of its priority."""
    progress = search.progress
    index = progress.recycled
    if index == NONE:
        index = progress.entries
        progress.entries += 1
    else:
        progress.recycled = search.entries[index].next
    entry = search.entries[index]
    entry.parent, entry.move, entry.cost, entry.charged = node, move, cost, 0
    if not progress.waiting >> depth & 1:
        search.queues[depth].size = 0
    push(search.queues[depth], search.entries, index, _HEADROOM + cost + outlook)
    progress.waiting |= 1 << depth


@helper
def _next_depth(search: Search[L, W, B]) -> int:
    """The depth to take a move from, or `NONE` if no move is left.

    A move home stays at its depth, so a turn goes on while the best waiting move is one of them.
    """
    progress, waiting = search.progress, search.progress.waiting
    if progress.limit != NONE:
        waiting &= (1 << min(progress.limit, _DEPTHS - 1)) - 1
    if not waiting:
        return NONE
    if waiting >> progress.depth & 1:
        best = search.entries[peek(search.queues[progress.depth])]
        if not progress.had_turn or unpack_move(best.move)[1] == HOME:
            return progress.depth
    below = waiting & -2 << progress.depth
    progress.depth, progress.had_turn = lowest_bit(below or waiting), False
    return progress.depth


@helper
def _admit(search: Search[L, W, B], depth: int, index: int, priority: int, board: B) -> bool:
    """Whether to expand the position that an entry leads to. If not, it is dropped or put off."""
    progress, entry, queue = search.progress, search.entries[index], search.queues[depth]
    is_wanted = entry.charged > 0
    if not is_wanted:
        # Only a search for a shorter win cares to reach a position again in fewer moves.
        mark = 1 + depth * (progress.limit != NONE)
        is_wanted = remember(search.seen, board.key, board.check, mark)
        progress.sightings += is_wanted
    if is_wanted:
        # Rearranging the same loose cards is seldom progress, so each doubling of the visits
        # sends the other arrangements further back in the queue.
        slot = scramble(board.fixed ^ scramble(board.home)) & len(search.visits) - 1
        revisits = bit_length(search.visits[slot])
        if revisits > entry.charged:
            priority += search.weights.revisit * (revisits - entry.charged)
            entry.charged = revisits
            push(queue, search.entries, index, priority)
            return False
        search.visits[slot] = min(search.visits[slot] + 1, 0x7FFF)
    entry.next, progress.recycled = progress.recycled, index
    if not queue.size:
        progress.waiting ^= 1 << depth
    return is_wanted


@helper
def _is_full(search: Search[L, W, B]) -> bool:
    return (
        search.progress.nodes == len(search.nodes)
        or 4 * search.progress.sightings > 3 * len(search.seen)
        or search.progress.entries + _MOST_MOVES > len(search.entries)
    )


@helper
def sweep(
    search: Search[L, W, B],
    share: int,
    follow: Callable[[L, W, B, int], tuple[int, int]],
    expand: Callable[[Search[L, W, B], int, int, int], None],
) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried. A win is the last node.

    `follow` plays a move and those that it implies, and gives its step and the cost of the cards
    that those sent home. `expand` queues the moves from a node, given its depth and its cost.
    """
    progress = search.progress
    for tried in range(share):
        node, depth, cost = progress.nodes, 0, progress.start_cost
        if _is_full(search):
            return FULL, tried
        board = search.boards[node]
        if node:
            depth = _next_depth(search)
            if depth == NONE:
                return EXHAUSTED, tried
            priority = search.queues[depth].low
            index = pop(search.queues[depth], search.entries)
            entry = search.entries[index]
            search.boards[node] = search.boards[entry.parent]
            step, saved = follow(search.layout, search.weights, board, entry.move)
            cost = entry.cost - saved
            if not _admit(search, depth, index, priority, board):
                continue
            search.nodes[node].parent, search.nodes[node].move = entry.parent, step
        progress.nodes += 1
        progress.had_turn = True
        if board.home == ALL_CARDS:
            return WON, tried + 1
        expand(search, node, depth, cost)
    return PAUSED, share
