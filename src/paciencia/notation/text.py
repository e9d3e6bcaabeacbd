"""Turning files and cards, as people save and type them, into one clean spelling."""

import codecs
import re
import unicodedata
from typing import Final

from paciencia.cards import RANK_LETTERS, SUITS, Card
from paciencia.errors import NotationError, quote

# Besides suit symbols: the selectors that make emoji of them, invisible marks, and the
# separators and quotes that spreadsheets add.
_SPELLINGS: Final = str.maketrans(
    dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True))
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\x1a", "")
    | dict.fromkeys(',;|"', " ")
)
_RANKS: Final = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"1": 1, "10": 10}


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or in the old Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def clean_lines(text: str) -> list[str]:
    """The lines in upper case, with letters for suits and single spaces between words."""
    cleaned = unicodedata.normalize("NFKC", text).translate(_SPELLINGS).upper()
    return [" ".join(line.split()) for line in re.split(r"\r*\n|\r", cleaned)]


def read_rank(word: str) -> int | None:
    return _RANKS.get(word)


def read_card(word: str) -> Card:
    """One card from a cleaned line."""
    rank = read_rank(word[:-1])
    if rank is None or word[-1] not in SUITS:
        raise NotationError(f"{quote(word)} is not a card. Cards look like AS, 7H, TD or 10D.")
    return Card(rank, word[-1])
