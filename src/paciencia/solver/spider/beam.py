"""The search for a Spider win: a beam, run afresh between one deal and the next.

Positions before and after a deal cannot be compared, since dealing always makes things look
worse. So the search goes through *phases*, and each hands the next a pool of the best it met:

1. Play: layer by layer, make the most promising moves, until they stop leading anywhere better.
2. Fill: move cards into the empty columns, and deal.

With the stock gone, one last phase of play looks for the win. A beam forgets most of what it
sees, so its failure proves nothing.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import power_of_two, scramble
from paciencia.solver.codes import DEAL, EXHAUSTED, FULL, PAUSED, WON
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.queues import NONE, PRIORITIES, Entry, Queue, empty_queues, pop, push
from paciencia.solver.spider.board import COLUMNS, Board, Layout, is_dead, is_won, play, set_out
from paciencia.solver.spider.choices import MOST_CHOICES, Choices, choose
from paciencia.solver.spider.rating import Rating, rate, rate_move, score
from paciencia.solver.spider.scoring import STAGES, Scoring
from paciencia.solver.spider.variety import admit, is_new
from paciencia.solver.trail import Node

# Room for each position of the beam's width.
_ENTRIES: Final = 16
_LAYERS: Final = 480
_SLOTS: Final = 16

_POOL: Final = 2
"""Boards, ratings and queues have three parts: two layers, which swap roles, and the pool."""
_UNSCORED: Final = 1 << 40


class Progress(Record):
    width: int = field(np.int64)
    noise: int = field(np.int64)
    """The most that chance adds to a score, so that one try differs from the last."""
    salt: int = field(np.int64)
    """Changes with each phase, which makes `seen` forget the one before."""
    limit: int = field(np.int64)
    """Only wins of fewer moves than this are wanted."""
    winner: int = field(np.int64)
    nodes: int = field(np.int64)
    endgames: int = field(np.int64)
    """Positions just after the last deal. They stay in the pool, which has no more to do."""
    endgame_nodes: int = field(np.int64)
    """The nodes that there were by then."""

    stage: int = field(np.int64)
    seeds: int = field(np.int64)
    """Positions from the last phase that this one has yet to visit, the best last."""
    best: int = field(np.int64)
    idle: int = field(np.int64)
    """Layers since `best` last fell."""
    origin: int = field(np.int64)
    """The score that is priority 0 in the queue being filled."""
    pool_origin: int = field(np.int64)

    side: int = field(np.int64)
    """The layer being filled. The other holds its parents, and their queue of moves."""
    kept: int = field(np.int64)
    entries: int = field(np.int64)


class Beam(NamedTuple):
    layout: Layout
    progress: Progress
    choices: Choices
    scorings: Array[Scoring]
    boards: Array[Board]
    ratings: Array[Rating]
    queues: Array[Queue]
    entries: Array[Entry]
    pool: Array[Entry]
    """Queued worst first, so that a better position can take its place."""
    nodes: Array[Node]
    seen: Array[int]
    echoes: Array[int]
    """How many positions of each shape this phase has kept."""


BYTES_PER_WIDTH: Final = (
    3 * (size_of(Board) + size_of(Rating))
    + (2 * _ENTRIES + 1) * size_of(Entry)
    + _LAYERS * size_of(Node)
    + 2 * 2 * _SLOTS * 4
)


@helper
def workspace(
    job: Job, width: int, scorings: Array[Scoring], noise: int, every_split: bool
) -> Beam:
    """Room for one beam, which keeps `width` positions of each layer."""
    progress, choices = allocate_one(job, Progress), allocate_one(job, Choices)
    progress.width, progress.noise, progress.winner, progress.nodes = width, noise, NONE, 1
    choices.every_split = every_split
    return Beam(
        allocate_one(job, Layout),
        progress,
        choices,
        scorings,
        allocate_unset(job, Board, 3 * width),
        allocate(job, Rating, 3 * width),
        empty_queues(job, 3),
        allocate_unset(job, Entry, 2 * (_ENTRIES * width + MOST_CHOICES)),
        allocate_unset(job, Entry, width),
        allocate_unset(job, Node, _LAYERS * (width + 8)),
        allocate(job, np.int32, power_of_two(_SLOTS * (width + 8))),
        allocate(job, np.int32, power_of_two(_SLOTS * (width + 8))),
    )


@helper
def _stage(board: Board) -> int:
    return min(board.stock // COLUMNS, STAGES - 1)


@helper
def _copy(beam: Beam, source: int, target: int) -> None:
    beam.boards[target], beam.ratings[target] = beam.boards[source], beam.ratings[source]


@helper
def _play(beam: Beam, slot: int, move: int) -> None:
    """Make a move whose ordinary effect on the rating has been counted already."""
    board, rating, node = beam.boards[slot], beam.ratings[slot], beam.nodes[beam.progress.nodes]
    on_table = board.on_table
    play(beam.layout, board, move)
    if move == DEAL or board.on_table != on_table:
        rate(beam.layout, beam.scorings[_stage(board)], board, rating)
    node.parent, node.move = rating.node, move
    rating.node, rating.moves = beam.progress.nodes, rating.moves + 1
    beam.progress.nodes += 1


@helper
def _is_new(beam: Beam, rating: Rating) -> bool:
    return is_new(beam.seen, rating.key ^ beam.progress.salt)


@helper
def _offer(beam: Beam, slot: int, cost: int) -> None:
    """Put a position in the pool, if it is among the best so far."""
    progress, pool = beam.progress, beam.queues[_POOL]
    if not pool.size:
        progress.pool_origin = cost + PRIORITIES // 2
    merit, place = progress.pool_origin - cost, pool.size
    if place == progress.width:
        if merit <= pool.low:
            return
        place = pop(pool, beam.pool)
    push(pool, beam.pool, place, merit)
    _copy(beam, slot, _POOL * progress.width + place)


@helper
def _expand(beam: Beam, slot: int, cost: int) -> None:
    progress, choices = beam.progress, beam.choices
    if not progress.kept:
        progress.origin = cost - PRIORITIES // 2
    progress.kept += 1
    # The best positions of a layer come first, so it is the worst that find no room.
    if progress.entries + MOST_CHOICES > (progress.side + 1) * len(beam.entries) // 2:
        return
    scoring = beam.scorings[progress.stage]
    choose(beam.layout, scoring, beam.boards[slot], beam.ratings[slot], choices)
    for index in range(choices.count):
        entry = beam.entries[progress.entries + index]
        entry.parent, entry.move, entry.charged = slot, choices.moves[index], 0
        priority = cost + choices.changes[index] - progress.origin
        push(beam.queues[progress.side], beam.entries, progress.entries + index, priority)
    progress.entries += choices.count


@helper
def _visit(beam: Beam, slot: int, penalty: int) -> None:
    """Deal with a position that has earned its place in the layer."""
    progress, board, rating = beam.progress, beam.boards[slot], beam.ratings[slot]
    deals = beam.choices.filling and not board.empty
    if deals:
        _play(beam, slot, DEAL)
    if is_won(board) and rating.moves < progress.limit:
        progress.winner, progress.limit = rating.node, rating.moves
    if is_dead(board) or rating.moves + 1 >= progress.limit:
        return
    scoring = beam.scorings[_stage(board)]
    cost = score(beam.layout, scoring, board, rating)
    luck = (scramble(rating.key ^ progress.salt) >> 40 & 0xFFFF) * progress.noise >> 16
    if deals or (board.stock and not beam.choices.filling):
        _offer(beam, slot, cost + luck + penalty * (not deals))
    if not deals:
        # With the stock gone there is nothing to stop for but the win, however many moves it takes.
        distance = cost if board.stock else cost - scoring.move * rating.moves
        if distance < progress.best:
            progress.best, progress.idle = distance, 0
        _expand(beam, slot, cost + luck)


@helper
def _try_move(beam: Beam, slot: int) -> int:
    """Make the parents' best waiting move. Gives its penalty, or `NONE` if it is not wanted yet."""
    progress, scoring = beam.progress, beam.scorings[beam.progress.stage]
    queue = beam.queues[1 - progress.side]
    priority = queue.low
    index = pop(queue, beam.entries)
    entry = beam.entries[index]
    beam.ratings[slot] = beam.ratings[entry.parent]
    rating = beam.ratings[slot]
    rate_move(beam.layout, scoring, beam.boards[entry.parent], rating, entry.move)
    if not entry.charged and not _is_new(beam, rating):
        return NONE
    owed = admit(beam.echoes, rating.shape ^ progress.salt, entry)
    if owed:
        push(queue, beam.entries, index, priority + scoring.echo * owed)
        return NONE
    beam.boards[slot] = beam.boards[entry.parent]
    _play(beam, slot, entry.move)
    return scoring.echo * entry.charged


