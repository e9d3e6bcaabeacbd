"""Turning files, as people save them, into plain lines, and words into cards."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from paciencia.cards import RANK_LETTERS, RANKS, SUITS, Card, pack
from paciencia.errors import NotationError, Note, quote
from paciencia.messages import listed

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN: Final = str.maketrans(
    # The selectors that make emoji of symbols, and marks that cannot be seen.
    dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a", "")
    | dict.fromkeys("\u202a\u202b\u202c\u2066\u2067\u2068\u2069", "")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
)
_SYMBOLS: Final = str.maketrans(
    dict(zip("♣♦♥♠♧♢♡♤❤", SUITS * 2 + "H", strict=True))
    # Unicode's playing cards have a Knight between the Jack and the Queen.
    | {
        chr(0x1F0A0 + 16 * "SHDC".index(card.suit) + card.rank + (card.rank > 11)): str(card)
        for card in pack(SUITS)
    }
)

RANK: Final = "(?:1[0-3]|[1-9ATJQK])"
_RANKS: Final = {name: rank for rank in RANKS for name in (RANK_LETTERS[rank - 1], str(rank))}
_CARDS: Final = {
    spelling: Card(rank, suit)
    for name, rank in _RANKS.items()
    for suit in SUITS
    for spelling in (name + suit, suit + name)
}


def plain_text(text: str | bytes) -> str:
    """With one kind of line end, space, dash and quotation mark."""
    decoded = text if isinstance(text, str) else _decode(text)
    # Two returns come of writing Windows line ends to a file in text mode.
    ended = decoded.replace("\r\r\n", "\n").replace("\r\n", "\n")
    uncoloured = re.sub(r"\x1b\[[0-9;]*+m", "", ended)
    plain = unicodedata.normalize("NFKC", uncoloured).translate(_PLAIN).rstrip("\0")
    if "\0" in plain:
        raise NotationError("This is not plain text. Save it as text, or copy and paste it.")
    return plain


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # With no mark, UTF-16 shows in the zero that goes with each ASCII character.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def in_letters(text: str) -> str:
    """In upper case, with letters for the symbols of suits and cards."""
    return text.translate(_SYMBOLS).upper()


def find_card(word: str) -> Card | None:
    """The card that a word from `in_letters` names, with its suit first or last."""
    return _CARDS.get(word)


def read_card(word: str) -> Card:
    if card := find_card(word):
        return card
    if re.fullmatch(r"[?#*]*|XX", word):
        raise NotationError(
            f"{quote(word)} does not say which card it is. "
            "Every card must be known, the face-down ones too."
        )
    raise NotationError(f"{quote(word)} is not a card. Cards look like AS, 7H, TD or 10D.")


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Put the place, such as "Line 3", in front of any complaint."""
    try:
        yield
    except NotationError as error:
        raise NotationError(f"{place}: {error}") from None


def numbered(unit: str, numbers: Sequence[int]) -> str:
    """As in "Line 3" and "Lines 3 and 9"."""
    if len(numbers) == 1:
        return f"{unit} {numbers[0]}"
    shown = numbers if len(numbers) <= 6 else [*numbers[:5], f"{len(numbers) - 5} more"]
    return f"{unit}s {listed(shown)}"


def note_titles(titles: dict[int, str], lacking: str, note: Note) -> None:
    """Own up to the lines, by their numbers, that were passed over."""
    if len(titles) == 1:
        ((number, line),) = titles.items()
        note(f"Line {number}, {quote(line.strip())}, is passed over: it is not {lacking}.")
    elif titles:
        note(f"{numbered('Line', list(titles))} are passed over: they are not {lacking}.")
