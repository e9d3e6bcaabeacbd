"""A position, the variant it belongs to, and what every family of rules has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from paciencia.cards import Card
from paciencia.errors import IllegalMoveError
from paciencia.rules.moves import DEAL, FOUNDATION, Move

Column = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Position:
    """Where every card lies. Playing a move gives a new position."""

    variant: Variant
    columns: tuple[Column, ...]
    """Each from its most buried card to its top card, the one that is free to move."""
    face_down: tuple[int, ...]
    """How many cards of each column, counted from the bottom, are face down."""
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    """How many cards of each suit have gone home, in the order of `cards.SUITS`."""
    stock: tuple[Card, ...] = ()
    """In dealing order."""

    @property
    def is_won(self) -> bool:
        return not self.stock and not any(self.columns)

    def legal_moves(self) -> list[Move]:
        """Every move the rules allow. A game that is not won is stuck when there is none."""
        rules = self.variant.rules
        return [move for move in rules.candidates(self) if rules.refusal(self, move) is None]

    def play(self, move: Move) -> Position:
        """The position after this move. Raises `IllegalMoveError`, with the reason."""
        rules = self.variant.rules
        if reason := rules.refusal(self, move):
            raise IllegalMoveError(reason)
        return rules.after(self, move)


@dataclass(frozen=True, slots=True)
class Variant:
    """A game that can be played: a name over one family of rules."""

    id: str
    name: str
    rules: Rules

    def declaration(self) -> dict[str, object]:
        """All that the browser's rules need to know, as JSON."""
        return {"id": self.id, "name": self.name, **self.rules.declaration()}


@dataclass(frozen=True)
class Rules(ABC):
    """A family of games in which runs that descend in rank move between columns."""

    family: ClassVar[str]
    column_count: ClassVar[int]

    suits: str
    """The suits of the pack, in the order they have before the shuffle."""

    def declaration(self) -> dict[str, object]:
        return {"family": self.family, "columns": self.column_count, "suits": self.suits}

    @abstractmethod
    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        """Deal a shuffled pack."""

    @abstractmethod
    def flaw(self, position: Position) -> str | None:
        """Why a board with the right cards still cannot belong to this game, if it cannot."""

    @abstractmethod
    def after(self, position: Position, move: Move) -> Position:
        """The position after a move that `refusal` has let through."""

    @abstractmethod
    def run_length(self, position: Position, column: int) -> int:
        """How many cards at the top of a column form a run."""

    @abstractmethod
    def _refuse_deal(self, position: Position) -> str | None: ...

    @abstractmethod
    def _refuse_foundation(self, position: Position, move: Move) -> str | None: ...

    @abstractmethod
    def _refuse_run(self, position: Position, move: Move) -> str | None: ...

    def score(self, position: Position, move_count: int) -> int | None:
        """The score, in the games that keep one."""
        return None

    def candidates(self, position: Position) -> Iterator[Move]:
        """Every legal move, among others that `refusal` weeds out."""
        for source, column in enumerate(position.columns):
            yield Move(source, FOUNDATION)
            for count in range(1, self.run_length(position, source) + 1):
                for target, onto in enumerate(position.columns):
                    if not onto or onto[-1].rank == column[-count].rank + 1:
                        yield Move(source, target, count)
        yield DEAL

    def refusal(self, position: Position, move: Move) -> str | None:
        """Why this move cannot be played, in a player's words, or None if it can."""
        if move.is_deal:
            return self._refuse_deal(position)
        if reason := self._refuse_lift(position, move):
            return reason
        if move.target == FOUNDATION:
            return self._refuse_foundation(position, move)
        if not 0 <= move.target < self.column_count:
            return f"There is no column {move.target + 1}."
        if move.target == move.source:
            return "The cards are already in that column."
        card = position.columns[move.source][-move.count]
        onto = position.columns[move.target]
        if onto and onto[-1].rank != card.rank + 1:
            return (
                f"The {card.name} cannot go on the {onto[-1].name}: "
                "it needs a card one rank higher."
            )
        return self._refuse_run(position, move)

    def _refuse_lift(self, position: Position, move: Move) -> str | None:
        source = move.source
        if not 0 <= source < self.column_count:
            return f"There is no column {source + 1}."
        height = len(position.columns[source])
        if 1 <= move.count <= height - position.face_down[source]:
            return None
        if height == 0:
            return f"Column {source + 1} is empty."
        if not 1 <= move.count <= height:
            return f"Column {source + 1} does not hold {move.count} cards."
        return "A face-down card cannot be moved."


def shift(columns: Sequence[Column], move: Move) -> list[Column]:
    """The columns with the move's cards lifted, and put down again unless they go home."""
    shifted = list(columns)
    shifted[move.source] = columns[move.source][: -move.count]
    if move.target != FOUNDATION:
        shifted[move.target] += columns[move.source][-move.count :]
    return shifted
