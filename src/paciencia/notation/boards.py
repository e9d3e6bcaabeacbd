"""Boards as text. Our own form is a line for each column, from its most buried card to its top."""

import re
from typing import Final

from paciencia.cards import RANK_LETTERS, SUITS, pack
from paciencia.errors import NotationError, Note
from paciencia.notation.foundations import has_one_of_each, implied_foundations
from paciencia.rules import Position, Variant
from paciencia.rules.flaws import find_flaw

MAX_BOARD_SIZE: Final = 64 * 1024

_TOPS: Final = "0" + RANK_LETTERS
_NAMES: Final = {card: str(card) for card in pack(SUITS)}
_CARDS: Final = {word: card for card, name in _NAMES.items() for word in (name, f"<{name}>")}
_OUR_FORM: Final = re.compile(
    rf"(?:Foundations: C-([{_TOPS}]) D-([{_TOPS}]) H-([{_TOPS}]) S-([{_TOPS}])\n)?"
    r"(?:Stock:((?: \w\w)++)\n)?"
    r"((?::(?: <\w\w>)*+(?: \w\w)*+\n)++)"
)


def write_board(position: Position) -> str:
    lines = []
    name = _NAMES.__getitem__
    # A suit that the pack holds twice has no one top card, so its absent cards speak for it.
    if any(position.foundations) and has_one_of_each(position.variant):
        ranks = (_TOPS[home] for home in position.foundations)
        lines.append(["Foundations:", *map("{}-{}".format, SUITS, ranks)])
    if position.stock:
        lines.append(["Stock:", *map(name, position.stock)])
    for column, down in zip(position.columns, position.face_down, strict=True):
        lines.append([":", *[f"<{name(it)}>" for it in column[:down]], *map(name, column[down:])])
    return "".join([" ".join(words) + "\n" for words in lines])


def read_board(variant: Variant, text: str | bytes, on_note: Note | None = None) -> Position:
    """A board in our form, fc-solve's, PySolFC's or Solvitaire's, however it was typed or saved.

    Raises `NotationError`, naming the line and the cause. `on_note` is told, in a sentence, each
    thing that was inferred or passed over, such as that an absent Ace is taken to be home.
    """
    if len(text) > MAX_BOARD_SIZE:
        raise NotationError(f"This is too long for a board: the limit is {MAX_BOARD_SIZE} bytes.")
    if on_note is None and isinstance(text, str) and (position := _read_our_form(variant, text)):
        return position
    from paciencia.notation.any_form import read_any_form

    position, notes = read_any_form(variant, text)
    if on_note:
        for note in notes:
            on_note(note)
    return position


def _read_our_form(variant: Variant, text: str) -> Position | None:
    """A short cut for what `write_board` wrote, which a server reads twice for every sync."""
    match = _OUR_FORM.fullmatch(text)
    if match is None:
        return None
    *tops, stock_words, column_lines = match.groups()
    lines, card = column_lines.splitlines(), _CARDS.__getitem__
    try:
        columns = tuple([tuple(map(card, line[1:].split())) for line in lines])
        stock = tuple(map(card, (stock_words or "").split()))
    except KeyError:
        return None
    if tops[0]:
        home = tuple(map(_TOPS.index, tops))
    else:
        home = implied_foundations(variant, [*columns, stock])
    position = Position(variant, columns, tuple([line.count("<") for line in lines]), home, stock)
    return None if find_flaw(position) else position
