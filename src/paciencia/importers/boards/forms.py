"""Telling the forms of a board apart, and the languages."""

import contextlib
import re
from collections.abc import Collection
from typing import Final

from paciencia.cards import SUITS
from paciencia.errors import NotationError, Note
from paciencia.importers import fc_solve
from paciencia.importers.boards import solvitaire
from paciencia.importers.boards.columns import NO_BOARD
from paciencia.importers.boards.lines import count_cards
from paciencia.importers.boards.other_files import refuse_other_files
from paciencia.importers.boards.reading import Context, Question, Reading
from paciencia.importers.boards.scanning import Scanner, scanner_for
from paciencia.importers.boards.typed import read_typed
from paciencia.importers.boards.vocabulary import ENGLISH_WORDS, Vocabulary
from paciencia.importers.text import plain_text
from paciencia.messages import Message
from paciencia.notation import read_board, write_board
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
    plain = _plain(text)
    if plain.lstrip().startswith("{") and '"variant"' in plain and '"columns"' in plain:
        return _from_our_json(variant, plain)
    with Context(variant, answers) as context:
        if solvitaire.is_printout(plain):
            return solvitaire.read_printout(plain, context)
        if solvitaire.is_json(plain):
            return solvitaire.read_json(plain, context)
    return _in_any_language(variant, fc_solve.plain_board(plain), vocabulary, answers)


def _from_our_json(variant: Variant, plain: str) -> Reading:
    position = read_json(plain)
    if position.variant != variant:
        raise NotationError(
            Message("other-game", "This is a board of %(game)s.", game=position.variant.title)
        )
    return Reading(position, {suit: suit for suit in variant.rules.suits}, [], [])


def _in_any_language(
    variant: Variant, plain: str, vocabulary: Vocabulary, answers: Collection[str]
) -> Reading:
    if len(re.findall(r"\w+|[^\w\s]+", plain)) > _MOST_WORDS:
        raise NotationError(_TOO_MANY_WORDS)
    languages = dict.fromkeys([vocabulary, ENGLISH_WORDS])
    scanners = [scanner_for(words) for words in languages]
    if len(suits := set(variant.rules.suits)) == 1:
        scanners += [scanner_for(words, *suits) for words in languages]
    readings: list[Reading] = []
    errors: dict[Scanner, NotationError] = {}
    for scanner in scanners:
        try:
            readings.append(_in_one_language(plain, scanner, Context(variant, answers)))
        except NotationError as error:
            errors[scanner] = error
    if readings:
        return _one_of(readings, plain, answers)
    raise errors[max(errors, key=lambda scanner: _cards_read(plain, scanner))]


def _plain(text: str | bytes) -> str:
    refuse_other_files(text)
    if len(text) > MAX_BOARD_SIZE:
        raise NotationError(_TOO_LARGE)
    plain = plain_text(text)
    trimmed = "\n".join(line.rstrip(" ") for line in plain.split("\n"))
    first = solvitaire.first_position(fc_solve.first_position(trimmed))
    if first.count("\n") > _MOST_LINES:
        raise NotationError(_TOO_MANY_LINES)
    # A few characters each stand for a whole phrase, and no board is made of those.
    if len(plain) > 2 * len(text):
        raise NotationError(NO_BOARD)
    return first


def _in_one_language(plain: str, scanner: Scanner, context: Context) -> Reading:
    with context:
        reading = read_typed(plain, scanner, context)
    if suit := scanner.only_suit:
        return reading._replace(suits={suit: context.variant.shown_suits[SUITS.index(suit)]})
    return reading


def _one_of(readings: list[Reading], plain: str, answers: Collection[str]) -> Reading:
    """Nearly always a text is a board in one language only, or the same board in both."""
    own, english = readings[0], readings[-1]
    is_the_same = (own.position, own.suits) == (english.position, english.suits)
    if is_the_same or write_board(english.position).strip() == plain.strip():
        return english
    context = Context(own.position.variant, answers)
    chosen = own if context.ask(_WHOSE_LETTERS) == "own-letters" else english
    return chosen._replace(
        notes=context.notes + chosen.notes, questions=context.questions + chosen.questions
    )


def _cards_read(plain: str, scanner: Scanner) -> int:
    """The complaint should be in the terms of whichever reading made most of the text."""
    return count_cards(scanner.line(line, 0) for line in plain[:4000].split("\n"))
