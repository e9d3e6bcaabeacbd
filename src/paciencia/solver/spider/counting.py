"""The counting game: Spider made easier by forgetting where moved cards lie. A loss here is a loss.

A card is *fixed* until it first moves, and *loose* from then on. Every move lays a card on one a
rank higher or on the ground, so loose cards lie in sequences, each on the top fixed card of a
column or on the ground of a column that has none. A deal lays a fixed card on every sequence, and
so *buries* it. A `Count` knows the fixed cards, how many loose cards of each rank are in play, and
how many each deal still buries. It stands for every position with those numbers.

Whatever happens in such a position leads to a position of the same count, or of one that `follow`
reaches. So every winning line has a counterpart here.

- Moving loose cards that are in play changes no count.
- A run with fixed cards in it moves only where `_may_move` allows, which has the argument.
- A run that goes on beneath a dealt card is also in the count where that card is loose as it lies.
- A suit that leaves is all loose, or a fixed run from its King with the rest loose. Leaving is a
  choice here, so it can wait until the move or deal that completes the suit has been counted.
- Beneath a dealt card, every sequence is tried that leaves room for the other buried cards.

Calling a card loose that lies in sequence only adds positions to a count. So it is always safe,
and `settle` does it as soon as the card could move, which makes the game far smaller.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import lowest_bit
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import (
    ACE,
    COLUMNS,
    GROUND,
    HIDDEN,
    KING,
    Board,
    Layout,
    rank,
)
from paciencia.solver.spider.tallies import how_many, one_of, ranks_in, room_for, sequence, total

SUITS: Final = 4
MOST_DEALS: Final = 5
MOST_FOLLOWERS: Final = SUITS + 1 + COLUMNS * KING * (KING + 1)

_DEALT_ON_LAST_COLUMN: Final = sum(1 << COLUMNS * deal for deal in range(MOST_DEALS))

# Followers are tried lowest first. That only decides how soon a win is met.
LEAVING: Final = -100
_UNCOVERING_PARENT: Final = -10
_FILLING: Final = 8
_DEALING: Final = 100


class Count(Record):
    top: Array[int] = field(np.uint8, COLUMNS)
    """The top fixed card of each column, leaving out those dealt since the start."""
    deals: int = field(np.int8)
    """Left to make."""
    order: int = field(np.int16)
    dealt: int = field(np.int64)
    """A bit for each card that has been dealt since the start and is still fixed."""
    loose: int = field(np.int64)
    """A tally of the loose cards in play."""
    buried: Array[int] = field(np.int64, MOST_DEALS)
    """A tally for each deal, the last first."""
    suits: Array[int] = field(np.int64, SUITS)
    """A tally for each suit of its loose cards, in play or buried: which is which is forgotten."""


class Room(Record):
    """What `room_for` gives for the cards in play."""

    empty: int = field(np.int64)
    free: int = field(np.int64)


class Followers(Record):
    size: int = field(np.int64)
    counts: Array[Count] = field(Count, MOST_FOLLOWERS)


class Game(NamedTuple):
    layout: Layout
    start: Board
    room: Room
    """Of the count that was last settled."""
    followers: Followers


@helper
def _top_fixed(count: Count, column: int, dealt: int) -> int:
    """Of a column, taking only the dealt cards in `dealt` to be there."""
    here = dealt & _DEALT_ON_LAST_COLUMN << COLUMNS - 1 - column
    return lowest_bit(here) if here else count.top[column]


@helper
def _loosen(count: Count, face: int, cards: int) -> None:
    count.loose += cards
    count.suits[face >> 4] += cards


@helper
def _may_be_in_play(count: Count, face: int) -> int:
    """One card of each rank that may be loose and in play in the suit of a face."""
    return ranks_in(count.loose) & ranks_in(count.suits[face >> 4])


@helper
def _may_finish(count: Count, face: int, rest: int) -> bool:
    return _may_be_in_play(count, face) & rest == rest


@helper
def _may_move(room: Room, count: Count, top: int, base: int) -> bool:
    """Whether a fixed run can move in any position of the count, given the faces of its ends.

    It needs two things. The loose cards on it must be of its suit, down to one that is uncovered.
    And a card one rank above its base must be uncovered, or a column empty. A card of a rank that
    is not free is uncovered only while one more loose card lies on the ground than has to. So each
    need that no free rank meets takes one of the columns that could be empty, and since the two
    are for different ranks, they cannot take the same one.
    """
    uncovered, in_suit = rank(top), _may_be_in_play(count, top)
    while not how_many(room.free, uncovered) and how_many(in_suit, uncovered - 1):
        uncovered -= 1
    needs_met = how_many(room.free, uncovered) + how_many(room.free, rank(base) + 1)
    return needs_met + room.empty >= 2


@routine
def _measure(game: Game, count: Count) -> None:
    tops = 0
    for column in range(COLUMNS):
        tops += one_of(rank(game.layout.face[_top_fixed(count, column, count.dealt)]))
    game.room.empty, game.room.free = room_for(count.loose, tops)


@helper
def _loosen_in_sequence(game: Game, count: Count, column: int) -> bool:
    """Loosen the first part of a column's top run that lies in sequence and may move, if any."""
    face, top = game.layout.face, count.top[column]
    if top == GROUND or _top_fixed(count, column, count.dealt) != top:
        return False
    base = top
    while True:
        link = game.start.under[base]
        if link != GROUND and rank(face[link]) != rank(face[base]) + 1:
            return False
        if _may_move(game.room, count, face[top], face[base]):
            count.top[column] = link & ~HIDDEN
            _loosen(count, face[top], sequence(rank(face[top]), rank(face[base])))
            if link == GROUND:  # Otherwise the card that it lies on makes up for it.
                _measure(game, count)
            return True
        if face[link] != face[base] + 1:
            return False
        base = link


