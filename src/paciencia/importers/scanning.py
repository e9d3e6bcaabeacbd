"""Taking one line apart: its heading or label, and then its cards, gaps and other words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, NamedTuple, TypeVar

from paciencia.cards import RANK_LETTERS, RANKS, SUITS, UNKNOWN, Card, pack
from paciencia.errors import quote
from paciencia.importers.vocabulary import ENGLISH_WORDS, Vocabulary
from paciencia.messages import Message
from paciencia.rules import Kind

T = TypeVar("T")

_SYMBOLS: Final = dict(zip(SUITS, "♣♦♥♠", strict=True))
_FOLDED: Final = str.maketrans(
    dict(zip("♧♢♡♤❤", "♣♦♥♠♥", strict=True))
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # Accents.
    | dict.fromkeys("\"'`[]", " ")
    # Unicode's playing cards have a Knight between the Jack and the Queen.
    | {
        chr(0x1F0A0 + 16 * "SHDC".index(suit) + rank + (rank > 11)): f"{rank}{_SYMBOLS[suit]}"
        for rank, suit in pack(SUITS)
    }
)
_COMMENT: Final = re.compile(r"(?<![^\s\"])(?:#(?![0-9#])|//).*")
_BORDER: Final = r"[,;|/\t]"
_SPACE: Final = r"[\s,;|]"
_END: Final = r"\.?(?![^\s,;|/<>()-])"
_WORD: Final = re.compile(r"[^\s,;|/<>()]++")
_WORDY: Final = re.compile(r"[^\W\d_]{3}|[0-9]{3}|#[0-9]|[^\W\x00-\x7f]")


class Entry(NamedTuple):
    """A card as it was written. On a foundation, the rank 0 says that its suit has none."""

    card: Card
    origin: int
    """The line, or in JSON the pile. 0 where there is neither."""
    is_down: bool = False


@dataclass
class Line:
    origin: int
    """Its number in the text."""
    cells: list[Entry | None] = field(default_factory=list)
    """None is a gap: a dash, or an empty cell of a spreadsheet."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Where each card starts and ends."""
    strays: list[str] = field(default_factory=list)
    """The words that mean nothing in a board."""
    heading: Kind | None = None
    number: int | None = None
    is_column: bool = False
    """It says so itself, by a colon or a word."""
    ruler: int = 0
    """How many columns it numbers, if it is a line such as `1 2 3 4`."""

    @property
    def entries(self) -> list[Entry]:
        return [cell for cell in self.cells if cell]

    @property
    def has_label(self) -> bool:
        return self.is_column or self.number is not None

    @property
    def has_hole(self) -> bool:
        """Whether there is a gap between two of its cards."""
        return " " in "".join("X" if cell else " " for cell in self.cells).strip()

    @property
    def is_blank(self) -> bool:
        return not (self.cells or self.strays or self.heading or self.ruler)

    @property
    def is_prose(self) -> bool:
        """Rather than cards with a slip among them."""
        return len(self.strays) >= len(self.entries) and any(map(_WORDY.search, self.strays))

    @property
    def fault(self) -> Message:
        word = next(filter(_WORDY.search, self.strays), self.strays[0])
        if self.heading is Kind.FOUNDATION:
            return Message(
                "not-a-foundation",
                "%(text)s is not a foundation. They look like H-5 or C-0.",
                text=quote(word),
            )
        return not_a_card(word)


def not_a_card(word: str) -> Message:
    return Message(
        "not-a-card", "%(text)s is not a card. Cards look like AS, 7H, TD or 10D.", text=quote(word)
    )


