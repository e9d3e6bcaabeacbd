"""The notations that a move can be written in. A list keeps to one of them."""

import re
from collections.abc import Mapping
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
_TIMES: Final = r"[x*\xd7]"
_PILES: Final = {str(column + 1): column for column in range(99)} | PILES_BY_NAME


class Notation:
    """Its `step` has the groups `source` and `target`, which name `piles`, and `count`."""

    def __init__(self, step: str, piles: Mapping[str, int], before: str = ORDINAL) -> None:
        self.move = rf"(?P<move>(?P<deal>deal|draw)|{step})(?![\w>-])"
        self._piles, self._before = piles, before

    def read(self, match: re.Match[str]) -> Move:
        if match["deal"]:
            return DEAL
        names = ((match[end] or "f").casefold().lstrip("0") for end in ("source", "target"))
        source, target = (self._piles[name] for name in names)
        if count := match["count"]:
            return Move(source, target, int(count, 10 if count.isdecimal() else 16))
        return Move(source, target, 1 if self is OURS or min(source, target) < 0 else UNSAID)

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


OURS: Final = Notation(
    rf"(?:move ++(?P<spaced>(?=(?:{_NUMBER} ++){{2}}{_NUMBER}(?![\w>-])))?)?"  # move 3 7 1
    rf"(?P<source>{_NUMBER}|w|c[1-4]|f[cdhs])(?(spaced) ++| *{_ARROW} *)"
    rf"(?:f(?:oundations?)?|home|(?P<target>{_NUMBER}|c[1-4])"
    rf"(?:(?(spaced) ++| *{_TIMES} *)(?P<count>{_NUMBER}))?)",
    _PILES,
)
# Microsoft's columns 1 to 8, cells a to d, and h for home. fc-solve adds v and a count in hex.
_STANDARD: Final = "(?P<source>[1-9a-d]){}(?P<target>[1-9a-dhf])(?:v(?P<count>[1-9a-d]))?"
_STANDARD_PILES: Final = _PILES | dict(zip("abcdh", (*CELLS, FOUNDATION), strict=True))
# In "82. 3h" the number counts the move, and in "3h 82." it is one.
STANDARD: Final = Notation(_STANDARD.format(""), _STANDARD_PILES, rf"{ORDINAL}(?=\s*+\w)")
STANDARD_WITH_ARROWS: Final = Notation(_STANDARD.format(f" *{_ARROW} *"), _STANDARD_PILES)
LETTERS: Final = Notation(
    rf"(?P<source>(?a:[a-m]))(?: *{_ARROW} *)?(?P<target>(?a:[a-m]))"
    rf"(?:{_TIMES}?(?P<count>{_NUMBER}))?",
    {letter: column for column, letter in enumerate("abcdefghijklm")},
)


class WrittenMove(NamedTuple):
    move: Move
    line: int
    """0 where it comes from JSON."""
