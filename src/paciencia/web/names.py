"""Which names are allowed, and which count as the same.

Case and looks cannot share one key: `I` looks like `l` and is the capital of `i`, yet `Ali` and
`All` are different names. So a name has two keys, and each must be unique.
"""

import unicodedata
from functools import cache
from typing import Final

from paciencia.errors import PacienciaError
from paciencia.messages import Message

SHORTEST: Final = 2
LONGEST: Final = 24
_PUNCTUATION: Final = " ._-'"
_MARKS_IN_A_ROW: Final = 3
_INVISIBLE: Final = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
"""Unicode classes the characters with such names as letters or marks, but they draw nothing."""


class BadNameError(PacienciaError):
    """Nobody may have this name."""


def read_name(text: str) -> str:
    """The name as it will be shown."""
    name = _normalised(text)
    if not SHORTEST <= len(name) <= LONGEST:
        raise BadNameError(
            Message(
                "name_length",
                "A name has from %(shortest)s to %(longest)s characters.",
                shortest=SHORTEST,
                longest=LONGEST,
            )
        )
    kinds = "".join(_kind(character) for character in name)
    if "?" in kinds or " M" in kinds or "M" * (_MARKS_IN_A_ROW + 1) in kinds:
        raise BadNameError(
            Message(
                "name_characters",
                "A name may have only letters, digits, spaces, dots, hyphens, underscores and "
                "apostrophes.",
            )
        )
    if kinds[0] not in "LN":
        raise BadNameError(Message("name_start", "A name begins with a letter or a digit."))
    return name


def key(name: str) -> str:
    """Equal for names that look alike in lower case. Logging in goes by this."""
    return _skeleton(_normalised(name).casefold())


def shape(name: str) -> str:
    """Equal for names that look alike as they are written."""
    return key(_skeleton(_normalised(name)))


def _normalised(text: str) -> str:
    # Phones curl an apostrophe unasked.
    straight = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(unicodedata.normalize("NFKC", straight).split())


def _kind(character: str) -> str:
    """L, M or N for a letter, mark or digit; a space for punctuation; ? for anything else."""
    if character in _PUNCTUATION:
        return " "
    category = unicodedata.category(character)
    is_invisible = any(words in unicodedata.name(character, "") for words in _INVISIBLE)
    return category[0] if category[0] in "LMN" and category != "Me" and not is_invisible else "?"


def _skeleton(text: str) -> str:
    """As in Unicode's Technical Standard 39: each character is replaced by its prototype."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists look-alikes in both directions. Of a pair, the prototype is the one with
    more look-alikes, or else the one that is ASCII, longer or first."""
    from confusable_homoglyphs.confusables import confusables_data

    def bare(text: str) -> str:
        return text.replace("\N{LEFT-TO-RIGHT MARK}", "")

    def preference(text: str) -> tuple[int, bool, int, str]:
        return -len(confusables_data[text]), not text.isascii(), -len(bare(text)), text

    return {
        ord(bare(text)): bare(min(text, *(like["c"] for like in likes), key=preference))
        for text, likes in confusables_data.items()
        if len(bare(text)) == 1
    }
