"""The Baker's Dozen family: one open pack in thirteen columns, built down in any suit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from paciencia.cards import KING, SUITS, Card
from paciencia.rules.moves import FOUNDATION, Move
from paciencia.rules.position import Position, Rules, Variant, shift


@dataclass(frozen=True)
class DozenRules(Rules):
    family: ClassVar[str] = "dozen"
    column_count: ClassVar[int] = 13

    suits: str = "CSHD"
    refill_columns: bool = True
    """Whether cards may go into an emptied column."""

    def declaration(self) -> dict[str, object]:
        return {**super().declaration(), "refillColumns": self.refill_columns}

    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        # The sort is stable, so Kings sink and every other order stays as dealt.
        columns = tuple(
            tuple(sorted(shuffled[index :: self.column_count], key=lambda card: card.rank != KING))
            for index in range(self.column_count)
        )
        return Position(variant, columns, face_down=(0,) * self.column_count)

    def flaw(self, position: Position) -> str | None:
        if position.stock:
            return f"{position.variant.name} has no stock."
        if any(position.face_down):
            return f"{position.variant.name} has no face-down cards."
        return None

    def after(self, position: Position, move: Move) -> Position:
        foundations = position.foundations
        if move.target == FOUNDATION:
            counts = list(foundations)
            counts[SUITS.index(position.columns[move.source][-1].suit)] += 1
            foundations = tuple(counts)
        columns = tuple(shift(position.columns, move))
        return Position(position.variant, columns, position.face_down, foundations)

    def run_length(self, position: Position, column: int) -> int:
        cards = position.columns[column]
        length = min(1, len(cards))
        while length < len(cards) and cards[-length - 1].rank == cards[-length].rank + 1:
            length += 1
        return length

    def _refuse_deal(self, position: Position) -> str:
        return "This game has no stock to deal from."

    def _refuse_foundation(self, position: Position, move: Move) -> str | None:
        if move.count > 1:
            return "Cards go to a foundation one at a time."
        card = position.columns[move.source][-1]
        wanted = position.foundations[SUITS.index(card.suit)] + 1
        if card.rank != wanted:
            return f"The {card.name} cannot go home before the {Card(wanted, card.suit).name}."
        return None

    def _refuse_run(self, position: Position, move: Move) -> str | None:
        into_empty = not position.columns[move.target]
        if into_empty and not self.refill_columns:
            return "An emptied column stays empty in this game."
        if move.count == 1:
            return None
        if not self.refill_columns:
            return "Cards move one at a time in this game."
        if move.count > self.run_length(position, move.source):
            return "Only cards that descend in rank move together."
        limit = 2 ** (position.columns.count(()) - into_empty)
        if move.count > limit:
            return (
                f"That run has {move.count} cards, and only {limit} can move there now. "
                "Each spare empty column doubles that."
            )
        return None
