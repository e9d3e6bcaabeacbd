"""Columns, packed for searching.

A card is *fixed* while it lies where the search found it, and *loose* once it has moved. A column
is only the set of its cards: the fixed ones keep their known order, and the loose ones above them
descend in rank. Each family has records of its own, with at least the fields named here.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from paciencia.solver.bits import bit_length, count_bits, lowest_bit
from paciencia.solver.kernels import Array, helper
from paciencia.solver.open_deck.cards import ALL_CARDS, GROUND

T = TypeVar("T")

Fits = Callable[[int, int], bool]
"""Whether a card may lie on another."""


class AnyLayout(Protocol):
    """What stays the same throughout a search."""

    cards: Array[int]
    """The starting position. Column c starts at 64 * c with `GROUND`, and its cards follow."""
    height: Array[int]
    """Each card's place in its starting column, from 1."""
    hasty: bool
    """Whether every card goes home as soon as it can, safe or not."""


class AnyBoard(Protocol):
    piles: Array[int]
    """The cards of each column."""
    top: Array[int]
    """The top card of each, or `GROUND`."""
    tops: int
    """The same, as a set."""
    empty: int
    """How many columns are empty and may be filled."""
    fixed: int
    home: int
    key: int
    """This and `check` are a hash, which only the search keeps up."""
    check: int


@helper
def top_of(layout: AnyLayout, board: AnyBoard, column: int, pile: int) -> int:
    """The top card of `pile`, which is this column less any number of its upper cards."""
    loose = pile & ~board.fixed
    highest_fixed = layout.cards[64 * column + count_bits(pile)]
    return lowest_bit(loose) if loose else highest_fixed


@helper
def column_of(board: AnyBoard, card: int) -> int:
    # Looking at all of them is quicker than a branch that the processor cannot foresee.
    found = 0
    for column in range(len(board.piles)):
        found |= (board.piles[column] >> card & 1) << column
    return lowest_bit(found)


@helper
def put_run(board: AnyBoard, column: int, run: int, top: int, refill: bool) -> None:
    """Lay cards on a column. `refill` says whether the game lets an empty one be filled."""
    board.piles[column] |= run
    _set_top(board, column, top, refill)


@helper
def take_run(
    layout: AnyLayout, board: AnyBoard, column: int, count: int, refill: bool
) -> tuple[int, int]:
    """Take cards off a column. Gives the lowest-lying of them, and the set."""
    card = beneath = board.top[column]
    pile = board.piles[column]
    for _ in range(count):
        card = beneath
        pile ^= 1 << card
        beneath = top_of(layout, board, column, pile)
    run = board.piles[column] ^ pile
    board.piles[column] = pile
    board.fixed &= ~run
    _set_top(board, column, beneath, refill)
    return card, run


@helper
def _set_top(board: AnyBoard, column: int, card: int, refill: bool) -> None:
    old = board.top[column]
    board.tops = (board.tops & ~(1 << old) | 1 << card) & ALL_CARDS
    board.empty += refill * (int(card == GROUND) - int(old == GROUND))
    board.top[column] = card


@helper
def run_from(
    layout: AnyLayout, board: AnyBoard, column: int, card: int, fits: Fits
) -> tuple[int, int]:
    """What a card of this column lies on, and how many would move with it: 0 if it is buried."""
    pile, upper, is_run = board.piles[column], board.top[column], True
    while upper != card:
        pile ^= 1 << upper
        lower = top_of(layout, board, column, pile)
        is_run, upper = is_run and fits(upper, lower), lower
    pile ^= 1 << card
    return top_of(layout, board, column, pile), is_run * count_bits(board.piles[column] ^ pile)


@helper
def cards_above(layout: AnyLayout, board: AnyBoard, cards: int) -> int:
    """How many cards lie above each of these, added up. They must all be in columns."""
    total = 0
    while cards:
        card = lowest_bit(cards)
        cards ^= 1 << card
        pile = board.piles[column_of(board, card)]
        if_fixed = count_bits(pile) - layout.height[card]
        if_loose = count_bits(pile & ~board.fixed & (1 << card) - 1)
        total += if_fixed if board.fixed >> card & 1 else if_loose
    return total


@helper
def run_cost(
    weights: T, run: int, parent: int, pile: int, card_cost: Callable[[T, int, int, int], int]
) -> int:
    """The cost of a run that lies on `parent`, the top of `pile`."""
    cost = 0
    while run:
        card = bit_length(run) - 1
        cost += card_cost(weights, card, parent, pile)
        run, parent, pile = run ^ 1 << card, card, pile | 1 << card
    return cost
