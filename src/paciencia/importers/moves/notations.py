"""The notations that a move can be written in. A list keeps to one of them."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Final, NamedTuple

from paciencia.notation.moves import PILES_BY_NAME
from paciencia.rules import CELLS, DEAL, FOUNDATION, Move

UNSAID: Final = 0
"""The count of a move between columns in a notation that leaves it to the board."""

pattern = partial(re.compile, flags=re.IGNORECASE)

GAP: Final = r"""(?:[\s,;|/.()\[\]"'`*•]|-\s|then\b|and\b)*+"""
ORDINAL: Final = r"(?:move *)?(?:#[0-9]++[.):]?|[0-9]++ *[.):])"
_NUMBER: Final = "0?[1-9][0-9]?"
_ARROW: Final = r"(?:-{1,2}>?|=?>|[→⇒⟶➔➜➡]|to)"
_COUNT: Final = rf"(?: *[x*\xd7] *(?P<count>{_NUMBER}))?"
_DEAL: Final = "deal|draw"


class Notation:
    def __init__(self, step: str, read: Callable[[re.Match[str]], Move], before: str) -> None:
        self.move = rf"(?P<move>(?P<deal>{_DEAL})|{step})(?![\w>-])"
        self._read, self._before = read, before

    def read(self, match: re.Match[str]) -> Move:
        return DEAL if match["deal"] else self._read(match)

    @cached_property
    def next(self) -> re.Pattern[str]:
        """The next move of a line, or its end."""
        return pattern(rf"{GAP}(?:(?:{self._before}{GAP})?{self.move}|$)")

    @cached_property
    def with_words(self) -> tuple[re.Pattern[str], ...]:
        """A line of one move and a sentence."""
        return (
            pattern(rf"\s*+(?:{ORDINAL}|[0-9]++\s)?\s*+{self.move}(?:\s\s|\t|:| -)(?P<words>.*)"),
            pattern(rf"\s*+{ORDINAL}\s*+{self.move}(?P<words>.*)"),
            pattern(rf"(?P<words>[^(\[]*+)[(\[]{self.move}[)\]][\s.]*"),
        )


def _ours(match: re.Match[str]) -> Move:
    if match["spaced"]:
        source, target, count = map(int, match["spaced"].split())
        return Move(source - 1, target - 1, count)
    source, target = (_pile(name.lower()) for name in (match["source"], match["target"] or "f"))
    return Move(source, target, int(match["count"] or 1))


def _pile(name: str) -> int:
    return int(name) - 1 if name.isdecimal() else PILES_BY_NAME[name]


def _standard(match: re.Match[str]) -> Move:
    """Microsoft's columns 1 to 8, cells a to d, and h for home. fc-solve adds `v` and a count."""
    source, target = (_standard_pile(match[name].lower()) for name in ("source", "target"))
    return Move(source, target, int(match["count"] or "0", 16) or int(min(source, target) < 0))


def _standard_pile(name: str) -> int:
    if name.isdecimal():
        return int(name) - 1
    return CELLS["abcd".index(name)] if name in "abcd" else FOUNDATION


def _letters(match: re.Match[str]) -> Move:
    source, target = (ord(match[name].lower()) - ord("a") for name in ("source", "target"))
    return Move(source, target, int(match["count"] or UNSAID))


OURS: Final = Notation(
    rf"move ++(?P<spaced>{_NUMBER} ++{_NUMBER} ++{_NUMBER})"
    rf"|(?:move ++)?(?P<source>{_NUMBER}|w|c[1-4]|f[cdhs]) *{_ARROW} *"
    rf"(?:f(?:oundations?)?|home|(?P<target>{_NUMBER}|c[1-4]){_COUNT})",
    _ours,
    ORDINAL,
)
_STANDARD: Final = "(?P<source>[1-9a-d]){}(?P<target>[1-9a-dhf])(?:v(?P<count>[1-9a-d]))?"
# In "82. 3h" the number counts the move, and in "3h 82." it is one.
STANDARD: Final = Notation(_STANDARD.format(""), _standard, rf"{ORDINAL}(?=\s*+\w)")
STANDARD_WITH_ARROWS: Final = Notation(_STANDARD.format(f" *{_ARROW} *"), _standard, ORDINAL)
LETTERS: Final = Notation(
    rf"(?P<source>(?a:[a-m]))(?: *{_ARROW} *)?(?P<target>(?a:[a-m]))"
    rf"(?:[x*\xd7]?(?P<count>{_NUMBER}))?",
    _letters,
    ORDINAL,
)


class WrittenMove(NamedTuple):
    move: Move
    line: int
    """0 where it comes from JSON."""
