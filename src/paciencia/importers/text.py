"""Turning files, as people save them, into plain lines."""

import math
import re
import unicodedata
from typing import Final

from paciencia.errors import NotationError
from paciencia.messages import Message

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
"""Cards read the same in every one-byte encoding. The last of these takes any bytes at all."""
_NOT_TEXT: Final = Message(
    "not-text", "This is not plain text. Save it as text, or copy and paste it."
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


def plain_text(text: str | bytes) -> str:
    """With one kind of line end, space, dash and quotation mark."""
    decoded = text if isinstance(text, str) else _decode(text)
    # Two returns come of writing Windows line ends to a file in text mode.
    ended = decoded.replace("\r\r\n", "\n").replace("\r\n", "\n")
    uncoloured = re.sub(r"\x1b\[[0-9;]*+m", "", ended)
    plain = unicodedata.normalize("NFKC", uncoloured).translate(_PLAIN).rstrip("\0")
    if "\0" in plain:
        raise NotationError(_NOT_TEXT)
    return plain


def _decode(data: bytes) -> str:
    import charset_normalizer  # Here, so that playing "3-7" loads only the standard library.

    # The library's best reading is the one most like prose. Cards are the one most like ASCII.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    return min(map(str, readings), key=lambda it: len(re.sub(r"[\t-~]++", "", it)))
