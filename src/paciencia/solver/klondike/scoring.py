"""How far a position looks from a win. Scores order a search and never prune a proof."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.job import Job, allocate_one
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.board import Board, Layout, can_land, deals_for, empty_columns, tops
from paciencia.solver.klondike.masks import (
    CARDS,
    KINGS,
    below_all,
    both,
    children,
    either,
    lower_in_rank,
    lower_in_suit,
    parents,
    safe_home,
    wanted_home,
)

_PRECISION: Final = 16


class Weights(Record):
    """What each feature costs. `benchmarks/fit.py` chooses the numbers."""

    move: int = field(np.int32)
    """A move made, beyond one for each card home."""

    # Of each fixed card.
    fixed: int = field(np.int32)
    fixed_rank: int = field(np.int32)
    fixed_king: int = field(np.int32)
    height: int = field(np.int32)
    """Each card beneath it."""
    over_lower: int = field(np.int32)
    """Each of those that is lower."""
    over_low: int = field(np.int32)
    """Each rank between the lowest of those and a King."""
    over_suit: int = field(np.int32)
    """Lying above a lower card of its suit, so that it must go to another column."""
    over_parent: int = field(np.int32)
    over_suit_and_parent: int = field(np.int32)
    over_twin: int = field(np.int32)

    # Of each card in the stock.
    stock_rank: int = field(np.int32)
    stock_low: int = field(np.int32)
    """Each rank below a 6."""
    stock_king: int = field(np.int32)
    stock_place: int = field(np.int32)

    # Of the position.
    deal_left: int = field(np.int32)
    waste: int = field(np.int32)
    waste_over_lower: int = field(np.int32)
    waste_over_suit: int = field(np.int32)
    waste_wanted: int = field(np.int32)
    waste_parent: int = field(np.int32)
    """A card in the waste that a fixed card may need."""
    in_reach: int = field(np.int32)
    stock_landing: int = field(np.int32)
    stock_going: int = field(np.int32)
    base_landing: int = field(np.int32)
    base_going: int = field(np.int32)
    base_waiting: int = field(np.int32)
    """A base with a parent within reach in the stock."""
    home: int = field(np.int32)
    home_unsafe: int = field(np.int32)
    wanted_face_down: int = field(np.int32)
    wanted_covered: int = field(np.int32)
    could_be_home: int = field(np.int32)
    """A card with no fixed card below it in its suit."""
    could_be_home_now: int = field(np.int32)
    """The same, with none in the stock either."""
    no_parent: int = field(np.int32)
    """A fixed card whose parents are face down or home."""
    twin_took_parent: int = field(np.int32)
    """A fixed card whose twin lies on the only parent to be had."""
    loose_twins: int = field(np.int32)
    no_room_for_king: int = field(np.int32)


def scale_into(weights: Weights, fitted: Mapping[str, float]) -> None:
    for name in Weights.fields:
        setattr(weights, name, round(_PRECISION * fitted[name]))


class Scorer(Record):
    weights: Weights = field(Weights)
    burden: Array[int] = field(np.int32, CARDS)
    """What a card costs until it has moved."""
    blockers: int = field(np.int64)
    """The fixed cards that lie above lower ones of their suit."""


@helper
def _fixed_burden(weights: Weights, card: int, beneath: int) -> int:
    over_suit = beneath & lower_in_suit(card) != 0
    over_parents = count_bits(beneath & either(parents(1 << card)))
    return (
        weights.fixed
        + weights.fixed_rank * ((card >> 2) - 6) // 4
        + weights.fixed_king * (KINGS >> card & 1)
        + weights.height * count_bits(beneath) // 2
        + weights.over_lower * count_bits(beneath & lower_in_rank(card)) // 2
        + weights.over_low * max(12 - (lowest_bit(beneath) >> 2), 0) // 4
        + weights.over_suit * over_suit
        + weights.over_parent * over_parents
        + weights.over_suit_and_parent * over_suit * over_parents
        + weights.over_twin * (beneath >> (card ^ 1) & 1)
    )


@helper
def _stock_burden(weights: Weights, card: int, before: int) -> int:
    return (
        weights.stock_rank * ((card >> 2) - 6) // 4
        + weights.stock_low * max(5 - (card >> 2), 0) // 2
        + weights.stock_king * (KINGS >> card & 1)
        + weights.stock_place * (count_bits(before) - 12) // 8
    )


@routine
def new_scorer(job: Job, layout: Layout, weights: Weights) -> Scorer:
    scorer: Scorer = allocate_one(job, Scorer)
    scorer.weights = weights
    for card in range(CARDS):
        beneath = layout.beneath[card]
        if layout.start.fixed >> card & 1:
            scorer.burden[card] = _fixed_burden(weights, card, beneath)
            scorer.blockers |= (beneath & lower_in_suit(card) != 0) << card
        else:
            scorer.burden[card] = _stock_burden(weights, card, beneath)
    return scorer


@helper
def deals_left(layout: Layout, board: Board) -> int:
    return deals_for(layout, count_bits(board.stock ^ board.waste))


@helper
def _waste_score(layout: Layout, weights: Weights, board: Board) -> int:
    over_lower = over_suit = 0
    cards = board.waste
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        beneath = board.waste & layout.beneath[card]
        over_lower += beneath & lower_in_rank(card) != 0
        over_suit += beneath & lower_in_suit(card) != 0
    return (
        weights.deal_left * deals_left(layout, board)
        + weights.waste * count_bits(board.waste)
        + weights.waste_over_lower * over_lower
        + weights.waste_over_suit * over_suit
        + weights.waste_wanted * count_bits(board.waste & wanted_home(board.home))
        + weights.waste_parent * count_bits(board.waste & either(parents(board.fixed)))
    )


@routine
def score(layout: Layout, weights: Weights, board: Board) -> int:
    """All but the burdens of the cards."""
    wanted, landing, shown = wanted_home(board.home), can_land(board), board.bases | board.loose
    face_down = board.fixed ^ board.bases
    gone = face_down | board.home
    one_parent = children(either(gone) & ~both(gone))
    return (
        weights.move * board.cost
        + _waste_score(layout, weights, board)
        + weights.in_reach * count_bits(board.in_reach)
        + weights.stock_landing * count_bits(board.in_reach & landing)
        + weights.stock_going * count_bits(board.in_reach & wanted)
        + weights.base_landing * count_bits(board.bases & landing)
        + weights.base_going * count_bits(board.bases & wanted)
        + weights.base_waiting * count_bits(board.bases & children(either(board.in_reach)))
        + weights.home * count_bits(board.home)
        + weights.home_unsafe * count_bits(board.home & ~safe_home(board.home))
        + weights.wanted_face_down * count_bits(wanted & face_down)
        + weights.wanted_covered * count_bits(wanted & shown & ~tops(board))
        + weights.could_be_home * count_bits(below_all(board.fixed)) // 4
        + weights.could_be_home_now * count_bits(below_all(board.fixed | board.stock)) // 2
        + weights.no_parent * count_bits(board.fixed & children(both(gone)))
        + weights.twin_took_parent * count_bits(board.fixed & either(board.loose) & one_parent)
        + weights.loose_twins * count_bits(both(board.loose)) // 2
        + weights.no_room_for_king * (not empty_columns(board) and board.fixed & KINGS != 0)
    )
