"""The Spider family: eight suits in ten columns and a stock, collected from King to Ace."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from paciencia.cards import KING, SUITS, Card, pack
from paciencia.rules.moves import Move
from paciencia.rules.position import Column, Position, Rules, Variant, shift

STARTING_SCORE: Final = 500
SUIT_BONUS: Final = 100

_FULL_SUITS: Final = frozenset(tuple(reversed(pack(suit))) for suit in SUITS)


@dataclass(frozen=True)
class SpiderRules(Rules):
    family: ClassVar[str] = "spider"
    column_count: ClassVar[int] = 10

    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        row = range(self.column_count)
        cards = reversed(shuffled)
        columns: list[Column] = [()] * self.column_count
        for index in (*row, *row, *row, *row, 0, 3, 6, 9, *row):
            columns[index] += (next(cards),)
        face_down = tuple(len(column) - 1 for column in columns)
        return Position(variant, tuple(columns), face_down, stock=tuple(cards))

    def flaw(self, position: Position) -> str | None:
        if len(position.stock) % self.column_count:
            return f"The stock has {len(position.stock)} cards, but it is dealt ten at a time."
        if any(home % KING for home in position.foundations):
            return "Only whole suits leave the table in Spider."
        for index, column in enumerate(position.columns):
            face_up = column[position.face_down[index] :]
            if column and not face_up:
                return f"The top card of column {index + 1} is face down."
            if any(face_up[at : at + KING] in _FULL_SUITS for at in range(len(face_up))):
                return f"Column {index + 1} holds a finished suit, which would have left the table."
        return None

    def after(self, position: Position, move: Move) -> Position:
        stock = position.stock
        if move.is_deal:
            row, stock = stock[: self.column_count], stock[self.column_count :]
            columns = [(*column, card) for column, card in zip(position.columns, row, strict=True)]
        else:
            columns = shift(position.columns, move)
        face_down, foundations = list(position.face_down), list(position.foundations)
        for index in range(self.column_count) if move.is_deal else (move.source, move.target):
            column = columns[index]
            if len(column) - face_down[index] >= KING and column[-KING:] in _FULL_SUITS:
                foundations[SUITS.index(column[-1].suit)] += KING
                columns[index] = column = column[:-KING]
            if column and face_down[index] == len(column):
                face_down[index] -= 1
        return Position(
            position.variant, tuple(columns), tuple(face_down), tuple(foundations), stock
        )

    def run_length(self, position: Position, column: int) -> int:
        cards = position.columns[column]
        face_up = len(cards) - position.face_down[column]
        length = min(1, face_up)
        while length < face_up and cards[-length - 1] == (cards[-length].rank + 1, cards[-1].suit):
            length += 1
        return length

    def score(self, position: Position, move_count: int) -> int:
        # Derived, never accumulated, so that no order of undos and redos can farm the bonus.
        return STARTING_SCORE - move_count + SUIT_BONUS * (sum(position.foundations) // KING)

    def _refuse_deal(self, position: Position) -> str | None:
        if not position.stock:
            return "The stock is used up."
        if not all(position.columns):
            return "Every column needs a card before you can deal."
        return None

    def _refuse_foundation(self, position: Position, move: Move) -> str:
        return "A suit leaves by itself once it runs from King to Ace."

    def _refuse_run(self, position: Position, move: Move) -> str | None:
        if move.count > self.run_length(position, move.source):
            return "Only cards that descend in one suit move together."
        return None