@helper
def _next_layer(beam: Beam) -> None:
    progress = beam.progress
    progress.side ^= 1
    beam.queues[progress.side].size = progress.kept = 0
    progress.entries = progress.side * len(beam.entries) // 2
    progress.idle += 1


@routine
def _next_phase(beam: Beam) -> None:
    """Empty the pool into the parents' layer, from where its positions are visited as seeds."""
    progress, pool = beam.progress, beam.queues[_POOL]
    _next_layer(beam)
    beam.choices.filling = not beam.choices.filling
    progress.stage = _stage(beam.boards[_POOL * progress.width])
    progress.salt, progress.best, progress.seeds = scramble(progress.salt ^ 1), _UNSCORED, pool.size
    beam.queues[1 - progress.side].size = 0
    if not progress.stage:
        progress.endgames, progress.endgame_nodes = pool.size, progress.nodes
    for seed in range(progress.seeds):
        place = _POOL * progress.width + pop(pool, beam.pool)
        _copy(beam, place, (1 - progress.side) * progress.width + seed)
    for shape in range(len(beam.echoes)):
        beam.echoes[shape] = 0


@routine
def begin(beam: Beam, faces: Array[int], salt: int, limit: int) -> None:
    """Put the starting position in the pool, as if a deal had just led to it."""
    slot = _POOL * beam.progress.width
    board = beam.boards[slot]
    set_out(beam.layout, board, faces)
    rate(beam.layout, beam.scorings[_stage(board)], board, beam.ratings[slot])
    push(beam.queues[_POOL], beam.pool, 0, 0)
    beam.progress.salt, beam.progress.limit, beam.choices.filling = salt, limit, True


