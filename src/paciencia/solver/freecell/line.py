"""FreeCell's steps as moves, for `open_deck/tidying.py`."""

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, ILLEGAL, NEEDLESS, pack_move
from paciencia.solver.freecell.board import (
    CELL,
    CELLS,
    COLUMNS,
    Board,
    Layout,
    fits,
    going_home,
    longest_run,
    pile_topped_by,
    plainly_safe,
    play,
    set_out,
)
from paciencia.solver.job import Job, allocate
from paciencia.solver.kernels import Array, helper, routine
from paciencia.solver.open_deck.cards import FOUNDATION, GROUND, wanted_home
from paciencia.solver.open_deck.columns import column_of, run_from
from paciencia.solver.open_deck.tidying import DROPPED, Draft, play_and_settle, tidy


@helper
def _move_for(layout: Layout, board: Board, step: int) -> int:
    """The move that carries out a step here, if it is needed and legal."""
    card, onto = step >> 6, step & 63
    if step == DROPPED or board.home >> card & 1:
        return NEEDLESS
    if board.cells >> card & 1:
        source, beneath, count = pile_topped_by(board, card, COLUMNS), CELL, 1
    else:
        source = column_of(board, card)
        beneath, count = run_from(layout, board, source, card, fits)
    if beneath == onto:
        return NEEDLESS
    if onto == FOUNDATION:
        target, most = HOME, wanted_home(board.home) >> card & 1
    elif onto == CELL:
        target, most = pile_topped_by(board, GROUND, COLUMNS), int(count_bits(board.cells) < CELLS)
    else:
        target = pile_topped_by(board, onto, 0)
        most = (target < COLUMNS) * longest_run(board) >> (onto == GROUND)
    return pack_move(source, target, count) if 0 < count <= most else ILLEGAL


@helper
def _move_home(layout: Layout, board: Board) -> int:
    going = going_home(layout, board)
    if not going:
        return NEEDLESS
    # Those that the table sends home by itself go first, so that it stays on the line.
    card = lowest_bit(going & plainly_safe(board.home) or going)
    return pack_move(pile_topped_by(board, card, 0), HOME, 1)


@routine
def _take_step(layout: Layout, board: Board, step: int, moves: Array[int], at: int) -> int:
    move = _move_for(layout, board, step)
    return play_and_settle(layout, board, move, moves, at, play, _move_home)


@routine
def write_line(job: Job, layout: Layout, found: Array[int], steps: int) -> None:
    """Tidy the first `steps` of the steps found, and make their moves the job's answer."""
    draft = Draft(layout, allocate(job, Board, 3), found)
    set_out(job, layout, draft.boards[0])
    tidy(job, draft, steps, _take_step, fits)
