"""The first step: taking each line apart into the pile or column that it names, and its cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from paciencia.cards import RANK_LETTERS, RANKS, SUITS, UNKNOWN, Card
from paciencia.importers.boards.reading import Entry
from paciencia.importers.boards.vocabulary import (
    ENGLISH_WORDS,
    SYMBOLS,
    Vocabulary,
    any_of,
    fold,
    meanings,
)
from paciencia.rules import Kind

_COMMENT: Final = re.compile(r"(?<![^\s\"])(?:#(?![0-9#])|//).*")
_MARKUP: Final = re.compile(r"^(?:[ \[\]]*>)++|\*\*(?=\w)|(?<=[\w:♣♦♥♠])\*\*|[\[\]]")
"""A forum's quoting and bold type, and square brackets."""
_OTHER_HOME: Final = r"[A-Z]{3,}+(?=:(?: ++[CDHS]-\w\w?){4}$)"
"""Four foundations are known by their look, whatever they are called."""
_STOCK_SIZE: Final = re.compile(r"([:=][\s,;|]*+[0-9]{1,2})[\s,;|]*+$")
_NAME: Final = r"[0-9]{1,2}|\b[A-M]"
_SPACE: Final = r"[\s,;|]"
_WORD: Final = r"[^\s,;|/<>()]++"
_END: Final = r"\.?(?![^\s,;|/<>()-])"
_PROSE: Final = re.compile(r"[^\W\d_]{3}|[0-9]{3}|#[0-9]|[^\W\x00-\x7f]")
"""What a mistyped card would hardly have in it."""


@dataclass(eq=False)
class Line:
    origin: int
    """Its number in the text."""
    text: str = ""
    """As it was written, or nothing if it is blank."""
    heading: Kind | None = None
    number: int | None = None
    """That of its column, or of its deal in a stock."""
    is_column: bool = False
    """It says so itself, by a colon or a word."""
    ruler: Sequence[int] = ()
    """The columns that it numbers, if it is a line such as `1 2 3 4`."""
    cells: list[Entry | None] = field(default_factory=list)
    """None is a gap: a dash, or an empty cell of a spreadsheet."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Where each card starts and ends."""
    strays: list[str] = field(default_factory=list)
    """The words that mean nothing in a board."""

    @property
    def entries(self) -> list[Entry]:
        return [cell for cell in self.cells if cell]

    @property
    def has_label(self) -> bool:
        return self.is_column or self.number is not None

    @property
    def shape(self) -> str:
        """An X for each card, and a space for each gap."""
        return "".join("X" if cell else " " for cell in self.cells)

    @property
    def is_prose(self) -> bool:
        """Rather than cards with a slip among them."""
        return len(self.strays) >= len(self.entries) and any(map(_PROSE.search, self.strays))


