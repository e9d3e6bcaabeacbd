"""From the choices of a win to the moves of a player."""

from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import DEAL, HOME, pack_move
from paciencia.solver.job import LONGEST_LINE, Job, allocate_unset, keep_line, stop
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.board import (
    CARD,
    COLUMNS,
    HOMES,
    TO_HOME,
    Board,
    Layout,
    deals_to,
    play,
    tops,
    unmoved,
)
from paciencia.solver.klondike.choices import list_choices, settling, unpack_choice
from paciencia.solver.klondike.game import Game
from paciencia.solver.klondike.masks import (
    CARDS,
    children,
    either,
    foundation_of,
    lower_in_rank,
    parents,
    twins,
)

_WASTE: Final = COLUMNS
_FOUNDATIONS: Final = COLUMNS + 1


class Line(Record):
    length: int = field(np.int64)
    items: Array[int] = field(np.int16, LONGEST_LINE)


class Table(Record):
    """A board with its columns."""

    board: Board = field(Board)
    columns: Array[int] = field(np.int64, COLUMNS)
    ahead: Board = field(Board)


@helper
def milestone(board: Board) -> int:
    """Tells apart the unmoved cards and the waste."""
    return board.key & ~HOMES | count_bits(board.waste)


@routine
def _append(job: Job, line: Line, item: int) -> None:
    if line.length == LONGEST_LINE:
        stop(job)
    line.items[line.length] = item
    line.length += 1


@helper
def _list_steps(game: Game, table: Table, thrifty: bool, most: int, steps: Line) -> None:
    job, layout, arrangements = game.job, game.layout, game.choices.arrangements
    table.board, made = layout.start, 0
    while made < most:
        while settling(table.board, thrifty):
            step = lowest_bit(settling(table.board, thrifty)) | TO_HOME
            _append(job, steps, step)
            play(layout, table.board, step)
        if not unmoved(table.board):
            return
        list_choices(layout, game.choices, table.board, 0, thrifty)
        at, step = unpack_choice(game.win[made])
        table.board, start = arrangements[at].board, steps.length
        _append(job, steps, step)
        while at:
            _append(job, steps, arrangements[at].step)
            at = arrangements[at].parent
        for index in range((steps.length - start) // 2):
            low, high = start + index, steps.length - 1 - index
            steps.items[low], steps.items[high] = steps.items[high], steps.items[low]
        play(layout, table.board, step)
        game.milestones[made] = milestone(table.board)
        made += 1


@routine
def _column_with(table: Table, cards: int) -> int:
    """Or for no cards, the first empty column."""
    column = 0
    while not table.columns[column] & cards if cards else table.columns[column] != 0:
        column += 1
    return column


@routine
def _carry(table: Table, card: int, target: int) -> int:
    """The move of a card in a column, with those that lie on it."""
    source, shown = _column_with(table, 1 << card), table.board.bases | table.board.loose
    run = table.columns[source] & shown & lower_in_rank(card) | 1 << card
    table.columns[source] ^= run
    if target != HOME:
        table.columns[target] |= run
    return pack_move(source, target, count_bits(run))


@helper
def _choose_parent(layout: Layout, table: Table, steps: Line, at: int) -> int:
    """As a mask, or 0 for a King. Of two that are free, the one that goes home later."""
    parent = parents(1 << steps.items[at])
    pair = either(parent)
    if not pair or tops(table.board) & pair != pair:
        return tops(table.board) & pair
    table.ahead = table.board
    for index in range(at, steps.length):
        play(layout, table.ahead, steps.items[index])
        if not table.ahead.undecided & pair:
            break
    table.board.crossed = table.board.crossed & ~pair | table.ahead.crossed & pair
    return twins(parent) if table.ahead.crossed & pair else parent


@helper
def _list_moves(job: Job, layout: Layout, table: Table, steps: Line, moves: Line) -> None:
    table.board = layout.start
    for column in range(COLUMNS):
        table.columns[column] = layout.columns[column]
    board = table.board
    for at in range(steps.length):
        step, target = steps.items[at], HOME
        card = step & CARD
        if not step & TO_HOME:
            target = _column_with(table, _choose_parent(layout, table, steps, at))
        elif not (tops(board) | board.stock) >> card & 1:
            cover = lowest_bit(board.loose & either(children(1 << card)))
            _append(job, moves, _carry(table, cover, _column_with(table, twins(1 << card))))
        if (board.stock | board.home) >> card & 1:
            source = _FOUNDATIONS + foundation_of(card)
            if board.stock >> card & 1:
                source = _WASTE
                for _ in range(deals_to(layout, board, card)):
                    _append(job, moves, DEAL)
            if target != HOME:
                table.columns[target] |= 1 << card
            _append(job, moves, pack_move(source, target, 1))
        else:
            _append(job, moves, _carry(table, card, target))
        play(layout, board, step)
        board.undecided = 0


@routine
def write_choices(game: Game, thrifty: bool, most: int) -> None:
    """Make at most so many of `game.win` the job's line. `thrifty` is as it was for the search."""
    job, used = game.job, game.job.used
    table, lines = allocate_unset(job, Table, 1)[0], allocate_unset(job, Line, 2)
    steps, moves = lines[0], lines[1]
    steps.length = moves.length = 0
    _list_steps(game, table, thrifty, most, steps)
    _list_moves(job, game.layout, table, steps, moves)
    keep_line(job, moves.items, moves.length)
    job.used = used


@helper
def write_line(game: Game, thrifty: bool) -> None:
    """The whole way to the win."""
    write_choices(game, thrifty, CARDS + 1)
