"""The moves of the Baker's Dozen family, for the search in `open_deck/sweeps.py`.

Unless it is `hasty`, running out of moves proves a loss. It then leaves out only positions seen
before, the order of the columns, and the alternatives to a safe move home (see `safe_home`).
"""

from typing import Final

from paciencia.solver.bits import count_bits, lowest_bit
from paciencia.solver.codes import HOME, pack_move, unpack_move
from paciencia.solver.dozen.board import (
    COLUMNS,
    Board,
    Layout,
    fits,
    going_home,
    play,
    read_columns,
    set_out,
)
from paciencia.solver.dozen.scoring import Weights, card_cost, table_cost
from paciencia.solver.job import Job, allocate_unset
from paciencia.solver.kernels import helper, routine, size_of
from paciencia.solver.open_deck import sweeps
from paciencia.solver.open_deck.cards import (
    ALL_CARDS,
    FOUNDATION,
    GROUND,
    of_rank,
    pack_step,
    rank,
    wanted_home,
)
from paciencia.solver.open_deck.columns import cards_above, column_of, run_cost, top_of
from paciencia.solver.open_deck.sweeps import deeper, queue_move, rehash

Search = sweeps.Search[Layout, Weights, Board]

BYTES_PER_NODE: Final = size_of(Board) + sweeps.BYTES_BESIDE_BOARD


@routine
def _settle(layout: Layout, weights: Weights, board: Board) -> int:
    """Make the moves home that need no thought, and give what those cards were costing."""
    saved = 0
    while going_home(layout, board):
        column = column_of(board, lowest_bit(going_home(layout, board)))
        card = play(layout, board, column, HOME, 1)
        rehash(board, card, board.top[column])
        saved += card_cost(weights, card, board.top[column], board.piles[column])
    return saved


@helper
def _follow(layout: Layout, weights: Weights, board: Board, move: int) -> tuple[int, int]:
    source, target, count = unpack_move(move)
    onto = FOUNDATION if target == HOME else board.top[target]
    card = play(layout, board, source, target, count)
    rehash(board, card, board.top[source])
    if target != HOME:
        rehash(board, card, onto)
    return pack_step(card, onto), _settle(layout, weights, board)


@helper
def _expand(search: Search, node: int, depth: int, cost: int) -> None:
    """Score and queue the moves from a position whose cards cost this much."""
    layout, weights, board = search.layout, search.weights, search.boards[node]
    for column in range(COLUMNS):
        search.progress.column_of_top[board.top[column]] = column
    wanted = wanted_home(board.home)
    counted = ALL_CARDS if weights.covering_wanted else 0  # Slow to find, and may cost nothing.
    covering = cards_above(layout, board, wanted & counted)
    longest = 1 << board.empty
    sources = board.tops
    while sources:
        first = card = lowest_bit(sources)
        sources ^= 1 << first
        source = search.progress.column_of_top[first]
        pile, run, rest_cost = board.piles[source], 0, cost
        for count in range(1, longest + 1):
            run, pile = run | 1 << card, pile ^ 1 << card
            beneath = top_of(layout, board, source, pile)
            rest_cost -= card_cost(weights, card, beneath, pile)
            tops = (board.tops ^ 1 << first | 1 << beneath) & ALL_CARDS
            empty = board.empty + (layout.refill and not pile)
            uncovered = covering - count * count_bits(pile & wanted)
            if count == 1 and run & wanted:
                buried = uncovered + cards_above(layout, board, run << 4 & counted & ~tops)
                outlook = table_cost(weights, tops, board.home | run, empty, buried)
                queue_move(search, depth, node, pack_move(source, HOME, 1), rest_cost, outlook)
            parents = board.tops & of_rank(rank(card) + 1)
            if pile and 2 * count <= longest:
                parents |= 1 << GROUND
            # A hasty search splits a run only to send a card home.
            if layout.hasty and fits(card, beneath):
                parents *= wanted >> beneath & 1
            while parents:
                parent = lowest_bit(parents)
                parents ^= 1 << parent
                target = search.progress.column_of_top[parent]
                onto = board.piles[target]
                buried = uncovered + count * count_bits(onto & wanted)
                new_tops, new_empty = tops & ~(1 << parent) | 1 << first, empty - (parent == GROUND)
                outlook = table_cost(weights, new_tops, board.home, new_empty, buried)
                after = rest_cost + run_cost(weights, run, parent, onto, card_cost)
                move = pack_move(source, target, count)
                queue_move(search, deeper(search, depth), node, move, after, outlook)
            if not fits(card, beneath):
                break
            card = beneath


@routine
def begin(job: Job, nodes: int, layout: Layout, weights: Weights, limit: int) -> Search:
    """A search with room for this many positions, which must be a power of two."""
    search = sweeps.workspace(job, layout, weights, allocate_unset(job, Board, nodes), limit)
    columns = read_columns(job)
    set_out(layout, search.boards[0], columns)
    cost = pile = 0
    for index in range(1, len(columns)):
        card, parent = columns[index], columns[index - 1]
        if card != GROUND:
            cost += card_cost(weights, card, parent, pile)
        pile = pile | 1 << card if card != GROUND else 0
    search.progress.start_cost = cost - _settle(layout, weights, search.boards[0])
    return search


@routine
def advance(search: Search, share: int) -> tuple[int, int]:
    return sweeps.sweep(search, share, _follow, _expand)
