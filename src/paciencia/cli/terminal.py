"""Boards in colour for a terminal, and in plain text for anything else."""

import os
import re
import sys
from itertools import count
from typing import Final

import click

from paciencia.cards import RANK_LETTERS, SUITS
from paciencia.notation import write_board
from paciencia.rules import Position

_SIGNS: Final = dict(zip(SUITS + "?", "♣♦♥♠?", strict=True))
_CARD: Final = re.compile(rf"(?<= )(<?)([{RANK_LETTERS}?])([{SUITS}?])>?(?=\s)")
# From the fixed part of the 256 colours, so that a card looks the same under any theme.
_PAPER: Final = 231
_INKS: Final = {"C": 16, "D": 160, "H": 160, "S": 16, "?": 16}


def in_colour() -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout is not None and sys.stdout.isatty() and not is_refused


def show_board(position: Position) -> None:
    """Both forms have a line for each column, so either can be copied and read back."""
    text = write_board(position)
    if in_colour():
        numbers = count(1)
        text = re.sub("(?m)^:", lambda _: f"{next(numbers):>2}:", _CARD.sub(_paint, text))
    click.echo(text, nl=False)


def _paint(card: re.Match[str]) -> str:
    is_face_down, rank, suit = card.groups()
    sign = _SIGNS[suit] if sys.stdout.encoding.lower().startswith("utf") else suit
    face = rank.replace("T", "10") + sign
    if is_face_down:
        return click.style(f"<{face}>".rjust(5), dim=True)
    return click.style(face.rjust(3) + " ", fg=_INKS[suit], bg=_PAPER)
