"""Telling the forms of a board apart."""

import re
from typing import Final

from paciencia.errors import NotationError
from paciencia.notation.solvitaire import read_solvitaire
from paciencia.notation.text import plain_text
from paciencia.notation.typed import read_typed
from paciencia.rules import Position, Variant

_MOST_LINES: Final = 1_000


def read_any_form(variant: Variant, text: str | bytes) -> tuple[Position, list[str]]:
    """The position, and a sentence for each thing that was inferred or passed over."""
    plain = plain_text(text)
    if plain.count("\n") > _MOST_LINES:
        raise NotationError(f"This is too long for a board: the limit is {_MOST_LINES:,} lines.")
    # A few characters each stand for a whole phrase, and no board is made of those.
    if len(plain) > 2 * len(text):
        raise NotationError("There is no board here: write a line of cards for each column.")
    is_json = re.search(r'^[ \t]*+\{|\{\s*+"', plain, re.MULTILINE)
    notes: list[str] = []
    try:
        sheet = (read_solvitaire if is_json else read_typed)(variant, plain, notes.append)
        return sheet.position(variant, notes.append), notes
    except NotationError as error:
        # The true cause may be what was inferred: that a mistyped column is a title, say.
        raise NotationError(" ".join([str(error), *notes])) from None
