"""The choices in a position: steps that cannot be taken back, with what makes them possible.

A loose card that goes home can come straight back, and the reverse. The positions that such steps
join are *arrangements* of one another, and equally winnable. A *choice* is an arrangement and then
a step of a base or of a card in the stock. A game has at most 52, and no cycle of them.

Whether a step is legal depends only on each loose card having a parent afterwards. So if it is
legal in two neighbouring arrangements, the step between those is still legal after it, and the two
results are arrangements of one another. It is then listed only for the first.
"""

from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import lowest_bit
from paciencia.solver.job import Job, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.board import (
    CARD,
    HOMES,
    TO_HOME,
    Board,
    Layout,
    can_go_home,
    can_land,
    play,
    tops,
    uncovered,
)
from paciencia.solver.klondike.masks import either, parents, safe_home, wanted_home

_MOST_ARRANGEMENTS: Final = 14**4
"""They differ in the heights of the foundations."""


class Arrangement(Record):
    board: Board = field(Board)
    to_home: int = field(np.int64)
    to_column: int = field(np.int64)
    """The cards of its choices. Until its turn comes, those of its earlier neighbours."""
    parent: int = field(np.int32)
    step: int = field(np.int32)


class Child(Record):
    """A position that a choice has led to."""

    board: Board = field(Board)
    choice: int = field(np.int32)
    # For the search that holds it.
    parent: int = field(np.int32)
    burden: int = field(np.int32)
    score: int = field(np.int32)


class Choices(NamedTuple):
    arrangements: Array[Arrangement]
    indexes: Array[int]
    """Of arrangements, by their foundations. Never cleared, so each entry is checked."""


@helper
def room_for_choices(job: Job) -> Choices:
    return Choices(
        allocate_unset(job, Arrangement, _MOST_ARRANGEMENTS),
        allocate_unset(job, np.uint16, HOMES + 1),
    )


@helper
def settling(board: Board, thrifty: bool) -> int:
    """The loose cards to send home unasked: all that can go, or with a care for the length of the
    line, those that are safe and uncovered."""
    cards = can_go_home(board) & board.loose
    return cards & safe_home(board.home) & uncovered(board) if thrifty else cards


@helper
def settle(layout: Layout, board: Board, thrifty: bool) -> None:
    while settling(board, thrifty):
        play(layout, board, lowest_bit(settling(board, thrifty)) | TO_HOME)


@helper
def _needed_from_stock(board: Board, returning: int) -> tuple[int, int]:
    """At draw 1, the cards of the stock that may have to go home now, and to a column.

    Any of them can be had at any time. So in a win, each can be put off until just before a step
    of another card that would be illegal without it. It goes home so that a face-up card can
    follow it there. It goes to a column as the only free parent for a base or a `returning` card,
    or for the card that covers its twin, which then goes home. Either may be through other cards
    of the stock.
    """
    shown, full = board.bases | board.loose, ~either(tops(board))
    below = shown >> 4 & board.stock
    above = either(parents(board.bases | returning) | wanted_home(board.home) & shown)
    above &= board.stock & full
    to_home = to_column = 0
    while below | above:
        to_home, to_column = to_home | below, to_column | above
        below = below >> 4 & board.stock
        above = either(parents(above)) & board.stock & full
    return to_home, to_column


@helper
def _neighbour(layout: Layout, choices: Choices, count: int, at: int, step: int) -> int:
    """The index of the arrangement one step on, which is `count` if it is new."""
    board, change = choices.arrangements[at].board, 1 << 4 * (step & 3)
    key = board.key + (change if step & TO_HOME else -change)
    index = choices.indexes[key & HOMES]
    if index >= count or choices.arrangements[index].board.key != key:
        index = choices.indexes[key & HOMES] = count
        choices.arrangements[index].to_home = choices.arrangements[index].to_column = 0
    elif index < at or choices.arrangements[index].board.cost <= board.cost + 2 * (step <= CARD):
        return index
    other = choices.arrangements[index]
    other.board, other.parent, other.step = board, at, step
    play(layout, other.board, step)
    return index


@routine
def list_choices(layout: Layout, choices: Choices, board: Board, forced: int, thrifty: bool) -> int:
    """Fill in the arrangements with their choices, and give their number.

    If one of the `forced` cards can go home safely, that is the only choice. Safe cards never come
    back: see `safe_home`. A `thrifty` list keeps the choices that could only shorten a line.
    """
    first, safe = choices.arrangements[0], safe_home(board.home)
    first.board, first.to_column = board, 0
    forced &= safe & can_go_home(board)
    first.to_home = forced & -forced
    if forced:
        return 1
    choices.indexes[board.key & HOMES] = 0
    movable = board.bases | board.in_reach
    at, count = 0, 1
    while at < count:
        here = choices.arrangements[at]
        going, landing = can_go_home(here.board), can_land(here.board)
        returning = here.board.home & ~(here.board.home >> 4) & ~safe
        if layout.draw == 1 and not thrifty:
            to_home, to_column = _needed_from_stock(here.board, returning)
            going, landing = going & (to_home | ~board.stock), landing & (to_column | ~board.stock)
        # A neighbour may send a covered card home for a move less.
        cheap = going & (uncovered(here.board) | board.stock) if thrifty else going
        # A card that can both land and go home gives two arrangements of one position.
        here.to_column = landing & movable & ~here.to_column & ~(going & safe if thrifty else going)
        here.to_home = going & movable & ~here.to_home
        reversible = going & here.board.loose | landing & returning
        while reversible:
            card = lowest_bit(reversible)
            reversible &= reversible - 1
            index = _neighbour(layout, choices, count, at, card | TO_HOME * (going >> card & 1))
            count += index == count
            if index > at:
                choices.arrangements[index].to_home |= cheap
                choices.arrangements[index].to_column |= landing
        at += 1
    return count


@helper
def has_choice(arrangement: Arrangement) -> bool:
    return arrangement.to_home | arrangement.to_column != 0


@helper
def take_choice(layout: Layout, choices: Choices, at: int, child: Child, thrifty: bool) -> None:
    """Strike off one of an arrangement's choices, and make it."""
    here = choices.arrangements[at]
    if here.to_home:
        step = lowest_bit(here.to_home) | TO_HOME
        here.to_home &= here.to_home - 1
    else:
        step = lowest_bit(here.to_column)
        here.to_column &= here.to_column - 1
    child.board, child.choice = here.board, at << 7 | step
    play(layout, child.board, step)
    settle(layout, child.board, thrifty)


@helper
def unpack_choice(choice: int) -> tuple[int, int]:
    """The index of its arrangement, and its step."""
    return choice >> 7, choice & (TO_HOME | CARD)
