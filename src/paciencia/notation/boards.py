"""Boards as text: a line per column, bottom card first, as fc-solve and PySolFC write them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from paciencia.cards import KING, RANK_LETTERS, RANKS, SUITS, Card, pack
from paciencia.errors import NotationError, quote
from paciencia.notation.text import clean_lines, decode, read_card, read_rank
from paciencia.rules import Position, Variant
from paciencia.rules.flaws import find_flaw

MAX_BOARD_SIZE: Final = 64 * 1024


def write_board(position: Position) -> str:
    lines = []
    # A suit that the pack holds twice has no one top card, so its absent cards speak for it.
    if any(position.foundations) and _one_of_each(position.variant):
        ranks = (("0" + RANK_LETTERS)[home] for home in position.foundations)
        lines.append(["Foundations:", *map("{}-{}".format, SUITS, ranks)])
    if position.stock:
        lines.append(["Stock:", *map(str, position.stock)])
    for column, down in zip(position.columns, position.face_down, strict=True):
        lines.append([":", *(f"<{card}>" for card in column[:down]), *map(str, column[down:])])
    return "".join(" ".join(words) + "\n" for words in lines)


def read_board(variant: Variant, text: str | bytes) -> Position:
    """A board of this variant. Raises `NotationError`, naming the line and the cause."""
    if len(text) > MAX_BOARD_SIZE:
        raise NotationError(f"This is too long for a board: the limit is {MAX_BOARD_SIZE} bytes.")
    sheet = _Sheet()
    for number, line in enumerate(clean_lines(text if isinstance(text, str) else decode(text)), 1):
        try:
            sheet.read(line)
        except NotationError as error:
            raise NotationError(f"Line {number}: {error}") from None
    return sheet.position(variant)


@dataclass
class _Sheet:
    """What the lines read so far have said."""

    columns: list[tuple[Card, ...]] = field(default_factory=list)
    face_down: list[int] = field(default_factory=list)
    foundations: tuple[int, ...] | None = None
    stock: tuple[Card, ...] | None = None

    def read(self, line: str) -> None:
        label, _, rest = line.rpartition(":")
        label, words = label.strip(), rest.split()
        if label == "FOUNDATIONS" and self.foundations is None:
            self.foundations = _read_foundations(words)
        elif label == "STOCK" and self.stock is None:
            self.stock = tuple(map(read_card, words))
        elif label in ("FOUNDATIONS", "STOCK"):
            raise NotationError(f"This is the second {label.title()} line.")
        elif label:
            raise NotationError(f"A line cannot start with {quote(label + ':')}.")
        elif line:
            self._read_column(words)

    def _read_column(self, words: list[str]) -> None:
        hidden = [word.startswith("<") and word.endswith(">") for word in words]
        cards = (word[1:-1] if down else word for word, down in zip(words, hidden, strict=True))
        self.columns.append(tuple(map(read_card, cards)))
        self.face_down.append(sum(hidden))
        if not all(hidden[: sum(hidden)]):
            raise NotationError("A face-down card lies on a face-up one.")

    def position(self, variant: Variant) -> Position:
        stock = self.stock or ()
        present = Counter(card for pile in (*self.columns, stock) for card in pile)
        foundations = self.foundations or _implied_foundations(variant, present)
        position = Position(variant, tuple(self.columns), tuple(self.face_down), foundations, stock)
        if flaw := find_flaw(position):
            is_short = len(self.columns) < variant.rules.column_count
            raise NotationError(flaw + " Write a bare colon for an empty column." * is_short)
        return position


def _read_foundations(words: list[str]) -> tuple[int, ...]:
    home = {}
    for word in words:
        suit, _, letter = word.partition("-")
        rank = 0 if letter == "0" else read_rank(letter)
        if suit not in tuple(SUITS) or rank is None:
            raise NotationError(f"{quote(word)} is not a foundation. They look like H-5 or C-0.")
        if suit in home:
            raise NotationError(f"The foundation {suit} is given twice.")
        home[suit] = rank
    return tuple(home.get(suit, 0) for suit in SUITS)


def _one_of_each(variant: Variant) -> bool:
    return len(set(variant.rules.suits)) == len(variant.rules.suits)


def _implied_foundations(variant: Variant, present: Counter[Card]) -> tuple[int, ...]:
    """The cards that can have gone home: a suit's lowest, or whole suits where it has copies."""
    absent = Counter(pack(variant.rules.suits)) - present
    if _one_of_each(variant):
        return tuple(
            next((rank - 1 for rank in RANKS if not absent[Card(rank, suit)]), KING)
            for suit in SUITS
        )
    # The middle count, so that one mistyped card is reported as that and not as twelve others.
    return tuple(KING * sorted(absent[card] for card in pack(suit))[KING // 2] for suit in SUITS)
