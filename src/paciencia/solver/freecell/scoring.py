"""How far a position looks from a win. Scores order the search and never prune it."""

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.freecell.board import (
    CELLS,
    children,
    parents,
)
from paciencia.solver.kernels import Record, field, helper
from paciencia.solver.open_deck.cards import GROUND, ONE_SUIT, rank, wanted_home


class Weights(Record):
    """What each feature costs. `benchmarks/fit.py` chooses the numbers."""

    card: int = field(np.int32)
    """A card that is not home."""
    blocking_own_suit: int = field(np.int32)
    """A card above a lower one of its suit, which must move before it can go home."""
    blocked_gap: int = field(np.int32)
    """Each rank by which a card is higher than the lowest beneath it."""
    out_of_order: int = field(np.int32)
    """A card directly on one that is not its parent."""
    out_of_order_own_suit: int = field(np.int32)
    """The same, where it is above a lower one of its suit."""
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
    no_room: int = field(np.int32)
    """No cell or column is empty."""
    little_room: int = field(np.int32)
    """At most one is."""
    some_room: int = field(np.int32)
    """At most two are."""
    covering_wanted: int = field(np.int32)
    """A card above the next card of a foundation."""
    wanted_free: int = field(np.int32)
    """Such a next card, where it is free."""
    top_has_place: int = field(np.int32)
    """A fixed top card whose parent is a top card."""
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
    own_suit = pile & ONE_SUIT << (card & 3) & (1 << card) - 1 != 0
    gap = rank(card) - rank(lowest_bit(pile | 1 << card))
    out_of_order = (~parents(card) >> parent & 1) * (
        weights.out_of_order
        + weights.out_of_order_own_suit * own_suit
        + weights.above_parent * count_bits(pile & parents(card))
    )
    blocking = weights.blocking_own_suit * own_suit + weights.blocked_gap * gap
    return weights.card + blocking + out_of_order


@helper
def table_cost(weights: Weights, tops: int, cells: int, fixed: int, home: int, empty: int) -> int:
    """The cost of the features that belong to no one card."""
    room, wanted = CELLS - count_bits(cells) + empty, wanted_home(home)
    return (
        weights.no_room * (room == 0)
        + weights.little_room * (room <= 1)
        + weights.some_room * (room <= 2)
        + weights.wanted_free * count_bits(wanted & (tops | cells))
        + weights.top_has_place * count_bits(children(tops) & tops & fixed)
    )
