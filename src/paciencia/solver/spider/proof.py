"""The complete Spider search: best first through every legal move, so that it can prove a loss.

It leaves out four things, none of which can lose a win:

- positions it has seen before;
- positions with stock left and under ten cards on the table, which can never be dealt to;
- once the stock is gone, the order of the columns. Only a deal tells one column from another;
- positions from which even the counting game is lost.

The last makes it good at hard wins too, since it wastes little time where there is none. So besides
the first position it can start from others that are known to be reachable, such as a beam's.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import lowest_bit, random_key, scramble, wrapping_add
from paciencia.solver.codes import (
    DEAL,
    EXHAUSTED,
    FULL,
    NEEDLESS,
    PAUSED,
    WON,
    pack_move,
    unpack_move,
)
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.queues import Entry, Queue, empty_queues, pop, push
from paciencia.solver.seen import Sighting, remember
from paciencia.solver.spider import counting_search, novelty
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
_SLOTS_PER_STATE: Final = 12
_FIRST_QUESTION: Final = 1000
"""The counts that a position gets. If they do not decide, it waits, and then gets twice that."""
_WAIT: Final = 10
_SPLIT: Final = 50
"""How long a move waits that breaks a run without making a longer one. Few wins need many."""


class State(Record):
    board: Board = field(Board)
    node: int = field(np.int32)
    key: int = field(np.int64)
    check: int = field(np.int64)
    shape: int = field(np.int64)


class Progress(Record):
    states: int = field(np.int64)
    """The one after these is being looked at. It came from `entry`, at `priority`."""
    entry: int = field(np.int64)
    priority: int = field(np.int64)
    counts_left: int = field(np.int64)
    """While the counting game is being asked about it, how many more that may try."""
    entries: int = field(np.int64)
    nodes: int = field(np.int64)
    salt: int = field(np.int64)
    """Adds a little chance to the order, so that one search differs from the last."""


class Proof(NamedTuple):
    layout: Layout
    progress: Progress
    traits: novelty.Traits
    queue: Queue
    entries: Array[Entry]
    """The `cost` of each is how often the counting game has left it undecided."""
    states: Array[State]
    nodes: Array[Node]
    seen: Array[Sighting]
    met: Array[int]
    counting: counting_search.Search


BYTES_PER_SLOT: Final = (
    size_of(Sighting)
    + size_of(Entry) * 3 // 4
    + (size_of(State) + size_of(Node)) // _SLOTS_PER_STATE
    + 2
    + counting_search.BYTES_PER_SLOT
)


@helper
def workspace(job: Job, slots: int, starts: int, known_nodes: int) -> Proof:
    """Room for three quarters of `slots` moves: a power of two. It has the first position to
    start from. The caller may add `starts` more, and fill in the nodes that lead to them."""
    layout, progress = allocate_one(job, Layout), allocate_one(job, Progress)
    states = 1 + starts + slots // _SLOTS_PER_STATE
    progress.nodes = max(known_nodes, 1)
    proof = Proof(
        layout,
        progress,
        allocate_one(job, novelty.Traits),
        empty_queues(job, 1)[0],
        allocate_unset(job, Entry, slots * 3 // 4),
        allocate_unset(job, State, states),
        allocate_unset(job, Node, progress.nodes + states),
        allocate(job, Sighting, slots),
        allocate(job, np.int32, slots // 4),
        counting_search.workspace(job, layout, slots),
    )
    set_out(layout, proof.states[0].board, job.cards)
    start_from(proof, proof.states[0].board, 0)
    return proof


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
def _rehash(layout: Layout, state: State, columns: int, is_added: bool) -> None:
    """Add columns to the hash, or take them out. It is a sum, so their order does not matter."""
    while columns:
        key, check = _hash_column(layout, state.board, lowest_bit(columns))
        if not is_added:
            key, check = wrapping_add(~key, 1), wrapping_add(~check, 1)
        state.key, state.check = wrapping_add(state.key, key), wrapping_add(state.check, check)
        columns &= columns - 1


@helper
def _offer(proof: Proof, move: int, priority: int) -> None:
    """Queue a move from the state being looked at."""
    progress = proof.progress
    entry = proof.entries[progress.entries]
    entry.parent, entry.move, entry.cost, entry.charged = progress.states, move, 0, 0
    luck = scramble(progress.salt << 32 | progress.entries) >> 20 & 3
    push(proof.queue, proof.entries, progress.entries, priority + luck)
    progress.entries += 1


@routine
def _has_room(proof: Proof) -> bool:
    progress = proof.progress
    return (
        progress.states < len(proof.states)
        and progress.entries + _MOST_MOVES < len(proof.entries)
        and counting_search.has_room(proof.counting)
    )


@routine
def start_from(proof: Proof, board: Board, node: int) -> None:
    if _has_room(proof):
        state = proof.states[proof.progress.states]
        state.board, state.node, state.key, state.check, state.shape = board, node, 0, 0, -1
        _rehash(proof.layout, state, (1 << COLUMNS) - 1, True)
        _offer(proof, NEEDLESS, novelty.cost(proof.layout, board))
        proof.progress.states += 1


@routine
def _keep(proof: Proof) -> None:
    """Keep the state being looked at, and queue every legal move from it."""
    progress, face = proof.progress, proof.layout.face
    state, move = proof.states[progress.states], proof.entries[progress.entry].move
    if move != NEEDLESS:
        proof.nodes[progress.nodes].parent, proof.nodes[progress.nodes].move = state.node, move
        state.node, progress.nodes = progress.nodes, progress.nodes + 1
    novelty.meet(proof.traits, proof.met)
    board = state.board
    cost = novelty.cost(proof.layout, board)
    targets = ~board.empty | board.empty & -board.empty if not board.stock else -1
    for source in range(COLUMNS):
        if board.top[source] == GROUND:
            continue
        top, base = face[board.top[source]], face[board.base[source]]
        for moved in range(top, base + 1):
            beneath = face[board.under[board.base[source]]] if moved == base else moved + 1
            lifted = cost - novelty.joint_cost(moved, beneath)
            for target in range(COLUMNS):
                onto = face[board.top[target]]
                if targets >> target & 1 and (not onto or rank(onto) == rank(moved) + 1):
                    priority = lifted + novelty.joint_cost(moved, onto)
                    if moved != base and (onto != moved + 1 or face[board.base[target]] <= base):
                        priority = progress.priority + _SPLIT
                    _offer(proof, pack_move(source, target, 1 + moved - top), priority)
    if board.stock and not board.empty:
        _offer(proof, DEAL, cost)
    progress.states += 1


@helper
def _put_off(proof: Proof, by: int) -> None:
    push(proof.queue, proof.entries, proof.progress.entry, proof.progress.priority + by)


@routine
def _look_at_next(proof: Proof) -> bool:
    """Make the best move that waits. Gives whether it wins."""
    progress = proof.progress
    progress.priority = proof.queue.low
    progress.entry = pop(proof.queue, proof.entries)
    entry = proof.entries[progress.entry]
    proof.states[progress.states] = proof.states[entry.parent]
    state = proof.states[progress.states]
    if entry.move != NEEDLESS:
        source, target, _ = unpack_move(entry.move)
        changed = (1 << COLUMNS) - 1 if entry.move == DEAL else 1 << source | 1 << target
        _rehash(proof.layout, state, changed, False)
        play(proof.layout, state.board, entry.move)
        _rehash(proof.layout, state, changed, True)
    if is_won(state.board):
        _keep(proof)
        return True
    was_put_off = entry.charged or entry.cost
    if is_dead(state.board) or not (was_put_off or remember(proof.seen, state.key, state.check, 1)):
        return False
    owed = novelty.describe(proof.layout, state.board, proof.traits, proof.met) - entry.charged
    if owed > 0:
        entry.charged += owed
        _put_off(proof, owed)
    elif state.board.stock or state.shape == proof.traits.shape:
        # Counting across deals is too slow to do often, and a rearrangement seldom changes it.
        _keep(proof)
    else:
        state.shape, progress.counts_left = proof.traits.shape, _FIRST_QUESTION << entry.cost
        counting_search.begin(proof.counting, state.board)
    return False


@helper
def _count_on(proof: Proof, share: int) -> int:
    progress = proof.progress
    outcome, tried = counting_search.advance(proof.counting, min(share, progress.counts_left))
    progress.counts_left = progress.counts_left - tried if outcome == PAUSED else 0
    if outcome == WON:
        _keep(proof)
    elif outcome != EXHAUSTED and not progress.counts_left:
        proof.entries[progress.entry].cost += 1
        _put_off(proof, _WAIT)
    return tried


@routine
def advance(proof: Proof, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried."""
    tried = 0
    while tried < share:
        if proof.progress.counts_left:
            tried += _count_on(proof, share - tried)
        elif not proof.queue.size:
            return EXHAUSTED, tried
        elif not _has_room(proof):
            return FULL, tried
        else:
            tried += 1
            if _look_at_next(proof):
                return WON, tried
    return PAUSED, tried


@helper
def winner(proof: Proof) -> int:
    """The node of the win that was just met."""
    return proof.states[proof.progress.states - 1].node
