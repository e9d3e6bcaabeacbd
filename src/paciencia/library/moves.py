"""Moves in the forms that the library takes."""

import warnings
from collections.abc import Iterable
from contextlib import suppress

from paciencia import notation
from paciencia.errors import NotationError
from paciencia.messages import Message
from paciencia.rules import Move, Position

Moves = Move | str | Iterable[Move | str]
"""One move or several, as values or as text: `"3-f"`, `"3-f 10-2"` or `solution.moves`."""


class NotationWarning(UserWarning):
    """A reader made sense of a text by inferring or skipping something, and says what."""


def read_moves(text: str | bytes) -> list[Move]:
    """The moves in a text such as `"3-7x4 3-f deal"`, whether or not they are legal."""
    from paciencia.importers import import_moves

    notes: list[Message] = []
    moves = import_moves(as_text(text), notes.append)
    warn(notes, stacklevel=3)
    return moves


def as_text(text: str | bytes) -> str | bytes:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"Give the text itself, as str or bytes, not {type(text).__name__}.")
    return text


def as_move(move: Move | str) -> Move:
    if isinstance(move, str):
        return notation.read_move(move)
    if not isinstance(move, Move):
        raise TypeError(f"A move is a Move or text such as '3-7', not {type(move).__name__}.")
    return move


def as_line(start: Position, moves: Moves) -> list[Move]:
    """Other programs' forms may leave out a count, which the position then supplies."""
    if isinstance(moves, Move):
        return [moves]
    if not isinstance(moves, Iterable):
        hint = " Give its .moves." if hasattr(moves, "moves") else ""
        raise TypeError(f"Moves are text, a Move or several, not {type(moves).__name__}.{hint}")
    if not isinstance(moves, str | bytes):
        return [as_move(move) for move in moves]
    if isinstance(moves, str):
        with suppress(NotationError):
            return notation.read_moves(moves)
    from paciencia.importers import import_legal_moves

    notes: list[Message] = []
    line = import_legal_moves(start, moves, notes.append)
    warn(notes, stacklevel=4)
    return line


def warn(notes: list[Message], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(str(note), NotationWarning, stacklevel=stacklevel)
