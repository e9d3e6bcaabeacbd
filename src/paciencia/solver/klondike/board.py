"""A Klondike position, and the steps that change it.

Every card is *fixed* (face down, or the first face-up card of a column, its *base*), *loose* (on a
parent, or a King at the bottom of a column), home, or in the stock, which here includes the waste.

A *step* sends one card home, or to a column with whatever lies on it. Two kinds of move are no
steps, and are only counted. Deals are made when a step needs a card of the stock. And a loose card
can only move between a parent and its twin, and back again at will. The two are alike until one
goes home, so that move is made when a step sends the covered twin home.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits
from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.masks import (
    ALL_CARDS,
    CARDS,
    KINGS,
    both,
    card_of,
    children,
    either,
    pair_of,
    parents,
    twins,
    wanted_home,
)

COLUMNS: Final = 7
TO_HOME: Final = 64
"""A step is a card, plus this if it goes home."""
CARD: Final = TO_HOME - 1

HOMES: Final = 0xFFFF
"""The part of a key that tells the foundations' heights."""
_STOCK_SHIFT: Final = 16
OUTLINE_SHIFT: Final = 40
"""From this bit up, a key numbers the set of fixed cards."""

_MOST_IN_STOCK: Final = 24
_EVERY_THIRD: Final = sum(1 << place for place in range(3, _MOST_IN_STOCK + 1, 3))


class Board(Record):
    fixed: int = field(np.int64)
    bases: int = field(np.int64)
    loose: int = field(np.int64)
    home: int = field(np.int64)
    stock: int = field(np.int64)
    waste: int = field(np.int64)
    in_reach: int = field(np.int64)
    """The cards of the stock that deals alone can bring to the top of the waste."""
    key: int = field(np.int64)
    """The same for two boards exactly when their fixed, loose, home and stock cards are."""

    # The rest bears only on the length of a line.
    crossed: int = field(np.int64)
    """The pairs of twins on which loose cards lie the other way round than `parents` gives."""
    undecided: int = field(np.int64)
    """The pairs that were both free when a card came, which may yet be said to lie on either."""
    cost: int = field(np.int64)
    """The moves so far, beyond one for each card that has gone home."""


class Layout(Record):
    """Where the cards lay when the search began."""

    start: Board = field(Board)
    draw: int = field(np.int64)
    columns: Array[int] = field(np.int64, COLUMNS)
    outlines: int = field(np.int64)
    """How many sets of fixed cards there are."""
    stock_size: int = field(np.int64)
    order: Array[int] = field(np.int8, _MOST_IN_STOCK)
    """The stock from the bottom of the waste on. Dealing never changes this order."""
    beneath: Array[int] = field(np.int64, CARDS)
    """The cards under a fixed card, or before one in that order."""
    next_base: Array[int] = field(np.int64, CARDS)
    """The card that a base uncovers, as a mask."""
    key_part: Array[int] = field(np.int64, CARDS)


@helper
def unmoved(board: Board) -> int:
    """With none of these left the game is won, as the lowest card can always go home."""
    return board.fixed | board.stock


@helper
def tops(board: Board) -> int:
    """The last card of each column."""
    under = parents(board.loose)
    return (board.bases | board.loose) & ~(under & ~board.crossed | twins(under) & board.crossed)


@helper
def empty_columns(board: Board) -> int:
    return COLUMNS - count_bits(board.bases | board.loose & KINGS)


@helper
def can_land(board: Board) -> int:
    """The cards for which a column has room, wherever they are."""
    return children(either(tops(board))) | KINGS * (empty_columns(board) > 0)


@helper
def can_go_home(board: Board) -> int:
    """With the help of deals, or of a move from a card to its twin."""
    free = either(tops(board)) & (board.bases | board.loose)
    return wanted_home(board.home) & (free | board.in_reach)


@helper
def uncovered(board: Board) -> int:
    """The cards that could leave their columns without such a move."""
    free = tops(board)
    return free | twins(free) & board.undecided


@helper
def _find_reach(layout: Layout, board: Board) -> int:
    if layout.draw == 1:
        return board.stock
    # Counting from 1: the top of the waste and every third card on, in this pass and the next.
    top, last = count_bits(board.waste), count_bits(board.stock)
    places = (_EVERY_THIRD | 1) << top | _EVERY_THIRD | 1 << last
    in_reach = 0
    for index in range(layout.stock_size):
        is_there = board.stock >> layout.order[index] & 1
        places >>= is_there
        in_reach |= (places & is_there) << layout.order[index]
    return in_reach


@helper
def deals_for(layout: Layout, cards: int) -> int:
    return cards if layout.draw == 1 else (cards + 2) // 3


