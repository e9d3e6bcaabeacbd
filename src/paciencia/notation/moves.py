"""Moves as text, with columns counted from 1: `3-7`, `3-7x4`, `3-f` and `deal`."""

import re
from typing import Final

from paciencia.errors import NotationError, quote
from paciencia.rules import DEAL, FOUNDATION, Move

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


def not_a_move(text: str) -> NotationError:
    return NotationError(f"{quote(text)} is not a move. Moves look like 3-7, 3-7x4, 3-f or deal.")
