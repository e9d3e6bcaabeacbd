"""An easier game, in which a loss is still a loss.

An *outline* is a set of fixed cards, and a deal has at most 40,320. In this game all the other
cards may be laid out afresh before each move of a base: any part of a suit at home, any of the
cards that began in the stock back in it, and the rest on parents. A real move of a base is made
from one such arrangement, so every real win is a win here. Most lost deals are lost here too, as
a few cards block one another whatever the others do.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.job import Job, allocate, allocate_unset, stop, stop_if_late
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.board import COLUMNS, OUTLINE_SHIFT, Board, Layout, turn_up
from paciencia.solver.klondike.masks import (
    ALL_CARDS,
    CARDS,
    KINGS,
    below_all,
    both,
    either,
    from_here_up,
    lower_in_suit,
    pair_of,
    parents,
)
from paciencia.solver.meter import SLICE

_UNSEEN, _LOST, _WON = 0, 1, 2
_CHOICES_OF_SUIT: Final = 4


class Frame(Record):
    fixed: int = field(np.int64)
    bases: int = field(np.int64)
    untried: int = field(np.int64)
    number: int = field(np.int64)


class Outlines(NamedTuple):
    verdicts: Array[int]
    path: Array[Frame]


@helper
def room_for_outlines(job: Job, layout: Layout) -> Outlines:
    verdicts = allocate(job, np.uint8, layout.outlines)
    verdicts[0] = _WON
    return Outlines(verdicts, allocate_unset(job, Frame, CARDS + 1))


@helper
def count_position(job: Job) -> None:
    """Ends the job if its budget is spent."""
    if job.positions >= job.most_positions:
        stop(job)
    job.positions += 1
    if job.positions % SLICE == 0:
        stop_if_late(job)


@helper
def _can_lay_out(bases: int, loose: int, home: int, stock: int, staying: int, empty: int) -> bool:
    """Whether every loose card can have a parent, given that more cards may be made loose.

    Going up the ranks, a parent is added only where one is lacking, which leaves the fewest to
    seat at each rank. It comes from the stock if it can. Otherwise it comes from home, and so do
    the higher cards of its suit. Which twin that is can be a choice only once for each colour.
    """
    for preference in range(_CHOICES_OF_SUIT):
        out, left, had_choice = loose, home, False
        while True:
            needed, shown = parents(out), bases | out
            lacking = both(needed) & ~both(shown) | either(needed) & ~either(shown)
            if not lacking:
                if count_bits(out & KINGS) <= empty:
                    return True
                break
            pair = pair_of(lowest_bit(lacking))
            found = pair & stock & ~left & ~out or pair & left & ~staying
            if not found:
                break
            card = lowest_bit(found)
            if found & left == pair:
                card += preference >> (card >> 1 & 1) & 1
                had_choice = True
            out |= 1 << card | left & from_here_up(card) & ~stock
            left &= ~from_here_up(card)
        if not had_choice:
            break
    return False


@routine
def _can_leave(stock: int, fixed: int, bases: int, card: int) -> bool:
    home, lower = below_all(fixed), lower_in_suit(card)
    loose, others = ALL_CARDS & ~(fixed | home | stock), bases ^ 1 << card
    empty = COLUMNS - count_bits(bases)
    if not lower & ~home and _can_lay_out(others, loose, home, stock, lower, empty):
        return True
    return _can_lay_out(others, loose | 1 << card, home, stock, 0, empty)


@routine
def _search(job: Job, layout: Layout, outlines: Outlines, board: Board) -> None:
    """Depth first. The outlines on the path count as lost until a win is met."""
    verdicts, path = outlines
    path[0].fixed, path[0].bases, path[0].untried = board.fixed, board.bases, board.bases
    path[0].number = board.key >> OUTLINE_SHIFT
    verdicts[path[0].number] = _LOST
    depth = 0
    while depth >= 0:
        here = path[depth]
        if not here.untried:
            depth -= 1
            continue
        card = lowest_bit(here.untried)
        here.untried &= here.untried - 1
        number = here.number - (layout.key_part[card] >> OUTLINE_SHIFT)
        if verdicts[number] == _LOST:
            continue
        if not _can_leave(layout.start.stock, here.fixed, here.bases, card):
            continue
        if verdicts[number] == _WON:
            for earlier in range(depth + 1):
                verdicts[path[earlier].number] = _WON
            return
        count_position(job)
        depth += 1
        after = path[depth]
        after.fixed, after.bases = turn_up(layout, here.fixed, here.bases, card)
        after.untried, after.number, verdicts[number] = after.bases, number, _LOST


@helper
def is_hopeless(job: Job, layout: Layout, outlines: Outlines, board: Board) -> bool:
    number = board.key >> OUTLINE_SHIFT
    if outlines.verdicts[number] == _UNSEEN:
        _search(job, layout, outlines, board)
    return outlines.verdicts[number] == _LOST
