"""How many cards there are of each rank, in one integer with four bits for each.

Tallies are added and subtracted whole. Rank 0 counts the ground, which is what an empty column
shows.
"""

from typing import Final

from paciencia.solver.bits import count_bits
from paciencia.solver.kernels import helper, routine
from paciencia.solver.spider.board import ACE, KING

_ONE_OF_EACH: Final = sum(1 << 4 * rank for rank in range(ACE, KING + 1))


@helper
def one_of(rank: int) -> int:
    return 1 << 4 * rank


@helper
def sequence(low: int, high: int) -> int:
    """One card of each rank from `low` to `high`, and none if `high` is just below `low`."""
    return _ONE_OF_EACH & one_of(high + 1) - one_of(low)


@helper
def how_many(tally: int, rank: int) -> int:
    return tally >> 4 * rank & 15


@helper
def ranks_in(tally: int) -> int:
    """One card of each rank that the tally has."""
    return (tally | tally >> 1 | tally >> 2 | tally >> 3) & _ONE_OF_EACH


@helper
def total(tally: int) -> int:
    cards = 0
    for bit in range(4):
        cards += count_bits(tally & _ONE_OF_EACH << bit) << bit
    return cards


@routine
def room_for(loose: int, tops: int) -> tuple[int, int]:
    """The most room that is left once loose cards are laid in sequence on these tops.

    Each card needs a card one rank higher, loose or a top, or else the ground. Gives the columns
    that can stay empty, below zero if the cards do not fit; and one card of each *free* rank, of
    which there are more than the loose cards can cover.
    """
    empty, free, parents = how_many(tops, 0), 0, loose + tops
    for rank in range(ACE, KING + 1):
        surplus = how_many(parents, rank + 1) - how_many(loose, rank)
        empty += min(surplus, 0)
        free |= (surplus > 0) * one_of(rank + 1)
    return empty, free | ranks_in(parents) & one_of(ACE)
