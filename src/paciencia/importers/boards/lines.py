"""A line of a typed board, once it has been taken apart."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from paciencia.cards import Card
from paciencia.errors import quote
from paciencia.messages import Message
from paciencia.rules import Kind

_WORDY: Final = re.compile(r"[^\W\d_]{3}|[0-9]{3}|#[0-9]|[^\W\x00-\x7f]")
"""What a mistyped card would hardly have in it."""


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
    """That of its column, or of its deal in a stock."""
    is_column: bool = False
    """It says so itself, by a colon or a word."""
    ruler: Sequence[int] = ()
    """The columns that it numbers, if it is a line such as `1 2 3 4`."""

    @property
    def entries(self) -> list[Entry]:
        return [cell for cell in self.cells if cell]

    @property
    def indent(self) -> int:
        """How many gaps come before its first card."""
        return next((at for at, cell in enumerate(self.cells) if cell), len(self.cells))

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


def count_cards(lines: Iterable[Line]) -> int:
    return sum(len(line.entries) for line in lines)


def never_rise(numbers: Sequence[int]) -> bool:
    """As the widths of rows must not, nor whether the cards of a column lie face down."""
    return list(numbers) == sorted(numbers, reverse=True)


def not_a_card(word: str) -> Message:
    return Message(
        "not-a-card", "%(text)s is not a card. Cards look like AS, 7H, TD or 10D.", text=quote(word)
    )
