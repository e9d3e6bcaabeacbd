"""How far a position looks from a win. Scores order the search and never prune it."""

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, lowest_bit
from paciencia.solver.kernels import Record, field, helper
from paciencia.solver.open_deck.cards import GROUND, ONE_SUIT, rank, wanted_home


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
    """A card directly on one that is not a rank higher."""
    out_of_order_blocking: int = field(np.int32)
    """The same, where it is above a lower one."""
    column: int = field(np.int32)
    """A column in use."""
    column_low: int = field(np.int32)
    """Each rank between its bottom card and a King."""
    no_empty_column: int = field(np.int32)
    covering_wanted: int = field(np.int32)
    """A card above the next card of a foundation."""
    wanted_covered: int = field(np.int32)
    """A foundation whose next card is not a top card."""
    rank_covered: int = field(np.int32)
    """A rank with no top card, so that nothing can be placed on that rank."""
    rank_scarce: int = field(np.int32)
    """A rank with fewer than two top cards."""
    uneven_home: int = field(np.int32)
    """Each rank between the highest foundation and the lowest."""
    revisit: int = field(np.int32)
    """Each doubling of the visits to positions with the same cards fixed and home."""


@helper
def card_cost(weights: Weights, card: int, parent: int, pile: int) -> int:
    """The cost of a card that lies on `parent`, the top of `pile`."""
    if parent == GROUND:
        return weights.card + weights.column + weights.column_low * (12 - rank(card))
    out_of_order = rank(parent) != rank(card) + 1
    cost = weights.card + weights.out_of_order * out_of_order
    lower = pile & (1 << 4 * rank(card)) - 1
    lowest = rank(lowest_bit(lower))
    return cost + (lower != 0) * (
        weights.blocking
        + weights.blocking_own_suit * (lower & ONE_SUIT << (card & 3) != 0)
        + weights.blocked * count_bits(lower)
        + weights.blocked_gap * (rank(card) - lowest)
        + weights.blocked_low * (12 - lowest)
        + weights.out_of_order_blocking * out_of_order
    )


@helper
def table_cost(weights: Weights, tops: int, home: int, empty: int, covering: int) -> int:
    """The cost of the features that belong to no one column."""
    either, both = tops | tops >> 1, tops & tops >> 1
    one_up = (either | either >> 2) & ONE_SUIT
    two_up = (both | both >> 2 | either & either >> 2) & ONE_SUIT
    lowest = rank(lowest_bit(~home))
    # Only ranks that some card still on the table may need to lie on.
    needed = ONE_SUIT >> 4 * (lowest + 2) << 4 * (lowest + 2)
    return (
        weights.rank_covered * count_bits(needed & ~one_up)
        + weights.rank_scarce * count_bits(needed & ~two_up)
        + weights.wanted_covered * count_bits(wanted_home(home) & ~tops)
        + weights.uneven_home * (rank(bit_length(home) + 3) - lowest)
        + weights.covering_wanted * covering
        + weights.no_empty_column * (empty == 0)
    )
