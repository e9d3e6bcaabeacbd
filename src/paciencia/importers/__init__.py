"""Boards and moves from outside: as other programs write them, and as people type and save them.

Each reader raises `NotationError`, naming the line and the cause. Whatever it infers or passes
over, it tells. `paciencia.notation` has our own forms, read strictly.
"""

from paciencia.importers.boards.forms import (
    MAX_BOARD_SIZE,
    import_board,
    import_cards,
    import_known_board,
    read_any_board,
)
from paciencia.importers.boards.reading import AmbiguousBoardError, Question, Reading
from paciencia.importers.boards.vocabulary import Vocabulary, vocabulary_from
from paciencia.importers.moves.lists import (
    MAX_MOVES,
    MAX_MOVES_SIZE,
    import_legal_moves,
    import_moves,
)

__all__ = [
    "MAX_BOARD_SIZE",
    "MAX_MOVES",
    "MAX_MOVES_SIZE",
    "AmbiguousBoardError",
    "Question",
    "Reading",
    "Vocabulary",
    "import_board",
    "import_cards",
    "import_known_board",
    "import_legal_moves",
    "import_moves",
    "read_any_board",
    "vocabulary_from",
]
