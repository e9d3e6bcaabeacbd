"""Proving that FreeCell is lost, by visiting every position that can be reached.

With no scores and no lines to keep, this is several times quicker and smaller than the search for a
win. It leaves out only:

- positions seen before, and the order of the columns and of the cells, which no rule looks at;
- the alternatives to a safe move home (see `safe_home`);
- moves of more than one card. With f free cells, f + 1 cards can move one by one, and each spare
  column doubles that: half of the run waits there while the other half moves. That is the limit on
  a run, so single cards reach every position that runs do.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import EXHAUSTED, FULL, HOME, PAUSED, WON
from paciencia.solver.freecell.board import (
    CELL,
    CELLS,
    COLUMNS,
    PILES,
    Board,
    Layout,
    going_home,
    parents,
    pile_topped_by,
    play,
    set_out,
    take_off,
)
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset, free_all
from paciencia.solver.kernels import Array, Record, field, helper, routine, size_of
from paciencia.solver.open_deck.cards import ALL_CARDS, FOUNDATION, GROUND, wanted_home
from paciencia.solver.open_deck.columns import top_of
from paciencia.solver.open_deck.sweeps import rehashed
from paciencia.solver.seen import Sighting, remember

_MOST_MOVES: Final = 5 * PILES
"""Each free card to two parents, an empty column, a cell and home."""
_SLOTS_PER_BOARD: Final = 4
BYTES_PER_SLOT: Final = size_of(Sighting) + size_of(Board) // _SLOTS_PER_BOARD


class Progress(Record):
    waiting: int = field(np.int64)
    sightings: int = field(np.int64)
    board: Board = field(Board)
    """The one whose moves are being tried."""


class Proof(NamedTuple):
    layout: Layout
    progress: Progress
    boards: Array[Board]
    """A stack of those whose moves have not been tried."""
    seen: Array[Sighting]


@routine
def begin(job: Job, slots: int) -> Proof:
    """With this many places for positions seen, which must be a power of two."""
    free_all(job)
    boards = allocate_unset(job, Board, slots // _SLOTS_PER_BOARD)
    seen = allocate(job, Sighting, slots)
    proof = Proof(allocate_one(job, Layout), allocate_one(job, Progress), boards, seen)
    set_out(job, proof.layout, boards[0])
    _settle(proof.layout, boards[0])
    proof.progress.waiting = 1
    return proof


@routine
def _settle(layout: Layout, board: Board) -> None:
    while going_home(layout, board):
        source = pile_topped_by(board, lowest_bit(going_home(layout, board)), 0)
        take_off(layout, board, source, HOME, 1)


@helper
def _is_new(proof: Proof, key: int, check: int) -> bool:
    is_new = remember(proof.seen, key, check, 1)
    proof.progress.sightings += is_new
    return is_new


@helper
def _try_move(proof: Proof, source: int, beneath: int, place: int) -> None:
    """Most moves lead somewhere seen, so the hash is looked up before the move is made."""
    progress, card = proof.progress, proof.progress.board.top[source]
    key, check = rehashed(progress.board.key, progress.board.check, card, beneath)
    if place != FOUNDATION:
        key, check = rehashed(key, check, card, place)
    if not _is_new(proof, key, check):
        return
    proof.boards[progress.waiting] = progress.board
    board, target = proof.boards[progress.waiting], HOME
    if place == CELL:
        target = pile_topped_by(board, GROUND, COLUMNS)
    elif place != FOUNDATION:
        target = pile_topped_by(board, place, 0)
    play(proof.layout, board, source, target, 1)
    board.key, board.check = key, check
    if going_home(proof.layout, board):
        _settle(proof.layout, board)
        if not _is_new(proof, board.key, board.check):
            return
    progress.waiting += 1


@routine
def advance(proof: Proof, share: int) -> tuple[int, int]:
    """Search on. Gives the outcome and the positions tried. A win has no line."""
    progress, board = proof.progress, proof.progress.board
    for tried in range(share):
        if not progress.waiting:
            return EXHAUSTED, tried
        is_crowded = 4 * (progress.sightings + 2 * _MOST_MOVES) > 3 * len(proof.seen)
        if is_crowded or progress.waiting + _MOST_MOVES > len(proof.boards):
            return FULL, tried
        progress.waiting -= 1
        progress.board = proof.boards[progress.waiting]
        if board.home == ALL_CARDS:
            return WON, tried + 1
        spare = int(count_bits(board.cells) < CELLS) << CELL | int(board.empty > 0) << GROUND
        for source in range(PILES):
            card, beneath = board.top[source], CELL
            if card == GROUND:
                continue
            if source < COLUMNS:
                beneath = top_of(proof.layout, board, source, board.piles[source] ^ 1 << card)
            places = board.tops & parents(card) | spare & ~(1 << beneath)
            places |= (wanted_home(board.home) >> card & 1) << FOUNDATION
            while places:
                _try_move(proof, source, beneath, lowest_bit(places))
                places &= places - 1
    return PAUSED, share
