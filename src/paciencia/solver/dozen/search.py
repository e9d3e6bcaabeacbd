"""The search for a one-deck win: best first, taking each depth in turn.

Depth counts the moves that do not go home, which is all that the lengths of two wins differ
by. A sweep expands the best waiting position at each depth, from the shallowest down. So the
first sweep is a greedy dive, later ones widen it like a beam, and no early mistake can trap the
whole search beneath it.

Unless it is `hasty`, running out of moves proves a loss. It then leaves out only positions seen
before, the order of the columns, and the alternatives to a safe move home (see `safe_home`).
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, lowest_bit, random_key, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, HOME, PAUSED, WON, pack_move, unpack_move
from paciencia.solver.dozen.board import (
    ALL_CARDS,
    CARDS,
    COLUMNS,
    FOUNDATION,
    GROUND,
    Board,
    Layout,
    column_of,
    going_home,
    of_rank,
    pack_step,
    play,
    rank,
    set_out,
    top_of,
    wanted_home,
)
from paciencia.solver.dozen.scoring import Weights, card_cost, cards_above, run_cost, table_cost
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.queues import NONE, Entry, Queue, peek, pop, push
from paciencia.solver.seen import Sighting, remember
from paciencia.solver.trail import Node

_MOST_MOVES: Final = 5 * CARDS + 4
"""From one position: each card onto four others or an empty column, and four cards home."""
_ENTRIES_PER_NODE: Final = 8
_DEPTHS: Final = 63
"""The last depth stands for all deeper ones too."""
_HEADROOM: Final = 1000
"""Added to priorities, which a queue wants to be above zero."""


class Progress(Record):
    limit: int = field(np.int64)
    """Only wins of less than this depth are wanted; or `NONE`."""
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


class Search(NamedTuple):
    layout: Layout
    progress: Progress
    weights: Weights
    queues: Array[Queue]
    """Only those in `progress.waiting` mean anything."""
    entries: Array[Entry]
    boards: Array[Board]
    nodes: Array[Node]
    """The step to the board of the same index."""
    seen: Array[Sighting]
    visits: Array[int]
    """Expansions with the same cards fixed and home. Only a guide, so slots may be shared."""


BYTES_PER_NODE: Final = (
    size_of(Board) + size_of(Node) + _ENTRIES_PER_NODE * size_of(Entry) + 4 * size_of(Sighting) + 4
)


@helper
def workspace(job: Job, nodes: int, layout: Layout, weights: Weights) -> Search:
    """Room for this many positions, which must be a power of two."""
    return Search(
        layout,
        allocate_one(job, Progress),
        weights,
        allocate_unset(job, Queue, _DEPTHS),
        allocate_unset(job, Entry, _ENTRIES_PER_NODE * nodes + _MOST_MOVES),
        allocate_unset(job, Board, nodes),
        allocate_unset(job, Node, nodes),
        allocate(job, Sighting, 4 * nodes),
        allocate(job, np.int16, 2 * nodes),
    )


@helper
def _rehash(board: Board, card: int, parent: int) -> None:
    """A position is hashed by what each card lies on, which makes the order of columns vanish."""
    board.key ^= random_key(1, 64 * card + parent)
    board.check ^= random_key(2, 64 * card + parent)


@routine
def _settle(layout: Layout, weights: Weights, board: Board) -> int:
    """Make the moves home that need no thought, and give what those cards were costing."""
    saved = 0
    while going_home(layout, board):
        column = column_of(board, lowest_bit(going_home(layout, board)))
        card = play(layout, board, column, HOME, 1)
        _rehash(board, card, board.top[column])
        saved += card_cost(weights, card, board.top[column], board.piles[column])
    return saved


@helper
def _queue_move(search: Search, depth: int, node: int, move: int, cost: int, outlook: int) -> None:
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
def _expand(search: Search, node: int, depth: int, cost: int) -> None:
    """Score and queue the moves from a position whose cards cost this much."""
    layout, weights, board = search.layout, search.weights, search.boards[node]
    for column in range(COLUMNS):
        search.progress.column_of_top[board.top[column]] = column
    wanted = wanted_home(board.home)
    counted = ALL_CARDS if weights.covering_wanted else 0  # Slow to find, and may cost nothing.
    covering = cards_above(layout, board, wanted & counted)
    longest = 1 << board.empty
    sources = board.tops
    while sources:
        first = card = lowest_bit(sources)
        sources ^= 1 << first
        source = search.progress.column_of_top[first]
        pile, run, rest_cost = board.piles[source], 0, cost
        for count in range(1, longest + 1):
            run, pile = run | 1 << card, pile ^ 1 << card
            beneath = top_of(layout, board, source, pile)
            rest_cost -= card_cost(weights, card, beneath, pile)
            tops = (board.tops ^ 1 << first | 1 << beneath) & ALL_CARDS
            empty = board.empty + (layout.refill and not pile)
            uncovered = covering - count * count_bits(pile & wanted)
            if count == 1 and run & wanted:
                buried = uncovered + cards_above(layout, board, run << 4 & counted & ~tops)
                outlook = table_cost(weights, tops, board.home | run, empty, buried)
                _queue_move(search, depth, node, pack_move(source, HOME, 1), rest_cost, outlook)
            parents = board.tops & of_rank(rank(card) + 1)
            if pile and 2 * count <= longest:
                parents |= 1 << GROUND
            # A hasty search splits a run only to send a card home.
            if layout.hasty and rank(beneath) == rank(card) + 1:
                parents *= wanted >> beneath & 1
            while parents:
                parent = lowest_bit(parents)
                parents ^= 1 << parent
                target = search.progress.column_of_top[parent]
                onto = board.piles[target]
                buried = uncovered + count * count_bits(onto & wanted)
                new_tops, new_empty = tops & ~(1 << parent) | 1 << first, empty - (parent == GROUND)
                outlook = table_cost(weights, new_tops, board.home, new_empty, buried)
                after = rest_cost + run_cost(weights, run, parent, onto)
                move = pack_move(source, target, count)
                _queue_move(search, min(depth + 1, _DEPTHS - 1), node, move, after, outlook)
            if rank(beneath) != rank(card) + 1:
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
    if waiting >> progress.depth & 1:
        best = search.entries[peek(search.queues[progress.depth])]
        if not progress.had_turn or unpack_move(best.move)[1] == HOME:
            return progress.depth
    deeper = waiting & -2 << progress.depth
    progress.depth, progress.had_turn = lowest_bit(deeper or waiting), False
    return progress.depth


@helper
def _admit(search: Search, depth: int, index: int, priority: int, board: Board) -> bool:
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
def _is_full(search: Search) -> bool:
    return (
        search.progress.nodes == len(search.nodes)
        or 4 * search.progress.sightings > 3 * len(search.seen)
        or search.progress.entries + _MOST_MOVES > len(search.entries)
    )


@routine
def begin(search: Search, columns: Array[int], limit: int) -> None:
    progress, weights = search.progress, search.weights
    set_out(search.layout, search.boards[0], columns)
    progress.limit, progress.recycled = limit, NONE
    cost = pile = 0
    for index in range(1, len(columns)):
        card, parent = columns[index], columns[index - 1]
        if card != GROUND:
            cost += card_cost(weights, card, parent, pile)
        pile = pile | 1 << card if card != GROUND else 0
    progress.start_cost = cost - _settle(search.layout, weights, search.boards[0])


@routine
def advance(search: Search, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried. A win is the last node."""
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
            source, target, count = unpack_move(entry.move)
            onto = FOUNDATION if target == HOME else board.top[target]
            card = play(search.layout, board, source, target, count)
            _rehash(board, card, board.top[source])
            if target != HOME:
                _rehash(board, card, onto)
            cost = entry.cost - _settle(search.layout, search.weights, board)
            if not _admit(search, depth, index, priority, board):
                continue
            search.nodes[node].parent, search.nodes[node].move = entry.parent, pack_step(card, onto)
        progress.nodes += 1
        progress.had_turn = True
        if board.home == ALL_CARDS:
            return WON, tried + 1
        _expand(search, node, depth, cost)
    return PAUSED, share