@helper
def deals_to(layout: Layout, board: Board, card: int) -> int:
    """The fewest that bring a card within reach to the top of the waste."""
    top, last = count_bits(board.waste), count_bits(board.stock)
    place = count_bits(board.stock & layout.beneath[card]) + 1
    if place >= top and (layout.draw == 1 or place == last or (place - top) % 3 == 0):
        return deals_for(layout, place - top)
    return deals_for(layout, last - top) + 1 + deals_for(layout, place)


@helper
def turn_up(layout: Layout, fixed: int, bases: int, card: int) -> tuple[int, int]:
    """The fixed cards and the bases, once this base has left."""
    fixed, base = fixed ^ 1 << card, layout.next_base[card]
    if base & KINGS and layout.beneath[card] == base:
        fixed, base = fixed ^ base, 0
    return fixed, bases ^ 1 << card | base


@helper
def _land(board: Board, card: int) -> None:
    parent = parents(1 << card)
    pair = either(parent)
    free = tops(board) & pair
    board.undecided |= both(free)
    if free != pair:
        board.crossed = board.crossed & ~pair | pair * (free != parent)
    board.loose |= 1 << card
    board.cost += 1
    if board.home >> card & 1:
        board.home ^= 1 << card
        board.key -= 1 << 4 * (card & 3)
        board.cost += 1


@helper
def _go_home(board: Board, card: int) -> None:
    pair = pair_of(card)
    if not (tops(board) | board.stock) >> card & 1:
        board.crossed ^= pair
        board.cost += not board.undecided & pair
    board.undecided &= ~pair
    board.loose &= ~(1 << card)
    board.home |= 1 << card
    board.key += 1 << 4 * (card & 3)


@routine
def play(layout: Layout, board: Board, step: int) -> None:
    card = step & CARD
    if step & TO_HOME:
        _go_home(board, card)
    else:
        _land(board, card)
    if board.stock >> card & 1:
        board.cost += deals_to(layout, board, card)
        board.stock ^= 1 << card
        board.waste = board.stock & layout.beneath[card]
        board.in_reach = _find_reach(layout, board)
        board.key -= layout.key_part[card]
    elif board.bases >> card & 1:
        board.fixed, board.bases = turn_up(layout, board.fixed, board.bases, card)
        board.loose |= layout.next_base[card] & ~board.fixed
        board.key -= layout.key_part[card]


@helper
def _end_of_pile(faces: Array[int], start: int) -> int:
    # Without the bound LLVM would call the C library's `strlen`, which a browser does not have.
    while start < len(faces) and faces[start]:
        start += 1
    return start


@helper
def _add_to_stock(layout: Layout, card: int) -> None:
    layout.order[layout.stock_size], layout.beneath[card] = card, layout.start.stock
    layout.key_part[card] = 1 << _STOCK_SHIFT + layout.stock_size
    layout.stock_size += 1
    layout.start.stock |= 1 << card
    layout.start.key += layout.key_part[card]


@helper
def _add_column(layout: Layout, faces: Array[int], start: int, end: int) -> int:
    """Gives its cards."""
    board, pile, below, must_leave = layout.start, 0, 0, 0
    for index in range(start, end):
        card = card_of(faces[index])
        layout.beneath[card], layout.next_base[card] = pile, below
        is_bottom_king = not pile and KINGS >> card & 1 != 0
        if pile & ~board.fixed or pile & board.bases or (is_bottom_king and faces[index] < DOWN):
            board.loose |= 1 << card
            board.crossed |= either(below) * (below != parents(1 << card))
        else:
            board.fixed |= 1 << card
            board.bases |= (faces[index] < DOWN) << card
            if not is_bottom_king:
                layout.key_part[card] = layout.outlines << OUTLINE_SHIFT
                board.key += layout.key_part[card]
                must_leave += 1
        pile, below = pile | 1 << card, 1 << card
    layout.outlines *= must_leave + 1
    return pile


@routine
def set_out(layout: Layout, faces: Array[int], draw: int) -> None:
    """Fill in a zeroed layout from cards in the form of `Job.cards`."""
    board, stock_end = layout.start, _end_of_pile(faces, 0)
    layout.draw, layout.outlines = draw, 1
    start = stock_end + 1
    for column in range(COLUMNS):
        end = _end_of_pile(faces, start)
        layout.columns[column] = _add_column(layout, faces, start, end)
        start = end + 1
    for index in range(start, _end_of_pile(faces, start)):
        _add_to_stock(layout, card_of(faces[index]))
    board.waste = board.stock
    for index in range(stock_end - 1, -1, -1):
        _add_to_stock(layout, card_of(faces[index]))
    board.in_reach = _find_reach(layout, board)
    board.home = ALL_CARDS & ~(unmoved(board) | board.loose)
    for card in range(CARDS):
        board.key += (board.home >> card & 1) << 4 * (card & 3)
