"""The steps of the Baker's Dozen family as moves, for `open_deck/tidying.py`."""

from paciencia.solver.bits import lowest_bit
from paciencia.solver.codes import HOME, ILLEGAL, NEEDLESS, pack_move
from paciencia.solver.dozen.board import (
    Board,
    Layout,
    first_empty,
    fits,
    going_home,
    play,
    read_columns,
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
    source = column_of(board, card)
    if onto == FOUNDATION:
        is_free = (board.tops & wanted_home(board.home)) >> card & 1
        return pack_move(source, HOME, 1) if is_free else ILLEGAL
    beneath, count = run_from(layout, board, source, card, fits)
    if beneath == onto:
        return NEEDLESS
    if onto == GROUND and 0 < 2 * count <= 1 << board.empty:
        return pack_move(source, first_empty(board), count)
    if board.tops >> onto & 1 and 0 < count <= 1 << board.empty:
        return pack_move(source, column_of(board, onto), count)
    return ILLEGAL


@helper
def _move_home(layout: Layout, board: Board) -> int:
    going = going_home(layout, board)
    return pack_move(column_of(board, lowest_bit(going)), HOME, 1) if going else NEEDLESS


@routine
def _take_step(layout: Layout, board: Board, step: int, moves: Array[int], at: int) -> int:
    move = _move_for(layout, board, step)
    return play_and_settle(layout, board, move, moves, at, play, _move_home)


@routine
def write_line(job: Job, layout: Layout, found: Array[int], steps: int) -> None:
    """Tidy the first `steps` of the steps found, and make their moves the job's answer."""
    draft = Draft(layout, allocate(job, Board, 3), found)
    set_out(layout, draft.boards[0], read_columns(job))
    tidy(job, draft, steps, _take_step, fits)
