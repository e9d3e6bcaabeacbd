"""Taking one line apart: the pile or column that it names, and then its cells."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Final

from paciencia.cards import RANKS, UNKNOWN, Card
from paciencia.importers.boards.cells import CellReader
from paciencia.importers.boards.lines import Entry, Line
from paciencia.importers.boards.vocabulary import ENGLISH_WORDS, Vocabulary, any_of, fold, meanings
from paciencia.rules import Kind

_COMMENT: Final = re.compile(r"(?<![^\s\"])(?:#(?![0-9#])|//).*")
_MARKUP: Final = re.compile(r"^(?: *>)++|\*\*(?=\w)|(?<=[\w:♣♦♥♠])\*\*")
"""A forum's quoting and bold type."""
_FOUR_FOUNDATIONS: Final = re.compile(r" *+[A-Z]{3,}+:(?=(?: ++[CDHS]-\w\w?){4}$)")
"""Whatever they are called, unless it is the name of another pile."""
_NAME: Final = re.compile(r"[0-9]{1,2}|\b[A-M]")
_SPACE: Final = r"[\s,;|]"


class Scanner:
    """Reads lines in one vocabulary. With an `only_suit`, a card is a rank alone."""

    def __init__(self, words: Vocabulary, only_suit: str = "") -> None:
        self.only_suit = only_suit
        self._cells = CellReader(words, only_suit)
        self._kinds = meanings(Kind, ENGLISH_WORDS.headings) | meanings(Kind, words.headings)
        column = any_of(words.column, ENGLISH_WORDS.column)
        deal, cards = any_of(words.deal, ENGLISH_WORDS.deal), any_of(words.hidden)
        self._heading = re.compile(
            rf"[\s,;|#*=-]*+(?:{deal} *#?(?P<deal>[0-9]) *[:.)]"  # Deal 2:
            rf"|(?P<name>{any_of(*self._kinds)})\b"  # Stock
            rf"(?: *\([0-9]++(?: {cards})?\)(?= *:))?"  # Stock (24 cards):
            rf"(?:{_SPACE}*+(?P<colon>[:=]))?(?:[\s=-]++$)?)"
        )
        # Among ranks alone, (7) is a face-down card.
        opening = "#" if only_suit else "[#(]"
        self._label = re.compile(
            rf"{_SPACE}*+(?:(?P<colon>:)|[*•] (?=\S)"
            rf"|(?:(?P<column>{column}\.? *+|[CPT](?=[0-9]++[.):]))|ROW *+)?"  # Column 1, C1:
            rf"{opening}?(?P<name>{_NAME.pattern})"
            rf"(?:(?P<stop> *+[.):]++| +-(?= ))|(?={_SPACE}|$)))"  # 1: or a) or a bare 1
        )
        self._around_numbers = re.compile(rf"{column}|[CPT](?=[0-9])|[,;|:.#]")

    def card(self, word: str) -> Card | None:
        """The card that a word is, if it is one."""
        line = self.line(f": {word}", 0)
        return line.entries[0].card if len(line.entries) == 1 and not line.strays else None

    def line(self, written: str, origin: int, *, up: str = "") -> Line:
        """An unknown card is face down, unless it is spelled as `up` is."""
        text = _MARKUP.sub(_blank, fold(_COMMENT.sub("", written).replace("[]", "- ")))
        if line := self._pile(text, origin) or self._ruler(text, origin):
            return line
        label = self._label.match(text)
        if not label or not self._is_label(label):
            return self._cells.fill(Line(origin), text, 0, up)
        number = _number(label["name"]) if label["name"] else None
        line = Line(origin, number=number, is_column=bool(label["colon"] or label["column"]))
        self._cells.fill(line, text, label.end(), up)
        line.cells = line.cells or [None]
        return line

    def _pile(self, text: str, origin: int) -> Line | None:
        """The line, if it begins with a pile's name and is no title, such as "Home at last"."""
        if not (heading := self._heading.match(text)):
            named = _FOUR_FOUNDATIONS.match(text)
            return self._pile(f"HOME:{text[named.end() :]}", origin) if named else None
        kind = Kind.STOCK if heading["deal"] else self._kinds[heading["name"]]
        line = self._cells.fill(Line(origin, heading=kind), text, heading.end())
        if heading["deal"]:
            return replace(line, number=int(heading["deal"])) if line.entries else None
        if kind is Kind.COLUMN:
            return None if line.entries or line.strays else line
        if kind is Kind.FOUNDATION:
            line.strays = [word for word in line.strays if word != "0"]
        if line.strays and (not heading["colon"] or (line.is_prose and not line.entries)):
            return None
        size = " ".join(line.strays)
        if kind is Kind.STOCK and not line.entries and re.fullmatch("[0-9]{1,2}", size):
            return replace(line, cells=[Entry(UNKNOWN, origin)] * int(size), strays=[])
        return line

    def _is_label(self, label: re.Match[str]) -> bool:
        """In `7 H` the number is a rank, and in `A fine mess` the letter is a word."""
        if not label["name"] or label["column"] or label["stop"]:
            return True
        return label["name"].isdecimal() and self._cells.is_stray(label.string, label.start("name"))

    def _ruler(self, text: str, origin: int) -> Line | None:
        bare = self._around_numbers.sub(_blank, text)
        words = list(re.finditer(r"\S+", bare))
        names = [word[0] for word in words]
        if not 4 < len(names) <= len(RANKS) or not all(map(_NAME.fullmatch, names)):
            return None
        numbers = [*map(_number, names)]
        # Among ranks alone, 5 4 3 2 1 is a run.
        in_order = numbers if self.only_suit else sorted(numbers)
        if in_order not in ([*range(len(names))], [*range(1, len(names) + 1)]):
            return None
        return Line(origin, spans=[word.span() for word in words], ruler=numbers)


scanner_for: Final = lru_cache(32)(Scanner)


def _blank(match: re.Match[str]) -> str:
    """Keeps the rest of the line in its place."""
    return " " * len(match[0])


def _number(name: str) -> int:
    return int(name) if name.isdecimal() else ord(name) - ord("A") + 1
