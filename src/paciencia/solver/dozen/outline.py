"""The game with the shuffling taken out, for as long as no column is refilled.

Moving a loose card from one parent to another can always be undone, and such moves make up nearly
all the positions of a game. An *outline* stands for all of them at once: which cards are fixed,
which are home, and for each rank the set of seatings that the loose cards could by now be in. It
has only moves that cannot be undone, so it has no cycles:

- *Home*: a card that is a top card in some seating goes home.
- *Lift*: a fixed card that is a top card in some seating goes onto a card one rank higher.
- *Free*: the seatings in which a loose card is pinned down are given up, so that it can move.

A card is *available* if it is loose or the highest fixed card of its column, and *movable* if it
can be uncovered whichever of the seatings is the real one. When a rank has more available cards
than loose ones lying on it, its movable guests can take any seats they like, one at a time through
the spare seat, and whatever they disturb at lower ranks can be put back. So every combination of
seatings can really be reached, and a win here is a real win (`unfolding` finds its moves).
Conversely each real move is one of the three above, or stays within the seatings, so a loss here
is a real loss.

There are two ways to make the game easier, so that a loss is still a loss and far quicker to find.
Ranks below the `floor` have as many seats as anyone wants; the real game's floor is 1. And in a
`forgetful` outline every seating is always possible, so that only the count of seats matters.
"""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.dozen.board import safe_home
from paciencia.solver.dozen.seatings import EVERY_SEATING, leaving_free, reseated, within
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.open_deck.cards import ACES, ALL_CARDS, GROUND, rank, wanted_home

RANKS: Final = 13
NO_MOVE: Final = -1

# A move is one of these, plus a card.
SEND_HOME: Final = 0
LIFT: Final = 64
FREE: Final = 128
LOOSEN: Final = 192
"""A fixed card is counted as loose: it lies on a card one rank higher, or is below the floor."""


class Outline(Record):
    fixed: int = field(np.int64)
    exposed: int = field(np.int64)
    """The highest fixed card of each column."""
    home: int = field(np.int64)
    movable: int = field(np.int64)
    reachable: int = field(np.int64)
    """The cards from the floor up that are a top card in at least one seating."""
    pinned: int = field(np.int64)
    """The loose cards that would have new seats to choose from if they were movable."""
    seatings: Array[int] = field(np.int32, RANKS + 1)
    """Of the loose cards that lie on each rank."""
    floor: int = field(np.int8)
    forgetful: bool = field(np.bool_)


@helper
def suits(cards: int, wanted_rank: int) -> int:
    return cards >> 4 * wanted_rank & ACES


@helper
def _with_suits(cards: int, of_rank: int, new_suits: int) -> int:
    return (cards & ~(ACES << 4 * of_rank)) | (new_suits << 4 * of_rank)


@helper
def loose_cards(outline: Outline) -> int:
    return ALL_CARDS & ~outline.fixed & ~outline.home


@helper
def below_floor(outline: Outline) -> int:
    return (1 << 4 * outline.floor) - 1


@routine
def reseat(outline: Outline, levels: int) -> None:
    """Let the movable cards take any seats on these ranks, given as a bit for each.

    Lower ranks go first, since what is movable there decides what is movable above.
    """
    loose = loose_cards(outline)
    while lowest_bit(levels) < RANKS:
        level = lowest_bit(levels)
        guests, seats = suits(loose, level - 1), suits(loose | outline.exposed, level)
        has_spare = count_bits(seats) > count_bits(guests)
        staying = guests & ~suits(outline.movable, level - 1) if has_spare else guests
        if outline.forgetful:
            staying = 0
        possible = within(guests, seats)
        seatings = reseated(outline.seatings[level], staying) & possible
        reachable = movable = pinned = 0
        for suit in range(4 * has_spare):
            bit = 1 << suit
            if seatings & leaving_free(guests, suit):
                reachable |= bit
            if not seatings & ~leaving_free(staying, suit):
                movable |= bit
            if staying & bit and (reseated(seatings, staying ^ bit) & possible) != seatings:
                pinned |= bit
        levels ^= 1 << level
        if movable & seats != suits(outline.movable, level):
            levels |= 1 << (level + 1)
        outline.seatings[level] = seatings
        outline.reachable = _with_suits(outline.reachable, level, reachable & seats)
        outline.movable = _with_suits(outline.movable, level, movable & seats)
        outline.pinned = _with_suits(outline.pinned, level - 1, pinned)


@helper
def raise_floor(outline: Outline, floor: int) -> None:
    outline.floor = floor
    outline.movable |= below_floor(outline)
    outline.pinned &= ~(below_floor(outline) >> 4)
    outline.reachable &= ~below_floor(outline)
    reseat(outline, 1 << floor)


@routine
def make_move(outline: Outline, move: int, beneath: Array[int]) -> None:
    """Make a move, given the card that each card lay on at the start."""
    kind, card = move & ~63, move & 63
    level, suit, loose = rank(card), card & 3, loose_cards(outline)
    uncovered = level
    if kind != LOOSEN and level >= outline.floor:
        outline.seatings[level] &= leaving_free(suits(loose, level - 1), suit)
    if kind == LIFT and level + 1 >= outline.floor:
        outline.seatings[level + 1] &= within(1 << suit, suits(loose | outline.exposed, level + 1))
    elif kind == LOOSEN and level + 1 >= outline.floor:
        outline.seatings[level + 1] &= within(1 << suit, 1 << (beneath[card] & 3))
    elif kind == SEND_HOME:
        outline.home |= 1 << card
    if kind != FREE and outline.fixed >> card & 1:
        outline.fixed ^= 1 << card
        outline.exposed = (outline.exposed ^ 1 << card | 1 << beneath[card]) & ALL_CARDS
        uncovered = rank(beneath[card])
    changed = (1 << level) | (1 << (level + 1)) | (1 << uncovered)
    reseat(outline, changed & (-1 << outline.floor))


@helper
def forced_move(outline: Outline, in_order: int) -> int:
    """A move that loses nothing, if there is one.

    Besides the safe moves home, those are the moves that use up no seat: they only uncover cards,
    and a line that would have made them later can simply leave them out.
    """
    spare = below_floor(outline)
    available = loose_cards(outline) | outline.exposed
    homeward = available & (safe_home(outline.home) | wanted_home(outline.home) & spare)
    if homeward:
        return SEND_HOME + lowest_bit(homeward)
    loosening = outline.exposed & (in_order | spare >> 4)
    return LOOSEN + lowest_bit(loosening) if loosening else NO_MOVE


@routine
def set_out(outline: Outline, beneath: Array[int], columns: Array[int]) -> int:
    """Fill in the starting position. Gives the cards that lie on a card one rank higher."""
    outline.fixed = outline.exposed = outline.pinned = in_order = 0
    for index in range(1, len(columns)):
        card, parent = columns[index], columns[index - 1]
        if card != GROUND:
            beneath[card] = parent
            in_order |= int(rank(parent) == rank(card) + 1) << card
            outline.fixed |= 1 << card
            outline.exposed = outline.exposed & ~(1 << parent) | 1 << card
    outline.home = ALL_CARDS & ~outline.fixed
    for level in range(RANKS):
        outline.seatings[level] = EVERY_SEATING
    outline.movable = outline.reachable = 0
    raise_floor(outline, outline.floor)
    reseat(outline, -1 << outline.floor)
    return in_order
