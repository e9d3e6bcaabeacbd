"""Text forms of boards and moves. What is written here reads back as the same value.

`boards` and `moves` hold our own forms. The readers of all others are imported on first use, since
compiling their patterns would take a third of the time that importing the library may.
"""

from paciencia.errors import NotationError
from paciencia.notation.boards import MAX_BOARD_SIZE, read_board, write_board
from paciencia.notation.moves import (
    MAX_MOVES,
    MAX_MOVES_SIZE,
    read_legal_moves,
    read_move,
    read_moves,
    write_move,
)

__all__ = [
    "MAX_BOARD_SIZE",
    "MAX_MOVES",
    "MAX_MOVES_SIZE",
    "NotationError",
    "read_board",
    "read_legal_moves",
    "read_move",
    "read_moves",
    "write_board",
    "write_move",
]
