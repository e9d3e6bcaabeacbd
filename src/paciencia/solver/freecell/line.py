"""FreeCell's steps as moves, for `open_deck/tidying.py`."""

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, ILLEGAL, NEEDLESS, pack_move, unpack_move
from paciencia.solver.freecell.board import (
    CELL,
    CELLS,
    COLUMNS,
    Board,
    Layout,
    column_of,
    fits,
    going_home,
    longest_run,
    pile_topped_by,
    plainly_safe,
    play,
    set_out,
    top_of,
)
from paciencia.solver.job import Job, allocate
from paciencia.solver.kernels import Array, helper, routine
from paciencia.solver.open_deck.cards import FOUNDATION, GROUND, ONE_SUIT, wanted_home
from paciencia.solver.open_deck.tidying import DROPPED, Draft, moves_again, tidy


@helper
def _lift(layout: Layout, board: Board, card: int) -> tuple[int, int, int]:
    """A card's pile, what it lies on, and how many move with it: none, if it is buried."""
    if board.cells >> card & 1:
        return pile_topped_by(board, card, COLUMNS), CELL, 1
    source = column_of(board, card)
    pile, upper, is_run = board.piles[source], board.top[source], True
    while upper != card:
        pile ^= 1 << upper
        lower = top_of(layout, board, source, pile)
        is_run, upper = is_run and fits(upper, lower), lower
    pile ^= 1 << card
    return (
        source,
        top_of(layout, board, source, pile),
        is_run * count_bits(board.piles[source] ^ pile),
    )


@helper
def _move_for(layout: Layout, board: Board, step: int) -> int:
    """The move that carries out a step here, if it is needed and legal."""
    card, onto = step >> 6, step & 63
    if step == DROPPED or board.home >> card & 1:
        return NEEDLESS
    source, beneath, count = _lift(layout, board, card)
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


@routine
def _take_step(layout: Layout, board: Board, step: int, moves: Array[int], at: int) -> int:
    move = _move_for(layout, board, step)
    while move != ILLEGAL:
        if move != NEEDLESS:
            source, target, count = unpack_move(move)
            play(layout, board, source, target, count)
            moves[at] = move
            at += 1
        going = going_home(layout, board)
        if not going:
            return at
        # Those that the table sends home by itself go first, so that it stays on the line.
        card = lowest_bit(going & plainly_safe(board.home) or going)
        move = pack_move(pile_topped_by(board, card, 0), HOME, 1)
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
    if not board.piles[column] & ONE_SUIT << (card & 3) & (1 << card) - 1 or fits(card, beneath):
        return True
    return moves_again(draft, index, steps)


@routine
def write_line(job: Job, layout: Layout, found: Array[int], steps: int) -> None:
    """Tidy the first `steps` of the steps found, and make their moves the job's answer."""
    draft = Draft(layout, allocate(job, Board, 3), found)
    set_out(job, layout, draft.boards[0])
    tidy(job, draft, steps, _take_step, _may_be_needless)
