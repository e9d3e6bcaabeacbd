"""The complete search: depth first through every choice, so that running out proves a loss.

It leaves out only
- what `board.py` and `choices.py` show to be the same position,
- positions whose outline is lost,
- the alternatives to a safe card's going home from a column (see `safe_home`), or at draw 1 from
  the stock, where that leaves every other card within reach,
- at draw 1, steps from the stock that could wait (see `_needed_from_stock`),
- at draw 3, positions that are lost even at draw 1, where every card is always within reach,
- and what it has tried before. The height of the waste matters only for which card of the stock
  can be played next. So it is no part of a key, and a position that is met again is searched only
  with those cards within reach that were not before.

Keys are exact, and choices form no cycle, so a full table may forget positions at no risk.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, PAUSED, WON
from paciencia.solver.job import Job, allocate, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.klondike.board import CARD, Board, Layout, unmoved
from paciencia.solver.klondike.choices import Child, has_choice, list_choices, settle, take_choice
from paciencia.solver.klondike.game import Game
from paciencia.solver.klondike.masks import CARDS
from paciencia.solver.klondike.outline import count_position, is_hopeless
from paciencia.solver.klondike.scoring import Scorer, Weights, new_scorer, score

_BUCKET: Final = 4
_MOST_WAITING: Final = 1 << 12
_TURN: Final = 64
"""The fewest positions at draw 3 between two questions at draw 1."""


class Visit(Record):
    key: int = field(np.int64)
    tried: int = field(np.int64)
    """The cards that were within reach. Above them, how many cards had not moved."""


BYTES_PER_SLOT: Final = size_of(Visit) * 5 // 4


class Progress(Record):
    count: int = field(np.int64)
    """Of the positions waiting."""
    depth: int = field(np.int64)
    """Of the last one that was tried."""
    cleared: int = field(np.int64)
    """How many on the path to it have been asked about at draw 1."""


class Search(NamedTuple):
    layout: Layout
    progress: Progress
    visits: Array[Visit]
    waiting: Array[Child]
    """A stack. Here a child's `parent` is its depth."""
    path: Array[Child]


@helper
def _new_search(job: Job, layout: Layout, slots: int) -> Search:
    return Search(
        layout,
        allocate_unset(job, Progress, 1)[0],
        allocate(job, Visit, max(slots, _BUCKET)),
        allocate_unset(job, Child, _MOST_WAITING + 1),
        allocate_unset(job, Child, CARDS + 1),
    )


@helper
def _visit(visits: Array[Visit], key: int) -> Visit:
    """The key's own, or else the one that is least worth keeping."""
    first = scramble(key) & len(visits) - _BUCKET
    least = visits[first]
    for index in range(first, first + _BUCKET):
        if visits[index].key == key:
            return visits[index]
        if visits[index].tried < least.tried:
            least = visits[index]
    return least


@helper
def _is_new(visits: Array[Visit], board: Board) -> bool:
    """Note a visit, and put the cards that earlier ones tried out of reach."""
    visit = _visit(visits, board.key)
    if visit.key != board.key:
        visit.key, visit.tried = board.key, board.in_reach | count_bits(unmoved(board)) << CARDS
        return True
    board.in_reach &= ~visit.tried
    visit.tried |= board.in_reach
    return board.in_reach != 0


@helper
def _begin(search: Search, board: Board) -> Board:
    search.waiting[0].board, search.waiting[0].parent = board, 0
    search.progress.count, search.progress.cleared = 1, 0
    return search.waiting[0].board


@routine
def _advance(game: Game, search: Search, scorer: Scorer, share: int) -> int:
    layout, progress, waiting = search.layout, search.progress, search.waiting
    child = waiting[_MOST_WAITING]
    for _ in range(share):
        count_position(game.job)
        first = progress.count = progress.count - 1
        depth = progress.depth = waiting[first].parent
        progress.cleared = min(progress.cleared, depth)
        search.path[depth] = waiting[first]
        board = search.path[depth].board
        if not unmoved(board):
            return WON
        forced = board.bases | board.stock if layout.draw == 1 else board.bases
        for at in range(list_choices(layout, game.choices, board, forced, False)):
            while has_choice(game.choices.arrangements[at]):
                take_choice(layout, game.choices, at, child, False)
                if is_hopeless(game.job, game.layout, game.outlines, child.board):
                    continue
                if not _is_new(search.visits, child.board):
                    continue
                if progress.count == _MOST_WAITING:
                    return FULL
                child.parent = depth + 1
                child.score = score(layout, scorer.weights, child.board)
                child.score -= scorer.burden[child.choice & CARD]
                place = progress.count
                while place > first and waiting[place - 1].score < child.score:
                    waiting[place] = waiting[place - 1]
                    place -= 1
                waiting[place] = child
                progress.count += 1
        if not progress.count:
            return EXHAUSTED
    return PAUSED


@routine
def _forget(visits: Array[Visit], children: Array[Child], count: int) -> None:
    for index in range(count):
        visit = _visit(visits, children[index].board.key)
        visit.key = visit.tried = 0


@helper
def _is_lost_at_draw_1(game: Game, easier: Search, scorer: Scorer, board: Board, most: int) -> bool:
    """The table is kept for the next question, with only those positions that were lost."""
    _begin(easier, board).in_reach = board.stock
    outcome = _advance(game, easier, scorer, most)
    if outcome == FULL:
        for index in range(len(easier.visits)):
            easier.visits[index].key = easier.visits[index].tried = 0
    elif outcome != EXHAUSTED:
        _forget(easier.visits, easier.waiting, easier.progress.count)
        _forget(easier.visits, easier.path, easier.progress.depth + 1)
    return outcome == EXHAUSTED


@helper
def _advance_with_questions(game: Game, real: Search, scorer: Scorer, most: int) -> int:
    """Between turns of the search, ask at draw 1 about the first position on its path that has
    not been asked about. The longer the answer takes, the longer the next turn."""
    job, progress = game.job, real.progress
    layouts = allocate_unset(job, Layout, 1)
    layouts[0] = game.layout
    layouts[0].draw = 1
    easier = _new_search(job, layouts[0], len(real.visits) // 4)
    end, turn = job.positions + most, _TURN
    while job.positions < end:
        outcome = _advance(game, real, scorer, min(turn, end - job.positions))
        if outcome != PAUSED:
            return outcome
        began, depth, turn = job.positions, progress.cleared, _TURN
        if depth > progress.depth or began >= end:
            continue
        if _is_lost_at_draw_1(game, easier, scorer, real.path[depth].board, end - began):
            while progress.count and real.waiting[progress.count - 1].parent > depth:
                progress.count -= 1
            if not progress.count:
                return EXHAUSTED
        else:
            progress.cleared += 1
            turn += job.positions - began
    return FULL


@routine
def search(game: Game, weights: Weights, slots: int, most: int) -> int:
    """Try about so many positions at most, with a table whose size is a power of two.

    A win's choices are left in `game.win`.
    """
    job, layout, used = game.job, game.layout, game.job.used
    scorer, real = new_scorer(job, layout, weights), _new_search(job, layout, slots)
    settle(layout, _begin(real, layout.start), False)
    if layout.draw == 1:
        outcome = _advance(game, real, scorer, most)
    else:
        outcome = _advance_with_questions(game, real, scorer, most)
    for depth in range(real.progress.depth if outcome == WON else 0):
        game.win[depth] = real.path[depth + 1].choice
    job.used = used
    return FULL if outcome == PAUSED else outcome
