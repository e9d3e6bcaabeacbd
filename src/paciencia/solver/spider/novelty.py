"""The order in which the complete search takes positions. Nothing here can lose a win.

The way to a hard win often leads through worse positions: a mixed pile is taken apart, with the
last empty column filled, to get at one card. By cost alone a search would first try every harmless
rearrangement, and there are millions. So a position is pushed back for each doubling of the times
that its rarest *trait* has been met. A trait is how far one pile has been taken apart or one suit
put together, with a number of empty columns and a *shape*: the cards that lie out of sequence.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, scramble, wrapping_add
from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import (
    COLUMNS,
    GROUND,
    HIDDEN,
    KING,
    Board,
    Layout,
    rank,
)
from paciencia.solver.spider.counting import SUITS

_OFF_SUIT: Final = 2
_BREAK: Final = 6
_COLUMN: Final = 7
_SUIT: Final = 40
_PER_TRAIT_DOUBLING: Final = 14
_PER_SHAPE_DOUBLING: Final = 3
_NEARLY_A_SUIT: Final = 8
"""Joints of one suit, from which on their number is a trait."""


class Traits(Record):
    shape: int = field(np.int64)
    size: int = field(np.int64)
    slots: Array[int] = field(np.int64, COLUMNS + SUITS + 1)
    """Where each is counted."""


@helper
def _is_in_sequence(upper: int, lower: int) -> bool:
    return rank(lower) == rank(upper) + 1 and not lower & DOWN


@helper
def joint_cost(upper: int, lower: int) -> int:
    """Of one face lying on another."""
    if not lower:
        return _COLUMN * (rank(upper) != KING)
    return _OFF_SUIT * (lower != upper + 1) if _is_in_sequence(upper, lower) else _BREAK


@routine
def cost(layout: Layout, board: Board) -> int:
    joints = _BREAK * board.stock
    for column in range(COLUMNS):
        card = board.top[column]
        while card != GROUND:
            joints += joint_cost(layout.face[card], layout.face[board.under[card]])
            card = board.under[card] & ~HIDDEN
    return joints + _SUIT * ((board.on_table + board.stock) // KING)


@helper
def _add(traits: Traits, trait: int) -> None:
    traits.slots[traits.size] = trait
    traits.size += 1


@routine
def describe(layout: Layout, board: Board, traits: Traits, met: Array[int]) -> int:
    """Work out a position's traits, and give its penalty."""
    shape, in_suit, traits.size = board.stock, 0, 0
    for column in range(COLUMNS):
        card, changes_of_suit = board.top[column], 0
        if card == GROUND:
            continue
        while _is_in_sequence(layout.face[card], layout.face[board.under[card]]):
            face, card = layout.face[card], board.under[card]
            if layout.face[card] == face + 1:
                in_suit |= 1 << face
            else:
                changes_of_suit += 1
        if board.under[card] != GROUND:
            joint = scramble(card << 8 | board.under[card])
            shape = wrapping_add(shape, joint)
            _add(traits, joint ^ changes_of_suit)
    for suit in range(SUITS):
        joints = count_bits(in_suit >> 16 * suit & 0xFFFF)
        if joints >= _NEARLY_A_SUIT:
            _add(traits, suit << 4 | joints)
    _add(traits, 0)
    traits.shape, setting = shape, scramble(shape ^ count_bits(board.empty))
    fewest = 1 << 30
    for index in range(traits.size):
        traits.slots[index] = scramble(setting ^ traits.slots[index]) & len(met) - 1
        fewest = min(fewest, met[traits.slots[index]])
    shapes = met[shape & len(met) - 1]
    return _PER_TRAIT_DOUBLING * bit_length(fewest) + _PER_SHAPE_DOUBLING * bit_length(shapes)


@helper
def meet(traits: Traits, met: Array[int]) -> None:
    met[traits.shape & len(met) - 1] += 1
    for index in range(traits.size):
        met[traits.slots[index]] += 1
