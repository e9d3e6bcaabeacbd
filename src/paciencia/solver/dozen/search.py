"""The search for a one-deck win: best first, taking each depth in turn.

Depth counts the moves that do not go home, which is all that the lengths of two wins differ
by. A sweep expands the best waiting position at each depth, from the shallowest down. So the
first sweep is a greedy dive, later ones widen it like a beam, and no early mistake can trap the
whole search beneath it. Nothing is ever discarded: running out of moves proves a loss.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, lowest_bit, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, HOME, PAUSED, WON, pack_move, unpack_move
from paciencia.solver.compiling import Kernel, helper, routine
from paciencia.solver.dozen.board import (
    ALL_CARDS,
    COLUMNS,
    GROUND,
    Board,
    Layout,
    of_rank,
    play,
    rank,
    safe_tops,
    column_of,
    set_out,
    top_of,
    wanted_home,
)
from paciencia.solver.queues import NONE, Entry, Queue, peek, pop, push
from paciencia.solver.dozen.scoring import Weights, card_cost, cards_above, run_cost, table_cost
from paciencia.solver.records import Array, Record, field, integers
from paciencia.solver.trail import Node
from paciencia.solver.seen import Sighting, is_new

_MOST_MOVES: Final = 52 * 5 + 4
"""From one position: each card onto four others or an empty column, and four cards home."""
_ENTRIES_PER_NODE: Final = 8
_DEPTHS: Final = 63
"""The last depth stands for all deeper ones too."""


class Progress(Record):
    nodes: int = field(np.int64)
    sightings: int = field(np.int64)
    depth: int = field(np.int64)
    """The depth whose turn it is."""
    had_turn: bool = field(np.bool_)
    limit: int = field(np.int64)
    """Only wins with fewer moves than this, not counting those home, are wanted; or `NONE`."""
    waiting: int = field(np.int64)
    """A bit for each depth whose queue has entries."""
    entries: int = field(np.int64)
    recycled: int = field(np.int64)
    """The first of the entries that can be used again."""
    column_of_top: Array[int] = field(np.int8, 64)


class Search(NamedTuple):
    layout: Layout
    weights: Weights
    progress: Progress
    queues: Array[Queue]
    entries: Array[Entry]
    boards: Array[Board]
    nodes: Array[Node]
    seen: Array[Sighting]
    visits: Array[int]
    """Expansions of each outline. Only a heuristic, so outlines may share a slot."""


BYTES_PER_NODE: Final = (
    Board.dtype.itemsize
    + Node.dtype.itemsize
    + _ENTRIES_PER_NODE * Entry.dtype.itemsize
    + 4 * Sighting.dtype.itemsize
    + 4
)


def workspace(nodes: int) -> Search:
    """Room for this many positions, which must be a power of two."""
    return Search(
        Layout.one(),
        Weights.one(),
        Progress.one(),
        Queue.array(_DEPTHS),
        Entry.array(_ENTRIES_PER_NODE * nodes + _MOST_MOVES),
        Board.array(nodes),
        Node.array(nodes),
        Sighting.array(4 * nodes),
        integers(np.int16, 2 * nodes),
    )


@routine
def _settle(search: Search, board: Board, cost: int) -> int:
    """Make every safe move home, and give what the remaining cards cost."""
    while safe_tops(board):
        column = column_of(board, lowest_bit(safe_tops(board)))
        card = board.top[column]
        play(search.layout, board, column, HOME, 1)
        cost -= card_cost(search.weights, card, board.top[column], board.piles[column])
    return cost


@helper
def _queue_move(
    search: Search, depth: int, priority: int, parent: int, move: int, cost: int
) -> None:
    progress = search.progress
    index = progress.recycled
    if index == NONE:
        index = progress.entries
        progress.entries += 1
    else:
        progress.recycled = search.entries[index].next
    entry = search.entries[index]
    entry.parent, entry.move, entry.cost, entry.charged = parent, move, cost, 0
    push(search.queues[depth], search.entries, index, priority)
    progress.waiting |= 1 << depth


@routine
def _expand(search: Search, node: int, depth: int, cost: int) -> None:
    """Queue every legal move from a position, bar moving a whole column to an empty one."""
    layout, weights, board = search.layout, search.weights, search.boards[node]
    for column in range(COLUMNS):
        search.progress.column_of_top[board.top[column]] = column
    wanted = wanted_home(board.home)
    covering = cards_above(layout, board, wanted)
    longest = 1 << board.empty
    for source in range(COLUMNS):
        first = card = board.top[source]
        pile, run, rest_cost = board.piles[source], 0, cost
        while pile:
            run, pile = run | 1 << card, pile ^ 1 << card
            count = count_bits(run)
            beneath = top_of(layout, board, source, pile)
            rest_cost -= card_cost(weights, card, beneath, pile)
            tops = (board.tops ^ 1 << first | 1 << beneath) & ALL_CARDS
            empty = board.empty + (layout.refill and not pile)
            uncovered = covering - count * count_bits(pile & wanted)
            if count == 1 and run & wanted:
                buried = uncovered + cards_above(layout, board, run << 4 & ALL_CARDS & ~tops)
                outlook = table_cost(weights, tops, board.home | run, empty)
                priority = rest_cost + outlook + weights.covering_wanted * buried
                move = pack_move(source, HOME, 1)
                _queue_move(search, depth, priority, node, move, rest_cost)
            parents = board.tops & of_rank(rank(card) + 1)
            if pile and 2 * count <= longest:
                parents |= 1 << GROUND
            while parents:
                parent = lowest_bit(parents)
                parents ^= 1 << parent
                target = search.progress.column_of_top[parent]
                onto = board.piles[target]
                buried = uncovered + count * count_bits(onto & wanted)
                after = rest_cost + run_cost(weights, run, parent, onto)
                new_tops = tops & ~(1 << parent) | 1 << first
                outlook = table_cost(weights, new_tops, board.home, empty - (parent == GROUND))
                priority = after + outlook + weights.covering_wanted * buried
                move = pack_move(source, target, count)
                _queue_move(search, min(depth + 1, _DEPTHS - 1), priority, node, move, after)
            if count == longest or rank(beneath) != rank(card) + 1:
                break
            card = beneath


@helper
def _next_depth(search: Search) -> int:
    """The depth to take a move from, or `NONE` if no move is left.

    A move home stays at its depth, so a turn goes on while the best waiting move is one of them.
    """
    progress, waiting = search.progress, search.progress.waiting
    if progress.limit != NONE:
        waiting &= (1 << min(progress.limit, _DEPTHS - 1)) - 1
    if not waiting:
        return NONE
    if waiting >> progress.depth & 1 and (
        not progress.had_turn
        or unpack_move(search.entries[peek(search.queues[progress.depth])].move)[1] == HOME
    ):
        return progress.depth
    deeper = waiting & -2 << progress.depth
    progress.depth, progress.had_turn = lowest_bit(deeper or waiting), False
    return progress.depth


@helper
def _is_full(search: Search) -> bool:
    return (
        search.progress.nodes == len(search.nodes)
        or 4 * search.progress.sightings > 3 * len(search.seen)
        or search.progress.entries + _MOST_MOVES > len(search.entries)
    )


@Kernel
def begin(search: Search, columns: bytes, refill: bool, limit: int) -> int:
    """Start afresh from a position. Gives `WON` if safe moves alone finish it."""
    progress, board = search.progress, search.boards[0]
    search.layout.refill = refill
    set_out(search.layout, board, columns)
    if progress.nodes:
        for slot in range(len(search.seen)):
            search.seen[slot].check = 0
        for slot in range(len(search.visits)):
            search.visits[slot] = 0
    for depth in range(_DEPTHS):
        search.queues[depth].size = 0
    progress.waiting, progress.entries, progress.recycled = 0, 0, NONE
    progress.nodes, progress.sightings, progress.limit = 1, 1, limit
    progress.depth, progress.had_turn = 0, False
    cost = 0
    for column in range(COLUMNS):
        pile, parent = 0, GROUND
        for height in range(1, count_bits(board.piles[column]) + 1):
            card = search.layout.cards[64 * column + height]
            cost += card_cost(search.weights, card, parent, pile)
            pile, parent = pile | 1 << card, card
    cost = _settle(search, board, cost)
    is_new(search.seen, board.key, board.check, 0)
    _expand(search, 0, 0, cost)
    return WON if board.home == ALL_CARDS else PAUSED


@Kernel
def advance(search: Search, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried. A win is the last node."""
    progress = search.progress
    for tried in range(share):
        if _is_full(search):
            return FULL, tried
        depth = _next_depth(search)
        if depth == NONE:
            return EXHAUSTED, tried
        queue = search.queues[depth]
        priority = queue.low
        index = pop(queue, search.entries)
        entry = search.entries[index]

        node = progress.nodes
        search.boards[node] = search.boards[entry.parent]
        board = search.boards[node]
        source, target, count = unpack_move(entry.move)
        play(search.layout, board, source, target, count)
        cost = _settle(search, board, entry.cost)
        # Only a search for a shorter win cares to reach a position again in fewer moves.
        noted_depth = depth * (progress.limit != NONE)
        is_wanted = entry.charged > 0 or is_new(search.seen, board.key, board.check, noted_depth)
        progress.sightings += is_wanted and not entry.charged

        # Rearranging the same loose cards is seldom progress, so each visit to an outline sends
        # its other positions further back in the queue.
        slot = scramble(board.outline) & len(search.visits) - 1
        revisits = bit_length(search.visits[slot]) if is_wanted else 0
        if revisits > entry.charged:
            priority += search.weights.revisit * (revisits - entry.charged)
            entry.charged = revisits
            push(queue, search.entries, index, priority)
            continue
        entry.next, progress.recycled = progress.recycled, index
        if not queue.size:
            progress.waiting ^= 1 << depth
        if not is_wanted:
            continue

        search.visits[slot] = min(search.visits[slot] + 1, 0x7FFF)
        search.nodes[node].parent, search.nodes[node].move = entry.parent, entry.move
        progress.nodes += 1
        progress.had_turn = True
        if board.home == ALL_CARDS:
            return WON, tried + 1
        _expand(search, node, depth, cost)
    return PAUSED, share
