"""Our own text forms of boards and moves. What is written here reads back as the same value.

Reading is strict and quick. Text from people and from other programs is for `paciencia.importers`.
"""

from paciencia.errors import NotationError
from paciencia.notation.boards import read_board, write_board
from paciencia.notation.moves import read_move, read_moves, write_move

__all__ = ["NotationError", "read_board", "read_move", "read_moves", "write_board", "write_move"]
