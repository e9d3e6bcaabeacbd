"""FreeCell's moves, for the search in `open_deck/sweeps.py`.

Unless it is `hasty`, running out of moves proves a loss. It then leaves out only positions seen
before, the alternatives to a safe move home (see `safe_home`), and the order of the columns and of
the cells, which no rule looks at.
"""

from typing import Final, NamedTuple

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, pack_move, unpack_move
from paciencia.solver.freecell.board import (
    CELL,
    CELLS,
    COLUMNS,
    PILES,
    Board,
    Layout,
    children,
    fits,
    going_home,
    longest_run,
    parents,
    pile_topped_by,
    set_out,
    take_off,
)
from paciencia.solver.freecell.scoring import (
    Weights,
    card_cost,
    cell_cost,
    table_cost,
)
from paciencia.solver.job import Job, allocate_one, allocate_unset, free_all
from paciencia.solver.kernels import helper, routine, size_of
from paciencia.solver.open_deck import sweeps
from paciencia.solver.open_deck.cards import (
    ALL_CARDS,
    FOUNDATION,
    GROUND,
    pack_step,
    rank,
    wanted_home,
)
from paciencia.solver.open_deck.columns import cards_above, run_cost, top_of
from paciencia.solver.open_deck.sweeps import deeper, queue_move, rehash
from paciencia.solver.queues import NONE

Search = sweeps.Search[Layout, Weights, Board]

_KING: Final = 12
BYTES_PER_NODE: Final = size_of(Board) + sweeps.BYTES_BESIDE_BOARD


class Lifted(NamedTuple):
    """Cards in the hand, and the table without them."""

    source: int
    run: int
    cost: int
    tops: int
    cells: int
    empty: int
    covering: int
    """How many cards lie above those that the foundations want."""


@routine
def _settle(layout: Layout, weights: Weights, board: Board) -> int:
    """Make the moves home that need no thought, and give what those cards were costing."""
    saved = 0
    while going_home(layout, board):
        source = pile_topped_by(board, lowest_bit(going_home(layout, board)), 0)
        card = take_off(layout, board, source, HOME, 1)
        if source < COLUMNS:
            saved += card_cost(weights, card, board.top[source], board.piles[source])
        else:
            saved += cell_cost(weights, card)
    return saved


@helper
def _follow(layout: Layout, weights: Weights, board: Board, move: int) -> tuple[int, int]:
    source, target, count = unpack_move(move)
    onto = board.top[target] if target < COLUMNS else FOUNDATION if target == HOME else CELL
    card = take_off(layout, board, source, target, count)
    if target != HOME:
        rehash(board, card, onto)
    saved = _settle(layout, weights, board) if going_home(layout, board) else 0
    return pack_step(card, onto), saved


@helper
def _put_down(search: Search, node: int, depth: int, lifted: Lifted, places: int) -> None:
    """Score and queue the move to each of a set of cards, `GROUND`, `CELL` and `FOUNDATION`."""
    weights, board, run = search.weights, search.boards[node], lifted.run
    first, count = lowest_bit(run), count_bits(run)
    while places:
        place = lowest_bit(places)
        places ^= 1 << place
        target, after = search.progress.column_of_top[place], deeper(search, depth)
        cost, tops, cells = lifted.cost, lifted.tops, lifted.cells
        home, empty, covering = board.home, lifted.empty, lifted.covering
        if place == CELL:
            cost, cells = cost + cell_cost(weights, first), cells | run
        elif place == FOUNDATION:
            home, after = home | run, depth
            buried = run << 4 & ALL_CARDS & ~(tops | board.cells)
            covering += cards_above(search.layout, board, buried)
        else:
            pile = board.piles[target]
            cost += run_cost(weights, run, place, pile, card_cost)
            tops, empty = tops & ~(1 << place) | 1 << first, empty - (place == GROUND)
            covering += count * count_bits(pile & wanted_home(home))
        outlook = table_cost(weights, tops, cells, board.fixed & ~run, home, empty)
        outlook += weights.covering_wanted * covering
        queue_move(search, after, node, pack_move(lifted.source, target, count), cost, outlook)


