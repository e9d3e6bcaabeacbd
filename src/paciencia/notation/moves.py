"""Moves as text, with columns from 1: `3-7`, `3-7x4`, `3-f`, `w-3`, `3-c1`, `fh-3`, `deal`."""

import re
from functools import lru_cache
from typing import Final

from paciencia.errors import NotationError, Note, quote
from paciencia.rules import DEAL, FOUNDATION, Move, Position
from paciencia.rules.piles import NAMES
from paciencia.rules.replay import replay

MAX_MOVES: Final = 100_000
MAX_MOVES_SIZE: Final = 8 * 1024 * 1024

_NUMBER: Final = "[1-9][0-9]?"
_PILES: Final = {name: number for number, name in NAMES.items()} | {"f": FOUNDATION}
_MOVE: Final = re.compile(
    rf"({_NUMBER}|w|c[1-4]|f[cdhs])-(?:(f|c[1-4])|({_NUMBER})(?:x({_NUMBER}))?)"
)


def write_move(move: Move) -> str:
    return str(move)


@lru_cache(4096)
def read_move(text: str) -> Move:
    """One move, as `write_move` spells it. Whether it is legal is for the position to say."""
    written = text.strip().lower()
    if written == "deal":
        return DEAL
    match = _MOVE.fullmatch(written)
    if match is None:
        raise not_a_move(text)
    source, named, column, count = match.groups()
    target = _PILES[named] if named else int(column) - 1
    return Move(_PILES.get(source) or int(source) - 1, target, int(count or 1))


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
