"""Proving a one-deck loss through an easier game, in which loose cards have no fixed place.

The easier game remembers only the outline: which cards are still fixed, and which are home.
Call a card *available* if it is loose or the highest fixed card of its column. While no column
has been refilled, every loose card lies on an available card one rank higher, so the number of
top cards of a rank is its available cards less the loose cards one rank lower. That depends on
the outline alone.

A real move either leaves the outline as it is (a loose card changes places), or lifts a fixed
top card onto a top card one rank higher, or takes a top card home. The easier game allows the
last two whenever the ranks concerned have a top card at all. So every real line is also a line
of the easier game, and if that cannot be won, neither can the real one. Where columns can be
refilled, the easier game counts as won once a column has no fixed card.

Cards only ever get lifted or go home, so the easier game has no cycles and far fewer positions.
Outlines are remembered exactly, not by a hash.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, PAUSED, WON
from paciencia.solver.compiling import Kernel, helper, routine
from paciencia.solver.dozen.board import (
    ACES,
    ALL_CARDS,
    CARDS,
    COLUMNS,
    GROUND,
    ONE_SUIT,
    Board,
    Layout,
    home_step,
    safe_home,
    set_out,
    wanted_home,
)
from paciencia.solver.records import Array, Record, field, integers


class Outline(Record):
    fixed: int = field(np.int64)
    exposed: int = field(np.int64)
    """The highest fixed card of each column."""
    home: int = field(np.int64)
    key: int = field(np.int64)
    untried_home: int = field(np.int64)
    untried_lifts: int = field(np.int64)


class Tally(Record):
    depth: int = field(np.int64)
    outlines: int = field(np.int64)
    beneath: Array[int] = field(np.int8, CARDS)


class Proof(NamedTuple):
    layout: Layout
    board: Board
    tally: Tally
    path: Array[Outline]
    seen: Array[int]


def workspace(slots: int) -> Proof:
    """Room for a power of two of outlines, at eight bytes each. Good for one proof."""
    path = Outline.array(2 * CARDS + 2)
    return Proof(Layout.one(), Board.one(), Tally.one(), path, integers(np.int64, slots))


@helper
def _per_rank(cards: int) -> int:
    """How many of each rank, in the four bits that the rank has in a set of cards."""
    pairs = cards - (cards >> 1 & ONE_SUIT * 0b0101)
    return (pairs & ONE_SUIT * 0b0011) + (pairs >> 2 & ONE_SUIT * 0b0011)


@helper
def _lift(proof: Proof, outline: Outline, card: int) -> None:
    outline.fixed ^= 1 << card
    outline.exposed = (outline.exposed ^ 1 << card | 1 << proof.tally.beneath[card]) & ALL_CARDS
    outline.key += proof.layout.lift_step[card]


@helper
def _send_home(proof: Proof, outline: Outline, card: int) -> None:
    if outline.fixed >> card & 1:
        _lift(proof, outline, card)
    outline.home |= 1 << card
    outline.key += home_step(card)


@routine
def _settle(proof: Proof, outline: Outline) -> None:
    """Make the safe moves home, as the real game may, and list the moves that are left."""
    while True:
        safe = safe_home(outline.home) & (outline.exposed | ~outline.fixed)
        if not safe:
            break
        _send_home(proof, outline, lowest_bit(safe))
    loose = ALL_CARDS & ~outline.fixed & ~outline.home
    tops = _per_rank(loose | outline.exposed) - _per_rank(loose << 4 & ALL_CARDS)
    open_ranks = ((tops | tops >> 1 | tops >> 2) & ONE_SUIT) * ACES
    outline.untried_home = (loose | outline.exposed) & open_ranks & wanted_home(outline.home)
    outline.untried_lifts = outline.exposed & open_ranks & open_ranks >> 4


@helper
def _is_won(proof: Proof, outline: Outline) -> bool:
    return count_bits(outline.exposed) < (COLUMNS if proof.layout.refill else 1)


@helper
def _is_new(seen: Array[int], key: int) -> bool:
    slot = scramble(key) & len(seen) - 1
    while seen[slot] and seen[slot] != key:
        slot = slot + 1 & len(seen) - 1
    is_new, seen[slot] = not seen[slot], key
    return is_new


@Kernel
def begin(proof: Proof, columns: bytes, refill: bool) -> None:
    proof.layout.refill = refill
    set_out(proof.layout, proof.board, columns)
    start = proof.path[0]
    start.fixed, start.home, start.key = proof.board.fixed, proof.board.home, 0
    start.exposed = start.fixed
    for index in range(1, len(columns)):
        card, beneath = columns[index], columns[index - 1]
        if card != GROUND and start.fixed >> card & 1:
            proof.tally.beneath[card] = beneath
            start.exposed &= ~(1 << beneath)
    _settle(proof, start)


@Kernel
def advance(proof: Proof, share: int) -> tuple[int, int]:
    """Search on, depth first. `EXHAUSTED` proves the loss, and `WON` proves nothing."""
    tally, tried = proof.tally, 0
    while tried < share:
        outline = proof.path[tally.depth]
        if _is_won(proof, outline):
            return WON, tried
        if 4 * tally.outlines > 3 * len(proof.seen):
            return FULL, tried
        if not outline.untried_home | outline.untried_lifts:
            if tally.depth == 0:
                return EXHAUSTED, tried
            tally.depth -= 1
            continue
        tried += 1
        proof.path[tally.depth + 1] = outline
        child = proof.path[tally.depth + 1]
        if outline.untried_home:
            card = lowest_bit(outline.untried_home)
            outline.untried_home ^= 1 << card
            _send_home(proof, child, card)
        else:
            card = lowest_bit(outline.untried_lifts)
            outline.untried_lifts ^= 1 << card
            _lift(proof, child, card)
        _settle(proof, child)
        if _is_new(proof.seen, child.key):
            tally.outlines += 1
            tally.depth += 1
    return PAUSED, tried
