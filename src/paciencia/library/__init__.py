"""The library that `import paciencia` offers.

It is a thin front on the layers below, which can therefore change while this stays as promised.
The importers, the coach and surveys are loaded on first use, to keep that import quick.
"""

from paciencia.library.boards import VARIANTS, Board, deal, read_board
from paciencia.library.moves import NotationWarning, read_moves
from paciencia.library.searches import Advice, advise, grade, review, solve
from paciencia.library.surveys import PolicySurvey, survey_policy

__all__ = [
    "VARIANTS",
    "Advice",
    "Board",
    "NotationWarning",
    "PolicySurvey",
    "advise",
    "deal",
    "grade",
    "read_board",
    "read_moves",
    "review",
    "solve",
    "survey_policy",
]
