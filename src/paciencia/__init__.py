"""Spanish Patience, Baker's Dozen and Spider: rules, solver and site.

>>> import paciencia
>>> board = paciencia.deal("bakers-dozen", 1)
>>> board.play(paciencia.solve(board).moves).is_won
True

The names in `__all__` are the library. Every module inside the package is internal.
"""

from typing import TYPE_CHECKING

from paciencia.cards import Card
from paciencia.errors import IllegalMoveError, NotationError, PacienciaError
from paciencia.library import (
    VARIANTS,
    Board,
    NotationWarning,
    deal,
    read_board,
    read_moves,
    review,
    solve,
)
from paciencia.rules import DEAL, FOUNDATION, Move
from paciencia.solver import Solution, Verdict

if TYPE_CHECKING:
    from paciencia.coach import Review
else:

    def __getattr__(name: str) -> object:
        """The coach is imported on first use, to keep `import paciencia` quick."""
        if name != "Review":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from paciencia.coach import Review

        return Review


__all__ = [
    "DEAL",
    "FOUNDATION",
    "VARIANTS",
    "Board",
    "Card",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "NotationWarning",
    "PacienciaError",
    "Review",
    "Solution",
    "Verdict",
    "deal",
    "read_board",
    "read_moves",
    "review",
    "solve",
]
