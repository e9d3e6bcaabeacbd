"""The ways to turn up another card, found from the cards in view and a stock that has been seen.

Nothing here asks which card lies face down, only how many do. So a game that is played from
these is a fair one, although its layout holds a guess at every card.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from paciencia.solver.bits import count_bits, lowest_bit, power_of_two, scramble
from paciencia.solver.job import Job, allocate, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.board import CARD, TO_HOME, Board, Layout, play
from paciencia.solver.klondike.choices import (
    Child,
    Choices,
    has_choice,
    list_choices,
    room_for_choices,
    settle,
    take_choice,
)
from paciencia.solver.klondike.fair.merit import Style, face_down, merit
from paciencia.solver.klondike.proof import Visit

_MOST_TURNS: Final = 256


class Turn(Record):
    board: Board = field(Board)
    """Just before it."""
    choice: int = field(np.int32)
    parent: int = field(np.int32)


class Known(Record):
    """A position on the way to a turn."""

    child: Child = field(Child)
    to_home: int = field(np.int64)
    to_column: int = field(np.int64)
    """The turns that were possible earlier on its way. Putting one off only hides a card longer."""


class Progress(Record):
    searches: int = field(np.int64)
    known: int = field(np.int64)
    turns: int = field(np.int64)
    after: Board = field(Board)


class Turns(NamedTuple):
    progress: Progress
    choices: Choices
    known: Array[Known]
    found: Array[Turn]
    visits: Array[Visit]


@helper
def room_for_turns(job: Job, size: int) -> Turns:
    """For searches that give up after so many positions."""
    return Turns(
        allocate_one(job, Progress),
        room_for_choices(job),
        allocate_unset(job, Known, size),
        allocate_unset(job, Turn, _MOST_TURNS),
        allocate(job, Visit, power_of_two(2 * size)),
    )


@helper
def _is_new(turns: Turns, board: Board) -> bool:
    """Or at least has a card of the stock within reach that it had not before."""
    key = scramble(board.key) ^ turns.progress.searches << 32
    visit = turns.visits[key & len(turns.visits) - 1]
    if visit.key != key:
        visit.key, visit.tried = key, board.in_reach
        return True
    fresh = board.in_reach & ~visit.tried
    visit.tried |= fresh
    return fresh != 0


@helper
def _note_turns(turns: Turns, parent: int, at: int, cards: int, where: int) -> None:
    while cards and turns.progress.turns < _MOST_TURNS:
        turn = turns.found[turns.progress.turns]
        turn.board, turn.parent = turns.choices.arrangements[at].board, parent
        turn.choice = at << 7 | lowest_bit(cards) | where
        turns.progress.turns += 1
        cards &= cards - 1


@routine
def find_turns(layout: Layout, turns: Turns, board: Board, patience: int) -> int:
    """Breadth first, so those that use the fewest cards of the stock come first.

    It ends once it has found any, and has been through `patience` positions.
    """
    progress, choices, start = turns.progress, turns.choices, turns.known[0]
    start.child.board, start.to_home, start.to_column = board, 0, 0
    settle(layout, start.child.board, True)
    progress.searches, progress.known, progress.turns = progress.searches + 1, 1, 0
    covering, bases = 0, board.bases
    while bases:
        covering |= (layout.beneath[lowest_bit(bases)] != 0) << lowest_bit(bases)
        bases &= bases - 1

    parent = 0
    while parent < progress.known and (parent < patience or not progress.turns):
        here = turns.known[parent]
        count = list_choices(layout, choices, here.child.board, board.bases, True)
        for at in range(count):
            it = choices.arrangements[at]
            _note_turns(turns, parent, at, it.to_home & covering & ~here.to_home, TO_HOME)
            _note_turns(turns, parent, at, it.to_column & covering & ~here.to_column, 0)
        for at in range(count if progress.known < patience or not progress.turns else 0):
            it = choices.arrangements[at]
            here.to_home |= it.to_home & covering
            here.to_column |= it.to_column & covering
            it.to_home &= ~covering
            it.to_column &= ~covering
            while has_choice(it) and progress.known < len(turns.known):
                after = turns.known[progress.known]
                take_choice(layout, choices, at, after.child, True)
                after.child.parent = parent
                after.to_home, after.to_column = here.to_home, here.to_column
                progress.known += _is_new(turns, after.child.board)
        parent += 1
    return progress.turns


@helper
def _make(layout: Layout, turns: Turns, turn: Turn) -> Board:
    """The board lasts until the next turn is made."""
    turns.progress.after = turn.board
    play(layout, turns.progress.after, turn.choice & (TO_HOME | CARD))
    return turns.progress.after


@helper
def merit_of(layout: Layout, style: Style, turns: Turns, nth: int) -> float:
    turn = turns.found[nth]
    return merit(layout, style, _make(layout, turns, turn), turn.choice & CARD)


@routine
def play_on(layout: Layout, style: Style, turns: Turns, start: Board) -> int:
    """Make the turn that looks best, again and again. Gives the cards left face down."""
    board = start
    while face_down(board):
        left = count_bits(face_down(board))
        if not find_turns(layout, turns, board, style.patience):
            return left
        best, most = 0, -math.inf
        for nth in range(turns.progress.turns if turns.progress.turns > 1 else 0):
            value = merit_of(layout, style, turns, nth)
            if value > most:
                best, most = nth, value
        board = _make(layout, turns, turns.found[best])
    return 0


@helper
def play_out(layout: Layout, style: Style, turns: Turns, first: Turn) -> int:
    return play_on(layout, style, turns, _make(layout, turns, first))
