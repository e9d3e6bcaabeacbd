"""One-deck steps as moves, for `open_deck/tidying.py`."""

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, ILLEGAL, NEEDLESS, pack_move, unpack_move
from paciencia.solver.dozen.board import (
    Board,
    Layout,
    column_of,
    first_empty,
    going_home,
    play,
    read_columns,
    set_out,
    top_of,
)
from paciencia.solver.job import Job, allocate
from paciencia.solver.kernels import Array, helper, routine
from paciencia.solver.open_deck.cards import FOUNDATION, GROUND, ONE_SUIT, rank, wanted_home
from paciencia.solver.open_deck.tidying import DROPPED, Draft, moves_again, tidy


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
    pile, upper, is_run = board.piles[source], board.top[source], True
    while upper != card:
        pile ^= 1 << upper
        lower = top_of(layout, board, source, pile)
        is_run, upper = is_run and rank(lower) == rank(upper) + 1, lower
    pile ^= 1 << card
    if top_of(layout, board, source, pile) == onto:
        return NEEDLESS
    count = count_bits(board.piles[source] ^ pile)
    if is_run and onto == GROUND and 2 * count <= 1 << board.empty:
        return pack_move(source, first_empty(board), count)
    if is_run and board.tops >> onto & 1 and count <= 1 << board.empty:
        return pack_move(source, column_of(board, onto), count)
    return ILLEGAL


@routine
def _take_step(layout: Layout, board: Board, step: int, moves: Array[int], at: int) -> int:
    """Play a step and the implied moves after it. Writes them from `at` and gives their end."""
    move = _move_for(layout, board, step)
    while move != ILLEGAL:
        if move != NEEDLESS:
            source, target, count = unpack_move(move)
            play(layout, board, source, target, count)
            moves[at] = move
            at += 1
        if not going_home(layout, board):
            return at
        move = pack_move(column_of(board, lowest_bit(going_home(layout, board))), HOME, 1)
    return ILLEGAL


@helper
def _may_be_needless(draft: Draft[Layout, Board], index: int, steps: int) -> bool:
    """A card over a lower one of its suit must move, alone unless it is part of a run, so the last
    step that moves it is needed."""
    card, board = draft.steps[index] >> 6, draft.boards[1]
    if not (board.tops & board.fixed) >> card & 1:
        return True
    column = column_of(board, card)
    beneath = draft.layout.cards[64 * column + draft.layout.height[card] - 1]
    lower_of_suit = ONE_SUIT << (card & 3) & (1 << card) - 1
    if not board.piles[column] & board.fixed & lower_of_suit or rank(beneath) == rank(card) + 1:
        return True
    return moves_again(draft, index, steps)


@routine
def write_line(job: Job, layout: Layout, found: Array[int], steps: int) -> None:
    """Tidy the first `steps` of the steps found, and make their moves the job's answer."""
    draft = Draft(layout, allocate(job, Board, 3), found)
    set_out(layout, draft.boards[0], read_columns(job))
    tidy(job, draft, steps, _take_step, _may_be_needless)
