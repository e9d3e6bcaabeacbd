"""Moves as text, with columns from 1: `3-7`, `3-7x4`, `3-f`, `w-3`, `3-c1`, `fh-3`, `deal`."""

import re
from functools import lru_cache
from typing import Final

from paciencia.errors import NotationError, quote
from paciencia.messages import Message
from paciencia.rules import DEAL, FOUNDATION, Move
from paciencia.rules.piles import NAMES

_NUMBER: Final = "[1-9][0-9]?"
PILES_BY_NAME: Final = {name: number for number, name in NAMES.items()} | {"f": FOUNDATION}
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
        raise NotationError(not_a_move(text))
    source, named, column, count = match.groups()
    target = PILES_BY_NAME[named] if named else int(column) - 1
    return Move(PILES_BY_NAME.get(source) or int(source) - 1, target, int(count or 1))


def read_moves(text: str) -> list[Move]:
    """Moves with white space between them."""
    return [read_move(word) for word in text.split()]


def not_a_move(text: str) -> Message:
    return Message(
        "not-a-move",
        "%(text)s is not a move. Moves look like 3-7, 3-7x4, 3-f or deal.",
        text=quote(text),
    )
