"""Putting the shuffling back: from a win through outlines to the real moves that it stands for.

Going backwards, each rank's seatings are narrowed to those from which the rest of the win can be
played. Going forwards, the loose cards are moved into the nearest such seating before each move.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import bit_length, count_bits, lowest_bit
from paciencia.solver.dozen.outline import (
    LIFT,
    LOOSEN,
    NO_MOVE,
    RANKS,
    SEND_HOME,
    Outline,
    forced_move,
    loose_cards,
    make_move,
    suits,
)
from paciencia.solver.dozen.proof import DEEPEST, ROOT, Proof
from paciencia.solver.dozen.seatings import EVERY_SEATING, leaving_free, reseated, seat_in, within
from paciencia.solver.job import Job, allocate_one, allocate_unset, stop
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.open_deck.cards import CARDS, FOUNDATION, GROUND, of_rank, pack_step, rank

_MOST_STEPS: Final = 1 << 16


class Stage(Record):
    """An outline on the way to the win, and the move made from it."""

    outline: Outline = field(Outline)
    kind: int = field(np.int32)
    card: int = field(np.int32)
    workable: Array[int] = field(np.int32, RANKS)
    """For each rank, the seatings that allow this move and all the moves after it."""


class Seats(Record):
    """Where the loose cards really lie."""

    seated: int = field(np.int64)
    """The cards that lie on a seat, and next the seats that they take."""
    taken: int = field(np.int64)
    seat_of: Array[int] = field(np.int8, CARDS)
    steps: int = field(np.int64)


class Unfolding(NamedTuple):
    job: Job
    seats: Seats
    steps: Array[int]


@routine
def unfold(job: Job, proof: Proof) -> tuple[Array[int], int]:
    """The steps of the win that a proof of the real game has just found, and their number."""
    stages = allocate_unset(job, Stage, DEEPEST + 1)
    count = _replay(proof, stages)
    for level in range(1, RANKS):
        _narrow(stages, count, level, proof.beneath)
    seats = allocate_one(job, Seats)
    unfolding = Unfolding(job, seats, allocate_unset(job, np.int16, _MOST_STEPS))
    for index in range(count):
        stage, seat = stages[index], GROUND
        # From the top down, since moving a card disturbs the lower ones that lie on it.
        for level in range(RANKS - 1, 0, -1):
            seating = _arrange(unfolding, stage, level)
            if level == rank(stage.card) + 1:
                seat = 4 * level + seat_in(seating, stage.card & 3)
        if stage.kind == SEND_HOME:
            _move(unfolding, stage.card, FOUNDATION)
        elif stage.kind == LIFT:
            _move(unfolding, stage.card, seat)
        elif stage.kind == LOOSEN:
            _seat(seats, stage.card, proof.beneath[stage.card])
    return unfolding.steps, seats.steps


@helper
def _replay(proof: Proof, stages: Array[Stage]) -> int:
    """Write out the proof's path with the forced moves put back, and give its length."""
    stages[0].outline, count, depth = proof.outlines[0], 0, ROOT
    while stages[count].outline.exposed:
        stage = stages[count]
        move = forced_move(stage.outline, proof.progress.in_order)
        if move == NO_MOVE:
            move, depth = proof.frames[depth].move, depth + 1
        stage.kind, stage.card = move & ~63, move & 63
        count += 1
        stages[count].outline = stage.outline
        make_move(stages[count].outline, move, proof.beneath)
    return count


@helper
def _available(stage: Stage) -> int:
    return loose_cards(stage.outline) | stage.outline.exposed


@helper
def _staying(stage: Stage, level: int) -> int:
    """The suits of the cards lying on this rank that cannot be moved at will."""
    guests = suits(loose_cards(stage.outline), level - 1)
    has_spare = count_bits(suits(_available(stage), level)) > count_bits(guests)
    return guests & ~suits(stage.outline.movable, level - 1) if has_spare else guests


