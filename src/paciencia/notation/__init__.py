"""Text forms of boards and moves. What is written here reads back as the same value."""

from paciencia.errors import NotationError
from paciencia.notation.boards import MAX_BOARD_SIZE, read_board, write_board
from paciencia.notation.move_lists import MAX_MOVES, MAX_MOVES_SIZE, read_legal_moves, read_moves
from paciencia.notation.moves import read_move, write_move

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
