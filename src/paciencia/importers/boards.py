"""Telling the forms of a board apart."""

import contextlib
import re
from typing import Final

from paciencia.errors import NotationError, Note
from paciencia.importers.arranging import NO_BOARD
from paciencia.importers.solvitaire import read_solvitaire
from paciencia.importers.text import plain_text
from paciencia.importers.typed import read_typed
from paciencia.messages import Message
from paciencia.notation import read_board
from paciencia.rules import Position, Variant

MAX_BOARD_SIZE: Final = 64 * 1024

_MOST_LINES: Final = 1_000
_TOO_LARGE: Final = Message(
    "board-too-large",
    "This is too long for a board: the limit is %(limit)s bytes.",
    limit=MAX_BOARD_SIZE,
)
_TOO_MANY_LINES: Final = Message(
    "board-too-many-lines",
    "This is too long for a board: the limit is %(limit)s lines.",
    limit=f"{_MOST_LINES:,}",
)


def import_board(variant: Variant, text: str | bytes, on_note: Note | None = None) -> Position:
    """A board in our form, fc-solve's, PySolFC's or Solvitaire's, however it was typed or saved."""
    if len(text) > MAX_BOARD_SIZE:
        raise NotationError(_TOO_LARGE)
    # Most boards that reach the server are in our own form, which is far quicker to read strictly.
    if on_note is None and isinstance(text, str):
        with contextlib.suppress(NotationError):
            return read_board(variant, text)
    notes: list[Message] = []
    try:
        position = _read_any_form(variant, text, notes.append)
    except NotationError as error:
        # The true cause may be what was inferred: that a mistyped column is a title, say.
        raise NotationError(error.message.followed_by(*notes)) from None
    if on_note:
        for note in notes:
            on_note(note)
    return position


def _read_any_form(variant: Variant, text: str | bytes, note: Note) -> Position:
    plain = plain_text(text)
    if plain.count("\n") > _MOST_LINES:
        raise NotationError(_TOO_MANY_LINES)
    # A few characters each stand for a whole phrase, and no board is made of those.
    if len(plain) > 2 * len(text):
        raise NotationError(NO_BOARD)
    is_json = re.search(r'^[ \t]*+\{|\{\s*+"', plain, re.MULTILINE)
    board = (read_solvitaire if is_json else read_typed)(variant, plain, note)
    return board.position(variant, note)
