"""The family's complete search: depth first through outlines, pruned by an easier game.

What loses these games is most often a jam among the high cards, which a plain search would meet
only after arranging the low cards in every possible way. So before an outline is searched, the
same search is asked about its high cards alone. That game is small, and its answers are remembered.

Every so often the search starts again, trying moves in another order, so that no early mistake
holds it for long. It keeps what it has learnt, so it stays complete.

Where columns can be refilled, emptying one counts as a win. A loss is then still a proof, but a
win says nothing.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit, scramble
from paciencia.solver.codes import EXHAUSTED, FULL, PAUSED, WON
from paciencia.solver.dozen.board import COLUMNS
from paciencia.solver.dozen.outline import (
    FREE,
    LIFT,
    NO_MOVE,
    RANKS,
    SEND_HOME,
    Outline,
    below_floor,
    forced_move,
    make_move,
    raise_floor,
    set_out,
)
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.open_deck.cards import ACES, CARDS, ONE_SUIT, wanted_home
from paciencia.solver.seen import UNSEEN, Sighting, recall, remember

HIGH_CARDS: Final = 9
"""The floor of the game that is asked first: only Tens and above are short of seats."""
ROOT: Final = 1
"""The index of the first outline of the path. The one before keeps the start as it was given."""

_WINS: Final = 1
_LOSES: Final = 2
_ASKING: Final = -2
"""In place of a move: the next outline is this one's high cards."""
_FIRST_ROUND: Final = 500
DEEPEST: Final = 2 * CARDS * CARDS
"""Each card is lifted and goes home once, and between two such moves is freed at most once."""


class Frame(Record):
    """The search's notes on the outline of the same index."""

    key: int = field(np.int64)
    check: int = field(np.int64)
    homeward: int = field(np.int64)
    """This and the next two are the cards not yet tried with each kind of move."""
    lifts: int = field(np.int64)
    frees: int = field(np.int64)
    move: int = field(np.int64)
    """The move being tried."""


class Progress(Record):
    depth: int = field(np.int64)
    answer: int = field(np.int64)
    """What has just been learnt of the outline at `depth`, or `UNSEEN`."""
    remembered: int = field(np.int64)
    in_order: int = field(np.int64)
    won_below: int = field(np.int64)
    """An outline is won once fewer columns than this have fixed cards."""
    order: int = field(np.int64)
    """Random bits that decide the order of moves until the search next starts again."""
    round_length: int = field(np.int64)
    round_left: int = field(np.int64)


class Proof(NamedTuple):
    progress: Progress
    beneath: Array[int]
    outlines: Array[Outline]
    frames: Array[Frame]
    seen: Array[Sighting]


BYTES_PER_SLOT: Final = size_of(Sighting)


@routine
def workspace(job: Job, slots: int) -> Proof:
    """Room for proofs about one position, through three quarters of `slots` outlines."""
    return Proof(
        allocate_one(job, Progress),
        allocate(job, np.int8, CARDS),
        allocate(job, Outline, DEEPEST),
        allocate_unset(job, Frame, DEEPEST),
        allocate(job, Sighting, slots),
    )


@helper
def _absorb(key: int, check: int, word: int) -> tuple[int, int]:
    """Mix a word into a 128-bit hash, so that both halves depend on all of it."""
    key = scramble(key ^ word)
    check = scramble(check ^ key)
    return scramble(key ^ check), check


@helper
def _hash(outline: Outline) -> tuple[int, int]:
    game = 2 * outline.floor + outline.forgetful
    key, check = _absorb(0, outline.fixed, outline.home | (game << CARDS))
    for level in range(outline.floor, RANKS, 2):
        key, check = _absorb(
            key, check, outline.seatings[level] | (outline.seatings[level + 1] << 32)
        )
    return key, check


