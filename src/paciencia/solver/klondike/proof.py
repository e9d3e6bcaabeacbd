"""The complete search: depth first through every choice, so that running out proves a loss.

It leaves out only
- what `board.py` and `choices.py` show to be the same position,
- positions whose outline is lost,
- the alternatives to a safe card's going home from a column (see `safe_home`), or at draw 1 from
  the stock, where that leaves every other card within reach,
- and what it has tried before. The height of the waste matters only for which card of the stock
  can be played next. So it is no part of a key, and a position that is met again is searched only
  with those cards within reach that were not before.

Keys are exact, and choices form no cycle, so a full table may forget positions at no risk.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, WON
from paciencia.solver.job import allocate, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.klondike.board import CARD, Board, unmoved
from paciencia.solver.klondike.choices import Child, has_choice, list_choices, settle, take_choice
from paciencia.solver.klondike.game import Game
from paciencia.solver.klondike.masks import CARDS
from paciencia.solver.klondike.outline import count_position, is_hopeless
from paciencia.solver.klondike.scoring import Weights, new_scorer, score

_BUCKET: Final = 4
_MOST_WAITING: Final = 1 << 13


class Visit(Record):
    key: int = field(np.int64)
    tried: int = field(np.int64)
    """The cards that were within reach. Above them, how many cards had not moved."""


BYTES_PER_SLOT: Final = size_of(Visit)


@helper
def _is_new(visits: Array[Visit], board: Board) -> bool:
    """Note a visit, and put the cards that earlier ones tried out of reach."""
    first = scramble(board.key) & len(visits) - _BUCKET
    least = visits[first]
    for index in range(first, first + _BUCKET):
        visit = visits[index]
        if visit.key == board.key:
            board.in_reach &= ~visit.tried
            visit.tried |= board.in_reach
            return board.in_reach != 0
        if visit.tried < least.tried:
            least = visit
    least.key, least.tried = board.key, board.in_reach | count_bits(unmoved(board)) << CARDS
    return True


@routine
def search(game: Game, weights: Weights, slots: int, most: int) -> int:
    """Try at most so many positions, with a table whose size is a power of two, from 4 up.

    A win's choices are left in `game.win`.
    """
    job, layout, used = game.job, game.layout, game.job.used
    scorer, visits = new_scorer(job, layout, weights), allocate(job, Visit, slots)
    waiting, current = allocate_unset(job, Child, _MOST_WAITING), allocate_unset(job, Child, 2)
    job.used = used
    waiting[0].board, waiting[0].parent = layout.start, -1
    settle(layout, waiting[0].board, False)
    count = 1
    for _ in range(most):
        count_position(job)
        count -= 1
        current[0] = waiting[count]
        board, depth, first = current[0].board, current[0].parent + 1, count
        if depth:
            game.win[depth - 1] = current[0].choice
        if not unmoved(board):
            return WON
        forced = board.bases | board.stock if layout.draw == 1 else board.bases
        for at in range(list_choices(layout, game.choices, board, forced, False)):
            while has_choice(game.choices.arrangements[at]):
                child = current[1]
                take_choice(layout, game.choices, at, child, False)
                if is_hopeless(job, layout, game.outlines, child.board):
                    continue
                if not _is_new(visits, child.board):
                    continue
                if count == _MOST_WAITING:
                    return FULL
                child.parent = depth
                child.score = score(layout, weights, child.board)
                child.score -= scorer.burden[child.choice & CARD]
                place = count
                while place > first and waiting[place - 1].score < child.score:
                    waiting[place] = waiting[place - 1]
                    place -= 1
                waiting[place] = child
                count += 1
        if not count:
            return EXHAUSTED
    return FULL
