"""The words for cards and piles. Each language has its own, in its gettext catalogue."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple, TypeVar

from paciencia.cards import SUITS, pack

T = TypeVar("T")

SYMBOLS: Final = dict(zip(SUITS, "♣♦♥♠", strict=True))
_FOLDED: Final = str.maketrans(
    dict(zip("♧♢♡♤❤", "♣♦♥♠♥", strict=True))
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # Accents.
    | dict.fromkeys("\"'`", " ")
    # Unicode's playing cards have a Knight between the Jack and the Queen.
    | {
        chr(0x1F0A0 + 16 * "SHDC".index(suit) + rank + (rank > 11)): f"{rank}{SYMBOLS[suit]}"
        for rank, suit in pack(SUITS)
    }
)


class Vocabulary(NamedTuple):
    """Each string is a list of spellings with commas between them. Case and accents do not count.

    Figures, the symbols of the suits and the letters printed on English cards need no listing.
    """

    ranks: tuple[str, ...]
    """From the Ace to the King."""
    suits: tuple[str, ...]
    """In the order of `cards.SUITS`."""
    of: str
    empty: str
    hidden: str
    column: str
    deal: str
    headings: tuple[str, ...]
    """In the order of `rules.Kind`."""


def vocabulary_from(pgettext: Callable[[str, str], str]) -> Vocabulary:
    return Vocabulary(
        ranks=(
            # Translators: the messages in the context "typed" are never shown. Each lists all
            # that players type for one thing in a board: words, letters and abbreviations, as
            # many as there are, with commas between them. Case and accents do not count.
            pgettext("typed", "A, ace"),
            pgettext("typed", "two, deuce"),
            pgettext("typed", "three"),
            pgettext("typed", "four"),
            pgettext("typed", "five"),
            pgettext("typed", "six"),
            pgettext("typed", "seven"),
            pgettext("typed", "eight"),
            pgettext("typed", "nine"),
            pgettext("typed", "T, ten"),
            pgettext("typed", "J, jack, knave"),
            pgettext("typed", "Q, queen"),
            pgettext("typed", "K, king"),
        ),
        suits=(
            pgettext("typed", "C, club, clubs"),
            pgettext("typed", "D, diamond, diamonds"),
            pgettext("typed", "H, heart, hearts"),
            pgettext("typed", "S, spade, spades"),
        ),
        # Translators: between a rank and a suit, as in "9 of clubs".
        of=pgettext("typed", "of"),
        empty=pgettext("typed", "empty, none"),
        # Translators: after a number of cards that are not known, as in "5 face-down cards".
        hidden=pgettext("typed", "hidden, unknown, face down, face-down, down, card, cards"),
        # Translators: before a column's number.
        column=pgettext("typed", "column, col, pile, stack, cascade, tableau"),
        # Translators: before the number of one deal of Spider's stock, as in "Deal 2:".
        deal=pgettext("typed", "deal, round"),
        headings=(
            pgettext("typed", "tableau, columns, piles, cascades"),
            pgettext("typed", "foundations, foundation, founds, found, home"),
            pgettext("typed", "stock, talon, deck, draw pile, stock pile, stockpile"),
            pgettext("typed", "waste, waste pile, discard"),
            pgettext("typed", "freecells, freecell, free cells, cells, FC"),
        ),
    )


ENGLISH_WORDS: Final = vocabulary_from(lambda _context, words: words)


def fold(text: str) -> str:
    """Without accents, and with spaces for quotation marks."""
    bare = unicodedata.normalize("NFD", text).translate(_FOLDED)
    return unicodedata.normalize("NFC", bare)


def meanings(values: Iterable[T], lists: Iterable[str]) -> dict[str, T]:
    """The value of each spelling, folded and in capitals."""
    pairs = zip(values, lists, strict=True)
    return {word: value for value, listed in pairs for word in _spellings(listed)}


def any_of(*lists: str) -> str:
    """A pattern for any of these spellings, folded and in capitals."""
    longest_first = sorted(set(_spellings(",".join(lists))), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def _spellings(listed: str) -> list[str]:
    return [word.strip() for word in fold(listed).upper().split(",") if word.strip()]
