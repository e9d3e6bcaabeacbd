"""Klondike, FreeCell, Spider, Spanish Patience and Baker's Dozen: rules, solver and site.

>>> import paciencia
>>> board = paciencia.deal("bakers-dozen", 1)
>>> board.play(paciencia.solve(board).moves).is_won
True

The names in `__all__` are the library. Every module inside the package is internal.
"""

from typing import TYPE_CHECKING

from paciencia.cards import UNKNOWN, Card
from paciencia.errors import IllegalMoveError, NotationError, PacienciaError, PolicyError
from paciencia.library import (
    VARIANTS,
    Advice,
    Board,
    NotationWarning,
    PolicySurvey,
    advise,
    deal,
    grade,
    read_board,
    read_moves,
    review,
    solve,
    survey_policy,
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
    "UNKNOWN",
    "VARIANTS",
    "Advice",
    "Board",
    "Card",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "NotationWarning",
    "PacienciaError",
    "PolicyError",
    "PolicySurvey",
    "Review",
    "Solution",
    "Verdict",
    "advise",
    "deal",
    "grade",
    "read_board",
    "read_moves",
    "review",
    "solve",
    "survey_policy",
]
