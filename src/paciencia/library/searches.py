"""What the library asks of the solver and the coach."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from paciencia import solver
from paciencia.library.boards import Board, deal, players_view, position_of
from paciencia.library.moves import Moves, as_line
from paciencia.rules import Move, Variant
from paciencia.rules.unknown import count_unknown, require_known

if TYPE_CHECKING:
    from paciencia.coach import Review


@dataclass(frozen=True, slots=True)
class Advice:
    moves: tuple[Move, ...]
    """Up to and including the first that shows an unknown card, or to the win. Or none."""


Policy = Callable[[Board], Moves | Advice | None]
"""From a board as seen to a move or several, or to None, which gives the game up."""


def solve(
    board: Board,
    *,
    seconds: float | None = 10,
    positions: int | None = None,
    shortest: bool = False,
) -> solver.Solution:
    """Find a win, or prove that there is none, or say that the budget ran out.

    The search stops after `seconds` of CPU time or after so many `positions`. With `seconds=None`
    the answer is the same on every machine. `shortest` spends all that is left on a shorter line.
    A board with unknown cards gets no line, but a verdict over their `arrangements`.
    The first call loads the solver, and the first on a machine compiles it, for half a minute.
    """
    position, budget = position_of(board), solver.Budget(seconds, positions=positions)
    prepare(position.variant)
    if count_unknown(position):
        from paciencia.coach.arrangements import solve_arrangements

        return solve_arrangements(position, budget)
    return solver.solve(position, budget, shorten_for=math.inf if shortest else 0)


def advise(board: Board) -> Advice:
    """The moves to make now, from what the player knows. Play them, and ask again.

    A board that names every card is taken `as_seen`. Raises `PacienciaError` while an unknown card
    lies face up: `Board.reveal` names it.
    """
    from paciencia.coach.advice import advised_line

    position = players_view(board)
    prepare(position.variant)
    return Advice(advised_line(position))


def review(board: Board, moves: Moves, *, seconds: float = 10) -> Review:
    """Judge moves played from this board: where the game was lost, and what was better.

    `seconds` is the CPU time for all the searches together. Raises as `Board.play` does, and
    `PacienciaError` if any card is unknown.
    """
    from paciencia import coach

    start, budget = position_of(board), solver.Budget(seconds)
    require_known(start)
    line = as_line(start, moves)
    prepare(start.variant)
    return coach.review(start, line, budget)


def grade(variant: str, number: int) -> str:
    """How forgiving a deal is among those of its game: "easy", "medium" or "hard"."""
    from paciencia.coach.grades import grade_of

    return grade_of(position_of(deal(variant, number))).value


def prepare(variant: Variant) -> None:
    """Load the solver. A person who would wait in silence is told that it is being compiled."""
    solver.prepare(variant, _tell_of_compiling)


def _tell_of_compiling(done: int, _total: int) -> None:
    if not done and sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        print("Compiling the solver, this once. It may take a minute.", file=sys.stderr, flush=True)
