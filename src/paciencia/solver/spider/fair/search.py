"""The search behind a fair hint: the best that can be made of the cards in view.

Every card that the player cannot see is a blank. The search goes on past turning one up, which
shows what is sure to be possible whatever it turns out to be. But the line is given only as far
as that first turn, since the real card may allow something better.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import power_of_two
from paciencia.solver.codes import DEAL, unpack_move
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.queues import NONE, PRIORITIES, Entry, Queue, empty_queues, pop, push
from paciencia.solver.spider.board import BLANK, COLUMNS, Board, Layout, is_dead, play
from paciencia.solver.spider.choices import MOST_CHOICES, Choices, choose
from paciencia.solver.spider.fair.scoring import Outlook, long_view
from paciencia.solver.spider.rating import Rating, rate, rate_move, score
from paciencia.solver.spider.scoring import STAGES, Scoring
from paciencia.solver.spider.variety import admit, is_new
from paciencia.solver.trail import Node, trace

# What a search is for.
_PLAY: Final = 0
_PREPARE: Final = 1
"""Get ready to deal: a position counts only if no column is empty."""
_FILL: Final = 2
"""The same by the shortest way, which cannot fail."""

_ENTRIES: Final = 24
_SLOTS: Final = 8
_WHOLE: Final = 256
_HASTE: Final = 600


class Prospect(Record):
    """What a line has come to, and where it first turned a card up."""

    turn: int = field(np.int32)
    """That node, or 0."""
    cost_at_turn: int = field(np.int32)


class Progress(Record):
    purpose: int = field(np.int64)
    stage: int = field(np.int64)
    nodes: int = field(np.int64)
    entries: int = field(np.int64)
    origin: int = field(np.int64)
    """The cost that is priority 0."""
    best: int = field(np.int64)
    best_cost: int = field(np.int64)


class Search(NamedTuple):
    layout: Layout
    progress: Progress
    choices: Choices
    queue: Queue
    scorings: Array[Scoring]
    """For play at each stage, and then for getting ready to deal."""
    outlooks: Array[Outlook]
    boards: Array[Board]
    ratings: Array[Rating]
    prospects: Array[Prospect]
    nodes: Array[Node]
    entries: Array[Entry]
    seen: Array[int]
    echoes: Array[int]
    moves: Array[int]


@helper
def workspace(job: Job, size: int, scorings: Array[Scoring], outlooks: Array[Outlook]) -> Search:
    """Room to look at `size` positions."""
    return Search(
        allocate_one(job, Layout),
        allocate_one(job, Progress),
        allocate_one(job, Choices),
        empty_queues(job, 1)[0],
        scorings,
        outlooks,
        allocate_unset(job, Board, size),
        allocate(job, Rating, size),
        allocate(job, Prospect, size),
        allocate_unset(job, Node, size),
        allocate_unset(job, Entry, _ENTRIES * size + MOST_CHOICES),
        allocate_unset(job, np.int32, power_of_two(_SLOTS * size)),
        allocate_unset(job, np.int32, power_of_two(2 * size)),
        allocate_unset(job, np.int16, size + 1),
    )


@routine
def _visit(search: Search, node: int, turns_up: bool) -> None:
    """Weigh a position, and queue its moves."""
    progress, choices, board = search.progress, search.choices, search.boards[node]
    scoring, outlook = search.scorings[progress.stage], search.outlooks[progress.stage]
    prospect, rating = search.prospects[node], search.ratings[node]
    cost = score(search.layout, scoring, board, rating) + long_view(search.layout, outlook, board)
    if turns_up and not prospect.turn:
        prospect.turn, prospect.cost_at_turn = node, cost
    # What comes after a turn counts only in part, so that damage is put off until it is needed.
    trust = outlook.trust if prospect.turn else _WHOLE
    cost = (trust * cost + (_WHOLE - trust) * prospect.cost_at_turn) // _WHOLE
    cost -= _HASTE * rating.moves * (progress.purpose == _FILL)
    if not node:
        progress.origin = cost - PRIORITIES // 2
    counts = progress.purpose == _PLAY or not board.empty
    if counts and (progress.best == NONE or cost < progress.best_cost):
        progress.best, progress.best_cost = node, cost
    if progress.entries + MOST_CHOICES > len(search.entries):
        return
    choose(search.layout, scoring, board, rating, choices)
    for index in range(choices.count):
        entry = search.entries[progress.entries + index]
        entry.parent, entry.move, entry.charged = node, choices.moves[index], 0
        priority = cost + choices.changes[index] * trust // _WHOLE - progress.origin
        push(search.queue, search.entries, progress.entries + index, priority)
    progress.entries += choices.count


@helper
def _try_move(search: Search) -> None:
    """Make the best waiting move, unless its position is known or is not wanted yet."""
    progress, layout, node = search.progress, search.layout, search.progress.nodes
    scoring, priority = search.scorings[progress.stage], search.queue.low
    index = pop(search.queue, search.entries)
    entry = search.entries[index]
    before, board, rating = search.boards[entry.parent], search.boards[node], search.ratings[node]
    search.ratings[node] = search.ratings[entry.parent]
    rate_move(layout, scoring, before, rating, entry.move)
    if not entry.charged and not is_new(search.seen, rating.key):
        return
    owed = admit(search.echoes, rating.shape, entry)
    if owed:
        push(search.queue, search.entries, index, priority + scoring.echo * owed)
        return
    search.boards[node] = before
    play(layout, board, entry.move)
    if is_dead(board):
        return
    if board.on_table != before.on_table:
        rate(layout, scoring, board, rating)
    rating.moves += 1
    search.nodes[node].parent, search.nodes[node].move = entry.parent, entry.move
    search.prospects[node] = search.prospects[entry.parent]
    progress.nodes += 1
    source, target, _ = unpack_move(entry.move)
    uncovered, landed_on = layout.face[board.top[source]], layout.face[board.top[target]]
    _visit(search, node, (uncovered == BLANK) | (landed_on == BLANK))


@routine
def _explore(search: Search, purpose: int) -> int:
    """The best node to be reached from the first board, or `NONE`."""
    progress, board, rating = search.progress, search.boards[0], search.ratings[0]
    progress.stage = min(board.stock // COLUMNS, STAGES - 1) + STAGES * (purpose != _PLAY)
    progress.purpose, progress.best, progress.nodes = purpose, NONE, 1
    progress.entries = search.queue.size = rating.moves = 0
    search.choices.filling, search.choices.every_split = purpose == _FILL, True
    for slot in range(len(search.seen)):
        search.seen[slot] = 0
    for shape in range(len(search.echoes)):
        search.echoes[shape] = 0
    rate(search.layout, search.scorings[progress.stage], board, rating)
    is_new(search.seen, rating.key)
    _visit(search, 0, False)
    while search.queue.size and progress.nodes < len(search.nodes):
        _try_move(search)
    return progress.best


@routine
def plan(search: Search) -> int:
    """Write the line to play from the first board, and give its length.

    A line turns a card up, or deals, or lowers the cost of the position. So lines never loop.
    """
    best = _explore(search, _PLAY)
    deals = best == 0 and search.boards[0].stock > 0
    if deals:
        best = _explore(search, _PREPARE)
    if best == NONE:
        best = _explore(search, _FILL)
    if best == NONE:
        return 0
    turn = search.prospects[best].turn
    length = trace(search.nodes, turn if turn else best, search.moves)
    if deals and not turn:
        search.moves[length] = DEAL
        length += 1
    return length
