"""Boards and moves from outside: as other programs write them, and as people type and save them.

Each reader raises `NotationError`, naming the line and the cause, and tells `on_note` of each
thing that it inferred or passed over. `paciencia.notation` has our own forms, read strictly.
"""

from paciencia.importers.boards import MAX_BOARD_SIZE, import_board
from paciencia.importers.moves import MAX_MOVES, MAX_MOVES_SIZE, import_legal_moves, import_moves

__all__ = [
    "MAX_BOARD_SIZE",
    "MAX_MOVES",
    "MAX_MOVES_SIZE",
    "import_board",
    "import_legal_moves",
    "import_moves",
]
