"""Putting the shuffling back: from a win through outlines to the real moves that it stands for.

Going backwards, each rank's seatings are narrowed to those from which the rest of the win can be
played. Going forwards, the loose cards are moved into the nearest such seating before each move.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np

from paciencia.solver.compiling import Kernel
from paciencia.solver.dozen import outline as outlines
from paciencia.solver.dozen.board import CARDS, FOUNDATION, pack_step
from paciencia.solver.dozen.outline import (
    LIFT,
    LOOSEN,
    NO_MOVE,
    RANKS,
    SEND_HOME,
    Outline,
    loose_cards,
    suits,
)
from paciencia.solver.dozen.proof import ROOT, Proof
from paciencia.solver.dozen.seatings import EVERY_SEATING, SEATINGS, leaving_free, reseated, within
from paciencia.solver.records import Array


class _Moment(NamedTuple):
    """An outline on the way to the win, and the move made from it."""

    loose: int
    available: int
    movable: int
    seatings: list[int]
    kind: int
    card: int

    def staying(self, level: int) -> int:
        """The suits of the cards lying on this rank that cannot be moved at will."""
        guests, seats = suits(self.loose, level - 1), suits(self.available, level)
        has_spare = seats.bit_count() > guests.bit_count()
        return guests & ~suits(self.movable, level - 1) if has_spare else guests


@Kernel
def _make_move(outline: Outline, move: int, beneath: Array[int], in_order: int) -> int:
    """Make a move, if there is one, and give the forced move that follows it."""
    if move != NO_MOVE:
        outlines.make_move(outline, move, beneath)
    return outlines.forced_move(outline, in_order)


def unfold(proof: Proof) -> list[int]:
    """The steps of the win that a proof of the real game has just found."""
    moments = list(_moments(proof))
    beneath = np.asarray(proof.beneath).tolist()
    wanted = [_workable(moments, level, beneath) for level in range(1, RANKS)]
    table = _Table()
    for moment, seatings in zip(moments, zip(*wanted, strict=True), strict=True):
        # From the top down, since moving a card disturbs the lower ones that lie on it.
        chosen = {
            level: table.arrange(moment, level, seatings[level - 1])
            for level in range(RANKS - 1, 0, -1)
        }
        card, level = moment.card, moment.card >> 2
        if moment.kind == SEND_HOME:
            table.move(card, FOUNDATION)
        elif moment.kind == LIFT:
            table.move(card, 4 * (level + 1) + chosen[level + 1][card & 3])
        elif moment.kind == LOOSEN:
            table.seat_of[card] = beneath[card]
    return table.steps


def _moments(proof: Proof) -> Iterator[_Moment]:
    outline = Outline.one()
    np.frombuffer(cast(bytes, outline), Outline.dtype)[0] = np.asarray(proof.outlines)[0]
    chosen = iter(np.asarray(proof.frames)["move"][ROOT : proof.progress.depth].tolist())
    in_order, move = proof.progress.in_order, NO_MOVE
    while True:
        move = _make_move(outline, move, proof.beneath, in_order)
        if not outline.exposed:
            return
        if move == NO_MOVE:
            move = next(chosen)
        loose, seatings = loose_cards(outline), np.asarray(outline.seatings).tolist()
        yield _Moment(
            loose, loose | outline.exposed, outline.movable, seatings, move & ~63, move & 63
        )


def _workable(moments: list[_Moment], level: int, beneath: list[int]) -> list[int]:
    """For each move, the seatings on one rank that allow it and all the moves after it."""
    workable, afterwards = [], EVERY_SEATING
    for moment in reversed(moments):
        now, suit = moment.seatings[level] & afterwards, moment.card & 3
        if moment.card >> 2 == level and moment.kind != LOOSEN:
            now &= leaving_free(suits(moment.loose, level - 1), suit)
        elif moment.card >> 2 == level - 1 and moment.kind == LIFT:
            now &= within(1 << suit, suits(moment.available, level))
        elif moment.card >> 2 == level - 1 and moment.kind == LOOSEN:
            now &= within(1 << suit, 1 << (beneath[moment.card] & 3))
        workable.append(int(now))
        afterwards = reseated(int(now), moment.staying(level))
    return workable[::-1]


class _Table:
    """Where the loose cards really lie, and the steps that brought them there."""

    def __init__(self) -> None:
        self.seat_of: dict[int, int] = {}
        self.steps: list[int] = []

    def move(self, card: int, onto: int) -> None:
        self.steps.append(pack_step(card, onto))
        self.seat_of[card] = onto
        if onto == FOUNDATION:
            del self.seat_of[card]

    def arrange(self, moment: _Moment, level: int, seatings: int) -> tuple[int, ...]:
        """Move the cards lying on one rank into the nearest of these seatings, and give it."""
        guests = [card for card in range(4 * level - 4, 4 * level) if card in self.seat_of]

        def misplaced(seating: tuple[int, ...]) -> list[int]:
            return [card for card in guests if self.seat_of[card] & 3 != seating[card & 3]]

        def effort(seating: tuple[int, ...]) -> int:
            staying = moment.staying(level)
            return sum(CARDS if staying >> (card & 3) & 1 else 1 for card in misplaced(seating))

        as_they_lie = seatings
        for card in guests:
            as_they_lie &= int(within(1 << (card & 3), 1 << (self.seat_of[card] & 3)))
        if as_they_lie:
            return SEATINGS[as_they_lie.bit_length() - 1]
        chosen = min((s for index, s in enumerate(SEATINGS) if seatings >> index & 1), key=effort)
        while cards := misplaced(chosen):
            free = self._free_seats(moment, level)
            # Where cards must change places in a ring, one of them waits on a spare seat.
            ways = [(card, 4 * level + chosen[card & 3]) for card in cards]
            card, seat = next((way for way in ways if way[1] in free), (cards[0], free[0]))
            self._uncover(moment, card)
            self.move(card, seat)
        return chosen

    def _free_seats(self, moment: _Moment, level: int) -> list[int]:
        taken = self.seat_of.values()
        seats = range(4 * level, 4 * level + 4)
        return [seat for seat in seats if moment.available >> seat & 1 and seat not in taken]

    def _uncover(self, moment: _Moment, card: int) -> None:
        for guest in [guest for guest, seat in self.seat_of.items() if seat == card]:
            self._uncover(moment, guest)
            self.move(guest, self._free_seats(moment, card >> 2)[0])
