"""The Baker's Dozen family: one open pack in thirteen columns, built down in any suit."""

from collections.abc import Sequence
from dataclasses import dataclass

from paciencia.cards import KING, SUITS, Card
from paciencia.messages import Message
from paciencia.rules.family import Rules
from paciencia.rules.moves import Move
from paciencia.rules.piles import columns, foundations
from paciencia.rules.position import Position, Variant


@dataclass(frozen=True)
class DozenRules(Rules):
    family = "dozen"
    piles = (*columns(13), *foundations(SUITS))

    @property
    def relaxed_elsewhere(self) -> Message:
        if self.refill_columns:
            return Message(
                "relaxed-return",
                "That is under our rules, where no card comes back from a foundation. "
                "Some apps allow that, and there the answer may differ.",
            )
        return Message(
            "relaxed-refill",
            "That is under our rules, where no card comes back from a foundation and an empty "
            "column stays empty. Some apps relax either rule, and there the answer may differ.",
        )

    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        # The sort is stable, so Kings sink and every other order stays as dealt.
        dealt = [
            tuple(sorted(shuffled[index :: self.column_count], key=lambda card: card.rank != KING))
            for index in range(self.column_count)
        ]
        return Position.of(variant, dealt)

    def longest_move(self, position: Position, spare_columns: int) -> int:
        return 1 << spare_columns if self.refill_columns else 1

    def refuse_column(self, position: Position, move: Move) -> Message | None:
        if move.count == 1:
            return None
        if not self.refill_columns:
            return Message("move-singly", "Cards move one at a time in this game.")
        if move.count > self.run_length(position, move.source):
            return Message("not-a-run", "Only cards that descend in rank move together.")
        limit = self.longest_move(position, position.spare_columns(move.target))
        if move.count > limit:
            return Message(
                "run-too-long",
                "That run has %(count)s cards, and only %(limit)s can move there now. "
                "Each spare empty column doubles that.",
                count=move.count,
                limit=limit,
            )
        return None
