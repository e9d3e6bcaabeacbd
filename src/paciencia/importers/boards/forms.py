"""Telling the forms of a board apart, and the languages."""

import contextlib
import re
from collections.abc import Collection
from typing import Final

from paciencia.cards import SUITS, Card
from paciencia.errors import NotationError, Note
from paciencia.importers import fc_solve
from paciencia.importers.boards import solvitaire
from paciencia.importers.boards.checking import WrittenBoard
from paciencia.importers.boards.layout import NO_BOARD, lay_out, not_a_card
from paciencia.importers.boards.other_files import refuse_other_files
from paciencia.importers.boards.reading import Context, Question, Reading
from paciencia.importers.boards.tokens import Line, tokeniser_for
from paciencia.importers.boards.vocabulary import ENGLISH_WORDS, Vocabulary
from paciencia.importers.text import plain_text
from paciencia.messages import Message
from paciencia.notation import read_board
from paciencia.notation.piles import read_json
from paciencia.rules import Position, Variant
from paciencia.rules.unknown import require_known

MAX_BOARD_SIZE: Final = 64 * 1024

_MOST_LINES: Final = 1_000
_MOST_WORDS: Final = 3_000
_TOO_LARGE: Final = Message(
    "board-too-large",
    "This is too long for a board: the limit is %(limit)s bytes.",
    limit=MAX_BOARD_SIZE,
)
_TOO_MANY_LINES: Final = Message(
    "board-too-many-lines",
    "This is too long for a board: the limit is %(limit)s lines.",
    limit=_MOST_LINES,
)
_TOO_MANY_WORDS: Final = Message(
    "board-too-many-words",
    "This is too long for a board: the limit is %(limit)s words and marks.",
    limit=_MOST_WORDS,
)
_WHOSE_LETTERS: Final = Question(
    Message("ask-letters", "These letters mean other cards in English. Which are they?"),
    {
        "own-letters": Message("own-letters", "Those of this page's language"),
        "english-letters": Message("english-letters", "English ones, where C is clubs"),
    },
    "own-letters",
    Message("taken-as-own-letters", "The letters are read as those of this page's language."),
)


def import_board(variant: Variant, text: str | bytes, on_note: Note | None = None) -> Position:
    """A board in any form. With no `on_note` to tell, our own form is taken at its word."""
    # Most boards that reach the server are in our own form, which is far quicker to read strictly.
    if on_note is None and isinstance(text, str) and len(text) <= MAX_BOARD_SIZE:
        with contextlib.suppress(NotationError):
            return read_board(variant, text)
    reading = read_any_board(variant, text)
    if on_note:
        for note in reading.notes:
            on_note(note)
    return reading.position


def import_known_board(variant: Variant, text: str) -> Position:
    """For what needs every card, such as a table."""
    position = import_board(variant, text)
    require_known(position)
    return position


def import_cards(variant: Variant, text: str) -> list[Card]:
    """Some cards, typed as they may be in a board."""
    column = f": {plain_text(text)}"
    lines = [tokeniser_for(ENGLISH_WORDS, suit).line(column) for suit in _implied_suits(variant)]
    line = min(lines, key=lambda it: len(it.strays))
    if line.strays:
        raise NotationError(not_a_card(line.strays[0]))
    return [entry.card for entry in line.entries]


def read_any_board(
    variant: Variant,
    text: str | bytes,
    vocabulary: Vocabulary = ENGLISH_WORDS,
    answers: Collection[str] = (),
) -> Reading:
    """A board as we, fc-solve, PySolFC or Solvitaire write it, or as a person typed or saved it.

    The whole of it is in English or in the `vocabulary`. `answers` are choices from the questions
    that an earlier reading of the same text had, or its `AmbiguousBoardError`.
    """
    plain, context = _plain(text), Context(variant, answers)
    try:
        if plain.lstrip().startswith("{") and '"variant"' in plain and '"columns"' in plain:
            return _from_our_json(variant, plain)
        if solvitaire.PRINTOUT in plain or solvitaire.JSON.search(plain):
            return solvitaire.read(plain, context)
        return _from_lines(fc_solve.plain_board(plain), vocabulary, context)
    except NotationError as fault:
        raise context.explained(fault) from None


def _plain(text: str | bytes) -> str:
    refuse_other_files(text)
    if len(text) > MAX_BOARD_SIZE:
        raise NotationError(_TOO_LARGE)
    plain = plain_text(text)
    # A few characters each stand for a whole phrase, and no board is made of those.
    if len(plain) > 2 * len(text):
        raise NotationError(NO_BOARD)
    if fc_solve.BANNER.match(plain) or solvitaire.PRINTOUT in plain:
        plain = plain.partition("\n=====")[0]  # The rest is a solution.
    if plain.count("\n") > _MOST_LINES:
        raise NotationError(_TOO_MANY_LINES)
    return "\n".join(line.rstrip(" ") for line in plain.split("\n"))


def _from_our_json(variant: Variant, plain: str) -> Reading:
    position = read_json(plain)
    if position.variant != variant:
        raise NotationError(
            Message("other-game", "This is a board of %(game)s.", game=position.variant.title)
        )
    return Reading(position, {suit: suit for suit in variant.rules.suits}, [], [])


def _from_lines(plain: str, vocabulary: Vocabulary, context: Context) -> Reading:
    """In whichever language makes most of the text, and in one suit perhaps by ranks alone."""
    if len(re.findall(r"\w+|[^\w\s]+", plain)) > _MOST_WORDS:
        raise NotationError(_TOO_MANY_WORDS)
    variant = context.variant
    with contextlib.suppress(NotationError):
        read_board(variant, plain.strip())
        vocabulary = ENGLISH_WORDS  # Our own form is the same on every page.
    read = {
        (words, only_suit): tokeniser_for(words, only_suit).lines(plain)
        for only_suit in _implied_suits(variant)
        for words in dict.fromkeys([vocabulary, ENGLISH_WORDS])
    }
    words, only_suit = max(read, key=lambda it: _fit(read[it]))
    lines, english = read[words, only_suit], read[ENGLISH_WORDS, only_suit]
    differ = [it.entries for it in lines] != [it.entries for it in english]
    if differ and _fit(lines) == _fit(english) and context.ask(_WHOSE_LETTERS) != "own-letters":
        lines = english
    reading = WrittenBoard(*lay_out(lines, context), context).read()
    if only_suit:
        return reading._replace(suits={only_suit: variant.shown_suits[SUITS.index(only_suit)]})
    return reading


def _implied_suits(variant: Variant) -> list[str]:
    """None, and in a game of one suit that one too."""
    suits = set(variant.rules.suits)
    return ["", *suits] if len(suits) == 1 else [""]


def _fit(lines: list[Line]) -> int:
    return sum(len(line.entries) - len(line.strays) for line in lines if not line.is_prose)
