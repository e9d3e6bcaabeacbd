"""From a Spider position to a fair line.

A search lists what can be reached, and the network picks among the likeliest. The line is given
only as far as the first card that turns up, since the real card may allow something better.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits
from paciencia.solver.codes import DEAL, PAUSED
from paciencia.solver.job import (
    DOWN,
    LONGEST_LINE,
    Job,
    allocate_one,
    allocate_unset,
    keep_line,
    settings_of,
)
from paciencia.solver.kernels import Array, helper, routine
from paciencia.solver.queues import NONE, pop, push
from paciencia.solver.spider.board import BLANK, COLUMNS, Board, set_out
from paciencia.solver.spider.fair import search as searching
from paciencia.solver.spider.fair.features import Description, Unseen, count_unseen, describe
from paciencia.solver.spider.fair.moves import play_by_steps
from paciencia.solver.spider.fair.network import OUTPUT_ONE, Layers, log_odds
from paciencia.solver.spider.fair.search import Search, explore, priority_of, start_queue
from paciencia.solver.spider.scoring import STAGES
from paciencia.solver.spider.settings import Settings
from paciencia.solver.spider.variety import admit
from paciencia.solver.trail import trace

# Which positions a line may end in.
_ANY: Final = 0
_READY_TO_DEAL: Final = 1
_WITH_NEW_CARD: Final = 2

_GLANCE: Final = 2500
"""The positions of a first search, which is enough if it finds odds that are `_SAFE`."""
_SAFE: Final = 4 * OUTPUT_ONE
"""About 98%."""
_SURE: Final = 11 * OUTPUT_ONE // 2
"""The network has met too few losses to rank better odds, so there the quick cost decides."""
_ROOMY: Final = 4
"""With no stock left, this many empty columns count as `_SURE`."""
_JUDGED: Final = 6
"""The network judges up to one position in this many."""
_SPREAD: Final = 40
"""What one is charged for each doubling of those judged with the same breaks in rank."""
_TRUST: Final = 5000
"""What a unit of the network's log odds is worth, in units of the quick cost."""


class Planner(NamedTuple):
    settings: Settings
    search: Search
    unseen: Unseen
    description: Description
    layers: Layers
    shifts: Array[int]
    line: Array[int]


@helper
def workspace(job: Job) -> Planner:
    settings = settings_of(job, Settings)
    return Planner(
        settings,
        searching.workspace(job, settings.player.positions),
        allocate_one(job, Unseen),
        allocate_one(job, Description),
        allocate_one(job, Layers),
        allocate_unset(job, np.int16, settings.player.positions),
        allocate_unset(job, np.int16, LONGEST_LINE),
    )


@routine
def plan_fairly(job: Job) -> int:
    """Answer with the best moves as far as the next card that they bring into view, or none."""
    planner = workspace(job)
    look_at(planner, job.cards)
    keep_line(job, planner.line, write_line(planner, choose_goal(planner)))
    return PAUSED


@helper
def look_at(planner: Planner, faces: Array[int]) -> None:
    """Start from a position, whose hidden cards are counted and then made blanks."""
    in_stock = True
    for index in range(len(faces)):
        in_stock &= faces[index] != 0
        if in_stock or faces[index] & DOWN:
            count_unseen(planner.unseen, faces[index] & ~DOWN, 1)
            faces[index] = BLANK | faces[index] & DOWN
    set_out(planner.search.layout, planner.search.reached[0].board, faces)


@routine
def choose_goal(planner: Planner) -> tuple[int, bool]:
    """The node to play towards, or `NONE`, and whether to deal there.

    Its line turns a card up, or deals, or lowers the cost of the position. So lines never loop.
    """
    positions = planner.settings.player.positions
    if positions > _GLANCE:
        node, deals = _choose_among(planner, _GLANCE)
        if node != NONE and odds_of(planner, node) >= _SAFE:
            return node, deals
    return _choose_among(planner, positions)


@routine
def _choose_among(planner: Planner, size: int) -> tuple[int, bool]:
    search, scorings = planner.search, planner.settings.fair_scorings
    stock = search.reached[0].board.stock
    stage = min(stock // COLUMNS, STAGES - 1)
    explore(search, scorings[stage], size, False)
    best = _best(planner, size, _ANY)
    if best:
        return best, False
    if not stock:
        return _best(planner, size, _WITH_NEW_CARD), False
    for filling in (False, True):
        explore(search, scorings[STAGES + stage], size, filling)
        best = _best(planner, size, _READY_TO_DEAL)
        if best != NONE:
            break
    return best, True


@helper
def _may_end_in(search: Search, board: Board, ending: int) -> bool:
    if ending == _WITH_NEW_CARD:
        for column in range(COLUMNS):
            if search.layout.face[board.top[column]] == BLANK:
                return True
    return ending == _ANY or (ending == _READY_TO_DEAL and not board.empty)


@helper
def odds_of(planner: Planner, node: int) -> int:
    """The network's log odds of winning from a position that the search has reached."""
    search, player = planner.search, planner.settings.player
    board = search.reached[node].board
    if not board.stock and count_bits(board.empty) >= _ROOMY:
        return _SURE
    describe(planner.description, search.layout, board, planner.unseen, player.level)
    return min(log_odds(player.network, planner.description, planner.layers), _SURE)


@routine
def _best(planner: Planner, size: int, ending: int) -> int:
    """Judge the first position, and a variety of those with a low quick cost."""
    search = planner.search
    start_queue(search)
    for node in range(search.progress.nodes):
        if _may_end_in(search, search.reached[node].board, ending):
            search.entries[node].charged = 0
            priority = priority_of(search, search.reached[node].cost) if node else 0
            push(search.queue, search.entries, node, priority)
    best, least, judged = NONE, 0, 0
    while search.queue.size and judged < size // _JUDGED:
        priority = search.queue.low
        node = pop(search.queue, search.entries)
        it = search.reached[node]
        owed = admit(search.echoes, it.rating.shape, search.entries[node])
        if owed:
            push(search.queue, search.entries, node, priority + _SPREAD * owed)
            continue
        cost, judged = it.cost - _TRUST * odds_of(planner, node) // OUTPUT_ONE, judged + 1
        if best == NONE or cost < least:
            best, least = node, cost
    return best


@routine
def write_line(planner: Planner, goal: tuple[int, bool]) -> int:
    """The single moves towards a goal. Gives their number."""
    (node, deals), search, length = goal, planner.search, 0
    if node == NONE:
        return 0
    board = search.reached[0].board
    for index in range(trace(search.nodes, node, planner.shifts)):
        move = planner.shifts[index]
        length, goes_on = play_by_steps(search.layout, board, move, planner.line, length)
        if not goes_on:
            return length
    planner.line[length] = DEAL
    return length + deals
