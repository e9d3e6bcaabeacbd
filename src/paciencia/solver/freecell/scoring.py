"""How far a position looks from a win. Scores order the search and never prune it."""

from typing import Final

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, lowest_bit
from paciencia.solver.freecell.board import (
    CELLS,
    Board,
    Layout,
    children,
    column_of,
    parents,
)
from paciencia.solver.kernels import Record, field, helper
from paciencia.solver.open_deck.cards import GROUND, ONE_SUIT, rank, wanted_home

TOTAL_WEIGHT: Final = 400


class Weights(Record):
    """What each feature costs. `benchmarks/fit.py` chooses the numbers."""

    card: int = field(np.int32)
    """A card that is not home."""
    blocking: int = field(np.int32)
    """A card somewhere above a lower one."""
    blocking_own_suit: int = field(np.int32)
    """A card above a lower one of its suit, which must move before it can go home."""
    blocked: int = field(np.int32)
    """Each lower card beneath it."""
    blocked_gap: int = field(np.int32)
    """Each rank between it and the lowest card beneath."""
    blocked_low: int = field(np.int32)
    """Each rank between that lowest card and a King."""
    out_of_order: int = field(np.int32)
    """A card directly on one that is not its parent."""
    out_of_order_blocking: int = field(np.int32)
    """The same, where it is above a lower one."""
    out_of_order_own_suit: int = field(np.int32)
    """The same, where that one is of its suit."""
    above_parent: int = field(np.int32)
    """Each parent of a card out of order that is buried beneath it."""
    column: int = field(np.int32)
    """A column in use."""
    column_low: int = field(np.int32)
    """Each rank between its bottom card and a King."""
    cell: int = field(np.int32)
    """A cell in use."""
    cell_high: int = field(np.int32)
    """Each rank of its card."""
    no_empty_column: int = field(np.int32)
    no_room: int = field(np.int32)
    """No cell or column is empty."""
    little_room: int = field(np.int32)
    """At most one is."""
    some_room: int = field(np.int32)
    """At most two are."""
    no_move: int = field(np.int32)
    """There is no room, and no card in a cell or fixed has a place to go."""
    covering_wanted: int = field(np.int32)
    """A card above the next card of a foundation."""
    wanted_free: int = field(np.int32)
    """Such a next card that is free."""
    wanted_second: int = field(np.int32)
    """Or that is second from the top."""
    cell_has_place: int = field(np.int32)
    """A card in a cell whose parent is a top card."""
    cell_near_place: int = field(np.int32)
    """Or is second from the top."""
    top_has_place: int = field(np.int32)
    """A fixed top card whose parent is a top card."""
    top_near_place: int = field(np.int32)
    """The same, where one of the two is second from the top."""
    uneven_home: int = field(np.int32)
    """Each rank between the highest foundation and the lowest."""
    revisit: int = field(np.int32)
    """Each doubling of the visits to positions with the same cards fixed and home."""


@helper
def cell_cost(weights: Weights, card: int) -> int:
    return weights.card + weights.cell + weights.cell_high * rank(card)


@helper
def card_cost(weights: Weights, card: int, parent: int, pile: int) -> int:
    """The cost of a card that lies on `parent`, the top of `pile`."""
    if parent == GROUND:
        return weights.card + weights.column + weights.column_low * (12 - rank(card))
    lower = pile & (1 << 4 * rank(card)) - 1
    own_suit, lowest = lower & ONE_SUIT << (card & 3) != 0, rank(lowest_bit(lower))
    blocking = (lower != 0) * (
        weights.blocking
        + weights.blocking_own_suit * own_suit
        + weights.blocked * count_bits(lower)
        + weights.blocked_gap * (rank(card) - lowest)
        + weights.blocked_low * (12 - lowest)
    )
    out_of_order = (~parents(card) >> parent & 1) * (
        weights.out_of_order
        + weights.out_of_order_blocking * (lower != 0)
        + weights.out_of_order_own_suit * own_suit
        + weights.above_parent * count_bits(pile & parents(card))
    )
    return weights.card + blocking + out_of_order


@helper
def run_cost(weights: Weights, run: int, parent: int, pile: int) -> int:
    """The cost of a run that lies on `parent`, the top of `pile`."""
    cost = 0
    while run:
        card = bit_length(run) - 1
        cost += card_cost(weights, card, parent, pile)
        run, parent, pile = run ^ 1 << card, card, pile | 1 << card
    return cost


@helper
def table_cost(
    weights: Weights, tops: int, seconds: int, cells: int, fixed: int, home: int, empty: int
) -> int:
    """The cost of the features that belong to no one card. `seconds` lie just under the tops."""
    room, wanted = CELLS - count_bits(cells) + empty, wanted_home(home)
    placed, nearly = children(tops), children(seconds)
    free = wanted & (tops | cells)
    return (
        weights.no_empty_column * (empty == 0)
        + weights.no_room * (room == 0)
        + weights.little_room * (room <= 1)
        + weights.some_room * (room <= 2)
        + weights.no_move * (room | free | placed & (cells | tops & fixed) == 0)
        + weights.wanted_free * count_bits(free)
        + weights.wanted_second * count_bits(wanted & seconds)
        + weights.cell_has_place * count_bits(placed & cells)
        + weights.cell_near_place * count_bits(nearly & cells)
        + weights.top_has_place * count_bits(placed & tops & fixed)
        + weights.top_near_place * count_bits((nearly & tops | placed & seconds) & fixed)
        + weights.uneven_home * (rank(bit_length(home) + 3) - rank(lowest_bit(~home)))
    )


@helper
def cards_above(layout: Layout, board: Board, cards: int) -> int:
    """How many cards lie above each of these, added up."""
    total, cards = 0, cards & ~board.cells
    while cards:
        card = lowest_bit(cards)
        cards ^= 1 << card
        pile = board.piles[column_of(board, card)]
        if_fixed = count_bits(pile) - layout.height[card]
        if_loose = count_bits(pile & ~board.fixed & (1 << card) - 1)
        total += if_fixed if board.fixed >> card & 1 else if_loose
    return total