class Scanner:
    """Reads lines in one vocabulary. With an `only_suit`, a card is a rank alone."""

    def __init__(self, words: Vocabulary, only_suit: str = "") -> None:
        self.only_suit = only_suit
        self._ranks = {name: rank for rank in RANKS for name in (str(rank), RANK_LETTERS[rank - 1])}
        self._ranks |= _meanings(RANKS, words.ranks)
        # English letters for suits are left out of other languages, where C may be hearts.
        self._suits = _meanings(SUITS, _SYMBOLS.values()) | _meanings(SUITS, words.suits)
        self._kinds = _meanings(Kind, ENGLISH_WORDS.headings) | _meanings(Kind, words.headings)
        rank, suit = _any_of(self._ranks), _any_of(self._suits)
        of, empty, hidden, column = (
            _any_of(_spellings(f"{getattr(words, name)}, {getattr(ENGLISH_WORDS, name)}"))
            for name in ("of", "empty", "hidden", "column")
        )
        if only_suit:
            tight, alone = "10|[2-9ATJQK]", rf"(?P<rank>{rank}){_END}"
            self._tight = re.compile(f"({tight})()")
        else:
            tight = rank + suit
            alone = (
                rf"(?P<rank>{rank})(?: ++{of} ++|[ -]?)(?P<suit>{suit}){_END}"
                rf"|(?P<suit_first>{suit}) ?[-:=]? ?(?P<rank_last>{rank}|0|{empty}){_END}"
            )
            self._tight = re.compile(f"({rank})({suit})")
        self._token = re.compile(
            rf"(?P<hidden>[0-9]{{1,2}})(?: ++{hidden})+{_END}"
            rf"|(?P<unknown>\?{{1,3}}|X{{1,3}}|##|\*\*){_END}"
            rf"|{alone}|(?P<run>(?:{tight})++){_END}"
            r"|(?<=[^\s,;|/-])-(?=[^\s,;|/-])"  # As in 9C-8C.
            rf"|(?P<gap>[-_.]++|{empty}){_END}"
            rf"|(?P<border>{_BORDER})|(?P<bracket>[<>()])|(?P<stray>{_WORD.pattern})"
        )
        self._heading = re.compile(
            rf"[\s,;|#*=-]*+({_any_of(self._kinds)})\b(?:[\s,;|*]*+([:=]))?(?:[\s*=-]++$|\**+)"
        )
        self._label = re.compile(
            rf"{_SPACE}*+(?:(?P<colon>:)|[*•] (?=\S)"
            rf"|(?:(?P<column>{column}\.? *+|[CPT](?=[0-9]++[.):]))|ROW *+)?"
            # Among ranks alone, (7) is a face-down card.
            rf"{'#' if only_suit else '[#(]'}?(?P<name>[0-9]{{1,2}}|\b[A-M])"
            rf"(?:(?P<stop> *+[.):]++| +-(?= ))|(?={_SPACE}|$)))"
        )
        self._around_numbers = re.compile(rf"{column}|[CPT](?=[0-9])|[,;|:.#]")

    def card(self, word: str) -> Card | None:
        """The card that a word is, if it is one."""
        line = self.line(f": {word}", 0)
        return line.entries[0].card if len(line.entries) == 1 and not line.strays else None

    def line(self, written: str, origin: int, *, up: str = "") -> Line:
        """An unknown card is face down, unless it is spelled as `up` is."""
        text = _fold(_COMMENT.sub("", written).replace("[]", "- "))
        if heading := self._heading.match(text):
            line = self._scan(Line(origin, heading=self._kinds[heading[1]]), text, heading.end())
            is_title = line.strays and (not heading[2] or (line.is_prose and not line.entries))
            if not is_title and not (line.heading is Kind.COLUMN and (line.entries or line.strays)):
                return line
        if ruler := self._ruler(text, origin):
            return ruler
        label = self._label.match(text)
        if not label or not self._is_label(label):
            return self._scan(Line(origin), text, 0, up)
        name = label["name"]
        number = None if not name else int(name) if name.isdecimal() else ord(name) - ord("A") + 1
        line = Line(origin, number=number, is_column=bool(label["colon"] or label["column"]))
        self._scan(line, text, label.end(), up)
        line.cells = line.cells or [None]
        return line

    def _is_label(self, label: re.Match[str]) -> bool:
        """In `7 H` the number is a rank, and in `A fine mess` the letter is a word."""
        if not label["name"] or label["column"] or label["stop"]:
            return True
        token = self._token.match(label.string, label.start("name"))
        return label["name"].isdecimal() and bool(token and token["stray"])

    def _ruler(self, text: str, origin: int) -> Line | None:
        bare = self._around_numbers.sub(lambda it: " " * len(it[0]), text)
        words = list(re.finditer(r"\S+", bare))
        names = [word[0].removeprefix("0") or "0" for word in words]
        numbers = [str(number) for number in range(len(words) + 1)]
        if len(words) > 4 and names in (
            numbers[1:],
            numbers[:-1],
            [*"ABCDEFGHIJKLM"][: len(words)],
        ):
            return Line(origin, spans=[word.span() for word in words], ruler=len(words))
        return None

    def _scan(self, line: Line, text: str, start: int, up: str = "") -> Line:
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
            elif token[0] != "-" or token["gap"]:
                is_due = False
                cards = self._cards(token, line.heading)
                is_down = bool(opened) or (UNKNOWN in cards and token[0] != up)
                line.cells += [Entry(card, line.origin, is_down) for card in cards]
                line.spans += [token.span()] * len(cards)
                if token["gap"]:
                    line.cells.append(None)
                elif not cards and not token["hidden"]:
                    line.strays += _WORD.findall(text, token.start(), token.start() + 40)[:1]
        line.cells += [None] * (is_due and bool(line.cells))
        line.strays += opened
        return line

    def _cards(self, token: re.Match[str], heading: Kind | None) -> list[Card]:
        found = token.groupdict()
        if found["hidden"] or found["unknown"]:
            return [UNKNOWN] * int(found["hidden"] or 1) if heading is not Kind.FOUNDATION else []
        if found["run"]:
            names = self._tight.findall(found["run"])
        elif rank := found["rank"] or found.get("rank_last"):
            names = [(rank, found.get("suit") or found.get("suit_first"))]
        else:
            return []
        cards = [Card(self._ranks.get(r, 0), self.only_suit or self._suits[s]) for r, s in names]
        return [card for card in cards if card.rank or heading is Kind.FOUNDATION]


scanner_for: Final = lru_cache(32)(Scanner)


def _fold(text: str) -> str:
    """In capitals, without accents, and with spaces for quotation marks and square brackets."""
    return unicodedata.normalize("NFD", text).translate(_FOLDED).upper()


def _spellings(words: str) -> list[str]:
    return [word.strip() for word in _fold(words).split(",") if word.strip()]


def _meanings(meanings: Iterable[T], words: Iterable[str]) -> dict[str, T]:
    pairs = zip(meanings, words, strict=True)
    return {word: meaning for meaning, listed in pairs for word in _spellings(listed)}


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