@helper
def _narrow(stages: Array[Stage], count: int, level: int, beneath: Array[int]) -> None:
    """Fill in the workable seatings of one rank, from the last stage back."""
    afterwards = EVERY_SEATING
    for index in range(count - 1, -1, -1):
        stage = stages[index]
        now, suit = stage.outline.seatings[level] & afterwards, stage.card & 3
        if rank(stage.card) == level and stage.kind != LOOSEN:
            now &= leaving_free(suits(loose_cards(stage.outline), level - 1), suit)
        elif rank(stage.card) == level - 1 and stage.kind == LIFT:
            now &= within(1 << suit, suits(_available(stage), level))
        elif rank(stage.card) == level - 1 and stage.kind == LOOSEN:
            now &= within(1 << suit, 1 << (beneath[stage.card] & 3))
        stage.workable[level] = now
        afterwards = reseated(now, _staying(stage, level))


@helper
def _seat(seats: Seats, card: int, onto: int) -> None:
    if seats.seated >> card & 1:
        seats.taken ^= 1 << seats.seat_of[card]
    seats.seated &= ~(1 << card)
    if onto != FOUNDATION:
        seats.seat_of[card] = onto
        seats.seated |= 1 << card
        seats.taken |= 1 << onto


@routine
def _move(unfolding: Unfolding, card: int, onto: int) -> None:
    seats = unfolding.seats
    if seats.steps == _MOST_STEPS:
        stop(unfolding.job)
    unfolding.steps[seats.steps] = pack_step(card, onto)
    seats.steps += 1
    _seat(seats, card, onto)


@helper
def _free_seats(seats: Seats, stage: Stage, level: int) -> int:
    return _available(stage) & of_rank(level) & ~seats.taken


@routine
def _misplaced(seats: Seats, level: int, seating: int) -> int:
    """The suits of the cards lying on this rank that are not where the seating has them."""
    misplaced = 0
    for suit in range(4):
        misplaced |= (
            int(seats.seat_of[4 * (level - 1) + suit] & 3 != seat_in(seating, suit)) << suit
        )
    return misplaced & suits(seats.seated, level - 1)


@helper
def _nearest(seats: Seats, stage: Stage, level: int) -> int:
    """The workable seating that takes the fewest moves, sparing the cards that are to stay."""
    left, nearest, least = stage.workable[level], 0, 5 * CARDS
    while left:
        seating = bit_length(left) - 1
        left ^= 1 << seating
        misplaced = _misplaced(seats, level, seating)
        if not misplaced:
            return seating
        effort = count_bits(misplaced) + (CARDS - 1) * count_bits(
            misplaced & _staying(stage, level)
        )
        if effort <= least:
            nearest, least = seating, effort
    return nearest


@helper
def _arrange(unfolding: Unfolding, stage: Stage, level: int) -> int:
    """Move the cards lying on one rank into the nearest workable seating, and give it."""
    seats = unfolding.seats
    seating = _nearest(seats, stage, level)
    while _misplaced(seats, level, seating):
        misplaced, free = _misplaced(seats, level, seating), _free_seats(seats, stage, level)
        # Where cards must change places in a ring, one of them waits on a spare seat.
        suit, seat = lowest_bit(misplaced), lowest_bit(free)
        for other in range(3, -1, -1):
            wanted = 4 * level + seat_in(seating, other)
            if misplaced >> other & free >> wanted & 1:
                suit, seat = other, wanted
        _uncover(unfolding, stage, 4 * (level - 1) + suit)
        _move(unfolding, 4 * (level - 1) + suit, seat)
    return seating


@helper
def _uncover(unfolding: Unfolding, stage: Stage, card: int) -> None:
    """Move whatever lies on a card to other seats, from the top down."""
    seats = unfolding.seats
    while seats.taken >> card & 1:
        top = card
        while seats.taken >> top & 1:
            guest = 4 * (rank(top) - 1)
            while not (seats.seated >> guest & 1 and seats.seat_of[guest] == top):
                guest += 1
            top = guest
        _move(unfolding, top, lowest_bit(_free_seats(seats, stage, rank(top) + 1)))