@routine
def advance(beam: Beam, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried. A win is node `progress.winner`."""
    progress = beam.progress
    for tried in range(share):
        slot, penalty = progress.side * progress.width + progress.kept, NONE
        is_hopeful = beam.choices.filling or progress.idle < beam.scorings[progress.stage].patience
        has_room = progress.nodes + 2 <= len(beam.nodes)
        if has_room and progress.seeds:
            progress.seeds -= 1
            _copy(beam, (1 - progress.side) * progress.width + progress.seeds, slot)
            penalty = 0 if _is_new(beam, beam.ratings[slot]) else NONE
        elif has_room and progress.kept < progress.width and beam.queues[1 - progress.side].size:
            penalty = _try_move(beam, slot)
        elif has_room and is_hopeful and beam.queues[progress.side].size:
            _next_layer(beam)
        elif has_room and beam.queues[_POOL].size:
            _next_phase(beam)
        else:
            return EXHAUSTED if progress.winner == NONE else WON, tried
        if penalty != NONE:
            _visit(beam, slot, penalty)
    return PAUSED, share


@helper
def endgame(beam: Beam, index: int) -> tuple[Board, int]:
    """One of `progress.endgames`, and its node."""
    slot = _POOL * beam.progress.width + index
    return beam.boards[slot], beam.ratings[slot].node


@routine
def advance_to_endgames(beam: Beam, share: int) -> tuple[int, int]:
    """Search on, but only as far as the last deal."""
    return (FULL, 0) if beam.progress.endgames else advance(beam, share)