@helper
def _just_moved(search: Search, node: int) -> int:
    """The card whose move led here, unless others went home after it; or `GROUND`."""
    if node and search.boards[search.nodes[node].parent].home == search.boards[node].home:
        return search.nodes[node].move >> 6
    return GROUND


@helper
def _expand(search: Search, node: int, depth: int, cost: int) -> None:
    """Score and queue the moves from a position whose cards cost this much."""
    layout, weights, board = search.layout, search.weights, search.boards[node]
    pile_of = search.progress.column_of_top
    for column in range(COLUMNS):
        pile_of[board.top[column]] = column
    pile_of[CELL], pile_of[FOUNDATION] = pile_topped_by(board, GROUND, COLUMNS), HOME
    wanted, longest = wanted_home(board.home), longest_run(board)
    covering = cards_above(layout, board, wanted & ~board.cells)
    to_cell = int(count_bits(board.cells) < CELLS) << CELL
    to_ground = int(board.empty > 0) << GROUND
    # A hasty search moves no card twice running, and takes one out of a cell only with a reason:
    # for an empty column, that it is a King or that no cell is free.
    just_moved = _just_moved(search, node) if layout.hasty else GROUND
    from_cell = to_ground * (not (layout.hasty and to_cell))
    for source in range(COLUMNS, PILES):
        card = board.top[source]
        places = board.tops & parents(card) | (wanted >> card & 1) << FOUNDATION
        places |= from_cell | to_ground * (rank(card) == _KING)
        if places and card != GROUND and card != just_moved:
            run, rest = 1 << card, cost - cell_cost(weights, card)
            cells = board.cells ^ run
            lifted = Lifted(source, run, rest, board.tops, cells, board.empty, covering)
            _put_down(search, node, depth, lifted, places)
    # In a hurry, a card that can leave its cell does so before another column is dug into.
    is_hurried = layout.hasty and search.progress.limit == NONE
    leaving = is_hurried * (board.cells & children(board.tops) & ~(1 << just_moved))
    sources = board.tops
    while sources:
        first = card = lowest_bit(sources)
        sources ^= 1 << first
        source = pile_of[first]
        pile, run, rest = board.piles[source], 0, cost
        for count in range(1, longest + 1):
            run, pile = run | 1 << card, pile ^ 1 << card
            beneath = top_of(layout, board, source, pile)
            rest -= card_cost(weights, card, beneath, pile)
            places = board.tops & parents(card) | to_ground * (pile != 0 and 2 * count <= longest)
            # A hasty search splits a run only to send a card home, or if it cannot move whole.
            if layout.hasty and fits(card, beneath) and not wanted >> beneath & 1:
                places &= to_ground * (2 * count + 2 > longest)
            if count == 1:
                places |= to_cell | (wanted >> card & 1) << FOUNDATION
            if leaving and not children(1 << first) & leaving:
                places &= ~(to_cell | to_ground)
            if places and card != just_moved:
                lifted = Lifted(
                    source,
                    run,
                    rest,
                    (board.tops ^ 1 << first | 1 << beneath) & ALL_CARDS,
                    board.cells,
                    board.empty + (not pile),
                    covering - count * count_bits(pile & wanted),
                )
                _put_down(search, node, depth, lifted, places)
            if not fits(card, beneath):
                break
            card = beneath


@routine
def begin(job: Job, nodes: int, weights: Weights, hasty: bool, limit: int) -> Search:
    """A search with room for this many positions, which must be a power of two."""
    free_all(job)
    layout, boards = allocate_one(job, Layout), allocate_unset(job, Board, nodes)
    search = sweeps.workspace(job, layout, weights, boards, limit)
    board, cost, layout.hasty = boards[0], 0, hasty
    set_out(job, layout, board)
    for column in range(COLUMNS):
        pile = 0
        for at in range(64 * column, 64 * column + count_bits(board.piles[column])):
            cost += card_cost(weights, layout.cards[at + 1], layout.cards[at], pile)
            pile |= 1 << layout.cards[at + 1]
    for cell in range(COLUMNS, PILES):
        cost += cell_cost(weights, board.top[cell]) * (board.top[cell] != GROUND)
    search.progress.start_cost = cost - _settle(layout, weights, board)
    return search


@routine
def advance(search: Search, share: int) -> tuple[int, int]:
    return sweeps.sweep(search, share, _follow, _expand)