@routine
def _enter(proof: Proof, outline: Outline, frame: Frame) -> int:
    """Make the forced moves and list the others. Gives the answer, if it is known."""
    while True:
        if count_bits(outline.exposed) < proof.progress.won_below:
            return _WINS
        move = forced_move(outline, proof.progress.in_order)
        if move == NO_MOVE:
            break
        make_move(outline, move, proof.beneath)
    key, check = _hash(outline)
    frame.key, frame.check, frame.move = key, check, NO_MOVE
    tops = outline.reachable | below_floor(outline)
    ranks_with_a_top = ((tops | tops >> 1 | tops >> 2 | tops >> 3) & ONE_SUIT) * ACES
    has_seat = ranks_with_a_top >> 4
    frame.homeward = outline.reachable & wanted_home(outline.home)
    frame.lifts = tops & outline.exposed & has_seat
    frame.frees = tops & outline.pinned
    return recall(proof.seen, key, check)


@helper
def _next_move(frame: Frame, order: int) -> int:
    if frame.homeward and not (frame.lifts and order >> lowest_bit(frame.homeward) & 1):
        card = lowest_bit(frame.homeward)
        frame.homeward ^= 1 << card
        return SEND_HOME + card
    if frame.lifts:
        liked = frame.lifts & order or frame.lifts
        card = lowest_bit(liked & order >> 7 or liked)
        frame.lifts ^= 1 << card
        return LIFT + card
    if frame.frees:
        card = lowest_bit(frame.frees)
        frame.frees ^= 1 << card
        return FREE + card
    return NO_MOVE


@helper
def _step(proof: Proof) -> None:
    """Try the deepest outline's next move, or find that it has none left."""
    progress = proof.progress
    if progress.round_left <= 0:
        progress.order = scramble(progress.order ^ 1)
        progress.round_left = progress.round_length = progress.round_length * 33 >> 5
        proof.outlines[ROOT], progress.depth = proof.outlines[0], ROOT
    else:
        outline, frame = proof.outlines[progress.depth], proof.frames[progress.depth]
        should_ask = frame.move == NO_MOVE and outline.floor < HIGH_CARDS
        frame.move = _ASKING if should_ask else _next_move(frame, progress.order)
        if frame.move == NO_MOVE:
            progress.answer = _LOSES
            progress.remembered += remember(proof.seen, frame.key, frame.check, _LOSES)
            return
        progress.depth += 1
        proof.outlines[progress.depth] = outline
        if should_ask:
            raise_floor(proof.outlines[progress.depth], HIGH_CARDS)
        else:
            make_move(proof.outlines[progress.depth], frame.move, proof.beneath)
    progress.round_left -= 1
    progress.answer = _enter(proof, proof.outlines[progress.depth], proof.frames[progress.depth])


@routine
def begin(proof: Proof, columns: Array[int], refill: bool, floor: int, forgetful: bool) -> None:
    """Take up the real game or an easier one. What was learnt of the position is kept."""
    progress, start = proof.progress, proof.outlines[0]
    start.floor, start.forgetful = floor, forgetful
    progress.in_order = set_out(start, proof.beneath, columns)
    progress.won_below = COLUMNS if refill else 1
    progress.round_length, progress.round_left = _FIRST_ROUND, 0
    progress.answer, progress.depth = UNSEEN, ROOT


@routine
def advance(proof: Proof, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the outlines tried. A win's moves are in the frames."""
    progress, tried = proof.progress, 0
    while tried < share:
        if 4 * progress.remembered > 3 * len(proof.seen):
            return FULL, tried
        if progress.answer == UNSEEN:
            _step(proof)
            tried += 1
        elif progress.answer == _WINS and proof.outlines[progress.depth].floor < HIGH_CARDS:
            return WON, tried
        elif progress.depth == ROOT:
            return EXHAUSTED, tried
        else:
            # An outline is settled by a loss of its high cards, or by a win after its own move.
            progress.depth -= 1
            frame = proof.frames[progress.depth]
            if (frame.move == _ASKING) == (progress.answer == _LOSES):
                progress.remembered += remember(proof.seen, frame.key, frame.check, progress.answer)
            else:
                progress.answer = UNSEEN
    return PAUSED, tried
