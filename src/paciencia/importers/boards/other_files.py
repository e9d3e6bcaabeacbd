"""What people bring instead of a board, each with what they can do about it."""

import re
from typing import Final

from paciencia.errors import NotationError
from paciencia.messages import Message

_KNOWN: Final = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*|....ftyp(?:hei|mif|avi)"
    rb"|(?:<\?xml[^>]*>\s*)?<svg": Message(
        "is-image",
        "This is an image, and only text can be read. Type the cards that it shows, or pick them "
        "one by one on Solve my board.",
    ),
    rb"%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf": Message(
        "is-document",
        "This is a document or an archive. Open it and copy the board, or save that as plain text.",
    ),
    rb"[\x80UX].{1,16}PySol": Message(
        "is-pysol-game",
        "This is a saved game of PySolFC, which cannot be read. Its Spider and Klondike games have "
        "the same numbers here, so ask for the deal by its number. It can export the layout of "
        "the other games as text.",
    ),
    rb"RGMH|bplist0|SQLite format|(?:\xef\xbb\xbf)?<(?:\?xml|!DOCTYPE)": Message(
        "is-saved-game",
        "This is another program's own file, such as a saved game, which cannot be read. Type the "
        "cards that you see, with ?? for each hidden one, or pick them on Solve my board.",
    ),
    rb"\s*+https?://\S++\s*+$": Message(
        "is-link", "This is a link, and links are not followed. Paste the board itself."
    ),
    rb"(?i)[a-z ]*+#?[0-9]++\s*+$": Message(
        "is-number", "This is a number, not a board. Ask for the deal by its number instead."
    ),
}


def refuse_other_files(text: str | bytes) -> None:
    """The first bytes are enough, so that a file too large for a board is still named."""
    start = text[:256].encode(errors="replace") if isinstance(text, str) else text[:256]
    for signature, fault in _KNOWN.items():
        if re.match(signature, start, re.DOTALL):
            raise NotationError(fault)