class Tokeniser:
    """Reads lines in one vocabulary. With an `only_suit`, a card is a rank alone."""

    def __init__(self, words: Vocabulary, only_suit: str = "") -> None:
        self.only_suit = only_suit
        self._ranks = {name: rank for rank in RANKS for name in (str(rank), RANK_LETTERS[rank - 1])}
        self._ranks |= meanings(RANKS, words.ranks)
        # English letters for suits are left out of other languages, where C may be hearts.
        self._suits = meanings(SUITS, SYMBOLS.values()) | meanings(SUITS, words.suits)
        self._kinds = meanings(Kind, ENGLISH_WORDS.headings) | meanings(Kind, words.headings)
        rank, suit, of = any_of(*self._ranks), any_of(*self._suits), any_of(words.of)
        empty, hidden, column, deal = (
            any_of(getattr(words, name), getattr(ENGLISH_WORDS, name))
            for name in ("empty", "hidden", "column", "deal")
        )
        self._heading = re.compile(
            rf"[\s,;|#*=-]*+(?:{deal} *#?(?P<deal>[0-9]) *[:.)]"  # Deal 2:
            rf"|(?P<name>{any_of(*self._kinds)}|{_OTHER_HOME})\b"  # Stock
            rf"(?: *\([0-9]++(?: {hidden})?\)(?= *:))?"  # Stock (24 cards):
            rf"(?:{_SPACE}*+(?P<colon>[:=]))?(?:[\s=-]++$)?)"
        )
        self._around_numbers = re.compile(rf"{column}|[CPT](?=[0-9])|[,;|:.#]")
        opening = "#" if only_suit else "[#(]"  # Among ranks alone, (7) is a face-down card.
        self._label = re.compile(
            rf"{_SPACE}*+(?:(?P<colon>:)|[*•] (?=\S)"
            rf"|(?:(?P<column>{column}\.? *+|[CPT](?=[0-9]++[.):]))|ROW *+)?"  # Column 1, C1:
            rf"{opening}?(?P<name>{_NAME})"
            rf"(?:(?P<stop> *+[.):]++| +-(?= ))|(?={_SPACE}|$)))"  # 1: or a) or a bare 1
        )
        card = (
            rf"(?P<rank>{rank})(?: ++{of} ++|[ -]?)(?P<suit>{suit})"  # 7H, 7 H, 7 of hearts
            rf"|(?P<suit_first>{suit}) ?[-:=]? ?(?P<rank_last>{rank}|0|-|{empty})"  # H7, H-0
        )
        in_run = f"({rank})({suit})"
        if only_suit:
            card, in_run = rf"(?P<rank>{rank})", "(10|[2-9ATJQK])()"
        self._in_run = re.compile(in_run)
        self._token = re.compile(
            rf"(?:(?P<hidden>[0-9]{{1,2}})(?: ++{hidden})+"  # 5 face down
            r"|(?P<unknown>\?{1,3}|X{1,3}|🂠|##|\*\*)"
            rf"|{card}|(?P<run>(?:{in_run})++)){_END}"  # 7H8S
            r"|(?P<link>(?<=[^\s,;|/-])-(?=[^\s,;|/-]))"  # 9C-8C
            rf"|(?P<gap>[-_.]++|{empty}){_END}"
            rf"|(?P<border>[,;|/\t])|(?P<bracket>[<>()])|(?P<stray>{_WORD})"
        )

    def lines(self, text: str) -> list[Line]:
        # In our own form, a bare ?? is a card that has turned up and is yet to be named.
        up = "??" if re.search(r"<\?\?>|^: .*\?\?$", text, re.MULTILINE) else ""
        written = text.removesuffix("\n").split("\n")
        return [self.line(it, origin, up) for origin, it in enumerate(written, 1)]

    def line(self, written: str, origin: int = 0, up: str = "") -> Line:
        """An unknown card is face down, unless it is spelled as `up` is."""
        if not written.strip(' \t,;"'):
            return Line(origin)
        typed = fold(_COMMENT.sub("", written).replace("[]", "- "))
        text = _MARKUP.sub(_blank, typed.upper())
        if heading := self._heading.match(text):
            line = Line(origin, written, self._kinds.get(heading["name"], Kind.FOUNDATION))
            if heading["deal"]:
                line.heading, line.number = Kind.STOCK, int(heading["deal"])
            elif line.heading is Kind.STOCK and heading["colon"] and not self.only_suit:
                text = _STOCK_SIZE.sub(r"\1 CARDS", text)
            if _is_pile(self._fill(line, text, heading.end(), typed), bool(heading["colon"])):
                return line
        line = Line(origin, written)
        numbers = [*re.finditer(r"\S+", self._around_numbers.sub(_blank, text))]
        if ruler := self._ruler([word[0] for word in numbers]):
            line.ruler, line.spans = ruler, [word.span() for word in numbers]
        elif (label := self._label.match(text)) and self._is_label(label):
            line.number = _number(label["name"]) if label["name"] else None
            line.is_column = bool(label["colon"] or label["column"])
            line.cells = self._fill(line, text, label.end(), typed, up).cells or [None]
        else:
            self._fill(line, text, 0, typed, up)
        return line

    def _ruler(self, names: list[str]) -> list[int]:
        if not 4 < len(names) <= len(RANKS) or not all(re.fullmatch(_NAME, it) for it in names):
            return []
        numbers = [*map(_number, names)]
        # Among ranks alone, 5 4 3 2 1 is a run.
        in_order = numbers if self.only_suit else sorted(numbers)
        return numbers if in_order in ([*range(len(names))], [*range(1, len(names) + 1)]) else []

    def _is_label(self, label: re.Match[str]) -> bool:
        """In `7 H` the number is a rank, and in `A fine mess` the letter is a word."""
        if not label["name"] or label["column"] or label["stop"]:
            return True
        token = self._token.match(label.string, label.start("name"))
        return label["name"].isdecimal() and bool(token and token["stray"])

    def _fill(self, line: Line, text: str, start: int, typed: str, up: str = "") -> Line:
        """With the `text` from `start` on. `typed` still has its letter case and markup."""
        opened = ""
        # A border ends an empty cell only where a cell is due, and after a label none is.
        is_due = not start
        for token in self._token.finditer(text, start):
            if token["border"]:
                line.cells += [None] * is_due
                is_due = True
            elif bracket := token["bracket"]:
                if bool(opened) == (bracket in "<("):
                    line.strays.append(bracket)
                opened = bracket if bracket in "<(" else ""
            elif not token["link"]:
                is_due = False
                cards = self._cards(token, is_home=line.heading is Kind.FOUNDATION)
                is_down = bool(opened) or (UNKNOWN in cards and token[0] != up)
                spelling = _spelling(typed, *token.span())
                line.cells += [Entry(card, line.origin, is_down, spelling) for card in cards]
                line.spans += [token.span()] * len(cards)
                if token["gap"] or (token[0] == "0" and line.heading is Kind.FOUNDATION):
                    line.cells.append(None)
                elif not cards and not token["hidden"]:
                    line.strays += re.findall(_WORD, text[token.start() : token.start() + 40])[:1]
        line.cells += [None] * (is_due and bool(line.cells))
        line.strays += opened
        return line

    def _cards(self, token: re.Match[str], *, is_home: bool) -> list[Card]:
        found = token.groupdict()
        if found["hidden"] or found["unknown"]:
            return [] if is_home else [UNKNOWN] * int(found["hidden"] or 1)
        names = self._in_run.findall(found["run"] or "")
        if rank := found["rank"] or found.get("rank_last"):
            names = [(rank, found.get("suit") or found.get("suit_first"))]
        cards = [Card(self._ranks.get(r, 0), self.only_suit or self._suits[s]) for r, s in names]
        return [card for card in cards if card.rank or is_home]


tokeniser_for: Final = lru_cache(32)(Tokeniser)


def _is_pile(line: Line, has_colon: bool) -> bool:
    """Rather than a title that begins like one, such as "Home at last" or "Deal 7: help"."""
    if line.number is not None:
        return bool(line.entries)
    if line.heading is Kind.COLUMN:
        return not (line.entries or line.strays)
    return not line.strays or (has_colon and not (line.is_prose and not line.entries))


def _spelling(typed: str, start: int, end: int) -> str:
    is_boxed = typed.rfind("[", 0, start) > typed.rfind("]", 0, start)
    return f"[{typed[start:end]}]" if is_boxed else typed[start:end]


def _blank(match: re.Match[str]) -> str:
    """Keeps the rest of the line in its place."""
    return " " * len(match[0])


def _number(name: str) -> int:
    return int(name) if name.isdecimal() else ord(name) - ord("A") + 1