@routine
def settle(game: Game, count: Count) -> None:
    _measure(game, count)
    column = unchanged = 0
    while unchanged < COLUMNS:
        if _loosen_in_sequence(game, count, column):
            unchanged = 0
        else:
            column, unchanged = column + 1 if column + 1 < COLUMNS else 0, unchanged + 1


@helper
def _add(game: Game, count: Count, order: int) -> Count:
    """A copy of the count among the followers, to be changed."""
    followers = game.followers
    followers.counts[followers.size] = count
    follower = followers.counts[followers.size]
    follower.order, followers.size = order, followers.size + 1
    return follower


@helper
def _order(game: Game, base: int, beneath: int) -> int:
    return beneath + _FILLING * (1 - how_many(game.room.free, rank(base) + 1))


@helper
def _follow_run(game: Game, count: Count, column: int, beneath: int) -> None:
    """Once a count is settled, a fixed run can only move whole."""
    face, under = game.layout.face, game.start.under
    base = count.top[column]
    top = face[base]
    while face[under[base]] == face[base] + 1:
        base = under[base]
    if _may_move(game.room, count, top, face[base]):
        moved = _add(game, count, _order(game, face[base], beneath))
        moved.top[column] = under[base] & ~HIDDEN
        _loosen(moved, top, sequence(rank(top), rank(face[base])))
    rest = sequence(ACE, rank(top) - 1)
    if rank(face[base]) == KING and _may_finish(count, top, rest):
        left = _add(game, count, LEAVING)
        left.top[column] = under[base] & ~HIDDEN
        _loosen(left, top, -rest)


@helper
def _uncover(game: Game, count: Count, card: int, cards: int, order: int) -> Count:
    follower = _add(game, count, order)
    follower.dealt -= 1 << card
    follower.buried[card // COLUMNS] -= cards
    follower.loose += cards
    return follower


@helper
def _covered_by_deal(game: Game, count: Count, column: int, deal: int) -> int:
    """The face of the top fixed card that a column had before a deal."""
    earlier = count.dealt & -(1 << COLUMNS * (deal + 1))
    return game.layout.face[_top_fixed(count, column, earlier)]


@routine
def _follow_dealt(game: Game, count: Count, column: int, card: int, beneath: int) -> None:
    """The dealt card on top of a column moves or leaves, or proves to be part of a run."""
    face, deal = game.layout.face[card], card // COLUMNS
    buried, rest = count.buried[deal], sequence(ACE, rank(face) - 1)
    fixed = _covered_by_deal(game, count, column, deal)
    may_move = _may_move(game.room, count, face, face)
    may_leave = rank(face) == KING and _may_finish(count, face, rest)
    may_be_on_suit = how_many(ranks_in(buried) & ranks_in(count.suits[face >> 4]), rank(face) + 1)
    if not (may_move or may_leave or may_be_on_suit or fixed == face + 1):
        return
    others = 0
    for other in range(COLUMNS):
        if other != column and count.dealt >> COLUMNS * (deal + 1) - 1 - other & 1:
            others += one_of(rank(_covered_by_deal(game, count, other, deal)))

    # The sequence beneath runs from `high` down to `low`. On a fixed card it may have no cards.
    for high in range(rank(fixed) - 1 if fixed else ACE, rank(fixed) if fixed else KING + 1):
        for low in range(high + 1 if fixed else high, 0, -1):
            cards = sequence(low, high)
            if ranks_in(buried) & cards != cards:
                break
            is_on_parent = low == rank(face) + 1
            is_in_run = is_on_parent and (may_be_on_suit > 0 if cards else fixed == face + 1)
            if not (may_move or may_leave or is_in_run):
                continue
            # No column was empty at the deal.
            if total(buried - cards) < how_many(others, 0):
                break
            if room_for(buried - cards, others)[0] < 0:
                continue
            if may_move or is_in_run:
                order = (
                    beneath + _UNCOVERING_PARENT if is_on_parent else _order(game, face, beneath)
                )
                _loosen(_uncover(game, count, card, cards, order), face, one_of(rank(face)))
            if may_leave:
                _loosen(_uncover(game, count, card, cards, LEAVING), face, -rest)


@routine
def follow(game: Game, count: Count, heights: Array[int]) -> None:
    """List the followers of the count that was last settled. Each has less left to play."""
    game.followers.size = bare = 0
    whole = sequence(ACE, KING)
    for suit in range(SUITS):
        if _may_finish(count, suit << 4, whole):
            _loosen(_add(game, count, LEAVING), suit << 4, -whole)
    for column in range(COLUMNS):
        card, beneath = _top_fixed(count, column, count.dealt), heights[count.top[column]]
        if card == GROUND:
            bare += 1
        elif card == count.top[column]:
            _follow_run(game, count, column, beneath)
        else:
            _follow_dealt(game, count, column, card, beneath + 1)
    if count.deals and total(count.loose) >= bare:
        dealt = _add(game, count, _DEALING)
        dealt.deals -= 1
        dealt.dealt |= (1 << COLUMNS) - 1 << COLUMNS * dealt.deals
        dealt.buried[dealt.deals], dealt.loose = count.loose, 0
