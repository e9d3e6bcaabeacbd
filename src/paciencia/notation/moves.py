"""Moves as text, with columns counted from 1: `3-7`, `3-7x4`, `3-f` and `deal`."""

import re
from typing import Final

from paciencia.errors import NotationError, Note, quote
from paciencia.rules import DEAL, FOUNDATION, Move, Position
from paciencia.rules.replay import replay

MAX_MOVES: Final = 100_000
MAX_MOVES_SIZE: Final = 8 * 1024 * 1024

_NUMBER: Final = "[1-9][0-9]?"
_MOVE: Final = re.compile(rf"({_NUMBER})-(?:f|({_NUMBER})(?:x({_NUMBER}))?)")


def write_move(move: Move) -> str:
    return str(move)


def read_move(text: str) -> Move:
    """One move, as `write_move` spells it. Whether it is legal is for the position to say."""
    written = text.strip().lower()
    if written == "deal":
        return DEAL
    match = _MOVE.fullmatch(written)
    if match is None:
        raise not_a_move(text)
    source, target, count = match.groups()
    return Move(int(source) - 1, int(target) - 1 if target else FOUNDATION, int(count or 1))


def read_moves(text: str | bytes, on_note: Note | None = None) -> list[Move]:
    """A list of moves. Raises `NotationError`, naming the line and the cause.

    `on_note` is told, in a sentence, of anything that was passed over.
    """
    return [move for move, _ in _read(text, on_note)]


def read_legal_moves(start: Position, text: str | bytes, on_note: Note | None = None) -> list[Move]:
    """As `read_moves`, and raises `IllegalMoveError` for the first that cannot be played."""
    entries = _read(text, on_note)
    moves = [move for move, _ in entries]
    for _ in replay(start, moves, [line for _, line in entries]):
        pass
    return moves


def _read(text: str | bytes, on_note: Note | None) -> list[tuple[Move, int]]:
    from paciencia.notation.move_lists import read_list

    return read_list(text, on_note)


def not_a_move(text: str) -> NotationError:
    return NotationError(f"{quote(text)} is not a move. Moves look like 3-7, 3-7x4, 3-f or deal.")
