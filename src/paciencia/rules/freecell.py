"""FreeCell: one open pack in eight columns, and four cells that hold a card each."""

from collections.abc import Sequence
from dataclasses import dataclass

from paciencia.cards import SUITS, Card
from paciencia.messages import Message
from paciencia.rules.alternating import AlternatingRules
from paciencia.rules.moves import Move
from paciencia.rules.piles import cells, columns, foundations
from paciencia.rules.position import Position, Variant


@dataclass(frozen=True)
class FreeCellRules(AlternatingRules):
    family = "freecell"
    classic_deals = 2**31
    piles = (*cells(4), *columns(8), *foundations(SUITS))

    @property
    def relaxed_elsewhere(self) -> Message:
        return Message(
            "relaxed-runs",
            "That is under our rules, where no card comes back from a foundation and a run needs "
            "room to move. Some apps relax either rule, and there the answer may differ.",
        )

    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        cards, width = tuple(reversed(shuffled)), self.column_count
        return Position.of(variant, [cards[index::width] for index in range(width)])

    def longest_move(self, position: Position, spare_columns: int) -> int:
        return (position.cells.count(()) + 1) << spare_columns

    def refuse_run(self, position: Position, move: Move) -> Message | None:
        if move.count == 1:
            return None
        limit = self.longest_move(position, position.spare_columns(move.target))
        if move.count <= limit:
            return None
        return Message(
            "run-too-long",
            "That run has %(count)s cards, and only %(limit)s can move there now. "
            "Free cells and spare empty columns let more move.",
            count=move.count,
            limit=limit,
        )
